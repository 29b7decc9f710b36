"""Level and XP, a player's own Abilities, and the basic melee attack."""

from fractions import Fraction

import pytest

from pyrules import RulesError, simulate
from pyrules.scenario import table_of
from tests.rules.support import after, spread, steps, walk

GAME = "kleptonomicon"
BOLT = {"name": "Bolt", "stat": "mage", "major": "fluid", "minor": "fire"}
BOLT |= {"low": 1, "mixed": 2, "high": "d4+2", "critical": 9}
PARTY = {"A": {"mage": 2, "fighter": 1, "abilities": [BOLT]}, "B": {"foe": True, "weak": {"fire": 1}}}


def attack(**options):
    return {"do": "attack", "who": "A", "target": "B", **options}


def lost(action, party=PARTY):
    return 12 - after(GAME, party, action)["B"]["health"]


@pytest.mark.parametrize(("dice", "damage"), [([5], 0), ([6], 1), ([9], 2), ([10, 2], 3), ([10, 1], 0)])
def test_the_basic_melee_attack(dice, damage):
    assert lost(attack(dice=dice)) == damage
    assert lost(attack(dice=dice, weapon=True)) == damage + 1


def test_the_basic_melee_attack_is_solid_and_blunt_and_its_test_is_a_ruling():
    text = steps(GAME, PARTY, {"do": "attack", "who": "A", "dice": [6]})
    assert "Read out: 1 Solid/Blunt damage" in text
    assert "(ruling: basic_melee)" in text
    assert lost(attack(stat="mage", dice=[5])) == 1


@pytest.mark.parametrize(("dice", "damage"), [([4], 1), ([5], 2), ([8, 3], 5), ([10, 2], 9), ([10, 1], 1)])
def test_an_ability_rolls_its_test_and_hits_through_defenses(dice, damage):
    assert lost(attack(ability="bolt", dice=dice)) == damage + 1


def test_a_critical_with_no_damage_of_its_own_is_high():
    party = PARTY | {"A": {"abilities": [{"name": "Jab", "stat": "rogue", "high": 4}]}}
    assert lost(attack(ability="Jab", dice=[10, 2]), party) == 4


def test_a_dodge_has_none_of_the_attackers_advantages_and_is_kept_if_nothing_comes():
    dodge = attack(ability="Bolt", advantages=1, dodgers="B", dice=[1, 10, 2, 7])
    assert lost(dodge) == 9 - 4 + 1
    assert after(GAME, PARTY, dodge)["B"]["dodge_points"] == 0
    assert after(GAME, PARTY, attack(dodgers="B", dice=[1]))["B"]["dodge_points"] == 1


def test_every_roll_of_the_basic_attack():
    table = table_of({"game": GAME, "characters": PARTY})
    found = spread(table, attack(), lambda after: 12 - after.characters["B"].health)
    assert found == {0: Fraction(11, 20), 1: Fraction(3, 10), 2: Fraction(1, 10), 3: Fraction(1, 20)}


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (attack(ability="Wish"), "They have: Bolt"),
        (attack(ability="Bolt", weapon=True), "basic melee attack only"),
        ({"do": "edit", "who": "A", "set": {"level": 16}}, "from 1 to 15"),
    ],
)
def test_refusals(action, message):
    with pytest.raises(RulesError, match=message):
        after(GAME, PARTY, action)


def test_level_xp_and_attacks_are_undone_and_replayed():
    gain = {"do": "edit", "who": "A", "set": {"level": 15, "xp": "+40"}}
    *_, (_, _, table) = walk({"game": GAME, "characters": PARTY}, [attack(ability="Bolt"), attack(), gain])
    assert (table.characters["A"].summary(), table.characters["A"].xp) == ("Level 15", 40)


def test_a_simulated_fighter_uses_their_ability():
    assert simulate({"game": GAME, "characters": PARTY, "seed": 1}, 20)["party_wins"] == 1
