"""Short ways to write a scene. `A` is the hero, `B` a friend and `M` a foe."""

from pyrules import play
from pyrules.dice import TypedDice
from pyrules.engine.resolve import resolve
from pyrules.games import load_game
from pyrules.scenario import table_with

SWORD, BOW = {"name": "Sword", "tags": "close"}, {"name": "Bow", "tags": "near, far"}
DAGGER, ARROWS = {"name": "Dagger", "tags": "hand"}, {"name": "Arrows", "tags": "3 ammo"}
WOLF = {"ferocity": 2, "cunning": 1, "armor": 1, "instinct": 1}


def played(hero, moves, /, *actions, **fields):
    friend = fields.pop("B", {})
    characters = {
        "A": {"class": hero, "class_moves": moves.split("; ") if moves else [], **fields},
        "B": {"hp": 1, "max_hp": 40, **friend},
        "M": {"kind": "monster", "max_hp": 50, "base_armor": 0, "damage": "d6"},
    }
    result = play({"game": "dungeon-world", "characters": characters, "actions": list(actions)})
    steps = " | ".join(step for entry in result["log"] for step in entry["steps"])
    return result["characters"] | {"steps": steps}


def move(name, *dice, who="A", **more):
    return {"do": "move", "who": who, "name": name, "dice": list(dice), **more}


def attack(*dice, who="A", **more):
    return {"do": "attack", "who": who, "target": "M", "dice": list(dice), **more}


def hit(damage, *dice, who="A", **more):
    return {"do": "take_damage", "who": who, "damage": damage, "dice": list(dice), **more}


def healing(amount, *dice, **more):
    return {"do": "give_healing", "who": "A", "target": "B", "amount": amount, "dice": list(dice), **more}


def prepare(*spells, **more):
    return {"do": "prepare_spells", "who": "A", "spells": list(spells), **more}


def end(name):
    return {"do": "end_spell", "who": "A", "name": name}


def offers(fields, action):
    table = table_with(load_game("dungeon-world"), {"A": fields})
    rest = {key: value for key, value in action.items() if key != "dice"}
    return [offer.action for offer in resolve(table, rest, TypedDice(action["dice"])).offers]
