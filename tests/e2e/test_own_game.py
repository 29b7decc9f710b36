from playwright.sync_api import expect

from tests.e2e.data_steps import downloaded
from tests.e2e.taps import control, fill, has_hp, real_dice, says, tap, top, unfold


def test_a_game_is_built_on_a_phone_and_played(page, open_app, run_python, axe, new_context, tmp_path):
    open_app(page)
    assert run_python(page, "import sys; [name for name in sys.modules if 'own_game' in name]") == []
    tap(page, "or make your own", "Start from scratch…")
    control(page, "Name of the game", "textbox").press_sequentially("Barrow Crawl")
    tap(page, "Add a pool")
    page.keyboard.type("Guard")
    top(page).get_by_role("group", name="Guard").get_by_label("Usual maximum", exact=True).fill("4")
    tap(page, "Move up")
    unfold(page, "Armor and damage")
    control(page, "Damage types, with commas between", "textbox").press_sequentially("fire, deep cold")
    fill(page, "Trial damage", "7")
    tap(page, "Hit Sam")
    says(page, "Guard 4 → 0, with 3 left over")
    assert axe(page) == []

    open_app(page)
    expect(control(page, "Name of the game", "textbox")).to_have_value("Barrow Crawl")
    tap(page, "Apply", "New character")
    fill(page, "Name", "Ava")
    tap(page, "Create", "Take damage", "d8", "Deep cold")
    real_dice(page, 8, 6)
    tap(page, "Apply")
    has_hp(page, 8, 10)
    assert axe(page) == []

    downloaded(page, "Menu", "Save offline copy…").save_as(tmp_path / "copy.html")
    elsewhere = new_context(offline=True).new_page()
    open_app(elsewhere, url=(tmp_path / "copy.html").as_uri())
    says(elsewhere, "Guard")
    has_hp(elsewhere, 8, 10)
