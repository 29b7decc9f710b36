import pytest

from pyrules import RulesError, play
from pyrules.engine import Table
from pyrules.games import load_game
from pyrules.scenario import table_with
from tests.rules.engine.tiny import played
from tests.rules.kleptonomicon.helpers import TOUGH, after, ava, do

PARTY = {"Ava": TOUGH, "Bo": {}, "Cyr": {}}
END, NEXT = do("end_turn"), {"do": "next_turn"}
ENCOUNTER = do("trap", phase="encounter")
FREEPLAY = do("trap", phase="freeplay", allies=["Bo", "Cyr"], dice=[9, 5])
WET = do("add_effect", name="Wet", turns=5)


def order(*ids):
    return {"do": "set_order", "order": list(ids)}


def last(*actions):
    return play({"game": "kleptonomicon", "characters": PARTY, "actions": list(actions)})["log"][-1]


@pytest.mark.parametrize(
    ("actions", "left"),
    [
        ([END, NEXT], 4),
        ([END, order("Ava", "Bo"), NEXT], 4),
        ([order("Ava", "Bo"), NEXT, order(), order("Ava"), order("Ava", "Bo"), NEXT], 4),
        ([END, {"do": "end_fight"}, NEXT], 3),
        ([END, END], 3),
    ],
)
def test_an_other_condition_counts_once_for_each_turn(actions, left):
    assert after(PARTY, WET, *actions)["Ava"]["effects"][0]["turns"] == left


def test_end_turn_does_not_carry_into_the_next_fight():
    assert ava(TOUGH, END, {"do": "end_fight"}, do("fall", distance=20), NEXT)["falling"] == 0


def test_a_second_end_turn_is_refused_while_there_is_an_order():
    with pytest.raises(RulesError, match="already had a turn in round 1"):
        last(order("Ava", "Bo"), END, END)


def test_a_delayed_trap_closes_for_a_victim_who_is_moved_to_the_top():
    table = table_with(load_game("kleptonomicon"), PARTY)
    table = played(table, order("Bo", "Ava"), NEXT, ENCOUNTER, NEXT, order("Ava", "Bo"), NEXT)
    assert (table.setup.turn, table.characters["Ava"].trap.stage) == ("Ava", "closing")


def test_the_end_of_a_round_leaves_an_ultimatum_open_and_says_so():
    assert after(PARTY, ENCOUNTER, NEXT)["Ava"]["trap"]["stage"] == "ultimatum"
    assert last(ENCOUNTER, NEXT)["result"] == "Ava has still to answer the ultimatum"


def test_a_rescuer_who_ends_their_turn_is_told_what_it_costs():
    assert last(FREEPLAY, do("end_turn", "Bo"))["result"] == "Bo gives up their Turn to rescue Ava"


def test_a_trap_that_is_triggered_again_stuns_once():
    assert after(PARTY, FREEPLAY, FREEPLAY)["Cyr"]["conditions"] == {"stunned": 1}


@pytest.mark.parametrize(
    "gone", [do("remove"), do("edit", set={"vitality": 0}), do("edit", set={"trap": None})]
)
def test_a_traps_stun_ends_with_its_victim(gone):
    own = do("add_condition", "Cyr", name="stunned")
    assert after(PARTY, own, FREEPLAY, gone)["Cyr"]["conditions"] == {"stunned": 1}


def test_next_turn_takes_an_overrule_and_names_who_lands():
    landing = last(do("fall", distance=30), NEXT | {"final": 4})
    assert landing["result"] == "Ava lands. 4 damage: Health 296"


def test_a_turn_that_the_first_release_marked_as_over_stays_over():
    faller = {"id": "Ava", "name": "Ava", "falling": 250, "turn": "over"}
    table = Table.load(load_game("kleptonomicon"), {"id": "old", "characters": [faller]})
    assert [played(table, *[NEXT] * n).characters["Ava"].falling for n in (1, 2)] == [250, 150]


def test_a_duplicate_is_in_no_fall_and_no_trap():
    copy = after(PARTY, do("fall", distance=30), FREEPLAY, do("duplicate"))["Ava 2"]
    assert (copy["falling"], copy["trap"], copy["rescue_order"], copy["conditions"]) == (0, None, [], {})
