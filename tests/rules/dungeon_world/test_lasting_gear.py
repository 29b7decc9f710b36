"""Which gear is used up, and which lasts."""

import pytest

from pyrules.games.dungeon_world.entries import Item
from tests.rules.support import after

LASTING = (
    "Spellbook",
    "Spell book",
    "Holy Symbol",
    "Symbol of the divine",
    "Father’s mandolin",
    "A fine lute",
)


@pytest.mark.parametrize("name", LASTING)
def test_a_spellbook_a_symbol_or_an_instrument_is_never_used_up(name):
    item = {"name": name, "tags": "1 weight", "quantity": 1}  # Imports give every item a quantity.
    assert not Item.create(item).can_spend
    result = after("dungeon-world", {"Ava": {"gear": [item]}}, {"do": "use_item", "who": "Ava", "item": name})
    assert result["Ava"]["gear"][0]["quantity"] == 1


@pytest.mark.parametrize("name", ["Rope", "Torch", "Flask of acid"])
def test_one_thing_that_the_book_does_not_list_can_be_used_up(name):
    assert Item.create({"name": name}).can_spend


@pytest.mark.parametrize(
    "item",
    [
        {"name": "Antitoxin"},
        {"name": "Dwarven Hardtack", "tags": "ration"},
        {"name": "Bloodweed", "tags": "dangerous, touch"},
        {"name": "Bag of Books", "tags": "5 uses"},
        {"name": "Horn of mead", "tags": "3 uses"},
    ],
)
def test_supplies_are_spent(item):
    assert Item.create(item).can_spend


def test_the_last_of_several_can_be_spent_too():
    last = Item.create({"name": "Iron spike", "quantity": 2}).spent()
    assert (last.left, last.can_spend) == (1, True)
