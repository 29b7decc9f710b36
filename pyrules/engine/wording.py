"""Small phrases that many steps share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from pyrules.engine.character import Character

_MOST_RESULTS = 3


def names(characters: Iterable[Character]) -> str:
    """Some characters' names in brief: "Ava", "Ava and Bo", or "Ava and 3 others"."""
    listed = [character.name for character in characters]
    return " and ".join(listed) if len(listed) <= 2 else f"{listed[0]} and {len(listed) - 1} others"


def by_name(results: Iterable[tuple[Character, str]]) -> str:
    """Each result after those who got it, such as "Ava and Bo: 5 damage; Cyr: 2 damage"."""
    alike: dict[str, list[Character]] = {}
    for character, result in results:
        alike.setdefault(result, []).append(character)
    groups = list(alike.items())
    rest = sum(len(characters) for _, characters in groups[_MOST_RESULTS:])
    listed = [f"{names(characters)}: {result}" for result, characters in groups[:_MOST_RESULTS]]
    return "; ".join(listed + [f"and {rest} more"] * bool(rest))


def hit_results(results: Sequence[tuple[Character, str]]) -> str:
    """The headline of a hit. Its title names a lone victim, so only several are named here."""
    return results[0][1] if len(results) == 1 else by_name(results)


def read_out(result: str) -> str:
    """The headline of help for someone who is not at the table, which changes no sheet here."""
    return f"Read out: {result}"


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun, such as "1 foe" or "2 foes"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def percent(chance: Fraction) -> str:
    """A chance as a percentage. Only the impossible shows as 0%, and only the certain as 100%."""
    if 0 < chance < Fraction(1, 100):
        return "<1%"
    if Fraction(99, 100) < chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"
