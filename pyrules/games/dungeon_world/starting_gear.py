"""What each playbook starts with, and the gear that it chooses from."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pyrules.games.dungeon_world.book import equipment, starting_gear
from pyrules.games.dungeon_world.creation import name_and_count
from pyrules.games.dungeon_world.questions import Question
from pyrules.games.dungeon_world.tags import read_tags

_RATIONS, _KIT, _POTION, _ARROWS = "Dungeon Rations", "Adventuring Gear", "Healing Potion", "Bundle of Arrows"
_LEATHER, _PIPELEAF, _HERBS = "Leather Armor", "Halfling Pipeleaf", "Poultices and Herbs"
_INSTRUMENTS = ("Mandolin", "Lute", "Pipes", "Horn", "Fiddle", "Songbook")


class Outfit(NamedTuple):
    """A class's gear. An option is a line of things, joined by "+", and a thing may start with a number."""

    given: str
    choices: dict[str, tuple[str, ...]]


OUTFITS = {
    "bard": Outfit(
        _RATIONS,
        {
            "Instrument": _INSTRUMENTS,
            "Clothing": (_LEATHER, "Ostentatious Clothes"),
            "Armament": ("Dueling Rapier", f"Worn Bow + {_ARROWS} + Short Sword"),
            "Supplies": (_KIT, "Bandages", _PIPELEAF, "3 Coins"),
        },
    ),
    "cleric": Outfit(
        f"{_RATIONS} + Holy Symbol",
        {
            "Defenses": ("Chainmail", "Shield"),
            "Armament": ("Warhammer", "Mace", "Staff + Bandages"),
            "Supplies": (f"{_KIT} + {_RATIONS}", _POTION),
        },
    ),
    "druid": Outfit(
        "Token of the Land",
        {
            "Defenses": ("Hide Armor", "Wooden Shield"),
            "Armament": ("Shillelagh", "Staff", "Spear"),
            "Supplies": (_KIT, _HERBS, _PIPELEAF, "3 Antitoxins"),
        },
    ),
    "fighter": Outfit(
        _RATIONS,
        {
            "Defenses": (f"Chainmail + {_KIT}", "Scale Armor"),
            "Supplies": ("2 Healing Potions", "Shield", f"Antitoxin + {_RATIONS} + {_HERBS}", "22 Coins"),
        },
    ),
    "paladin": Outfit(
        f"{_RATIONS} + Scale Armor + Mark of Faith",
        {
            "Armament": ("Halberd", "Long Sword + Shield"),
            "Supplies": (_KIT, f"{_RATIONS} + {_POTION}"),
        },
    ),
    "ranger": Outfit(
        f"{_RATIONS} + {_LEATHER} + {_ARROWS}",
        {
            "Armament": ("Hunter’s Bow + Short Sword", "Hunter’s Bow + Spear"),
            "Supplies": (f"{_KIT} + {_RATIONS}", f"{_KIT} + {_ARROWS}"),
        },
    ),
    "thief": Outfit(
        f"{_RATIONS} + {_LEATHER} + 10 Coins",
        {
            "Arms": ("Dagger + Short Sword", "Rapier"),
            "Ranged weapon": ("3 Throwing Daggers", f"Ragged Bow + {_ARROWS}"),
            "Supplies": (_KIT, _POTION),
        },
    ),
    "wizard": Outfit(
        f"Spellbook + {_RATIONS}",
        {
            "Defenses": (_LEATHER, "Bag of Books + 3 Healing Potions"),
            "Armament": ("Dagger", "Staff"),
            "Supplies": (_POTION, "3 Antitoxins"),
        },
    ),
}
_CHOOSE_TWO = ("fighter", "Supplies")


def gear_questions(class_: str) -> list[Question]:
    """A class's choices of gear. Each option is noted with the tags of its things."""
    return [
        Question(
            ("gear",),
            label,
            {option: _note(class_, option) for option in options},
            takes=2 if (class_, label) == _CHOOSE_TWO else 1,
        )
        for label, options in OUTFITS[class_].choices.items()
    ]


def outfitted(class_: str, options: Iterable[str]) -> tuple[list[dict[str, Any]], int]:
    """The items and the coins of a class that chose these options. Like things make one item."""
    counts: dict[str, int] = {}
    for option in (*options, OUTFITS[class_].given):
        for name, count in _things(option):
            counts[name] = counts.get(name, 0) + count
    coins = counts.pop("Coin", 0)
    items = [
        {"name": name, "tags": _tags(class_, name)} | ({"quantity": count} if count > 1 else {})
        for name, count in counts.items()
    ]
    return items, coins


def poison_item(name: str) -> dict[str, Any]:
    """Three uses of the poison that a thief has mastered, which is not dangerous to them."""
    how = "touch" if "touch" in equipment()["Poisons"][name] else "applied"
    return {"name": name, "tags": f"{how}, 3 uses, 0 weight"}


def _things(option: str) -> list[tuple[str, int]]:
    return [name_and_count(thing) for thing in option.split(" + ")]


def _tags(class_: str, name: str) -> str:
    """The playbook's own tags come first, since some differ from those of the equipment list."""
    own = {_things(line)[0][0]: tags for line, tags in starting_gear(class_).items()}
    listed = {"Spellbook": "1 weight", **equipment()["Dungeon gear"], **own}.get(name, "0 weight")
    return ", ".join(tag for tag in listed.split(", ") if "coin" not in tag)


def _note(class_: str, option: str) -> str:
    """Each thing's tags, and the weight of them all."""
    things = [_tags(class_, name).rpartition(", ") for name, _ in _things(option)]
    weight = sum(read_tags(last).weight for _, _, last in things)
    return "; ".join(filter(None, [*(tags for tags, _, _ in things), f"{weight:g} weight" if weight else ""]))
