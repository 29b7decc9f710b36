import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.engine.table import Setup
from tests.rules.engine.tiny import played, table

NEXT = {"do": "next_turn"}


def order(*ids):
    return {"do": "set_order", "order": list(ids)}


def some_of(ids):
    return st.integers(1, len(ids)).map(lambda count: order(*ids[:count]))


def events(at):
    return " ".join(at.state.seen)


def test_turns_go_round_in_order():
    at = played(table(), order("Cyr", "Ava", "Bo"), NEXT, NEXT, NEXT)
    assert events(at) == "+Cyr -Cyr +Ava -Ava +Bo -Bo round +Cyr"
    assert (at.setup.round, at.setup.turn) == (2, "Cyr")


def test_without_an_order_a_round_is_everyones_turn():
    assert events(played(table(Ava={}, Bo={}), NEXT)) == "+Ava -Ava +Bo -Bo round +Ava +Bo"


def test_those_who_are_out_are_skipped():
    at = played(table(Ava={}, Bo={"hp": 0}, Cyr={}), order("Ava", "Bo", "Cyr"), NEXT)
    assert events(at) == "+Ava -Ava +Cyr"


def test_a_round_still_ends_when_everyone_is_out():
    assert played(table(Ava={"hp": 0}), order("Ava"), NEXT, NEXT).setup.round == 3


def test_reordering_keeps_the_turn_once_the_round_is_under_way():
    start, reorder = played(table(), order("Ava", "Bo", "Cyr")), order("Cyr", "Bo", "Ava")
    assert played(start, reorder).setup.turn == "Cyr"
    assert played(start, NEXT, reorder).setup.turn == "Bo"


def test_a_newcomer_joins_the_order_and_a_leaver_passes_the_turn():
    at = played(table(), order("Ava", "Bo", "Cyr"), NEXT, {"do": "add", "set": {"name": "Dag"}})
    at = played(at, {"do": "remove", "who": "Bo"})
    assert (at.setup.order, at.setup.turn) == (("Ava", "Cyr", "Dag"), "Cyr")


def test_a_condition_ends_with_its_bearers_last_turn():
    at = played(
        table(Ava={}, Bo={}),
        order("Ava", "Bo"),
        {"do": "add_effect", "who": "Bo", "name": "Dazed", "turns": 2},
        {"do": "add_effect", "who": "Bo", "name": "Wet"},
    )
    seen = []
    for _ in range(4):
        at = played(at, NEXT)
        seen.append(", ".join(map(str, at.characters["Bo"].effects)))
    assert seen == ["Dazed (2 left), Wet", "Dazed (1 left), Wet", "Dazed (1 left), Wet", "Wet"]


@pytest.mark.parametrize("leaving", [{"do": "remove", "who": "Cyr"}, order("Ava", "Bo")])
def test_the_round_waits_when_the_last_in_the_order_leaves_on_their_turn(leaving):
    at = played(table(), order("Ava", "Bo", "Cyr"), NEXT, NEXT, leaving)
    assert (at.setup.round, at.setup.turn, events(at)) == (1, "", "+Ava -Ava +Bo -Bo +Cyr")
    assert (played(at, NEXT).setup.round, played(at, NEXT).setup.turn) == (2, "Ava")
    assert played(at, {"do": "add", "set": {"name": "Dag"}}).setup.turn == "Dag"


def test_whoever_has_no_place_in_the_order_ends_their_turn_with_the_round():
    assert (
        events(played(table(), order("Ava", "Bo"), NEXT, NEXT))
        == "+Ava -Ava +Bo -Bo +Cyr -Cyr round +Cyr +Ava"
    )


def test_leaving_the_order_on_ones_turn_passes_it_on_and_nobody_acts_twice():
    at = played(table(), order("Ava", "Bo", "Cyr"), NEXT, order("Ava", "Cyr"))
    assert (at.setup.round, at.setup.turn, events(at)) == (1, "Cyr", "+Ava -Ava +Bo +Cyr")


@given(st.lists(st.permutations(["Ava", "Bo", "Cyr"]).flatmap(some_of) | st.just(NEXT), max_size=25))
def test_however_the_order_changes_each_turn_ends_once_a_round(actions):
    at = played(table(), *actions, *[NEXT] * 4)
    for one_round in events(at).split("round")[:-1]:
        assert sorted(event for event in one_round.split() if event[0] == "-") == ["-Ava", "-Bo", "-Cyr"]


def test_a_save_that_names_only_the_turn_goes_on_from_there():
    at = table()._replace(setup=Setup.load({"order": ["Ava", "Bo", "Cyr"], "turn": "Bo"}))
    at = played(at, order("Bo", "Ava", "Cyr"), NEXT, NEXT)
    assert events(at) == "-Bo +Cyr -Cyr round +Bo"


def test_dropping_or_rebuilding_the_order_gives_no_second_turn():
    dropped = played(table(), order("Ava", "Bo", "Cyr"), NEXT, NEXT, order())
    assert events(played(dropped, NEXT)) == "+Ava -Ava +Bo -Bo +Cyr -Cyr round +Ava +Bo +Cyr"
    again = played(dropped, order("Ava"), order("Ava", "Bo"), order("Ava", "Bo", "Cyr"))
    assert (again.setup.round, again.setup.turn, events(again)) == (1, "Cyr", events(dropped))


def test_moving_someone_to_the_top_in_a_later_round_leaves_the_turn_where_it_is():
    at = played(table(), order("Ava", "Bo", "Cyr"), *[NEXT] * 3, order("Cyr", "Ava", "Bo"))
    assert at.setup.turn == "Ava"
    assert events(played(at, NEXT)).endswith("round +Ava -Ava +Cyr")


def test_the_order_can_name_whose_turn_it_is():
    at = played(table(), order("Ava", "Bo", "Cyr"), order("Cyr", "Ava", "Bo") | {"turn": "Ava"})
    assert (at.setup.turn, events(at)) == ("Ava", "+Ava")
    with pytest.raises(RulesError, match="Ava has no turn to come"):
        played(at, NEXT, order("Ava", "Bo") | {"turn": "Ava"})


def test_the_dead_on_top_do_not_get_the_turn():
    assert played(table(Ava={"hp": 0}, Bo={}), order("Ava", "Bo")).setup.turn == "Bo"


@pytest.mark.parametrize(("ids", "turn"), [(["Ava", "Bo"], "Ava"), (["Ava"], "Ava"), ([], "")])
def test_a_next_turn_that_names_its_turn_works_once(ids, turn):
    named = NEXT | {"round": 1, "turn": turn}
    at = played(table(), order(*ids), named)
    with pytest.raises(RulesError, match="The turn has moved on"):
        played(at, named)


def test_whoever_was_passed_by_while_out_still_has_a_turn():
    at = played(table(Ava={}, Bo={"hp": 0}, Cyr={}), order("Ava", "Bo", "Cyr"), NEXT)
    at = played(at, {"do": "edit", "who": "Bo", "set": {"hp": 1}}, NEXT)
    assert (at.setup.round, at.setup.turn) == (1, "Bo")
