"""A damage line, as people type and paste it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pyrules.dice import Expression, plain
from pyrules.dice.reader import Piece, check_readable, dice_of, pieces
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.words import BOOK_TAGS, PHRASES, check_spelling, might_count, unit_of

_NAME = re.compile(
    r" *([^\W\d_][^(:]+?) *(?:\(|:| - ) *(?=[0-9]|d *[0-9]|[bw] *[\[(]|\{|(?:best|worst|highest|lowest) )"
)
_NOT_A_NAME = re.compile(r"(?<![a-z])d *[0-9]|ignor|[0-9] *pierc|^(?:stun|damage|dmg)\b(?: damage| [0-9]+)?$")
_IN_HP = re.compile(r" *([0-9]+) *(?:hp|health|hit points?)(?: +(?:of +)?damage)?[ .]*")


class Line(NamedTuple):
    """A damage line, read. `tags` are shown only, and `name` is the attack's, as in Bite (d8+1)."""

    dice: Expression = Expression()
    piercing: int = 0
    ignores_armor: bool = False
    stun: bool = False
    tags: tuple[str, ...] = ()
    name: str = ""

    def plus(self, other: "Line") -> "Line":
        """This with another line's dice and tags added."""
        return Line(
            self.dice.plus(other.dice),
            self.piercing + other.piercing,
            self.ignores_armor or other.ignores_armor,
            self.stun or other.stun,
            tuple(dict.fromkeys(self.tags + other.tags)),
            self.name,
        )

    @property
    def effects(self) -> list[str]:
        """The tags that count."""
        named = {
            f"{self.piercing} piercing": self.piercing,
            "ignores armor": self.ignores_armor,
            "stun": self.stun,
        }
        return [words for words, present in named.items() if present]

    def as_bonus(self) -> str:
        """The line as something added to an attack: +d4, 1 piercing."""
        amount = str(self.dice)
        signed = [] if amount == "0" else [amount if amount.startswith("-") else f"+{amount}"]
        return ", ".join([*signed, *self.effects])

    def named(self) -> str:
        """The line with its name, unless that would change how it reads."""
        text = f"{self.name} ({self})"
        with suppress(RulesError):
            if self.name and str(read_line(text)) == str(self):
                return text
        return str(self)

    def __str__(self) -> str:
        return ", ".join([str(self.dice), *self.effects])


@lru_cache(maxsize=256)
def read_line(text: str) -> Line:
    """A whole attack: a number or dice, with any tags. Raises RulesError, saying what is wrong and where."""
    name, found = _named_pieces(text)
    line = line_of(found, text)
    amounts = [piece for piece in found if piece.kind == "dice"]
    if not amounts:
        raise RulesError(f"{quoted(text)} has no damage in it. Enter a number or dice, such as 5 or d8+1.")
    if amounts[0].sign == "-":
        raise RulesError(f"Damage cannot be negative, as {quoted(amounts[0].text)} is.")
    return line._replace(name=name)


@lru_cache(maxsize=64)
def read_bonus(text: str) -> Line:
    """What is added to an attack, such as +1d4-1 or 1 piercing."""
    return line_of(list(pieces(text, PHRASES)), text)


def _named_pieces(text: str) -> tuple[str, list[Piece]]:
    cleaned = plain(text)
    if lost := _IN_HP.fullmatch(cleaned):
        return "", list(pieces(text, PHRASES, 0, lost.end(1)))
    named = _NAME.match(cleaned)
    if not named or not is_a_name(named[1]):
        return "", list(pieces(text, PHRASES))
    name = " ".join(text[named.start(1) : named.end(1)].split())
    found = list(pieces(text, PHRASES, named.end()))
    # In the book, a monster's own HP and armor follow its attack's bracket.
    own = next((one for one in found if unit_of(one) == "hp" and ")" in cleaned[: one.start]), None)
    return name, [
        one for one in found if not (own and one.start >= own.start and unit_of(one) in ("hp", "armor"))
    ]


def is_a_name(name: str) -> bool:
    """Whether lower-case words only name an attack. “Double axe” does, but not “Double damage”."""
    words = set(name.split()) - {"damage", "dmg", "roll", "the"}
    is_choice = any(piece.kind == "choice" and piece.end == len(name) for piece in pieces(name))
    is_arithmetic = all(might_count(word) and word not in ("halberd", "ax") for word in words)
    return not (is_choice or is_arithmetic or _NOT_A_NAME.search(name))


def line_of(found: Sequence[Piece], text: str) -> Line:
    """What some pieces of `text` mean together. Raises RulesError for one that cannot be read."""
    check_readable(found, text, "Damage looks like d8+1, 1 piercing.")
    line = Line()
    for piece in found:  # Words first: a misspelt one explains a stray number better than the number does.
        line = line.plus(_meaning(piece))
    if again := [piece for piece in found if piece.kind == "piercing"][1:]:
        raise again[0].refused("Piercing is given twice.")
    advice = "Join it to the damage with + or -, or say what it is, as in 1 piercing."
    return line._replace(dice=dice_of(found, advice))


def _meaning(piece: Piece) -> Line:
    if piece.kind == "figure":
        raise piece.refused("Only the damage and its tags go here, as in d8+1, 1 piercing.")
    if piece.kind == "word":
        check_spelling(piece)
        if piece.word not in BOOK_TAGS and might_count(piece.word):
            raise piece.refused("It might change the number: write that as dice, such as d8+1 or b[2d6].")
        return Line(tags=(piece.word,))
    piercing = abs(int(piece.numbers[0])) if piece.kind == "piercing" else 0
    return Line(piercing=piercing, ignores_armor=piece.kind == "ignores", stun=piece.kind == "stun")
