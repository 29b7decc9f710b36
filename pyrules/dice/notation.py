"""Dice notation such as `b[2d10]+2` or `4d6kh3`, read into an expression."""

import re

from pyrules.dice.expression import MAX_CONSTANT, MAX_DICE, MAX_SIDES, Expression, Keep, Term, keeping
from pyrules.errors import RulesError, quoted

MAX_LENGTH = 200
LISTED = r"[^{}]*\} *(?:k[hl]|k(?![a-z])|d[hl]1?\b|d[hl][0-9])"  # What follows the brace of {d8,d6}kh.

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", " ")
    | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | {"İ": "i"}  # The one letter whose lower case is longer.
)
_SIGN = re.compile(r" *(\+ *-|[+-]?) *")
_DICE = re.compile(r"(?:([0-9]+) *)?d *([0-9]+)")
_SUFFIX = re.compile(
    r"(?: *(?P<how>k[hl]|(?:k|d[hl])(?=[^a-z]|damage|dmg|$))|(?P<short>d)(?=[0-9]))"
    r"(?P<count>[0-9]+| +[0-9]+(?= *(?:$|[-+,;)\]]|damage|dmg)))?"
)
_NUMBER = re.compile(r"[0-9]+|\( *[+-]? *[0-9]+ *\)")
_OPEN = re.compile(rf"([bw]) *[\[(]|\{{(?={LISTED})")
_CLOSE = re.compile(r" *[\])}]")


def plain(text: str) -> str:
    """Lower case, with a phone's or a PDF's dashes and spaces made ordinary. Positions do not move."""
    if len(text) > MAX_LENGTH:
        raise RulesError(f"A roll can be {MAX_LENGTH} characters long at most, and this has {len(text)}.")
    return folded(text)


def folded(text: str) -> str:
    """The same as `plain`, for text of any length."""
    return re.sub(r"[^\S ]", " ", text.translate(_LOOKALIKES).lower())


def scan(text: str, start: int = 0) -> tuple[Expression, int] | None:
    """Read as much of an expression as stands at `start` of `plain` text. Gives it and where it ends."""
    return _sum(text, start, nested=False)


def _sum(text: str, start: int, *, nested: bool) -> tuple[Expression, int] | None:
    total, position = Expression(), start
    while (sign := _SIGN.match(text, position)) and (sign[1] or position == start):
        if not nested and (opening := _OPEN.match(text, sign.end())):
            operand, position = _bracket(text, opening)
        elif dice := _DICE.match(text, sign.end()):
            operand, position = _with_suffix(_term(dice), text, dice.end())
        elif (number := _NUMBER.match(text, sign.end())) and (sign[1] or number[0].isdigit()):
            operand, position = _constant(number[0]), number.end()
        else:
            break
        total = total.plus(operand.negated() if "-" in sign[1] else operand)
    return (total.within_limits(), position) if position > start else None


def _constant(written: str) -> Expression:
    number = int(written.strip("()").replace(" ", ""))
    if abs(number) > MAX_CONSTANT:
        raise RulesError(f"A number in a roll can be {MAX_CONSTANT} at most, not {quoted(written)}.")
    return Expression((), number)


def _term(match: re.Match[str]) -> Expression:
    number, sides = int(match[1] or 1), int(match[2])
    if not 1 <= number <= MAX_DICE:
        raise RulesError(f"A roll has 1 to {MAX_DICE} dice, so {quoted(match[0])} cannot be rolled.")
    if not 1 <= sides <= MAX_SIDES:
        raise RulesError(f"A die has 1 to {MAX_SIDES} sides, so {quoted(match[0])} cannot be rolled.")
    return Expression((Term(number, sides),))


def _with_suffix(rolled: Expression, text: str, start: int) -> tuple[Expression, int]:
    """Apply the kh, kl, dh or dl that stands at `start`, if one does."""
    suffix = _SUFFIX.match(text, start)
    if suffix is None:
        return rolled, start
    how, count = suffix["how"] or suffix["short"], int(suffix["count"] or 1)
    keep: Keep = "worst" if how in ("kl", "dh") else "best"
    return keeping(rolled.dice, keep, count if how[0] == "k" else len(rolled.dice) - count), suffix.end()


def _bracket(text: str, opening: re.Match[str]) -> tuple[Expression, int]:
    """Read b[2d6], w[2d8-2], b[d8,d6] or {d8,d6}kh."""
    members: list[Expression] = []
    end = opening.end() - 1
    while not members or text.startswith(",", end):
        member, end = _sum(text, end + 1, nested=True) or (Expression(), end + 1)
        members.append(member)
        end = len(text) - len(text[end:].lstrip())
    closing, where = _CLOSE.match(text, end), f"The bracket at character {opening.end()}"
    if closing is None or any([(t.keep, t.sign) for t in one.terms] != [("all", 1)] for one in members):
        raise RulesError(f"{where} needs one kind of dice and a closing bracket, as in b[2d6].")
    if members[1:] and any(len(one.dice) > 1 or one.constant != member.constant for one in members):
        raise RulesError(f"{where} can choose only among single dice, as in {{d8,d6}}kh+1.")
    rolled = Expression(tuple(one.terms[0] for one in members)).within_limits()
    if opening[1]:
        kept, end = keeping(rolled.dice, "best" if opening[1] == "b" else "worst", 1), closing.end()
    else:
        kept, end = _with_suffix(rolled, text, closing.end())
    return kept.plus(member.constant * (kept.terms[0].kept if members[1:] else 1)), end
