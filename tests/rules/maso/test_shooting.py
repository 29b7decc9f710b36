"""Cover, movement, rates of fire, ammunition and being Suppressed."""

from fractions import Fraction

import pytest

from pyrules import RulesError, play, simulate
from pyrules.scenario import table_of
from tests.rules.support import after, chances, steps, walk


def party(kind="smg", ammo=30, **fields):
    gun = {"name": "Gun", "damage": "d6", "kind": kind, "magazine": 30, "ammo": ammo}
    return {"A": {"weapons": [gun], **fields}, "B": {"armour": 2, "foe": True}}


def shot(**options):
    return {"do": "attack", "who": "A", "weapon": "Gun", "target": "B", **options}


def hits_exactly(characters, total, options, **scenario):
    """Three 3s and this total meet a target number, and miss the next."""
    table = {"game": "maso", "characters": characters, **scenario}
    tries = ({"against": 59 + total, "dice": [3, 3, 3, 1]}, {"against": 60 + total, "dice": [3, 3, 3]})
    results = [play(table | {"actions": [shot(modifier=50, **options, **one)]}) for one in tries]
    return [one["log"][0]["result"].startswith("Miss") for one in results] == [False, True]


@pytest.mark.parametrize(
    ("kind", "options", "total"),
    [
        ("other", {"movement": "advancing"}, 0),
        ("other", {"cover": "light"}, -1),
        ("other", {"cover": "heavy", "called_shot": True}, -8),
        ("smg", {"movement": "dashing"}, -10),
        ("smg", {"fire": "burst"}, 5),
        ("smg", {"fire": "burst", "movement": "advancing"}, 3),
        ("smg", {"fire": "burst", "movement": "dashing"}, 2),
        ("rifle", {"fire": "burst"}, 3),
        ("rifle", {"fire": "burst", "movement": "advancing"}, 2),
        ("rifle", {"fire": "burst", "movement": "dashing"}, -2),
        ("smg", {"fire": "full_auto"}, -10),
        ("rifle", {"fire": "full_auto", "movement": "dashing"}, -25),
    ],
)
def test_the_total_to_hit(kind, options, total):
    assert hits_exactly(party(kind), total, options)


def test_a_table_can_rule_that_a_dash_counts_beside_the_burst():
    dash = {"fire": "burst", "movement": "dashing"}
    assert hits_exactly(party(), -8, dash, rulings={"burst_dash": "adds"})
    assert "(ruling: burst_dash)" in steps("maso", party(), shot(**dash))


def test_a_dash_strains_before_the_roll():
    torso = party(injuries=["fracture_torso"])
    assert hits_exactly(torso, -15, {"movement": "dashing"})
    assert after("maso", torso, shot(movement="dashing"))["A"]["conditions"] == ["pain"]
    with pytest.raises(RulesError, match="cannot Dash"):
        after("maso", party(injuries=["fracture_legs"]), shot(movement="dashing"))


def test_rounds_are_spent_hit_or_miss_until_a_reload():
    auto, burst = shot(fire="full_auto"), shot(fire="burst", against=99)
    actions = [auto, auto, burst, shot(sure_hit=True), shot(), {"do": "reload", "who": "A"}]
    played = walk({"game": "maso", "characters": party(ammo=19)}, actions)
    assert [table.characters["A"].weapons[0].ammo for *_, table in played] == [4, 1, 0, 30]


@pytest.mark.parametrize(
    ("characters", "action", "message"),
    [
        (party(ammo=2), shot(fire="burst"), "takes 3 rounds, and Gun has 2"),
        (party("other"), shot(fire="burst"), "SMG or rifle"),
        (party(ammo=31), shot(), "its magazine holds 30"),
        (party(), {"do": "reload", "who": "B"}, "No ammunition is counted"),
    ],
)
def test_refusals(characters, action, message):
    with pytest.raises(RulesError, match=message):
        after("maso", characters, action)


def test_full_auto_rolls_once_more_for_each_point_over_and_armour_meets_each():
    auto = shot(fire="full_auto", against=6, dice=[6, 6, 6, 5, 2, 6])
    assert after("maso", party(), auto)["B"]["hp"] == 10 - 3 - 0 - 4
    unaimed = {key: value for key, value in auto.items() if key != "target"}
    assert "Read out: 3 hits: 5, 2, 6 damage" in steps("maso", party(), unaimed)


def test_full_auto_hits_no_more_than_its_rounds_and_names_only_the_first_injury():
    auto = shot(fire="full_auto", sure_hit=True, over=40, injury="gutshot", dice=[4] * 15)
    assert after("maso", party(), auto)["B"]["injuries"] == ["gutshot", "unspecified", "unspecified"]


def test_the_odds_count_the_shot():
    table = table_of({"game": "maso", "characters": party()})
    assert chances(table, shot(fire="burst", cover="light"))["hit"] == Fraction(1, 2)


def test_suppressed_worsens_each_round_to_5_and_ends():
    pin, end = {"do": "set_condition", "who": "A", "condition": "suppressed"}, {"do": "end_round"}
    actions = [pin, end, pin, end, end, end, end, {**pin, "clear": True}, end, pin, {"do": "end_fight"}]
    played = walk({"game": "maso", "characters": party()}, actions)
    assert [-table.characters["A"].to_hit for *_, table in played] == [1, 2, 2, 3, 4, 5, 5, 0, 0, 1, 0]
    assert hits_exactly(party(suppressed=3), -3, {})
    assert after("maso", party(suppressed=3))["A"]["other_rolls"] == 0


def test_a_kept_foe_is_loaded_and_not_suppressed():
    keep = {"do": "keep_foe", "who": "A"}, {"do": "reuse_foe", "name": "A"}
    copy = after("maso", party(ammo=1, suppressed=2), *keep)["A 2"]
    assert (copy["weapons"][0]["ammo"], copy["suppressed"]) == (30, 0)


def test_a_simulated_fighter_reloads_and_fights_on():
    characters = party(ammo=0, nerves=5)
    characters["A"]["weapons"][0] |= {"damage": 50, "magazine": 3}
    assert simulate({"game": "maso", "characters": characters, "seed": 1}, 20)["party_wins"] == 1
