"""Damage lines and gear tags, cut into the pieces that mean something."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyrules.dice import Expression, plain, scan
from pyrules.errors import MissingError, RulesError, quoted

RANGES = ("hand", "close", "reach", "near", "far")
BOOK_TAGS = frozenset(
    (*RANGES, "messy", "forceful", "precise", "reload", "thrown", "two-handed", "awkward", "dangerous")
) | {"slow", "touch", "applied", "worn", "clumsy", "ration", "magical"}

_SPOKEN = {"plus": "+", "minus": "-"} | {
    word: str(number)
    for number, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    )
}
_SPOKEN_WORD = re.compile(rf"\b(?:{'|'.join(_SPOKEN)})\b(?![ -]*hand)")
_PIERCING = r"(?:armou?r[ -]*)?pierc(?:ing|es|e)(?![a-z])"
_PHRASE = re.compile(
    r"(?P<gap>[ ,;:()\[\]{}\"“”'‘’`|•·&]+|\.(?![0-9])|/r(?:oll)? |(?:- |/) *(?=[a-z]{3})|-(?=damage)"
    r"|(?<=damage )- *(?=[0-9]+ *pierc)|(?<=[a-z]{3})!+|^\*+|\*+(?![ *]*[0-9+(-])"
    r"|(?:an?|and|at|by|in|it|of|on|that|the|to|which|with|points?)(?![\w'’-]))"
    r"|(?P<ignores>(?:ignor(?:es|e|ing)|bypass(?:es|ing)?)[ _-]*(?:(?:all|any|the|their|your) +)?"
    r"armou?r(?![a-z]))"
    rf"|(?P<piercing>\+? *(?P<before>[0-9]{{1,3}})[ -]*{_PIERCING}"
    rf"|{_PIERCING}[ :(]*(?P<after>[0-9]{{1,3}})(?![0-9]| *d *[0-9]| *[+-] *[0-9d]))"
    r"|(?P<stun>(?:stun(?:s|ning|ned)?|non[ -]?lethal)(?![a-z]))"
    r"|(?P<damage>(?:damage|dmg)(?![a-z]))"
)
_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_RULE_WORDS = ("piercing", "pierce", "ignores", "ignore", "armor", "armour", "stun", "damage")
_NOT_SLIPS = ("sun", "spun", "damaged", "precious")
NEGATION = re.compile(r"no|not|non(?:-.*)?|never|cannot|without|.*n['’]t|(?:ca|wo|do|does|is)nt")
# Words that change a number in ways that the reader cannot follow.
_ARITHMETIC = re.compile(
    r"(?:.*armou?r|.*pierc|ignor|bypass|penetr|hal[fv]|doubl|tripl|(?:dis)?advantage|re-?roll|explod|crit).*"
    r"|twice|thrice|times|best|worst|high(?:er|est)|low(?:er|est)|(?:max|min)(?:imum)?|adv|dis|keep|drop|less"
    r"|unless|except|may|might|per|each|through|extra|bonus|level|str|dex|con|int|wis|cha|heals?|healing"
    r"|(?:quadrupl|quarter|multipl|divid|subtract|reduc|resist|negat|unblock|subdu).*|squared"
    r"|against|versus|when|while|only|eleven|twelve|.*teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty.*"
    r"|dozen|hundred|thousand|.{1,2}"
)


class Piece(NamedTuple):
    """`kind` is dice, piercing, ignores, stun, damage or word. `text` is as typed, from `start` on."""

    kind: str
    text: str
    start: int
    amount: Expression = Expression()
    sign: str = ""

    @property
    def word(self) -> str:
        return plain(self.text)

    def refused(self, advice: str) -> RulesError:
        return RulesError(f"Cannot read {quoted(self.text)} at character {self.start + 1}. {advice}")


def in_figures(text: str) -> str:
    """`plain` text with "plus one" as "+ 1". Positions do not move."""
    return _SPOKEN_WORD.sub(lambda word: _SPOKEN[word[0]].ljust(len(word[0])), plain(text))


def pieces(text: str, start: int = 0, end: int | None = None) -> Iterator[Piece]:
    cleaned = in_figures(text)[:end]
    while start < len(cleaned):
        piece, start = _next(text, cleaned, start)
        if piece.kind != "gap":
            yield piece


def _next(text: str, cleaned: str, at: int) -> tuple[Piece, int]:
    if phrase := _PHRASE.match(cleaned, at):
        amount = Expression((), int(phrase["before"] or phrase["after"] or 0))
        return Piece(phrase.lastgroup or "", text[at : phrase.end()], at, amount), phrase.end()
    if dice := scan(cleaned, at):
        sign = cleaned[at] if cleaned[at] in "+-" else ""
        return Piece("dice", text[at : dice[1]], at, dice[0], sign), dice[1]
    if word := _WORD.match(cleaned, at):
        return Piece("word", text[at : word.end()], at), word.end()
    if cleaned[at:].rstrip() in ("+", "-"):
        raise MissingError(f"A number or die after the “{cleaned[at]}” at character {at + 1}")
    raise Piece("", text[at:].strip(), at).refused("Damage looks like d8+1, 1 piercing.")


def check_spelling(piece: Piece, *also: str) -> None:
    """Refuse a rule's word misspelt, or one without its other half. `also` are more words of rules."""
    if piece.word in BOOK_TAGS or piece.word in _NOT_SLIPS:
        return
    if piece.word.startswith("pierc"):
        raise piece.refused("Piercing needs a number of its own, as in d8+1, 1 piercing.")
    if piece.word in ("ignore", "ignores", "armor", "armour"):
        raise piece.refused("Write “ignores armor” in full, or a number such as 1 piercing.")
    for meant in (*_RULE_WORDS, *also):
        if resembles(piece.word, meant) or piece.word[:4] == meant:
            raise piece.refused(f"Did you mean “{meant}”?")


def might_count(word: str) -> bool:
    known = _ARITHMETIC.fullmatch(word) or NEGATION.fullmatch(word)
    return bool(known) or not re.sub("['’-]", "", word).isalpha()


def resembles(word: str, meant: str) -> bool:
    """Within a slip of the thumb, or two in a long word."""
    return _within(word, meant, 2 if len(meant) > 6 else 1)


def _within(left: str, right: str, slips: int) -> bool:
    while left and right and left[0] == right[0]:
        left, right = left[1:], right[1:]
    if not left or not right or not slips:
        return len(left) + len(right) <= slips
    swapped = left[1::-1] + left[2:]
    mended = ((left[1:], right), (left, right[1:]), (left[1:], right[1:]), (swapped, right))
    return any(_within(one, other, slips - 1) for one, other in mended)
