"""Definitions to start from. Each holds a published game's damage rules, and credits it."""

from typing import Any

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")

FIFTH_EDITION: dict[str, Any] = {
    "name": "Fifth edition",
    "credit": (
        "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of "
        "the Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The "
        "SRD 5.1 is licensed under the Creative Commons Attribution 4.0 International License available at "
        "https://creativecommons.org/licenses/by/4.0/legalcode."
    ),
    "stats": [{"id": id_, "name": f"{id_.upper()} mod"} for id_ in _ABILITIES]
    + [{"id": "ac", "name": "AC", "default": 10, "rolled": False}],
    "pools": [
        {"id": "temp_hp", "name": "Temp HP", "temporary": True, "stacks": False},
        {"id": "hp", "name": "HP", "max": 10},
    ],
    "armor": {"name": "Damage reduction", "rare": True},
    "damage_types": [
        *("bludgeoning", "piercing", "slashing", "acid", "cold", "fire", "force"),
        *("lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
    ],
    "triggers": [
        {"when": "overwhelmed", "pool": "hp", "status": "dead", "say": "Instant death"},
        {"when": "emptied", "pool": "hp", "only": "foes", "status": "dead"},
        {"when": "emptied", "pool": "hp", "status": "dying"},
        {"when": "hit_at_zero", "pool": "hp", "status": "dying", "mark": "failures"},
        {"when": "critical_at_zero", "pool": "hp", "mark": "failures"},
    ],
    "rolls": [
        {
            "id": "death_save",
            "name": "Death save",
            "dice": "d20",
            "during": "dying",
            "bands": [
                {"from": 20, "say": "Back on 1 HP", "regain": 1, "grade": "success"},
                {"from": 10, "say": "Success", "mark": "successes", "grade": "success"},
                {"from": 2, "say": "Failure", "mark": "failures", "grade": "failure"},
                {"say": "Two failures", "mark": "failures", "marks": 2, "grade": "failure"},
            ],
        }
    ],
    "tallies": [
        {"id": "successes", "name": "Successes", "at": 3, "status": "stable"},
        {"id": "failures", "name": "Failures", "at": 3, "status": "dead"},
    ],
    "down": ["dying", "stable"],
    "rests": [{"name": "Long rest", "restores": {"temp_hp": "none", "hp": "all"}}],
    "check": {"name": "Check", "dice": "d20"},
}

_SAVE = {"dice": "d20", "under": True, "naturals": True}

CAIRN: dict[str, Any] = {
    "name": "Cairn",
    "credit": (
        "Based on the rules of Cairn, first edition, by Yochai Gal (https://cairnrpg.com), which is licensed "
        "under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)."
    ),
    "stats": [{"id": "dex", "name": "DEX", "default": 10}, {"id": "wil", "name": "WIL", "default": 10}],
    "pools": [{"id": "hp", "name": "HP", "max": 3}, {"id": "str", "name": "STR", "max": 10, "rolled": True}],
    "armor": {"at_most": 3},
    "triggers": [
        {"when": "emptied", "pool": "str", "status": "dead"},
        {"when": "damaged", "pool": "str", "roll": "critical_save"},
        {
            "when": "emptied_exactly",
            "pool": "hp",
            "only": "party",
            "say": "A scar: find the HP just lost on the book's Scars table",
        },
    ],
    "rolls": [
        {
            "id": "critical_save",
            "name": "STR save against critical damage",
            "stat": "str",
            **_SAVE,
            "failure": {
                "status": "critically hurt",
                "say": "They can only crawl, and have an hour to get aid",
            },
        }
    ],
    "down": ["critically hurt"],
    "rests": [
        {"name": "Short rest", "restores": {"hp": "all"}},
        {"name": "A week with a healer", "restores": {"hp": "all", "str": "all"}},
    ],
    "check": {"name": "Save", **_SAVE},
}

STARTING_POINTS = {"fifth-edition": FIFTH_EDITION, "cairn": CAIRN}
