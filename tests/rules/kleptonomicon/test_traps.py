import pytest

from pyrules import RulesError
from tests.rules.kleptonomicon.helpers import after, ava, do

PARTY = {"Ava": {}, "Bo": {}, "Cyr": {}, "Di": {}}
NEXT = {"do": "next_turn"}
ENCOUNTER = do("trap", phase="encounter", damage=8)


def freeplay(*dice):
    allies = ["Bo", "Cyr", "Di"]
    return do(
        "trap", phase="freeplay", allies=allies, damage=8, passed_damage=2, dice=list(dice or (9, 5, 1))
    )


def rescue(who, how="help", **more):
    return do("rescue", who, target="Ava", how=how, **more)


def conditions(party):
    return {name: one["conditions"] for name, one in party.items() if one["conditions"]}


@pytest.mark.parametrize(
    ("dice", "order"),
    [((4, 4, 4), ["Bo", "Cyr"]), ((10, 1, 2, 3), ["Di", "Cyr"]), ((9, 1, 10, 2), ["Di", "Bo"])],
)
def test_the_rescue_order(dice, order):
    assert after(PARTY, freeplay(*dice))["Ava"]["rescue_order"] == order


def test_reordering_moves_the_stun():
    party = after(PARTY, freeplay(), do("reorder_rescue", order=["Di", "Bo"]))
    assert party["Ava"]["rescue_order"] == ["Di", "Bo"]
    assert conditions(party) == {"Ava": {"surprised": 1}, "Bo": {"stunned": 1}}


def test_the_stun_adds_a_stack_and_takes_only_that_one_back():
    party = PARTY | {"Cyr": {"conditions": {"stunned": 1}}}
    assert after(party, freeplay())["Cyr"]["conditions"] == {"stunned": 2}
    assert after(party, freeplay(), rescue("Bo"), rescue("Cyr"))["Cyr"]["conditions"] == {"stunned": 1}


def test_each_help_that_succeeds_adds_a_die_to_the_save():
    helps = rescue("Bo"), rescue("Cyr", stat="artifice", dice=[6])
    assert after(PARTY, freeplay(), *helps)["Ava"]["trap"]["stage"] == "closing"
    party = after(PARTY, freeplay(), *helps, do("close_trap", dice=[2, 7]))
    assert (party["Ava"]["health"], party["Ava"]["trap"], party["Ava"]["rescue_order"]) == (10, None, [])
    assert conditions(party) == {}


def test_what_is_given_at_the_close_replaces_what_was_given_at_the_trigger():
    close = do("close_trap", save="grit", damage="d6", major="fluid", dice=[6, 6])
    assert ava({"edge": 5, "resist": ["fluid"]}, ENCOUNTER, close)["health"] == 9
    assert ava({}, ENCOUNTER, do("close_trap", dice=[7]))["health"] == 12
    assert ava({}, ENCOUNTER, do("close_trap", dice=[7], final=3))["health"] == 9


def test_a_push_clears_the_victim_and_may_catch_the_pusher():
    assert not any(one["trap"] for one in after(PARTY, freeplay(), rescue("Bo", "push")).values())
    stuck = rescue("Cyr", "push", gets_clear=False)
    party = after(PARTY, freeplay(), rescue("Bo"), stuck, do("close_trap", "Cyr", dice=[6]))
    assert (party["Ava"]["health"], party["Cyr"]["health"], conditions(party)) == (12, 4, {})


def test_an_unwilling_victim_takes_a_grapple():
    pushes = [rescue("Bo", "push", willing=False, stat="fighter", dice=[face]) for face in (6, 7)]
    assert [after(PARTY, freeplay(), push)["Ava"]["trap"] is None for push in pushes] == [False, True]


def test_a_player_alone_can_be_rescued_and_rescue():
    alone = do("trap", phase="freeplay", damage=8)
    assert ava({}, alone, do("be_rescued"), do("close_trap", dice=[1, 9]))["health"] == 12
    assert ava({}, alone, do("be_rescued", how="push"))["conditions"] == {}
    took_the_place = do("rescue", how="push", gets_clear=False)
    assert ava({}, took_the_place, do("close_trap", damage=5, dice=[1]))["health"] == 7


def test_the_round_ends_surprise_and_closes_a_freeplay_trap():
    party = after(PARTY, freeplay(), NEXT)
    assert (conditions(party), party["Ava"]["trap"]["stage"]) == ({}, "closing")


def test_ending_a_turn_uses_up_a_rescue_turn():
    assert after(PARTY, freeplay(), do("end_turn", "Bo"), rescue("Cyr"))["Ava"]["trap"]["stage"] == "closing"


def test_the_sides_of_an_ultimatum():
    assert ava({}, ENCOUNTER, do("ultimatum", side="way_out"))["trap"] is None
    assert ava({}, ENCOUNTER, do("ultimatum", side="or_else"))["trap"]["stage"] == "closing"


def test_a_delayed_trap_closes_as_the_victims_next_turn_starts():
    start = {"do": "set_order", "order": ["Ava", "Bo", "Cyr"]}, ENCOUNTER
    stages = [after(PARTY, *start, *[NEXT] * turns)["Ava"]["trap"]["stage"] for turns in range(4)]
    assert stages == ["ultimatum", "delayed", "delayed", "closing"]
    assert after(PARTY, *start, NEXT, rescue("Di"), rescue("Bo"))["Ava"]["trap"]["advantages"] == 2


def test_a_deleted_rescuer_holds_nobody_up():
    assert after(PARTY, freeplay(), do("remove", "Bo"), rescue("Cyr"))["Ava"]["trap"]["stage"] == "closing"


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([do("trap", phase="freeplay", allies=["Ava"])], "own rescuer"),
        ([freeplay(), rescue("Ava")], "own rescuer"),
        ([freeplay(), rescue("Cyr")], "Bo has the first"),
        ([freeplay(), rescue("Di")], "no rescue Turn"),
        ([freeplay(), rescue("Bo"), rescue("Bo")], "has had"),
        ([freeplay(), rescue("Bo", "push", willing=False)], "Grapple"),
        ([freeplay(), rescue("Bo"), do("reorder_rescue", order=["Di"])], "before the first"),
        ([freeplay(), do("reorder_rescue", order=["Di", "Bo", "Cyr"])], "Only 2"),
        ([freeplay(), do("ultimatum", side="way_out")], "no ultimatum"),
        ([ENCOUNTER, rescue("Bo")], "must end their Turn"),
        ([ENCOUNTER, do("ultimatum", side="or_else"), rescue("Bo")], "too late"),
        ([do("close_trap")], "not in a trap"),
    ],
)
def test_refused(actions, cause):
    with pytest.raises(RulesError, match=cause):
        after(PARTY, *actions)
