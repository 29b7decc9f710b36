"""Counters and the plain inventory, in the built-in games and beside an add-on's own names."""

import pytest

from pyrules import RulesError, games
from pyrules.engine import Action, Character, Game, Number, Record, Target, Text
from pyrules.engine.belongings import Item
from pyrules.engine.weapons import weapon_attack
from pyrules.games import BUILT_IN, load_game
from pyrules.scenario import table_of
from tests.rules.support import after, steps, walk


def luck(value=0, **more):
    return {"counters": [{"name": "Luck", "value": value, **more}]}


def count(by, name="Luck", do="count"):
    return {"do": do, "who": "A", "name": name, "by": by}


def values(characters):
    return [one["counters"][0]["value"] for one in characters.values()]


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_counter_steps_within_its_limits_and_is_undone_and_replayed(game):
    first = next(iter(load_game(game).sample.values()))
    scenario = {"game": game, "characters": {"A": {**first, **luck(1, max=3)}}}
    played = walk(scenario, [count(2), count(1), count(-4), count(-3, "luck"), count(1, "Fate")])
    assert [table.characters["A"].get("counters")[0].value for *_, table in played] == [3, 0]


def test_a_counter_starts_at_0_and_has_no_maximum():
    party = {"A": {"counters": [{"name": "Luck"}, {"name": "Luck", "max": 2}]}}
    assert after("maso", party, count(500))["A"]["counters"] == [
        {"name": "Luck", "value": 500},
        {"name": "Luck (2)", "value": 0, "max": 2},
    ]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (luck(3, max=2), "its maximum is 2"),
        (luck(refills="heal"), "needs a maximum"),
        (luck(max=2, refills="make_camp"), "no action “make_camp”"),
        ({"inventory": [{"name": "Axe", "damage": "sharp"}]}, "Axe: "),
    ],
)
def test_what_cannot_work_is_refused_at_creation_and_in_an_edit(fields, message):
    with pytest.raises(RulesError, match=message):
        after("maso", {"A": fields})
    with pytest.raises(RulesError, match=message):
        after("maso", {"A": {}}, {"do": "edit", "who": "A", "set": fields})


def test_an_action_refills_only_those_whom_it_names():
    camp = luck(max=3, refills="make_camp")
    party, action = {"A": camp, "B": camp, "C": luck(max=3)}, {"do": "make_camp", "who": ["A", "C"]}
    assert values(after("dungeon-world", party, action)) == [3, 0, 0]
    assert "Luck refills: 0 → 3" in steps("dungeon-world", party, action)


def test_an_action_for_the_whole_table_refills_those_whom_it_concerns():
    episode, rest = luck(max=2, refills="end_episode"), luck(max=2, refills="long_rest")
    party = {"A": episode, "Dead": {**episode, "vitality": 0}}
    assert values(after("kleptonomicon", party, {"do": "end_episode"})) == [2, 0]
    party = {"A": {**rest, "hp": 0}, "Ogre": {**rest, "kind": "opponent"}}
    assert values(after("roll-1", party, {"do": "long_rest"})) == [2, 0]


@pytest.mark.parametrize(
    ("game", "do", "turns"), [("maso", "end_round", 2), ("kleptonomicon", "end_turn", 1)]
)
def test_the_turn_order_refills_as_the_action_would(game, do, turns):
    party = {"A": luck(max=1, refills=do), "B": {}}
    actions = [{"do": "set_order", "order": ["A", "B"]}, *[{"do": "next_turn"}] * turns]
    assert after(game, party, *actions[:-1])["A"]["counters"][0]["value"] == 0
    assert after(game, party, *actions)["A"]["counters"][0]["value"] == 1


def test_an_items_quantity_steps_down_to_0():
    party, use = {"A": {"inventory": [{"name": "Torch"}]}}, count(-1, "Torch", "count_item")
    assert after("roll-1", party, use)["A"]["inventory"] == [{"name": "Torch", "quantity": 0}]
    with pytest.raises(RulesError, match="only 0"):
        after("roll-1", party, use, use)


def test_dungeon_world_has_its_gear_instead():
    with pytest.raises(RulesError, match="no field “inventory”"):
        after("dungeon-world", {"A": {"inventory": []}})


@pytest.mark.parametrize(
    ("game", "item", "action"),
    [
        ("kleptonomicon", {"damage": "d6 fire"}, {"do": "deal_damage", "amount": "d6", "minor": "fire"}),
        ("kleptonomicon", {"weapon": True}, {"do": "attack", "weapon": True}),
        ("maso", {"damage": 4, "bonus": 1}, {"do": "attack", "damage": "4", "modifier": 1}),
        ("go-action-fun-time", {"bonus": 2}, {"do": "attack", "adjustment": 2}),
        ("roll-1", {"weapon": True}, {"do": "attack"}),
    ],
)
def test_a_weapon_fills_in_the_games_own_attack(game, item, action):
    assert weapon_attack(load_game(game), "A", Item.create({"name": "Axe", **item})) == {**action, "who": "A"}
    assert weapon_attack(load_game(game), "A", Item.create({"name": "Rope"})) is None


def test_an_inventory_weapon_is_not_taken_for_the_first_one_on_the_sheet():
    table = table_of({"game": "maso", "characters": {"A": {"weapons": [{"name": "Gun", "damage": 9}]}}})
    assert "weapon" not in table.prefilled({"do": "attack", "who": "A", "damage": "d4"})


class Bag(Record):
    inventory = Text("Inventory")


class Clerk(Character, Bag):
    sheep = Number("Sheep")

    def counters(self):
        return self.sheep + 1


class CountSheep(Action):
    do, label = "count", "Count sheep"
    who = Target("Who")

    def run(self, play):
        play.put(play.get(self.who).but(sheep=play.get(self.who).counters()))


class Banker(Character):
    counters = Number("Counters")


def test_an_add_on_keeps_its_own_field_method_and_action(monkeypatch):
    monkeypatch.setitem(games._loaded, "clerks", Game("clerks", "Clerks", "", Clerk, (CountSheep,)))
    actions = {"do": "count", "who": "A"}, count(2, do="shared_count")
    clerk = after("clerks", {"A": {"inventory": "A pen", **luck()}}, *actions)["A"]
    assert (clerk["inventory"], clerk["sheep"], clerk["counters"][0]["value"]) == ("A pen", 1, 2)

    monkeypatch.setitem(games._loaded, "bank", Game("bank", "Bank", "", Banker, ()))
    edit = {"do": "edit", "who": "A", "set": {"counters": "+1"}}
    assert after("bank", {"A": {"counters": 4}}, edit)["A"]["counters"] == 5
    with pytest.raises(RulesError, match="no counter"):
        after("bank", {"A": {"counters": 4}}, count(1))
