from pathlib import Path

from playwright.sync_api import expect

from tests.e2e.taps import control, fill, real_dice, tap, top

EXAMPLE = Path(__file__).parents[2] / "examples" / "lantern-watch"


def test_an_add_on_is_played_with_no_page_code(page, open_app, wait_ready, site_with, axe):
    site = site_with(EXAMPLE)
    open_app(page, url=site.url)
    tap(page, "Lantern Watch", "Open the sample party…", "Osk")
    expect(page.get_by_role("img", name="Oil 3 of 3")).to_be_visible()

    tap(page, "Take fright", "d8")
    odds = page.get_by_role("region", name="Odds")
    expect(odds).to_contain_text("38% to break Osk")  # 4 Nerve behind Ward 2: a 6, 7 or 8.
    assert axe(page) == []
    real_dice(page, 8, 7)
    expect(top(page)).to_contain_text("7 - Ward 2 leaves 5")
    tap(page, "Apply")
    expect(top(page)).to_contain_text("Broken: rally")

    page.reload()
    wait_ready(page)
    tap(page, "Rally now")
    real_dice(page, 4, 3)
    tap(page, "Apply")
    expect(page.get_by_role("meter", name="Nerve")).to_have_attribute("value", "3")
    tap(page, "Undo: Rally", "Undo: Fright for Osk")
    expect(page.get_by_role("meter", name="Nerve")).to_have_attribute("value", "4")

    tap(page, "New character")
    fill(page, "Name", "Ida")
    tap(page, "Grit plus 1", "Create", "Flare", "The Hush")
    real_dice(page, 6, 4)
    tap(page, "Apply", "Table")
    expect(control(page, "The Hush…")).to_contain_text("5 / 10")  # 4 + Grit 2, less Ward 1.
    assert axe(page) == []


def test_an_add_on_plays_from_the_single_file(page, open_app, site_with):
    site = site_with(EXAMPLE)
    open_app(page, "sample=lantern-watch", url=(site.folder / "scarsheet.html").as_uri())
    tap(page, "Take fright", "5", "Apply")
    expect(page.get_by_role("meter", name="Nerve")).to_have_attribute("value", "8")
    tap(page, "Menu", "Roll dice…", "d20", "d20 shows 17", "Apply")
    expect(top(page)).to_contain_text("17 · Wren rolls d20")
