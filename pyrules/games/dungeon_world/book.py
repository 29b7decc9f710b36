"""The book's monsters and equipment, read when they are first asked for."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pyrules.engine import Character, Listing
from pyrules.engine.roster import unnumbered

_FIGURES = ("tags", "attack", "damage", "attack_tags", "base_armor")


def _data(name: str) -> Any:
    from pkgutil import get_data  # Not needed at start.

    return json.loads(get_data(__name__.rpartition(".")[0], f"{name}.json") or b"")


@cache
def bestiary() -> Sequence[Listing]:
    """The book's monsters, as ready-made foes."""
    return [_listing(monster) for monster in _data("monsters")["monsters"]]


def _listing(monster: Mapping[str, Any]) -> Listing:
    fields = {"name": monster["name"], "kind": "monster", "tags": ", ".join(monster["tags"])}
    fields |= {"book_monster": monster["name"]}
    if monster["hp"] is None:
        summary = "No statistics in the book"
        fields |= {"no_statistics": True}
    else:
        summary = f"{monster['attack']} ({monster['damage']}), {monster['hp']} HP, {monster['armor']} armor"
        fields |= {
            "attack": monster["attack"],
            "damage": monster["damage"],
            "attack_tags": ", ".join(monster["attack_tags"]),
            "max_hp": monster["hp"],
            "base_armor": monster["armor"],
        }
    tags = (*monster["tags"], *monster["attack_tags"])
    return Listing(monster["name"], monster["setting"], tags, summary, fields, monster["hp"] is not None)


def monster_name(monster: Character) -> str:
    """Which of the book's monsters this is, or "". One that does not say is known by its name or figures."""
    if monster.get("book_monster"):
        return str(monster.get("book_monster"))
    name = unnumbered(monster.name).casefold()
    for listing in sorted(bestiary(), key=lambda one: one.name.casefold() != name):
        same = [key for key in _FIGURES if listing.fields.get(key) == monster.get(key) != ""]
        if listing.name.casefold() == name:
            # A GM's own goblin is not the book's.
            if {"tags", "attack"}.intersection(same) or (
                monster.get("no_statistics") and not listing.complete
            ):
                return listing.name
        elif len(same) == len(_FIGURES):
            return listing.name
    return ""


@cache
def equipment() -> Mapping[str, Mapping[str, str]]:
    """Each shelf's items, as names and tags."""
    shelves: Mapping[str, Mapping[str, str]] = _data("equipment")["shelves"]
    return shelves


@cache
def starting_gear(class_: str) -> Mapping[str, str]:
    """The weapons and armor that a class chooses from. Empty where the data has none."""
    gear: Mapping[str, str] = _data("equipment")["starting_gear"].get(class_, {})
    return gear


@cache
def expenses() -> Mapping[str, Mapping[str, str]]:
    """What is paid for but not carried, such as a bed or a bribe, as names and prices under headings."""
    headings: Mapping[str, Mapping[str, str]] = _data("equipment")["expenses"]
    return headings
