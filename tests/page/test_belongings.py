"""Counters and the inventory, from the menu to the sheet and the printout."""

from html import unescape

import pytest

from pyrules.engine import Game
from pyrules.frontend import resolve
from pyrules.games import BUILT_IN
from pyrules.scenario import table_of, table_with
from tests.page.browserless import sample, tap
from tests.rules.engine.test_belongings import Banker
from web.app.games import view_of
from web.app.screens.belongings import counters_card, inventory_card, menu_entries
from web.app.screens.printout import printout
from web.app.state import editing
from web.app.widgets.described import described_sheet
from web.app.widgets.html import join


def listed(game, title, **row):
    session = sample(game)
    assert "own-" + title.lower() not in session.page
    tap(session, "More for this character")
    tap(session, title)
    for key, text in row.items():
        call = ["state.editing:change", ["set", title.lower(), 0, key]]
        assert call in [one for _, one, _ in session.controls()]
        session.call(editing.change, call[1], text)
    assert tap(session, "Save") is None
    return session


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_counter_is_added_stepped_saved_and_printed(game):
    session = listed(game, "Counters", name="Luck", max="1", refills="end_fight")
    tap(session, "Luck plus 1")
    session = session.reloaded()
    with pytest.raises(LookupError):
        tap(session, "Luck plus 1")
    app = session.app
    assert "<b>Luck</b> 1 / 1" in printout(app.table, app.character, view_of(game))


def test_a_weapon_attacks_in_a_tap_while_there_is_one():
    session = listed("kleptonomicon", "Inventory", name="Flask", damage="3 fluid/fire")
    tap(session, "Flask<")
    assert session.outcome.headline == "3 Fluid/Fire damage"
    tap(session, "Apply")
    tap(session, "Flask minus 1")
    assert "Attack with Flask" not in session.page


def test_an_add_ons_own_counters_stay_on_its_sheet():
    table = table_with(Game("bank", "Bank", "", Banker, ()), {"A": {"counters": 41}})
    assert "41" in join(described_sheet(table, table.characters["A"]))
    assert "Counters" not in join(menu_entries(table.characters["A"]))


def test_a_game_of_your_own_has_both():
    game = {
        "format": "scarsheet-game",
        "version": 1,
        "name": "Own",
        "pools": [{"id": "hp", "name": "HP", "max": 6}],
    }
    game["rests"] = [{"name": "Night", "restores": {"hp": "all"}}]
    fields = {
        "counters": [{"name": "Luck", "max": 2, "refills": "rest"}],
        "inventory": [{"name": "Axe", "damage": "d8"}],
    }
    table = table_of({"game": game, "characters": {"A": fields}})
    table = resolve(table, {"do": "rest", "who": "A", "name": "Night"}, None).table
    assert "<b>2<small>/2" in counters_card(table, table.characters["A"])
    assert '{"do":"attack","who":"A","damage":"d8"}' in unescape(inventory_card(table, table.characters["A"]))
