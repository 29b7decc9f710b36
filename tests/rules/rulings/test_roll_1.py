"""Each answer of Roll 1's rulings gives its own result."""

from functools import partial

from pyrules import simulate
from tests.rules.rulings.answers import REFUSED, each_answer

answers = partial(each_answer, "roll-1")
POOL = {"who": "Ava", "trait": "physical", "success": True}


def test_knocked_out():
    cast = {"Ava": {"hp": 0}, "Door": {"kind": "opponent"}}
    assert answers("knocked_out", cast, {"do": "defend", "damage": 1, **POOL}, read="hp") == [REFUSED, 0, 0]
    attack = {"do": "attack", "target": "Door", **POOL}
    assert answers("knocked_out", cast, attack, read=lambda all_: all_["Door"]["hp"]) == [REFUSED, REFUSED, 6]


def test_failed_heal():
    failure = {"do": "heal", "target": "Ava", **POOL, "success": False}
    assert answers("failed_heal", {"Ava": {"hp": 1}}, failure, read="treated_by") == [["Ava"], []]
    told = {"do": "be_healed", "who": "Ava", "amount": 2}
    assert answers("failed_heal", {"Ava": {}}, told, read="treated_by") == [["?"], []]
    assert answers("failed_heal", {"Ava": {"hp": 1}}, told, read="treated_by", marked=False) == [["?"]] * 2


def test_heal_limit():
    heals = ({"do": "be_healed", "who": "Ava", "amount": 2, "healer": name} for name in ("Bo", "Cy"))
    assert answers("heal_limit", {"Ava": {"hp": 1}}, *heals, read="hp") == [REFUSED, 5]


def test_long_rest():
    rest = {"do": "long_rest"}
    assert answers("long_rest", {"Ava": {"kind": "opponent", "hp": 1}}, rest, read="hp") == [1, 8]
    assert answers("long_rest", {"Ava": {"kind": "opponent", "hp": 0}}, rest, read="hp") == [0, 0]


def test_the_knocked_out_fight_on_in_a_simulated_fight():
    cast = {"Ava": {"hp": 0, "physical": 5}, "Bo": {"physical": 1}, "Thug": {"kind": "opponent", "threat": 3}}
    wins = [
        simulate({"game": "roll-1", "characters": cast, "rulings": {"knocked_out": answer}, "seed": 1}, 100)[
            "party_wins"
        ]
        for answer in ("never", "rolls")
    ]
    assert wins[0] < 0.1 < 0.5 < wins[1]
