"""Buying from the equipment list."""

import pytest

from pyrules import RulesError
from pyrules.games.dungeon_world.book import equipment, expenses
from pyrules.games.dungeon_world.buying import wares
from pyrules.games.dungeon_world.character import Creature
from tests.rules import support

GAME = "dungeon-world"


def buys(*items, **fields):
    action = {"do": "buy", "who": "Ava", "items": list(items)}
    return support.after(GAME, {"Ava": {"coins": 100, **fields}}, action)["Ava"]


def held(hero):
    return {item["name"]: item.get("quantity", 1) for item in hero["gear"]}


def test_the_lists_price_is_paid_and_the_gear_counts():
    hero = buys({"name": "Scale Mail"}, {"name": "dungeon  rations", "quantity": 3})
    assert (hero["coins"], hero["armor"], hero["weight"]) == (41, 2, 6)
    assert held(hero) == {"Scale Mail": 1, "Dungeon Rations": 3}


def test_more_of_what_is_held_joins_it():
    hero = buys({"name": "Hunter's bow"}, gear=[{"name": "Hunter’s Bow", "tags": "near, far, 1 weight"}])
    assert (hero["coins"], held(hero)) == (0, {"Hunter’s Bow": 2})


@pytest.mark.parametrize(("price", "left"), [(40, 20), (0, 100)])
def test_an_agreed_price_is_for_each_one(price, left):
    assert buys({"name": "Rapier", "quantity": 2, "price": price})["coins"] == left


@pytest.mark.parametrize(("charisma", "left"), [(9, 95), (16, 100)])
def test_a_service_adds_no_gear_and_the_charisma_score_lowers_its_price(charisma, left):
    hero = buys({"name": "week’s stay at a peasant inn"}, cha=charisma)
    assert (hero["coins"], hero["gear"]) == (left, [])


def test_something_special_is_bought_with_its_own_tags():
    assert buys({"name": "Mithril Shirt", "price": 90, "tags": "2 armor"})["armor"] == 2


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        ({"name": "Healing Potion", "quantity": 3}, "That costs 150 coins, and Ava has 100"),
        ({"name": "War ship"}, "costs 20000 coins"),
        ({"name": "Rapeir"}, "“Rapeir” is not on the equipment list.*Rapier"),
        ({"name": "Vorpal Sword"}, "The price of Vorpal Sword is needed"),
        ({"name": "A custom item from a blacksmith"}, "The price of A custom item"),
    ],
)
def test_a_refusal_gives_its_reason(item, reason):
    with pytest.raises(RulesError, match=reason):
        buys(item)


def test_only_magic_items_and_shares_of_a_cost_lack_a_price():
    assert len(wares()) == sum(map(len, (*equipment().values(), *expenses().values())))
    open_ = [
        one.name for one in wares().values() if one.price(Creature()) is None and "agic" not in one.heading
    ]
    assert open_ == ["A custom item from a blacksmith", "Repairs to a mundane item", "A month’s upkeep"]
