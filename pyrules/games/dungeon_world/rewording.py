"""Small changes to a typed damage line, such as one tap makes."""

import re
from contextlib import suppress

from pyrules.dice import Term
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.line import Line, read_line

_STARTS_WITH_A_TAG = re.compile(r"(?i)[0-9]* ?[a-z]{2}")


def line_so_far(text: str) -> Line:
    """The line that is being typed, or an empty one while it cannot be read."""
    with suppress(RulesError):
        return read_line(text)
    return Line()


def in_full(line: Line) -> str:
    """A line as text, with its name and the tags that are only shown."""
    return ", ".join([line.named(), *line.tags])


def with_next_keep(line: Line, first_typed: str) -> Line | None:
    """d8 or 2d8, then b[2d8], then w[2d8], and back to what was `first_typed`. None without such dice."""
    first, *rest = line.dice.terms or [None]
    if not isinstance(first, Term):
        return None
    if first.keep == "worst":
        was_one = first.number == 2 and f"2d{first.sides}" not in first_typed
        first = first._replace(keep="all", number=1 if was_one else first.number)
    else:
        first = first._replace(keep="best" if first.keep == "all" else "worst", number=max(first.number, 2))
    return line._replace(dice=line.dice._replace(terms=(first, *rest)))


def with_addition_switched(extra: str, addition: str) -> tuple[str, bool]:
    """Extra damage with an addition such as +1d4 put in or taken out, and whether it was there."""
    extra = extra.strip().replace("−", "-")
    without, held = re.subn(rf"{re.escape(addition)} *(?=[+,-]|$)", "", extra, count=1)
    joint = "" if extra[:1] in "+-" else ", " if _STARTS_WITH_A_TAG.match(extra) else "+"
    return without.lstrip(", ") if held else addition + joint + extra, bool(held)
