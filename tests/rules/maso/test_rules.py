import pytest

from pyrules import RulesError
from tests.rules.support import after, steps

DOWN = {"injuries": ["unspecified", "unspecified"], "status": "downed"}
RIFLE = {"nerves": 3, "weapons": [{"name": "Rifle", "damage": "2d6", "penetration": 2}]}


def ava(fields, *actions, **rulings):
    return after("maso", {"Ava": fields}, *actions, rulings=rulings)["Ava"]


def said(fields, *actions):
    return steps("maso", {"Ava": fields}, *actions)


def pick(character, *keys):
    return tuple(character[key] for key in keys)


def do(name, **more):
    return {"do": name, "who": "Ava", **more}


def hit(damage, **more):
    return do("take_hit", damage=damage, **more)


def test_a_reset_leaves_at_least_one_hp_and_its_penalty_does_not_last():
    assert ava({}, hit(10, reset_penalty=50))["hp"] == 1
    assert ava({}, hit(10, reset_penalty=3), hit(7))["hp"] == 10


def test_overflow_uses_the_penalty_each_time_and_stops_at_defying():
    result = ava({}, hit(999, reset_penalty=4, injury="gutshot"), overflow="carries")
    assert pick(result, "hp", "status") == (6, "defying")
    assert result["injuries"] == ["gutshot", "unspecified", "unspecified"]


def test_worn_armour_loses_only_what_it_absorbs():
    assert pick(ava({"armour": 5}, hit(9, penetration=3), armour="wears"), "armour", "hp") == (3, 3)


def test_final_replaces_what_is_left_after_armour():
    assert ava({"armour": 5}, hit(3, final=4))["hp"] == 6


def test_the_same_injury_fills_two_slots_and_counts_once():
    result = ava({}, hit(10, injury="fracture_arms"), hit(10, injury="fracture_arms"))
    assert pick(result, "status", "to_hit", "other_rolls") == ("downed", -5, 0)


def test_an_injury_after_getting_up_downs_again():
    assert ava(DOWN, do("defy_death", stat="body", dice=[6, 6, 3]), hit(10))["status"] == "downed"


def test_bleeding_runs_in_the_characters_order_and_spares_the_dead():
    bleeding = {"conditions": ["bleeding"], "hp": 2, "armour": 7}
    party = {"Ava": bleeding, "Dead": bleeding | {"wounds": 2}, "Bo": bleeding | DOWN, "Cy": {}}
    result = after("maso", party, {"do": "end_round", "dice": [1, 3]})
    assert [one["hp"] for one in result.values()] == [1, 2, 10, 10]
    assert result["Bo"]["status"] == "defying"


def test_the_last_turn_of_a_round_bleeds():
    order = {"do": "set_order", "order": ["Ava", "Bo"]}
    turns = {"do": "next_turn", "dice": []}, {"do": "next_turn", "dice": [2]}
    assert after("maso", {"Ava": {"conditions": "bleeding"}, "Bo": {}}, order, *turns)["Ava"]["hp"] == 8


def test_penalties_count_against_defy_death_by_ruling():
    dazed, roll = DOWN | {"conditions": ["pain"]}, do("defy_death", stat="body", dice=[5, 5, 5])
    assert pick(ava(dazed, roll), "status", "wounds") == ("downed", 1)
    assert ava(dazed, roll, defy_penalties="ignore")["status"] == "ok"


@pytest.mark.parametrize(
    ("injury", "by", "conditions"),
    [
        ("fracture_torso", "dash", ["pain"]),
        ("fracture_arms", "dash", []),
        ("fracture_head", "bright_light", ["concussed", "pain"]),
        ("fracture_torso", "bright_light", []),
        ("fracture_legs", "overload", ["overloaded", "pain"]),
        ("fracture_torso", "overload", ["overloaded"]),
    ],
)
def test_strain(injury, by, conditions):
    assert ava({}, hit(10, injury=injury), do("strain", by=by))["conditions"] == conditions


@pytest.mark.parametrize(
    "breaking",
    [
        [hit(10, injury="fracture_legs")],
        [hit(10), do("pick_injury", injury="fracture_legs")],
        [do("add_injury", injury="fracture_legs")],
    ],
)
def test_legs_that_break_while_overloaded_bring_pain(breaking):
    assert "pain" in ava({"conditions": "overloaded"}, *breaking)["conditions"]


def test_what_cannot_be_done():
    assert ava({"injuries": ["fracture_legs"], "conditions": ["overloaded"]})["cannot"] == (
        "move faster than Advance, climb, vault, carry heavy loads, move as quietly as usual"
    )


def test_clearing_an_injury_keeps_what_another_brings():
    hurt = hit(10, injury="gutshot"), hit(10, injury="bleeding")
    result = ava({}, *hurt, do("clear_injury", injury="gutshot"))
    assert pick(result, "injuries", "conditions", "status") == (["bleeding"], ["bleeding"], "ok")


def test_wounds_and_curses_keep_their_words():
    marks = (
        do("inflict", words="Lung"),
        do("inflict", kind="curse"),
        do("describe", kind="curse", words="Static"),
    )
    result = ava({"wounds": 1, "max_injuries": 3}, *marks, do("long_term_care"), do("curse_takes_hold"))
    assert pick(result, "wounds", "wound_notes") == (1, ["Lung"])
    assert result["curse_notes"] == [{"words": "Static", "taken_hold": True}]


def test_wounds_kill_however_they_come():
    assert ava({"wounds": 1}, do("inflict"))["status"] == "dead"
    assert ava({}, do("edit", set={"wounds": 2}))["status"] == "dead"
    assert ava({"wounds": 2}, do("edit", set={"status": "ok"}))["status"] == "ok"


def test_the_dead_are_past_harm():
    harm = hit(50), do("vehicle_round"), do("inflict"), do("set_condition", condition="pain")
    assert ava({"wounds": 2}, *harm, do("add_injury", injury="gutshot")) == ava({"wounds": 2})


def test_a_vehicle_scale_round_downs_at_once():
    assert pick(ava({"armour": 7}, do("vehicle_round")), "status", "hp") == ("downed", 10)


@pytest.mark.parametrize(
    ("faces", "critical"), [([2, 2, 2], True), ([5, 3, 4], True), ([3, 3, 5], False), ([1, 2, 4], False)]
)
def test_triples_and_runs_are_criticals(faces, critical):
    assert ("critical" in said({}, do("check", stat="wits", dice=faces))) == critical


def test_penalties_apply_by_themselves():
    hurt = RIFLE | {"conditions": ["pain"], "injuries": ["fracture_arms"]}
    assert "= 11 misses 15" in said(hurt, do("attack", weapon="rifle", dice=[6, 6, 6]))
    assert "= 16 beats 15" in said(hurt, do("check", stat="nerves", dice=[6, 6, 6]))


def test_an_attack_rolls_to_hit_and_then_the_weapon():
    attack = do("attack", weapon="Rifle", dice=[6, 5, 1, 4, 3])
    assert "Read out: 7 damage, penetration 2" in said(RIFLE, attack)
    result = after("maso", {"Ava": RIFLE, "Bo": {"armour": 3}, "Cy": {}}, attack | {"target": ["Bo", "Cy"]})
    assert (result["Bo"]["hp"], result["Cy"]["hp"]) == (4, 3)


def test_a_kit_spends_only_what_is_needed():
    patient, kit = {"kit": 20, "hp": 7, "conditions": "bleeding"}, do("use_kit", target="Ava", hp=5)
    assert pick(ava(patient, kit | {"clear": "bleeding"}), "kit", "hp", "conditions") == (2, 10, [])
    assert ava(patient, kit | {"clear": "bleeding", "cost": 4})["kit"] == 13
    assert ava(patient, kit | {"clear": "pain"})["kit"] == 17
    assert ava(patient, do("use_kit", hp=5))["kit"] == 15


def test_healing_leaves_the_downed_down():
    assert pick(ava(DOWN | {"hp": 2}, do("heal", amount=50)), "hp", "status") == (10, "downed")


@pytest.mark.parametrize(
    ("fields", "action", "message"),
    [
        ({}, hit("-3"), "negative"),
        ({}, do("defy_death", stat="body"), "not Downed"),
        (DOWN, do("defy_death", stat="nerves"), "body, wits"),
        ({"status": "defying"}, do("stay_down"), "must Defy Death"),
        ({"conditions": "overloaded"}, do("strain", by="dash"), "while Overloaded"),
        ({"wounds": 2}, do("heal", amount=1), "dead"),
        ({"wounds": 2}, do("strain", by="overload"), "dead"),
        (DOWN, do("attack"), "is Down"),
        ({}, do("attack", weapon="Rifle"), "no weapon"),
        ({"kit": 14}, do("use_kit", clear="bleeding"), "takes 15 points"),
        ({"kit": 14}, do("use_kit", clear="pain"), "how many points"),
        ({}, do("long_term_care"), "0 Wounds"),
        ({}, do("pick_injury", injury="gutshot"), "no Injury left"),
    ],
)
def test_refusals(fields, action, message):
    with pytest.raises(RulesError, match=message):
        ava(fields, action)


@pytest.mark.parametrize(("penalty", "hp"), [(0, 10), (4, 6), (30, 1)])
def test_an_injury_picked_afterwards_can_still_cut_the_reset(penalty, hp):
    hit = {"do": "take_hit", "who": "Ava", "damage": 10}
    pick = {"do": "pick_injury", "who": "Ava", "injury": "fracture_torso", "reset_penalty": penalty}
    assert after("maso", {"Ava": {}}, hit, pick)["Ava"]["hp"] == hp
