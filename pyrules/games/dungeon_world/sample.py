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
            {
                "name": "Long Sword",
                "tags": "signature, close, +1 damage, 2 weight",
                "text": "Enhancements: Serrated edges, Glows near undead",
            },
            {"name": "Scale Mail", "tags": "2 armor, worn, clumsy, 3 weight"},
            {"name": "Healing Potion", "tags": "0 weight"},
            _RATIONS,
        ],
        "class_moves": ["Dwarf", "Bend Bars, Lift Gates", "Armored", "Signature Weapon"],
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
        "class_moves": ["Elf", "Hunt and Track", "Called Shot", "Animal Companion", "Command"],
        "companion": {
            "name": "Sorrel",
            "species": "Wolf",
            "ferocity": 2,
            "cunning": 1,
            "armor": 1,
            "instinct": 1,
            "strengths": ["Fast", "Keen senses"],
            "trainings": ["Hunt"],
            "weaknesses": ["Stubborn"],
        },
        "race": "Elf",
        "alignment": "Neutral",
    },
    "Isaude": {
        "class": "wizard",
        **_scores(8, 13, 12, 16, 15, 9),
        "hp": 6,
        "xp": 7,
        "debilities": ["shaky"],
        "gear": [
            {"name": "Staff", "tags": "close, two-handed, 1 weight"},
            {"name": "Spellbook", "tags": "1 weight"},
            _RATIONS,
        ],
        "class_moves": ["Human", "Spellbook", "Prepare Spells", "Cast a Spell", "Spell Defense", "Ritual"],
        "move_choices": {"Human": ["Cure Light Wounds"]},
        "spellbook": ["Magic Missile", "Charm Person", "Invisibility"],
        "prepared": ["Magic Missile", "Charm Person"],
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
