"""The fighter's signature weapon: an item with the tag `signature`, and its enhancements."""

import re
from collections.abc import Sequence
from typing import Any

from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import Item
from pyrules.games.dungeon_world.naming import one_of
from pyrules.games.dungeon_world.questions import Answers, Question, given_at, plain

MOVE, TAG = "Signature Weapon", "signature"
BASES = ("Sword", "Axe", "Hammer", "Spear", "Flail", "Fists")
RANGES = ("Hand", "Close", "Reach")
LOOKS = ("Ancient", "Unblemished", "Ornate", "Blood-stained", "Sinister")
GLOWS, VERSATILE = "Glows", "Versatile"
ENHANCEMENTS = {  # Each with what it does, in brief.
    "Hooks and spikes": "+1 damage, +1 weight",
    "Sharp": "+2 piercing",
    "Perfectly weighted": "precise",
    "Serrated edges": "+1 damage",
    GLOWS: "near one type of creature",
    "Huge": "messy, forceful",
    VERSATILE: "a further range",
    "Well-crafted": "-1 weight",
}
STARTING_ENHANCEMENTS = 2
_CREATURES = ("undead", "goblins", "orcs", "demons", "dragons")  # The book suggests none.
_LISTED = "Enhancements: "
_FIGURE = r"([+-]?[0-9]+(?:\.[0-9]+)?) *(damage|piercing|weight)"


def signature_weapon(hero: Creature) -> Item | None:
    """The item that has the tag `signature`, or else one with that word in its name."""
    tagged = [item for item in hero.gear if item.read.has(TAG)]
    return next(iter(tagged or [item for item in hero.gear if TAG in item.name.casefold()]), None)


def as_signature(item: Item) -> Item:
    """The item with the tag that makes it the signature weapon."""
    return item.but(tags=", ".join(_with_tag(_tags_of(item), TAG)))


def without_signature(item: Item) -> Item:
    """The item as an ordinary one."""
    tags = [tag for tag in _tags_of(item) if tag.lower() != TAG]
    return item.but(tags=", ".join(tags)) if item.read.has(TAG) else item


def new_weapon(base: str, range_: str, look: str = "") -> Item:
    """A signature weapon before its enhancements."""
    name = f"{look or 'Signature'} {base}"
    return Item.create({"name": name, "tags": f"{TAG}, {range_.lower()}, 2 weight"})


def enhancements_of(item: Item) -> list[str]:
    """The enhancements that an item's description lists."""
    listed = "".join(line for line in item.text.splitlines() if line.startswith(_LISTED))
    return [name for name in ENHANCEMENTS if name in listed]


def further_ranges(item: Item) -> list[str]:
    """The ranges that Versatile could add to an item."""
    return [range_ for range_ in RANGES if not item.read.has(range_.lower())]


def enhanced(item: Item, enhancement: str, detail: str = "") -> Item:
    """The item with one more enhancement. `detail` is Versatile's range, or what it Glows near."""
    name = one_of(enhancement, ENHANCEMENTS, "an enhancement")
    if name in enhancements_of(item):
        others = ", ".join(other for other in ENHANCEMENTS if other not in enhancements_of(item))
        raise RulesError(f"{item.name} already has {quoted(name)}. It could take: {others or 'no other'}.")
    if name == VERSATILE:
        if not detail:
            raise MissingError("Versatile’s further range")
        added = [one_of(detail, further_ranges(item), f"a further range for {item.name}").lower()]
    else:
        added = [] if name == GLOWS else ENHANCEMENTS[name].split(", ")
    tags = _tags_of(item)
    for tag in added:
        tags = _with_tag(tags, tag)
    noted = f"{name} near {detail}" if name == GLOWS and detail else name
    return item.edited({"tags": ", ".join(tags), "text": _with_note(item.text, noted)})


def weapon_questions(answers: Answers) -> list[Question]:
    """What makes a new signature weapon."""

    def one(key: str, label: str, choices: Sequence[str], **more: Any) -> Question:
        return Question(("signature", key), label, plain(choices), listed=False, **more)

    path, ranged = ("signature", "enhancements"), given_at(answers, ("signature", "range"))
    further = [range_ for range_ in RANGES if range_ not in ranged]
    details = {
        VERSATILE: one("versatile", "Versatile’s further range", further),
        GLOWS: one("glows", "What it glows near", _CREATURES, own_words=True),
    }
    return [
        one("base", "Signature weapon", BASES),
        one("range", "Weapon’s range", RANGES),
        Question(path, "Enhancements", ENHANCEMENTS, takes=STARTING_ENHANCEMENTS),
        *(details[name] for name in details if name in given_at(answers, path)),
        one("look", "Weapon’s look", LOOKS, optional=True),
    ]


def chosen_weapon(chosen: Answers) -> Item:
    """The weapon that checked answers to `weapon_questions` make."""
    weapon = new_weapon(chosen["base"], chosen["range"], chosen.get("look", ""))
    for name in chosen["enhancements"]:
        weapon = enhanced(weapon, name, chosen.get(name.lower(), ""))
    return weapon


def _tags_of(item: Item) -> list[str]:
    return [tag.strip() for tag in item.tags.split(",") if tag.strip()]


def _with_tag(tags: list[str], new: str) -> list[str]:
    """A figure is added to one of its kind. Anything new goes before the weight, as in the book."""
    figures = [re.fullmatch(_FIGURE, tag, re.IGNORECASE) for tag in tags]
    places = {found[2].lower(): at for at, found in enumerate(figures) if found}
    at = places.get("weight", len(tags))
    if not (change := re.fullmatch(_FIGURE, new)):
        return tags if new in map(str.lower, tags) else [*tags[:at], new, *tags[at:]]
    unit, amount = change[2], float(change[1])
    if unit in places:
        at = places[unit]
        amount += float(re.split("[ a-zA-Z]", tags[at])[0])
    total = f"{amount:+g} {unit}" if unit == "damage" else f"{max(amount, 0):g} {unit}"
    return [*tags[:at], total, *tags[at + (unit in places) :]]


def _with_note(text: str, noted: str) -> str:
    added, count = re.subn(rf"(?m)^{_LISTED}.*$", lambda line: f"{line[0]}, {noted}", text, count=1)
    return added if count else f"{text}\n{_LISTED}{noted}".strip()
