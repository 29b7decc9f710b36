"""The free roll, and the GM's notes."""

import pytest

from pyrules import RulesError, odds, play
from pyrules.engine import Action, Prose
from pyrules.engine.forecast import forecast
from pyrules.engine.gm_tools import RollDice, SetNotes
from pyrules.engine.resolve import name_in, resolve
from pyrules.scenario import table_with
from tests.rules.engine import tiny


def test_a_free_roll_has_exact_odds_and_a_line_in_the_log():
    roll = {"do": "roll_dice", "roll": "b[2d6]+1", "who": "Ava", "reason": "Weather"}
    (entry,) = play({"game": "maso", "characters": {"Ava": {}}, "actions": [roll | {"dice": [2, 5]}]})["log"]
    assert (entry["title"], entry["result"]) == ("Ava rolls b[2d6]+1: Weather", "6")
    assert forecast(tiny.table(), roll).charts[0].spread == odds("b[2d6]+1")


def test_notes_belong_to_the_table_or_to_one_fight_and_are_in_no_step():
    start = tiny.table(Orc={"foe": True})
    table = tiny.played(start, {"do": "prepare_fight", "name": "Gate", "notes": "Locked"})
    assert table.setup.prepared[0].notes == "Locked"
    table = tiny.played(table, {"do": "set_notes", "notes": "A spy"}, {"do": "start_fight", "name": "Gate"})
    outcome = resolve(table, {"do": "set_notes", "fight": "Gate", "notes": "Ajar"}, None)
    assert (outcome.table.setup.notes, outcome.table.setup.prepared[0].notes) == ("A spy", "Ajar")
    assert "Ajar" not in str([outcome.title, outcome.headline, outcome.steps])
    with pytest.raises(RulesError, match="No fight is prepared"):
        resolve(table, {"do": "set_notes", "fight": "Moat"}, None)


@pytest.mark.parametrize(("shared", "parameters"), [(RollDice, {"roll": 3}), (SetNotes, {"notes": "Hm"})])
def test_an_add_on_keeps_an_action_of_the_same_name(shared, parameters):
    class Own(Action):
        do, label = shared.do, "The add-on's own"
        notes = Prose("Notes")

        def run(self, play):
            pass

    table = table_with(tiny.GAME._replace(actions=(Own,)), {})
    assert resolve(table, {"do": shared.do}, None).title == Own.label
    assert resolve(table, {"do": name_in(table.game, shared), **parameters}, None).title != Own.label
