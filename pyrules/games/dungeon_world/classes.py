"""The book's classes, stats and debilities."""

from bisect import bisect_left
from typing import NamedTuple

STATS = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
DEBILITY_OF = dict(zip(STATS, ("weak", "shaky", "sick", "stunned", "confused", "scarred"), strict=True))
DEBILITIES = {name: f"{name.capitalize()} ({stat.upper()})" for stat, name in DEBILITY_OF.items()}
STARTING_SCORES = (16, 15, 13, 12, 9, 8)
MAX_SCORE = 18


class Class(NamedTuple):
    """A class's damage die, base HP and base load."""

    die: str
    hp: int
    load: int
    armored: bool = False  # Starts with the move that ignores the clumsy tag.


CLASSES = {
    "barbarian": Class("d10", 8, 8),
    "bard": Class("d6", 6, 9),
    "cleric": Class("d6", 8, 10),
    "druid": Class("d6", 6, 6),
    "fighter": Class("d10", 10, 12, armored=True),
    "immolator": Class("d8", 4, 9),
    "paladin": Class("d10", 10, 12, armored=True),
    "ranger": Class("d8", 8, 11),
    "thief": Class("d8", 6, 9),
    "wizard": Class("d4", 4, 7),
    "custom": Class("d6", 8, 9),  # Only where its form starts: the player sets all three.
}


def modifier_of(score: int) -> int:
    """The modifier for a score, from -3 to +3."""
    return bisect_left((3, 5, 8, 12, 15, 17), score) - 3
