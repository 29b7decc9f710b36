import pytest

from pyrules import RulesError, play
from pyrules.dice import RandomDice
from pyrules.scenario import perform
from tests.rules.kleptonomicon.helpers import GAME, TOUGH, after, ava, do, layers, steps, table


def hit(amount, kind="solid", **more):
    major, _, minor = kind.partition("/")
    return do("take_damage", amount=amount, major=major, minor=minor or None, **more)


@pytest.mark.parametrize(
    ("fields", "action", "expected"),
    [
        ({"immune": ["fire"], "weak": {"fluid": 3}}, hit(30, "fluid/fire"), (0, 12, 5)),
        ({"immune": ["fluid/ice"]}, hit(4, "fluid/fire"), (0, 8, 5)),
        ({"immune": ["Ice / Fluid"]}, hit(4, "fluid/ice"), (0, 12, 5)),
        ({"immune": ["fluid/ice"]}, hit(4, "fluid"), (0, 8, 5)),
        ({"weak": {"fire": 2, "fluid": 1, "fluid/fire": 3}}, hit(4, "fluid/fire"), (0, 2, 4)),
        ({"weak": {"solid": 2}}, hit(0), (0, 12, 5)),
        ({"resist": ["solid"]}, hit(19), (0, 3, 5)),
        ({"immune": ["fire", "true"], "weak": {"fire": 5}, "shield": 9}, hit(3, "true/fire"), (9, 9, 5)),
        ({"shield": 30}, hit(25), (5, 12, 3)),
        ({"health": 0, "shield": 3}, hit(3), (0, 0, 5)),
        ({"health": 0}, hit(20), (0, 0, 2)),
        ({"resist": ["solid"], "shield": 2}, hit(4, final=10), (0, 4, 4)),
        ({}, hit("2d6+1", dice=[3, 4]), (0, 4, 5)),
        ({}, hit("d4-3", dice=[1]), (0, 12, 5)),
        ({"vitality": 0, "shield": 4}, hit(9), (4, 12, 0)),
    ],
)
def test_a_hit(fields, action, expected):
    assert layers(ava(fields, action)) == expected


def test_point_for_point_counts_only_what_gets_through():
    hurt = ava({"health": 0, "shield": 1}, hit(4), rulings={"at_zero_health": "point_for_point"})
    assert layers(hurt) == (0, 0, 2)


def test_steps_name_the_rulings_that_mattered():
    assert "(ruling: tenth)" in steps({"Ava": {"shield": 3}}, hit(11))
    assert "ruling" not in steps({"Ava": {"resist": ["solid"]}}, hit(8))
    assert "(ruling: defenses)" in steps({"Ava": {"resist": ["solid"]}}, hit(7))
    assert "(ruling: at_zero_health)" in steps({"Ava": {"health": 0}}, hit(1))


def test_death_follows_vitality_and_an_edit_overrules_it():
    assert ava({"vitality": 1}, hit(10))["status"] == "dead"
    assert ava({}, hit(50), do("edit", set={"vitality": 1}))["status"] == "ok"


def test_one_roll_meets_each_targets_own_defenses():
    party = {"Ava": {}, "Bo": {"resist": ["solid"]}, "Cyr": {"shield": 5}}
    result = after(party, do("deal_damage", target=["Bo", "Cyr"], amount="d10", dice=[7]))
    assert [one["health"] for one in result.values()] == [12, 9, 10]


def test_an_attack_and_a_heal_need_no_target():
    assert "7 Fluid/Ice damage" in steps({"Ava": {}}, do("deal_damage", amount=7, major="fluid", minor="ice"))
    assert "regain 4 Health" in steps({"Ava": {}}, do("heal_other", amount="d6", dice=[4]))


@pytest.mark.parametrize(
    ("fields", "amount", "dice", "lost"),
    [
        ({}, 9, [6], 8),
        ({}, 9, [7], 5),
        ({}, 1, [9], 0),
        ({"rogue": 2}, 9, [8], 0),
        ({}, 9, [10, 2], 0),
        ({"rogue": 5}, 9, [10, 1], 8),
        ({"conditions": {"slowed": 1, "Stunned": 1}}, 9, [10, 9, 2], 8),
        ({"conditions": {"slowed": 7}}, 9, [9, 9, 9, 7], 5),
        ({"resist": ["solid"]}, 9, [1], 4),
    ],
)
def test_dodge(fields, amount, dice, lost):
    dodger = ava(fields, hit(amount, dodge=True, dice=dice))
    assert (12 - dodger["health"], dodger["dodge_points"]) == (lost, 0)


@pytest.mark.parametrize(
    ("parameters", "dice", "result"),
    [
        ({}, [5], "6: Low, failed"),
        ({}, [6], "7: Mixed, passed"),
        ({}, [8], "9: Mixed, passed"),
        ({}, [9], "10: High, passed"),
        ({"bonus": -2}, [7], "6: Low, failed"),
        ({}, [10, 1], "Critical failure"),
        ({"advantages": 2, "disadvantages": 1}, [3, 10, 2], "Critical success"),
        ({"advantages": 5}, [1, 2, 3, 6], "7: Mixed, passed"),
        ({"disadvantages": 1}, [10, 4], "5: Low, failed"),
    ],
)
def test_a_test(parameters, dice, result):
    action = do("test", stat="might", dice=dice, **parameters)
    log = play({"game": GAME, "characters": {"Ava": {"might": 1}}, "actions": [action]})["log"]
    assert log[0]["result"] == result


def test_rest():
    worn = {"health": 1, "vitality": 2, "dodge_points": 0, "max_recoveries": 2}
    rests = [do("rest", gain=gain) for gain in ("shield", "shield", "dodge_point", "dodge_point", "vitality")]
    rested = ava(worn, *rests, do("rest", gain="health", dice=[6]))
    assert (*layers(rested), rested["dodge_points"], rested["recoveries"]) == (1, 7, 3, 1, 0)


def test_healing_stops_at_the_maximum():
    healed = ava({"health": 9, "vitality": 1}, do("heal", amount=9), do("heal", amount=2, pool="vitality"))
    assert layers(healed) == (0, 12, 3)


def test_the_end_of_an_episode_refills_only_the_living():
    worn = {"health": 0, "shield": 4, "dodge_points": 0, "max_recoveries": 2, "recoveries": 0}
    party = {"Ava": worn | {"vitality": 1, "conditions": {"slowed": 2}}, "Bo": worn | {"vitality": 0}}
    alive, dead = after(party, do("trap", phase="freeplay"), {"do": "end_episode"}).values()
    assert (*layers(alive), alive["dodge_points"], alive["recoveries"]) == (1, 12, 5, 1, 2)
    assert (alive["conditions"], alive["trap"]) == ({}, None)
    assert layers(dead) == (4, 0, 0)


@pytest.mark.parametrize(
    ("fields", "action", "cause"),
    [
        ({}, hit("-3"), "negative"),
        ({}, hit("-d6"), "negative"),
        ({}, hit(3, "fire"), "Major type"),
        ({}, hit(3, "true", dodge=True), "cannot be Dodged"),
        ({"dodge_points": 0}, hit(3, dodge=True), "no Dodge Point"),
        ({}, do("end_turn", dodge=True), "no field"),
        ({}, do("rest", gain="health"), "no Recoveries"),
        ({"max_recoveries": 1, "recoveries": 0}, do("rest", gain="vitality"), "no Recovery left"),
        ({}, do("edit", set={"resist": ["fire/ice"]}), "damage type"),
        ({"vitality": 0}, do("heal", amount=1), "dead"),
        ({"vitality": 0}, do("test", stat="edge"), "dead"),
        ({"vitality": 0}, do("gain_shield", amount=1), "dead"),
    ],
)
def test_refused(fields, action, cause):
    with pytest.raises(RulesError, match=cause):
        ava(fields, action)


def test_rolled_hits_are_remembered_once_each():
    now = table(Ava=TOUGH)
    for amount in ("d10+3", 4, "d6", "1d10 + 3"):
        action = do("take_damage", amount=amount, major="ethereal", minor="ice")
        now = perform(now, action, RandomDice(1)).table
    assert [str(one) for one in now.state.recent] == [
        "Ethereal/Ice: d10+3 Ethereal/Ice",
        "Ethereal/Ice: d6 Ethereal/Ice",
    ]


def test_a_hit_needs_its_major_type():
    with pytest.raises(RulesError, match="Major type is needed"):
        ava({}, do("take_damage", amount=3, minor="fire"))
