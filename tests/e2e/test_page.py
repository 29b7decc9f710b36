"""What the page does in every game."""

import re

import pytest
from playwright.sync_api import expect

from pyrules.games import BUILT_IN
from tests.e2e.taps import control, fill, tap, top

NOTE_THE_PAPER = """() => {
    window.paper = "";
    const note = () => (paper = document.querySelector(".paper").textContent);
    addEventListener("beforeprint", note, { once: true });
}"""


def test_back_closes_only_the_top_sheet(shared_page):
    page = shared_page("sample=roll-1")
    tap(page, "Menu", "Rulings…")
    page.evaluate("history.back()")
    expect(control(page, "Menu", "heading")).to_be_visible()
    page.evaluate("history.back()")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(control(page, "Juno Park", "heading")).to_be_visible()


def test_a_redraw_keeps_focus_and_caret_and_typing_outlives_a_reload(shared_page, wait_ready):
    page = shared_page("sample=roll-1")
    tap(page, "Edit")
    name = control(page, "Name", "textbox")
    name.focus()
    page.keyboard.press("Home")
    page.keyboard.type("Big  ")
    expect(name).to_have_value("Big  Juno Park")
    page.reload()
    wait_ready(page)
    tap(page, "Save")
    expect(control(page, "Big Juno Park", "heading")).to_be_visible()


def test_a_sample_leaves_the_players_own_table_alone(shared_page):
    page = shared_page()
    tap(page, "Roll 1", "Make a character…")
    fill(page, "Name", "Ava")
    tap(page, "Create")
    tables = "Object.entries(localStorage).filter(([key]) => key.startsWith('scarsheet:table:'))"
    (own,) = page.evaluate(tables)
    page.evaluate("location.hash = 'sample=maso'")
    expect(control(page, "M.A.S.O sample", "heading")).to_be_visible()
    assert own in page.evaluate(tables)
    assert all(key.startswith("scarsheet:") for key in page.evaluate("Object.keys(localStorage)"))


def test_odds_can_be_turned_off_and_the_largest_roll_gives_range_and_mean(shared_page):
    page = shared_page("sample=dungeon-world")
    tap(page, "Take damage")
    fill(page, "Damage", "100d100")
    odds = page.get_by_role("region", name="Odds")
    expect(odds).to_contain_text("100 to 10000, 5050 on average")
    fill(page, "Damage", "20d6")
    expect(odds).to_contain_text(">99% to drop Brannoc to Last Breath")
    tap(page, "Cancel", "Menu")
    tap(page, "Show the odds", role="switch")
    tap(page, "Close", "Take damage", "d8")
    expect(control(page, "Roll d8")).to_be_visible()
    expect(top(page)).not_to_contain_text("%")


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_sheet_prints_on_one_page(shared_page, game):
    page = shared_page(f"sample={game}")
    name = page.get_by_role("heading", level=2).inner_text()
    page.evaluate(NOTE_THE_PAPER)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 1
    assert page.evaluate("paper").startswith(name)


def test_the_screen_is_kept_awake_on_request(page, open_app):
    page.add_init_script(
        """window.locks = 0;
        const lock = { release: async () => { locks -= 1; } };
        navigator.wakeLock.request = async () => { locks += 1; return lock; };"""
    )
    open_app(page, "sample=roll-1")
    tap(page, "Menu")
    for held in (1, 0):
        tap(page, "Keep the screen awake", role="switch")
        expect(control(page, "Keep the screen awake", "switch")).to_be_checked(checked=bool(held))
        assert page.evaluate("locks") == held


def test_motion_follows_the_setting(shared_page):
    page = shared_page("sample=roll-1")
    page.emulate_media(reduced_motion="no-preference")
    tap(page, "Menu")
    expect(page.get_by_role("dialog")).to_have_css("animation-name", "rise")
    page.emulate_media(reduced_motion="reduce")
    expect(page.get_by_role("dialog")).to_have_css("animation-name", "none")


def test_the_credits_are_shown(shared_page):
    page = shared_page()
    tap(page, "Menu", "About and credits")
    for credit in ("Sage LaTorra and Adam Koebel", "CC BY 3.0", "PyScript", "Pyodide"):
        expect(top(page)).to_contain_text(credit)


def test_a_double_tap_on_apply_does_not_reach_undo_beneath_it(shared_page):
    page = shared_page("sample=dungeon-world")
    page.emulate_media(reduced_motion="no-preference")
    under = control(page, "Undo").bounding_box()
    x, y = under["x"] + under["width"] / 3, under["y"] + under["height"] / 2
    tap(page, "Take damage", "5")
    control(page, "Apply").tap(trial=True)
    # Both in one task, so that a slow machine cannot stretch the gap.
    beneath = page.evaluate(
        """([x, y]) => {
            document.elementFromPoint(x, y).click();
            return document.elementFromPoint(x, y).closest("button")?.textContent;
        }""",
        [x, y],
    )
    assert beneath is None
    expect(page.get_by_role("meter", name="HP")).to_have_attribute("value", "16")
    tap(page, "Undo: Hit on Brannoc")
    expect(page.get_by_role("meter", name="HP")).to_have_attribute("value", "19")


def test_a_hit_brings_the_health_picture_back_into_view(shared_page):
    page = shared_page("sample=dungeon-world")
    page.get_by_text("Notes", exact=True).scroll_into_view_if_needed()
    expect(page.get_by_role("meter", name="HP")).not_to_be_in_viewport()
    tap(page, "Take damage", "5", "Apply")
    expect(page.get_by_role("meter", name="HP")).to_be_in_viewport()
