"""Going down leaves a scar."""

import pytest

import pyrules
from pyrules.engine import Character, Number, Table
from pyrules.engine.character import belongings, insignia_of
from pyrules.engine.scars import MOST_SCARS
from pyrules.frontend import Command, History, resolve, submit
from pyrules.games import load_game

AVA = {"id": "Ava", "name": "Ava", "hp": 3}
OGRE = {"id": "Ogre", "name": "Ogre", "kind": "monster", "max_hp": 10, "damage": "17", "attack": "Club"}
HIT = {"do": "take_damage", "who": "Ava", "damage": [5]}


def table_of(*characters):
    return Table.load(load_game("dungeon-world"), {"id": "t", "characters": list(characters)})


def scars(table, *actions, who="Ava"):
    for action in actions:
        table = resolve(table, action, None).table
    return [(one.cause, one.state) for one in belongings(table.characters[who], "scar_history")]


def test_only_the_hit_that_brings_them_down_leaves_one():
    assert scars(table_of(AVA), HIT | {"damage": [1]}) == []
    assert scars(table_of(AVA), HIT, HIT) == [("A hit for 5 damage", "Dying")]


def test_the_scar_that_they_die_of_says_so():
    last_breath = {"do": "last_breath", "who": "Ava", "dice": [1, 1]}
    actions = [HIT, last_breath, {"do": "die", "who": "Ava"}]
    scenario = {"game": "dungeon-world", "table": table_of(AVA).dump(), "actions": actions}
    (ava,) = pyrules.play(scenario)["table"]["characters"]
    assert ava["scar_history"] == [{"cause": "A hit for 5 damage", "state": "Dead"}]


def test_a_foe_is_only_named():
    attack = {"do": "attack", "who": "Ogre", "target": ["Ava"]}
    assert scars(table_of(AVA, OGRE), attack) == [("Ogre", "Dying")]


def test_a_foe_who_is_hit_too_is_not_blamed_and_gets_none():
    blast = HIT | {"who": ["Ava", "Ogre"], "damage": [20]}
    assert scars(table_of(AVA, OGRE), blast) == [("A hit for 20 damage", "Dying")]
    assert scars(table_of(AVA, OGRE), blast, who="Ogre") == []


def test_a_correction_leaves_none_and_a_duplicate_starts_without():
    assert scars(table_of(AVA), {"do": "edit", "who": "Ava", "set": {"hp": 0, "status": "dying"}}) == []
    assert scars(table_of(AVA), HIT, {"do": "duplicate", "who": "Ava"}, who="Ava 2") == []


def test_undo_takes_it_back():
    table, history, _ = submit(table_of(AVA), History(), Command({"id": "a", "action": HIT}))
    assert len(scars(table)) == 1
    assert scars(history.undo(table)[0]) == []


def test_the_oldest_gives_way():
    old = [{"cause": str(number)} for number in range(MOST_SCARS)]
    causes = [cause for cause, _ in scars(table_of(AVA | {"scar_history": old}), HIT)]
    assert causes == [*map(str, range(1, MOST_SCARS)), "A hit for 5 damage"]


def test_a_program_sees_the_fields_that_it_always_saw():
    scenario = {"game": "dungeon-world", "characters": {"Ava": {"hp": 3}}, "actions": [HIT]}
    ava = pyrules.play(scenario)["characters"]["Ava"]
    assert ava["status"] == "dying"
    assert ava.keys().isdisjoint({"scar_history", "insignia"})


@pytest.mark.parametrize("key", ["scar_history", "insignia"])
def test_an_add_on_keeps_its_own_field_of_the_same_name(key):
    own = type("Own", (Character,), {key: Number("Own")}).create({"name": "Ava", key: 2})
    assert (own.report()[key], belongings(own, "scar_history"), insignia_of(own).emblem) == (2, (), "")
