import pytest

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Table
from pyrules.games import load_game
from pyrules.scenario import perform


def test_a_stored_trait_of_no_dice_is_refused_when_rolled():
    table = Table.load(
        load_game("roll-1"), {"id": "t", "characters": [{"id": "a", "name": "Ava", "physical": 0}]}
    )
    with pytest.raises(RulesError, match="Ava has no dice"):
        perform(table, {"do": "attack", "who": "a", "trait": "physical"}, RandomDice(0))
