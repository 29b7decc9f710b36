import pytest

from pyrules import RulesError
from pyrules.games.roll_1 import GAME
from pyrules.scenario import table_with
from tests.rules.engine.tiny import played

PARTY = {
    "Ava": {"skills": {"Boxing": 2}},
    "Bo": {"mental": 3},
    "Out": {"hp": 0},
    "Door": {"kind": "opponent"},
}
TABLE = table_with(GAME, PARTY)


def hp(table):
    return [one.hp for one in table.characters.values()]


def test_each_defender_has_their_own_pool_and_outcome():
    each = {"Ava": {"skills": ["Boxing"], "success": True}, "Bo": {"trait": "mental"}}
    defend = {"do": "defend", "who": ["Ava", "Bo"], "damage": 5, "trait": "physical", "each": each}
    assert hp(played(TABLE, defend | {"dice": [1, 4, 4]})) == [7, 6, 0, 8]
    assert hp(played(TABLE, defend | {"success": False})) == [7, 3, 0, 8]


def test_those_who_cannot_roll_leave_the_rest_of_a_group_their_defence():
    defend = TABLE.prefilled({"do": "defend", "who": ["Ava", "Out", "Door"], "damage": 5, "success": True})
    assert hp(played(TABLE, defend)) == [5, 8, 0, 3]


def test_the_number_stays_when_nobody_can_defend():
    harm = TABLE.prefilled({"do": "defend", "who": "Out", "damage": 5})
    assert harm == {"do": "harm", "who": ["Out"], "damage": 5}


def test_a_knocked_out_player_is_not_made_their_own_target():
    with pytest.raises(RulesError, match="Out is knocked out"):
        played(TABLE, TABLE.prefilled({"do": "attack", "who": "Out", "trait": "social"}))


def test_a_named_healer_has_one_attempt_under_the_per_healer_ruling():
    table = played(TABLE, {"do": "set_table", "rulings": {"heal_limit": "per_healer"}})
    healed = table.prefilled({"do": "be_healed", "who": "Out", "amount": 2})
    table = played(table, healed, healed | {"healer": "Bo"})
    assert hp(table)[2] == 4
    for again in (healed, healed | {"healer": "bo"}, {"do": "heal", "who": "Bo", "target": "Out"}):
        with pytest.raises(RulesError, match="has already treated Out"):
            played(table, again)
