"""Small phrases that many steps share."""

from collections.abc import Iterable
from fractions import Fraction

from pyrules.engine.character import Character


def names(characters: Iterable[Character]) -> str:
    """ "Ava", "Ava and Bo", or "Ava and 3 others"."""
    listed = [character.name for character in characters]
    return " and ".join(listed) if len(listed) <= 2 else f"{listed[0]} and {len(listed) - 1} others"


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: Fraction) -> str:
    """Only the impossible shows as 0%, and only the certain as 100%."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"
