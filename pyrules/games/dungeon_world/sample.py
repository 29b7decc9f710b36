"""A party to try the sheet with."""

from typing import Any

_RATIONS = {"name": "Dungeon Rations", "tags": "ration, 5 uses, 1 weight"}


def _scores(*scores: int) -> dict[str, int]:
    return dict(zip(("str", "dex", "con", "int", "wis", "cha"), scores, strict=True))


SAMPLE: dict[str, dict[str, Any]] = {
    "Brannoc": {
        "class": "fighter",
        **_scores(16, 13, 15, 8, 12, 9),
        "hp": 19,
        "xp": 5,
        "armored": True,
        "coins": 22,
        "gear": [
            {"name": "Long Sword", "tags": "close, +1 damage, 2 weight"},
            {"name": "Scale Mail", "tags": "2 armor, worn, clumsy, 3 weight"},
            {"name": "Healing Potion", "tags": "0 weight"},
            _RATIONS,
        ],
        "moves": [{"name": "Bend Bars, Lift Gates", "roll": "str", "text": "Break an obstacle by force."}],
        "race": "Dwarf",
        "alignment": "Good",
        "bonds": ["Wren got me out of the salt mines, and I will not forget it."],
    },
    "Wren": {
        "class": "ranger",
        **_scores(12, 16, 13, 9, 15, 8),
        "xp": 3,
        "coins": 9,
        "gear": [
            {"name": "Hunter’s Bow", "tags": "near, far, 1 weight"},
            {"name": "Bundle of Arrows", "tags": "3 ammo, 1 weight"},
            {"name": "Short Sword", "tags": "close, 1 weight"},
            {"name": "Leather", "tags": "1 armor, worn, 1 weight"},
            {"name": "Bandages", "tags": "3 uses, slow, 0 weight"},
            _RATIONS,
        ],
        "moves": [{"name": "Hunt and Track", "roll": "wis", "text": "Follow a creature’s trail."}],
        "race": "Elf",
        "alignment": "Neutral",
    },
    "Isaude": {
        "class": "wizard",
        **_scores(8, 13, 12, 16, 15, 9),
        "hp": 6,
        "xp": 7,
        "debilities": ["shaky"],
        "gear": [{"name": "Staff", "tags": "close, two-handed, 1 weight"}, _RATIONS],
        "spells": [
            {"name": "Magic Missile", "damage": "2d4"},
            {"name": "Light", "level": 0},
            {"name": "Invisibility", "prepared": False},
        ],
        "race": "Human",
        "alignment": "Good",
    },
    "Barrow Hound": {
        "kind": "monster",
        "max_hp": 10,
        "base_armor": 1,
        "attack": "Bite",
        "damage": "d8+1 damage, 1 piercing",
        "attack_tags": "Close, Messy",
        "tags": "Group, Stealthy",
    },
}
