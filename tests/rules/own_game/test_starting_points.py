"""The numbers are those of the worked examples and the rules in the SRD 5.1 and in Cairn's first edition."""

from fractions import Fraction

import pytest

from pyrules import RulesError, play
from pyrules.games.own_game.starting_points import CAIRN, FIFTH_EDITION
from pyrules.scenario import table_of
from tests.rules.own_game.support import fields, hit, roll
from tests.rules.support import after, chances, steps


def fifth(sheet, *actions):
    return after(FIFTH_EDITION, {"A": sheet}, *actions)


def heal(amount, **options):
    return {"do": "heal", "who": "A", "amount": amount, **options}


@pytest.mark.parametrize(("damage", "status"), [(18, "dead"), (17, "dying"), (6, "dying"), (5, "ok")])
def test_the_cleric_and_instant_death(damage, status):
    assert fifth({"max_hp": 12, "hp": 6}, hit(damage))["A"]["status"] == status


def test_resistance_comes_after_the_aura():
    sheet = {"max_hp": 30, "armor": 5, "resists": ["bludgeoning"]}
    assert fifth(sheet, hit(25, type="bludgeoning"))["A"]["hp"] == 20


def test_temporary_hp_go_first():
    assert fields(fifth({"temp_hp": 5}, hit(7)), "temp_hp", "hp") == (0, 8)


def test_temporary_hp_do_not_add_up_or_wake_anyone_and_end_with_a_long_rest():
    assert fifth({"temp_hp": 10}, heal(12, pool="temp_hp"))["A"]["temp_hp"] == 12
    assert fifth({"temp_hp": 12}, heal(10, pool="temp_hp"))["A"]["temp_hp"] == 12
    assert fifth({}, hit(10), heal(5, pool="temp_hp"))["A"]["status"] == "dying"
    rest = {"do": "rest", "who": "A", "name": "Long rest"}
    assert fields(fifth({"temp_hp": 3, "hp": 1}, rest), "temp_hp", "hp") == (0, 10)


def test_the_ranger_heals_only_to_the_maximum():
    assert fifth({"max_hp": 20, "hp": 14}, heal(8))["A"]["hp"] == 20


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ([roll(10), roll(9), roll(19)], ("dying", 2, 1, 0)),
        ([roll(10), roll(9), roll(19), roll(12)], ("stable", 0, 0, 0)),
        ([roll(9), roll(10), roll(2), roll(5)], ("dead", 0, 0, 0)),
        ([roll(1)], ("dying", 0, 2, 0)),
        ([roll(1), roll(1)], ("dead", 0, 0, 0)),
        ([roll(1), roll(20)], ("ok", 0, 0, 1)),
        ([roll(1), roll(10), heal(2)], ("ok", 0, 0, 2)),
        ([roll(10), hit(1)], ("dying", 1, 1, 0)),
        ([hit(1, critical=True)], ("dying", 0, 2, 0)),
        ([hit(10)], ("dead", 0, 0, 0)),
        ([hit(0)], ("dying", 0, 0, 0)),
        ([roll(10), roll(10), roll(10), hit(1)], ("dying", 0, 1, 0)),
        ([roll(10), roll(10), roll(10), heal(1)], ("ok", 0, 0, 1)),
        ([roll(1), {"do": "edit", "who": "A", "set": {"status": "stable"}}], ("stable", 0, 0, 0)),
        ([{"do": "edit", "who": "A", "set": {"failures": 3}}], ("dead", 0, 0, 0)),
    ],
)
def test_death_saves(actions, expected):
    assert fields(fifth({}, hit(10), *actions), "status", "successes", "failures", "hp") == expected


def test_the_stable_make_no_death_save():
    with pytest.raises(RulesError, match="not asking"):
        fifth({"hp": 0, "status": "stable"}, roll(1))


def test_the_odds_of_a_death_save():
    sheet = {"hp": 0, "status": "dying", "failures": 2}
    odds = chances(table_of({"game": FIFTH_EDITION, "characters": {"A": sheet}}), {"do": "roll", "who": "A"})
    assert (odds["kill A"], odds["bring A back"]) == (Fraction(9, 20), Fraction(1, 20))


def test_a_monster_dies_at_zero():
    assert fifth({"foe": True}, hit(10))["A"]["status"] == "dead"


def test_the_wood_troll_hits_bea():
    party = {"Bea": {"max_hp": 5, "armor": 1}, "Troll": {"foe": True, "damage": "d10"}}
    assert (
        after(CAIRN, party, {"do": "attack", "who": "Troll", "target": "Bea", "dice": [4]})["Bea"]["hp"] == 2
    )


@pytest.mark.parametrize(
    ("dex", "face", "result"),
    [(13, 10, "Success"), (13, 13, "Success"), (13, 14, "Failure"), (0, 1, "Success"), (20, 20, "Failure")],
)
def test_bea_sneaks_past_the_goblins(dex, face, result):
    save = {"do": "check", "who": "Bea", "stat": "dex", "dice": [face]}
    assert (
        play({"game": CAIRN, "characters": {"Bea": {"dex": dex}}, "actions": [save]})["log"][0]["result"]
        == result
    )


def test_no_more_than_three_armor_counts():
    assert after(CAIRN, {"A": {"armor": 4}}, hit(4))["A"]["hp"] == 2


@pytest.mark.parametrize(("face", "status"), [(7, "ok"), (8, "critically hurt")])
def test_the_save_against_critical_damage_is_on_the_lowered_str(face, status):
    assert fields(after(CAIRN, {"A": {}}, hit(6), roll(face)), "hp", "str", "status") == (0, 7, status)


def test_no_str_is_death_with_no_save():
    assert fields(after(CAIRN, {"A": {}}, hit(13)), "status", "asked") == ("dead", [])


@pytest.mark.parametrize(
    ("sheet", "damage", "scar"), [({}, 3, True), ({}, 4, False), ({"foe": True}, 3, False)]
)
def test_a_scar_comes_at_exactly_zero(sheet, damage, scar):
    assert ("scar" in steps(CAIRN, {"A": sheet}, hit(damage))) is scar
