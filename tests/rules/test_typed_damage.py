"""Damage typed with a game's own tags, outside Dungeon World."""

import re

import pytest

from pyrules import RulesError
from pyrules.dice import parse
from tests.rules.support import after, walk


def klepto(amount, **more):
    ava = {"shield": 0, "weak": {"fire": 3}, "resist": ["fluid"]}
    action = {"do": "take_damage", "who": "Ava", "amount": amount, **more}
    found = after("kleptonomicon", {"Ava": ava}, action)["Ava"]
    return found["max_health"] - found["health"]


@pytest.mark.parametrize(
    ("amount", "more", "lost"),
    [
        ("4 fire", {"major": "solid"}, 7),
        ("4 Fire damage", {"major": "solid", "minor": "FIRE"}, 7),
        ("four points of solid fire damage", {}, 7),
        ("4 fluid/fire", {}, 3),
        ("Fire, fluid: d6+1", {"dice": [3]}, 3),
        ("2d6 (true, fire), keep highest", {"dice": [2, 5]}, 5),
        ("4 - ethereal", {"minor": None}, 4),
    ],
)
def test_the_kleptonomicons_types_are_read(amount, more, lost):
    assert klepto(amount, **more) == lost


@pytest.mark.parametrize(
    ("amount", "more", "message"),
    [
        ("4 fire", {}, "Major type is needed"),
        ("4 fire", {"major": "solid", "minor": "ice"}, "says fire, but Minor type is ice"),
        ("4 true", {"major": "solid"}, "says true, but Major type is solid"),
        ("4 solid fire and ice", {}, "one minor type"),
        ("4 cold", {"major": "solid"}, "“cold” at character 3. The damage types are solid"),
        ("4 solid, not fire", {}, "“not fire”"),
        ("4 solid + 2 fire", {}, "two hits"),
        ("-4 solid", {}, "negative"),
        ("solid", {}, "Enter a number"),
    ],
)
def test_a_type_is_never_guessed(amount, more, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        klepto(amount, **more)


def test_a_sheets_attack_takes_its_type_from_its_text():
    (torch,) = after("kleptonomicon", {"Ava": {"attacks": [{"name": "Torch", "amount": "d6 fire"}]}})["Ava"][
        "attacks"
    ]
    assert torch == {"name": "Torch", "amount": "d6", "minor": "fire"}


def maso(action, weapon="3d6"):
    characters = {
        "Ava": {"armour": 3},
        "Bo": {"weapons": [{"name": "Rifle", "damage": weapon, "penetration": 2}]},
    }
    found = after("maso", characters, action | {"dice": [1, 2, 3]})["Ava"]
    return found["max_hp"] - found["hp"]


HIT = {"do": "take_hit", "who": "Ava"}
SHOT = {"do": "attack", "who": "Bo", "target": "Ava", "weapon": "Rifle", "sure_hit": True}


@pytest.mark.parametrize(
    "damage",
    ["3d6, pen 1", "3d6 PEN1", "3d6 damage, penetration: 1", "3d6 (1 pen)", "pen. one, 3d6", "3d6 / pen 1."],
)
def test_masos_penetration_is_read(damage):
    assert maso(HIT | {"damage": damage}) == maso(HIT | {"damage": damage, "penetration": 1}) == 4
    assert maso(SHOT | {"damage": damage}) == 4
    assert maso(SHOT, weapon="3d6 pen 2") == 5


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ({"damage": "3d6, pen 1", "penetration": 2}, "says pen 1, but Penetration is 2"),
        ({"damage": "3d6, pen 1, pen 2"}, "twice"),
        ({"damage": "3d6+1 pen"}, "“pen” at character 7"),
        ({"damage": "3d6, pen 1.5"}, "“pen 1.5”"),
        ({"damage": "3d6, 1 piercing"}, "3d6, pen 1"),
    ],
)
def test_penetration_is_never_guessed(action, message):
    with pytest.raises(RulesError, match=re.escape(message)):
        maso(HIT | action)


def test_a_remembered_attack_reads_back_however_long_it_prints():
    typed = "+".join(["d6kh"] * 34)
    ((_, _, table),) = walk({"game": "maso", "characters": {"Ava": {}}}, [HIT | {"damage": typed}])
    assert parse(table.state.recent[0].damage) == parse(typed)
