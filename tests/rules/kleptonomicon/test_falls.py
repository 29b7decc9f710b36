import pytest

from pyrules import RulesError
from tests.rules.kleptonomicon.helpers import TOUGH, after, ava, do

END, NEXT = do("end_turn"), {"do": "next_turn"}
ORDER = {"do": "set_order", "order": ["Bo", "Ava"]}


def fall(distance):
    return do("fall", distance=distance)


@pytest.mark.parametrize(
    ("actions", "left", "allowance", "damage"),
    [
        ([fall(3), END], 0, None, 3),
        ([fall(9)], 9, "beat", 0),
        ([fall(100), END], 0, None, 100),
        ([fall(101), END], 1, "beat", 0),
        ([fall(101), END, END], 0, None, 100),
        ([fall(250), END], 150, "turn", 0),
        ([fall(30), END | {"final": 4}], 0, None, 4),
        ([fall(30), END, END], 0, None, 30),
        ([fall(30), do("shorten_fall", by=22)], 8, "beat", 0),
        ([fall(30), do("shorten_fall", by=22), END], 0, None, 8),
        ([fall(30), do("shorten_fall", by=28), END], 0, None, 0),
        ([fall(150), END, do("shorten_fall", by=49), END], 0, None, 100),
        ([fall(120), END, do("shorten_fall", by=20)], 0, None, 100),
        ([fall(30), do("shorten_fall", by=30), END], 0, None, 0),
        ([fall(150), END, do("end_fall"), fall(5), END], 0, None, 5),
        ([fall(150), END, fall(8), END], 0, None, 8),
        ([fall(31), do("be_caught")], 0, None, 15),
        ([do("catch", distance=400)], 0, None, 50),
        ([do("edit", set={"falling": 12})], 12, "turn", 0),
    ],
)
def test_a_fall(actions, left, allowance, damage):
    faller = ava(TOUGH, *actions)
    assert (faller["falling"], faller["allowance"], 300 - faller["health"]) == (left, allowance, damage)


@pytest.mark.parametrize(
    ("actions", "left"),
    [
        ([ORDER, NEXT], 350),
        ([ORDER, NEXT, NEXT], 250),
        ([ORDER, NEXT, END], 250),
        ([ORDER, NEXT, END, NEXT, NEXT], 150),
        ([ORDER, END, NEXT], 250),
        ([ORDER, END, NEXT, NEXT], 250),
        ([ORDER, END, NEXT, NEXT, NEXT], 150),
        ([NEXT], 250),
        ([ORDER | {"order": ["Bo"]}, NEXT], 250),
        ([ORDER | {"order": ["Bo"]}, END, NEXT], 250),
        ([END, NEXT], 250),
        ([END, NEXT, NEXT], 150),
        ([END, ORDER, NEXT], 250),
        ([END, ORDER, NEXT, NEXT, NEXT], 150),
    ],
)
def test_the_clock_moves_a_fall_once_on_the_fallers_own_turn(actions, left):
    assert after({"Ava": TOUGH, "Bo": {}}, fall(350), *actions)["Ava"]["falling"] == left


def test_the_dead_stop_falling():
    assert ava({}, fall(200), do("take_damage", amount=50, major="solid"), NEXT)["falling"] == 0


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (do("catch", target="Ava"), "themselves"),
        (do("catch", "Dead", target="Ava"), "dead"),
        (do("catch", "Bo"), "who is falling"),
        (do("be_caught", "Bo"), "not falling"),
    ],
)
def test_refused(action, cause):
    with pytest.raises(RulesError, match=cause):
        after({"Ava": {}, "Bo": {}, "Dead": {"vitality": 0}}, fall(20), action)


def test_timed_stacks_end_on_their_own_turn_and_leave_the_others():
    slowed = [do("add_condition", name="Slowed", stacks=2, turns=2), do("add_condition", name="slowed")]
    held = [
        after({"Ava": {}, "Bo": {}}, ORDER, *slowed, *[NEXT] * turns)["Ava"]["conditions"]["slowed"]
        for turns in range(7)
    ]
    assert held == [3, 3, 3, 3, 1, 1, 1]


def test_a_removed_condition_takes_its_timer_along():
    timed, lasting = do("add_condition", name="slowed", turns=1), do("add_condition", name="slowed")
    assert ava({}, timed, do("remove_condition", name="Slowed"), lasting, END)["conditions"] == {"slowed": 1}
    assert ava({"conditions": {"slowed": 0}})["conditions"] == {}
