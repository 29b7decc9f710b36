"""Model-written exports, in the shapes that Foundry and Dungeon Paper write."""

import json

from pyrules.formats.importers import read
from pyrules.games.dungeon_world import GAME

SCORES = {"str": 13, "dex": 8, "con": 12, "int": 9, "wis": 16, "cha": 15}


def imported(data):
    """The one character in an export, and its account of what was not understood."""
    (one,) = read(json.dumps(data)).characters
    return GAME.character.create(one.fields), "\n".join(one.not_understood)


def item(name, kind, **system):
    return {"_id": "x1", "name": name, "type": kind, "img": "a.svg", "system": system, "effects": []}


def equipment(name, *tags, **system):
    written = {"tags": json.dumps([{"value": tag} for tag in tags]), "tagsString": ", ".join(tags)}
    return item(name, "equipment", **{"quantity": 1, "equipped": True, "uses": 0, **written, **system})


def actor(*items, scores=SCORES, class_="The Cleric", **attributes):
    return {
        "name": "Odile",
        "type": "character",
        "flags": {"exportSource": {"system": "dungeonworld"}},
        "system": {
            "abilities": {
                stat: {"value": score, "min": 3, "mod": 9, "debility": stat == "con"}
                for stat, score in scores.items()
            },
            "attributes": {
                "hp": {"value": 11, "min": 0, "max": 20},
                "ac": {"value": 2, "base": 0, "min": 0},
                "damage": {"value": "d6", "misc": "", "piercing": ""},
                "level": {"value": 2, "min": 0, "max": 10},
                "xp": {"value": 4, "min": 0, "max": 8},
                "weight": {"value": 77, "max": 11},
                "coin": {"value": 31},
                "resource1": {"label": "Custom Resource", "value": 0, "max": 0},
                **attributes,
            },
            "details": {
                "class": class_,
                "race": {"value": "Dwarf", "description": ""},
                "alignment": {"value": "Good", "description": "<p>Share your bread</p>"},
                "look": "Kind eyes",
                "biography": "<p>Salt &amp; <b>iron</b></p><ul><li>Owes a debt</li></ul>",
            },
        },
        "items": [
            equipment("Chainmail", "1 armor", "worn", weight=1),
            equipment("Shield", "+1 armor", weight=2),
            equipment("Flail", "close", "+1 damage", weight=2),
            *items,
        ],
    }


def npc(**attributes):
    figures = {
        "hp": {"value": 9, "max": None},
        "ac": {"value": 2},
        "damage": {"value": "2d8kl1-2", "misc": "", "piercing": "1 piercing"},
        "level": {"value": 1},
        "specialQualities": {"value": "Wings"},
    }
    data = {"attributes": figures | attributes, "tags": "", "tagsString": "close, group, messy, small"}
    return {"name": "Gutter Kite", "type": "npc", "data": data, "items": [item("Snatch a hat", "npcMove")]}


def paper_item(name, settings=None, amount=1.0, **tags):
    listed = [{"name": tag, "value": value, "description": "It stacks."} for tag, value in tags.items()]
    return {
        "key": "k",
        "name": name,
        "amount": amount,
        "equipped": True,
        "settings": settings,
        "tags": listed,
    }


def paper_character(*items, stats=None, **more):
    return {
        "key": "c1",
        "displayName": "Odile",
        "coins": 31.0,
        "class": {
            "key": "cleric",
            "name": "Cleric",
            "hp": 8,
            "load": 10,
            "damageDice": "1d6",
            "bonds": ["___"],
        },
        "stats": {"level": 2, "currentHP": 11, "currentXP": 4, "maxHP": None, "armor": None} | (stats or {}),
        "abilityScores": {
            "stats": [
                {"key": stat.upper(), "name": stat, "value": score, "isDebilitated": stat == "con"}
                for stat, score in SCORES.items()
            ]
        },
        "items": [
            paper_item("Chainmail", Armor=1, Worn=None, Weight=1),
            paper_item("Oak Shield", Armor="1", WORN=None, Weight=2),
            paper_item("Flail", Close=None, DAMAGE=1, Weight=2),
            *items,
        ],
        "bio": {
            "looks": "Kind eyes",
            "alignment": {"key": "good", "type": "good", "description": "Share your bread"},
        },
        "race": {"key": "r", "name": "Dwarf"},
        **more,
    }


def paper(*items, **more):
    return {"classes": [], "moves": [], "characters": [paper_character(*items, **more)]}
