"""What a new adventurer starts with."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine import Record
from pyrules.games.dungeon_world.book import equipment, starting_gear
from pyrules.games.dungeon_world.classes import CLASSES, STARTING_SCORES, STATS

USUAL_WEAPONS = ("Long Sword", "Axe", "Warhammer", "Spear", "Dagger")
USUAL_ARMOR = ("Leather", "Chainmail", "Shield")
SUPPLIES = ("Dungeon Rations", "Adventuring Gear", "Bandages", "Poultices and Herbs", "Healing Potion")
CUSTOM_FIELDS = ("class_name", "base_hp", "base_load", "damage")


def class_fields(class_: str) -> dict[str, Any]:
    """The changes to a character that taking this class makes. None restores a default."""
    own_figures = {} if class_ == "custom" else dict.fromkeys(CUSTOM_FIELDS)
    return {"class": class_, "armored": CLASSES[class_].armored or None, **own_figures}


def gear_after(gear: Sequence[Mapping[str, Any]], old: str, new: str) -> list[Mapping[str, Any]]:
    """A new character's gear after a change of class: without what only the old class offered."""
    gone = _offered(old) - _offered(new)
    return [item for item in gear if item["name"] not in gone]


def _offered(class_: str) -> set[object]:
    return {book_item(*line)["name"] for items in gear_choices(class_).values() for line in items.items()}


def scores_left(hero: Record) -> list[int]:
    """The starting scores that have not been placed yet, the highest first."""
    placed = [hero.get(stat) for stat in STATS if stat in hero.given]
    return [score for score in STARTING_SCORES if score not in placed]


def gear_choices(class_: str) -> dict[str, Mapping[str, str]]:
    """Items' names and tags under three headings: the class's own where the book's data has them."""
    book, own = equipment(), starting_gear(class_)
    armor = {name: tags for name, tags in own.items() if "armor" in tags}
    weapons = {name: tags for name, tags in own.items() if name not in armor}
    return {
        "Weapons": weapons or {name: book["Weapons"][name] for name in USUAL_WEAPONS},
        "Armor": armor or {name: book["Armor"][name] for name in USUAL_ARMOR},
        "Supplies": {name: book["Dungeon gear"][name] for name in SUPPLIES},
    }


def name_and_count(listed: str) -> tuple[str, int]:
    """The name of one and how many there are, where the book lists several as "3 Throwing Daggers"."""
    several = re.fullmatch(r"([0-9]+) (.+)s", listed)
    return (several[2], int(several[1])) if several else (listed, 1)


def book_item(listed: str, tags: str) -> dict[str, object]:
    """An item's fields from its line in the book."""
    name, count = name_and_count(listed)
    return {"name": name, "tags": tags} | ({"quantity": count} if count > 1 else {})
