"""The one reader of typed damage: it cuts text into dice, words about dice, and a game's own phrases."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from pyrules.dice.choosing import FIRST_WORDS, choice_at, chosen
from pyrules.dice.expression import Expression
from pyrules.dice.notation import LISTED, MAX_LENGTH, folded, plain, scan
from pyrules.errors import MissingError, RulesError, quoted

MAX_PRINTED = 1500  # The longest that an expression within the limits can print.

_COUNTING = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPOKEN = {"plus": "+", "minus": "-"} | {word: str(number) for number, word in enumerate(_COUNTING)}
_SPOKEN_WORD = rf"\b(?:{'|'.join(_SPOKEN)})\b(?![ -]*hand)"
_COMMON = (
    rf"(?P<gap>[ ,;:()\[\]}}\"“”'‘’`|•·&]+|\{{(?!{LISTED})|\.(?![0-9])|/r(?:oll)? |w/(?!o)"
    r"|(?:- |/) *(?=[a-z]{3})|-(?=damage)|(?<=damage )- *(?=[0-9]+ *p[a-z]{2})|(?<=[a-z]{3})!+"
    r"|^\*+|\*+(?![ *]*[0-9+(-])|or(?= +1?d[0-9])"
    r"|(?:an?|and|at|by|in|it|of|on|that|the|to|which|with|points?|roll)(?![\w'’-]))"
    r"|(?P<damage>(?:damage|dmg)(?![a-z]))"
)
_WORD = r"[^\W\d_]+(?:['’-][^\W\d_]+)*"
_compiled = cache(re.compile)  # Plain dice need none of these patterns, so none is compiled at start.


class Piece(NamedTuple):
    """A stretch of typed text, from `start` on. `word` is its `in_figures` form.

    `kind` is dice, choice, damage, word or other, or the name of a group in the game's phrases.
    """

    kind: str
    text: str
    start: int
    word: str = ""
    amount: Expression = Expression()
    problem: str = ""

    @property
    def end(self) -> int:
        """Where the piece ends in the text."""
        return self.start + len(self.text)

    @property
    def sign(self) -> str:
        """The + or - that the piece begins with, if any."""
        signs = self.word.replace(" ", "")
        return "-" if signs.startswith(("-", "+-")) else "+" if signs.startswith("+") else ""

    @property
    def numbers(self) -> list[str]:
        """The numbers in a phrase, each with its sign if it has one."""
        return re.findall(r"[+-]?[0-9][0-9.]*", self.word.replace(" ", "").replace(",", ""))

    def refused(self, advice: str) -> RulesError:
        """The error that says this piece cannot be read, and where it is."""
        return RulesError(f"Cannot read {quoted(self.text)} at character {self.start + 1}. {advice}")


def in_figures(text: str) -> str:
    """`folded` text with "plus one" as "+ 1". Positions do not move."""
    return re.sub(_SPOKEN_WORD, lambda word: _SPOKEN[word[0]].ljust(len(word[0])), folded(text))


def pieces(text: str, phrases: str = "", start: int = 0, end: int | None = None) -> Iterator[Piece]:
    """Every piece of a typed line. `phrases` is a pattern with a named group for each of a game's tags."""
    cleaned = in_figures(plain(text))[:end]
    while start < len(cleaned):
        piece = piece_at(text, cleaned, start, phrases)
        start = piece.end
        if piece.kind != "gap":
            yield piece


def piece_at(text: str, cleaned: str, at: int, phrases: str) -> Piece:
    """The piece that starts at `at`, given the text's `in_figures` form."""

    def piece(kind: str, end: int) -> Piece:
        return Piece(kind, text[at:end], at, cleaned[at:end])

    word = _compiled(_WORD).match(cleaned, at)
    if word and word[0].partition("-")[0] in FIRST_WORDS and (choice := choice_at(cleaned, at)):
        return piece("choice", choice.end())
    for pattern in filter(None, (_COMMON, phrases)):
        if phrase := _compiled(pattern).match(cleaned, at):
            return piece(phrase.lastgroup or "", phrase.end())
    try:
        if dice := scan(cleaned, at):
            return piece("dice", dice[1])._replace(amount=dice[0])
    except RulesError as error:
        return piece("other", at + len(re.split("[ ,;]", cleaned[at:])[0]))._replace(problem=str(error))
    return piece("word", word.end()) if word else piece("other", at + 1)


def check_readable(found: Sequence[Piece], text: str, advice: str) -> None:
    """Refuse the first piece that is neither dice, a phrase nor a word."""
    for piece in found:
        if piece.problem:
            raise RulesError(piece.problem)
        if piece.kind == "other" and piece.sign and not text[piece.end :].strip():
            raise MissingError(f"A number or die after the “{piece.sign}” at character {piece.start + 1}")
        if piece.kind == "other":
            raise piece._replace(text=text[piece.start :].strip()).refused(advice)


def dice_of(found: Sequence[Piece], advice: str = "Join it to the dice with + or -.") -> Expression:
    """The sum of the dice and numbers among these pieces, with words such as "keep highest" applied."""
    amounts = [piece for piece in found if piece.kind == "dice"]
    for choice in (piece for piece in found if piece.kind == "choice"):
        amounts = _after_choice(amounts, choice)
    total = Expression()
    for piece in amounts:
        if piece is not amounts[0] and not piece.sign:
            raise piece.refused(advice)
        total = total.plus(piece.amount)
    return total.within_limits()


def _after_choice(amounts: list[Piece], choice: Piece) -> list[Piece]:
    """A choice is about the dice before it, or else those after it, or several that no sign joins."""
    rolled = [piece for piece in amounts if piece.amount.terms]
    first, rivals = next(iter(rolled), choice), [piece for piece in rolled[1:] if not piece.sign]
    added = [piece for piece in rolled[1:] if piece.sign and piece.start < choice.start]
    own = [term for piece in (first, *rivals) for term in piece.amount.terms]
    rest = own[1:] if choice.word.endswith("of") and choice.start < first.start and not rivals else []
    own = own[: len(own) - len(rest)]
    if not own:
        raise choice.refused("It needs dice to choose from, as in 2d8, keep highest.")
    listed = rivals and all(len(piece.amount.dice) == 1 for piece in (first, *rivals))
    constants = {piece.amount.constant for piece in (first, *rivals)}
    if added or (own[1:] and not (listed and constants == {0})):
        raise choice.refused("It could mean any of these dice. Write it on one, as in 2d8kh+d4.")
    try:
        kept = chosen(choice.word, Expression(tuple(own)))
    except RulesError as error:
        raise choice.refused(str(error)) from None
    changed = first._replace(amount=kept.plus(Expression(tuple(rest), first.amount.constant)))
    return [changed if piece is first else piece for piece in amounts if piece not in rivals]


def read_with_tags(text: str, phrases: str, advice: str) -> tuple[Expression, list[Piece]]:
    """A number or dice, and the game's phrases that stand with it. Any other word is refused."""
    if (expression := _notation_alone(text)) is not None:
        return expression, []
    found = list(pieces(text, phrases))
    if not text.strip():
        raise RulesError("Enter a number or dice, such as 5 or 2d6+1.")
    for piece in found:
        if piece.kind in ("word", "other"):
            rest = piece._replace(text=text[piece.start :].strip())
            hint = advice if re.search("[a-z]{3}", folded(rest.text)) else "Dice look like 2d6+1."
            raise RulesError(piece.problem) if piece.problem else rest.refused(hint)
    if not any(piece.kind == "dice" for piece in found):
        raise Piece("", text.strip(), 0).refused("Enter a number or dice, such as 5 or 2d6+1.")
    return dice_of(found), [piece for piece in found if piece.kind not in ("dice", "choice", "damage")]


def _notation_alone(text: str) -> Expression | None:
    """Typed text has a limit, but an expression may print longer than it was typed, and must read back."""
    if MAX_LENGTH < len(text) <= MAX_PRINTED and not text.strip("0123456789+-bwdkhl[]{},"):
        printed = scan(text)
        if printed and str(printed[0]) == text:
            return printed[0]
    cleaned = plain(text).rstrip()
    expression, end = scan(cleaned) or (None, 0)
    return expression if end == len(cleaned) else None


@lru_cache(maxsize=64)
def parse(text: str) -> Expression:
    """Read a text that is one expression, in notation or in words, or raise a RulesError."""
    return read_with_tags(text, "", "Only a number or dice go here.")[0]
