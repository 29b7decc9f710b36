"""Every screen and dialog that taps lead to, in every game: accessible, and inside the screen."""

import pytest
from playwright.sync_api import expect

from pyrules.games import BUILT_IN
from tests.e2e.taps import control, fill, real_dice, says, tap
from tests.e2e.tour import UNFOLD, Tour

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwarengewis"


@pytest.mark.parametrize("game", BUILT_IN)
def test_every_screen_of_a_game(game, shared_page, axe):
    page = shared_page(f"sample={game}")
    tour = Tour(page, axe)
    tour.seen.add("screens.menus:main_menu")
    control(page, "Edit").first.tap()
    control(page, "Name", "textbox").first.fill(LONG_NAME)
    tap(page, "Save")
    tour.explore("sheet")
    tap(page, "Table")
    page.get_by_role("list", name="Foes").get_by_role("button").first.tap()
    tour.explore("table")
    tap(page, "Open sheet")
    tour.explore("foe")
    tap(page, "Table", "Select all party")
    tour.explore("selection")
    tap(page, "Log")
    tour.inspect("log")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_role("region", name="Table").wait_for()
    tour.inspect("laptop")
    assert len(tour.seen) > 8
    assert "screens.foes:open_foes" in tour.seen
    assert not tour.faults, "\n".join(tour.faults)


def test_the_first_visit_and_the_menus(shared_page, axe):
    page = shared_page()
    tour = Tour(page, axe)
    tour.explore("home")
    tap(page, "Roll 1", "Run a table as GM…")
    tour.seen.clear()
    tap(page, "Sheet")
    tour.explore("empty table")
    assert {"screens.about:about_dialog", "screens.rulings:rulings_dialog"} <= tour.seen
    assert not tour.faults, "\n".join(tour.faults)


def test_a_hero_is_made_equipped_and_advanced(shared_page, axe):
    page = shared_page("sample=dungeon-world")
    tour = Tour(page, axe)
    tour.visit("playbook", "New character", "Wizard", "Surprise me with the rest")
    tour.visit("emblem", "Emblem or picture")
    tap(page, "Wren", "Volley")
    real_dice(page, 6, 3, 3)
    says(page, "Apply, then")
    tour.inspect("a volley’s 7-9")
    tap(page, "Apply")
    tour.inspect("its offers")
    tap(page, "Defend")
    real_dice(page, 6, 6, 6)
    tap(page, "Apply", "Take damage")
    fill(page, "Damage", "7 ignores armor")
    tap(page, "Spend Wren’s hold…")
    control(page, "ruling").last.tap()
    tour.visit("ruling")
    tap(page, "Isaude", "Cast Magic Missile")
    real_dice(page, 6, 3, 3)
    tap(page, "Draw attention")
    says(page, "Apply, then")
    expect(control(page, "Lose the spell")).to_be_in_viewport(ratio=1)
    tour.visit("a spell’s price")
    page.evaluate(UNFOLD)
    tour.visit("spells", "Prepare Spells")
    page.evaluate(UNFOLD)
    tap(page, "Buy")
    page.evaluate(UNFOLD)
    tour.visit("shop", "Rapier…")
    tap(page, *["XP plus 1"] * 9)
    control(page, "Level up").first.tap()
    tour.visit("level up", "Strength…")
    tap(page, "Menu", "The book…")
    control(page, "Search", "searchbox").fill("discern")
    tour.visit("book")
    assert not tour.faults, "\n".join(tour.faults)


def test_a_gm_prepares_a_fight(shared_page, axe):
    page = shared_page("sample=dungeon-world")
    tour = Tour(page, axe)
    tap(page, "Table", "How dangerous?")
    says(page, "party wins")
    tour.visit("danger")
    tour.visit("monster questions", "Add foes", "Monster questions", "Just one…", "Cuts metal…", "Trickery…")
    tap(page, "Barrow Hound…", "Take damage", "9", "9", "Apply", "Roll its treasure")
    real_dice(page, 8, 7)
    tour.visit("treasure")
    tap(page, "Menu", "Play together…")
    says(page, "Paste an invitation")
    tour.visit("play together")
    assert not tour.faults, "\n".join(tour.faults)


def test_a_game_of_your_own(shared_page, axe):
    page = shared_page()
    tour = Tour(page, axe)
    tap(page, "or make your own", "Fifth…")
    tour.inspect("builder")
    tap(page, "Apply", "New character")
    fill(page, "Name", "Ava")
    tap(page, "Create")
    tour.inspect("sheet")
    assert not tour.faults, "\n".join(tour.faults)
