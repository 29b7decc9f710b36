"""Text such as `b[2d10]+2`, read into an expression."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from pyrules.errors import RulesError, quoted

MAX_LENGTH = 200
MAX_DICE = 100
MAX_SIDES = 100
MAX_CONSTANT = 99_999

Keep = Literal["all", "best", "worst"]


class Term(NamedTuple):
    """Dice of one size: summed, or cut to the best or the worst single die."""

    number: int
    sides: int
    keep: Keep = "all"
    sign: int = 1

    @property
    def kept(self) -> int:
        return self.number if self.keep == "all" else 1

    def value(self, faces: Sequence[int]) -> int:
        return self.sign * (
            sum(faces) if self.keep == "all" else max(faces) if self.keep == "best" else min(faces)
        )

    def __str__(self) -> str:
        dice = f"{self.number if self.number > 1 else ''}d{self.sides}"
        return dice if self.keep == "all" else f"{self.keep[0]}[{dice}]"


class Expression(NamedTuple):
    terms: tuple[Term, ...] = ()
    constant: int = 0

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order of rolling."""
        return tuple(term.sides for term in self.terms for _ in range(term.number))

    @property
    def minimum(self) -> int:
        return self.constant + sum(t.kept * (1 if t.sign > 0 else -t.sides) for t in self.terms)

    @property
    def maximum(self) -> int:
        return self.constant + sum(t.kept * (t.sides if t.sign > 0 else -1) for t in self.terms)

    def plus(self, other: "Expression | int") -> "Expression":
        if isinstance(other, int):
            return Expression(self.terms, self.constant + other)
        return Expression(self.terms + other.terms, self.constant + other.constant)

    def negated(self) -> "Expression":
        return Expression(tuple(t._replace(sign=-t.sign) for t in self.terms), -self.constant)

    def within_limits(self) -> "Expression":
        count = sum(term.number for term in self.terms)
        if count > MAX_DICE:
            raise RulesError(f"One roll can have {MAX_DICE} dice at most, and this has {count}.")
        return self

    def __str__(self) -> str:
        dice = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return (dice + (f"{self.constant:+}" if self.constant or not dice else "")).removeprefix("+")


_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", " ")
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
)


def plain(text: str) -> str:
    """Lower case, with a phone's or a PDF's dashes and spaces made ordinary. Positions do not move."""
    if len(text) > MAX_LENGTH:
        raise RulesError(f"A roll can be {MAX_LENGTH} characters long at most, and this has {len(text)}.")
    return "".join(" " if c.isspace() else c.lower()[0] for c in text.translate(_LOOKALIKES))


_SIGN = re.compile(r" *([+-]?) *")
_DICE = re.compile(r"(?:([0-9]+) *)?d *([0-9]+)(?: *k([hl])([0-9]*))?")
_NUMBER = re.compile(r"[0-9]+")
_OPEN = re.compile(r"([bw]) *[\[(]")
_CLOSE = re.compile(r" *[\])]")


def scan(text: str, start: int = 0) -> tuple[Expression, int] | None:
    """Read as much of an expression as stands at `start` of `plain` text. Gives it and where it ends."""
    total, position = Expression(), start
    while sign := _SIGN.match(text, position):
        found = _operand(text, sign.end()) if sign[1] or position == start else None
        if found is None:
            break
        operand, position = found
        total = total.plus(operand.negated() if sign[1] == "-" else operand)
    return (total.within_limits(), position) if position > start else None


def _operand(text: str, start: int) -> tuple[Expression, int] | None:
    if opening := _OPEN.match(text, start):
        return _bracket(text, opening)
    if dice := _DICE.match(text, start):
        return Expression((_term(dice),)), dice.end()
    if number := _NUMBER.match(text, start):
        if int(number[0]) > MAX_CONSTANT:
            raise RulesError(f"A number in a roll can be {MAX_CONSTANT} at most, not {quoted(number[0])}.")
        return Expression((), int(number[0])), number.end()
    return None


def _bracket(text: str, opening: re.Match[str]) -> tuple[Expression, int]:
    inner, end = scan(text, opening.end()) or (Expression(), opening.end())
    closing = _CLOSE.match(text, end)
    if closing is None:
        raise RulesError(
            f"The bracket at character {opening.end()} needs dice and a closing ], as in b[2d6]."
        )
    if [(term.keep, term.sign) for term in inner.terms] != [("all", 1)]:
        raise RulesError(f"The bracket at character {opening.end()} takes one kind of dice, as in b[2d6].")
    term = inner.terms[0]._replace(keep="best" if opening[1] == "b" else "worst")
    return Expression((term,), inner.constant), closing.end()


def _term(match: re.Match[str]) -> Term:
    number, sides = int(match[1] or 1), int(match[2])
    if not 1 <= number <= MAX_DICE:
        raise RulesError(f"A roll has 1 to {MAX_DICE} dice, so {quoted(match[0])} cannot be rolled.")
    if not 1 <= sides <= MAX_SIDES:
        raise RulesError(f"A die has 1 to {MAX_SIDES} sides, so {quoted(match[0])} cannot be rolled.")
    if match[4] not in (None, "", "1"):
        raise RulesError(f"kh and kl keep a single die, so {quoted(match[0])} cannot be rolled.")
    return Term(number, sides, "all" if not match[3] else "best" if match[3] == "h" else "worst")


@lru_cache(maxsize=64)
def parse(text: str) -> Expression:
    """Read a text that is one expression, and at most the word damage."""
    cleaned = plain(text)
    if not cleaned.strip():
        raise RulesError("Enter a number or dice, such as 5 or 2d6+1.")
    expression, end = scan(cleaned) or (Expression(), 0)
    rest = cleaned[end:].lstrip()
    if rest and not (end and rest.strip() in ("damage", "dmg")):
        at = len(cleaned) - len(rest)
        words = end and re.search("[a-z]{3}", rest)
        advice = "Only a number or dice go here." if words else "Dice look like 2d6+1."
        raise RulesError(f"Cannot read {quoted(text[at:].strip())} at character {at + 1}. {advice}")
    return expression
