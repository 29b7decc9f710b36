"""The treasure table."""

from fractions import Fraction

import pytest

from pyrules import RulesError
from pyrules.engine.forecast import forecast
from pyrules.scenario import table_of
from tests.rules.support import after, steps

GAME = "dungeon-world"


def party(damage="d12", tags=""):
    return {"Ava": {}, "Ogre": {"kind": "monster", "damage": damage, "tags": tags}}


def looted(dice, characters=None, rulings=None, **more):
    action = {"do": "treasure", "who": "Ogre", "target": "Ava", "dice": dice, **more}
    ava = after(GAME, characters or party(), action, rulings=rulings or {})["Ava"]
    return ava["coins"], [(item.get("tags", ""), item.get("quantity", 1)) for item in ava["gear"]]


@pytest.mark.parametrize(
    ("row", "faces", "coins", "items"),
    [
        (1, [8, 3], 11, []),
        (2, [], 0, ["0 weight"]),
        (3, [10, 1, 2, 3], 16, []),
        (4, [10, 2], 0, ["120 coins, 0 weight"]),
        (5, [], 0, ["0 weight"]),
        (6, [], 0, []),
        (7, [4], 400, []),
        (8, [6, 1], 0, ["700 coins, 0 weight"]),
        (9, [6, 1, 1], 0, ["800 coins, 1 weight"]),
        (10, [], 0, ["0 weight"]),
        (11, [4, 1], 500, []),
        (12, [4, 1, 1], 0, ["600 coins, 0 weight"]),
        (13, [4, 1, 1, 1], 0, ["700 coins, 1 weight"]),
        (14, [4, 1, 1, 1, 1], 0, ["800 coins, 0 weight"]),
    ],
)
def test_each_row(row, faces, coins, items):
    roll, traits = ([row], []) if row <= 12 else ([12, row - 12], ["lord"])
    assert looted([*roll, *faces], traits=traits) == (coins, [(tags, 1) for tags in items])


def test_three_rows_roll_again_and_a_roll_past_the_table_is_the_hoard():
    dice = [12, 2, 1, 12, 2, 2, 12, 2, 3, 12, 4, 4, 7, 3, 2, 2]
    coins, items = looted(dice, traits=["lord", "Ancient"])
    assert (coins, items[2:]) == (7000, [("400 coins, 0 weight", 30)])


def test_tags_count_by_themselves_unless_traits_are_named():
    monster = party("b[2d10]+5, 4 piercing", "Solitary, hoarder, Magical, Divine, Planar")
    coins, items = looted([2, 7, 1], monster)
    assert (coins, len(items)) == (100, 3)
    assert looted([7, 1], monster, traits=["far from home"]) == (100, [("ration, 1 use", 1)])


def test_the_damage_bonus_counts_only_under_its_ruling():
    assert looted([6], party("d8+1")) == (0, [])
    assert looted([6, 2], party("d8+1"), {"treasure_bonus": "counts"}) == (200, [])
    assert looted([1, 1, 1], party("d6-2"), {"treasure_bonus": "counts"}) == (2, [])


def test_the_odds_are_those_of_a_hoarders_die():
    table = table_of({"game": GAME, "characters": party("d6", "Hoarder")})
    (chart,) = forecast(table, {"do": "treasure", "who": "Ogre"}).charts
    assert chart.spread == {row: Fraction(2 * row - 1, 36) for row in range(1, 7)}


def test_a_die_stands_in_for_a_monster_that_has_none_or_has_left():
    assert "Clues" in steps(GAME, {}, {"do": "treasure", "die": "d6", "dice": [6]})
    with pytest.raises(RulesError, match="Its damage die"):
        looted([1], party("3"))
    with pytest.raises(RulesError, match="Only a monster"):
        looted([1], who="Ava")
