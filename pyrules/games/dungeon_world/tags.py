"""What an item's tags mean."""

import re
from functools import lru_cache
from typing import NamedTuple

from pyrules.errors import RulesError
from pyrules.games.dungeon_world.line import Line, line_of
from pyrules.games.dungeon_world.words import (
    BOOK_TAGS,
    NEGATION,
    RANGES,
    Piece,
    check_spelling,
    in_figures,
    pieces,
    resembles,
)

_UNITS = {"armor": "armor", "armour": "armor", "weight": "weight", "wt": "weight", "ammo": "ammo"} | {
    "use": "uses",
    "uses": "uses",
    "coin": "coins",
    "coins": "coins",
}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_NUMBER = r"[+-]? *[0-9]{1,5}(?:\.[0-9]{1,3})?"
_FIGURE = re.compile(
    rf"(?<![\w.])(?<![0-9]/)(?P<number>{_NUMBER}) *(?P<unit>{_UNIT})(?![a-z]| *-? *pierc)"
    rf"|(?:^|(?<=[,;(])) *(?P<unit_first>{_UNIT})[ :]*(?P<number_last>{_NUMBER}) *(?=$|[,;)])"
)
_PRICE = re.compile(r"(?<![0-9])[0-9]{1,3}(?:,[0-9]{3})+ *coins")
_CONDITIONAL = re.compile(r"(?:armou?r|damage|piercing) +(vs|versus|against|when|while|if)\b")
_TAG = re.compile(r"[^,;]+")
_ON_ROLLS = re.compile(r"^ *[+-] *[0-9]+ *(?:forward|ongoing|to)\b(?!.*(?:damage|dmg|armo))")  # A reminder.
_COUNTS = re.compile(
    r"^ *[+-]|(?<![a-z])d *[0-9]|^[ 0-9]+$|pierc|ignor|bypass|\bstun|non[ -]?lethal|damage(?!d)|dmg"
)


class Tags(NamedTuple):
    """`armor` is the n of "n armor", and `added_armor` that of "+n armor"."""

    attack: Line = Line()
    armor: int = 0
    added_armor: int = 0
    weight: float = 0
    uses: int = 0
    ammo: int = 0

    def has(self, *words: str) -> bool:
        return any(word in self.attack.tags for word in words)

    @property
    def is_weapon(self) -> bool:
        return self.has(*RANGES, "precise", "thrown") or bool(self.attack.as_bonus())


@lru_cache(maxsize=512)
def read_tags(text: str) -> Tags:
    """Tags of the table's own are kept as words. One that looks as if it should count is refused."""
    tags, cleaned = Tags(), _PRICE.sub(lambda price: " " * len(price[0]), in_figures(text))
    if condition := _CONDITIONAL.search(cleaned):
        raise Piece("word", condition[1], condition.start(1)).refused(
            "Make it a bonus, to switch on when it applies."
        )
    for figure in _FIGURE.finditer(cleaned):
        unit = _UNITS[figure["unit"] or figure["unit_first"]]
        tags = _with_figure(tags, unit, (figure["number"] or figure["number_last"]).replace(" ", ""))
    rest = _FIGURE.sub(lambda figure: "," * len(figure[0]), cleaned)
    for tag in _TAG.finditer(rest):
        tags = tags._replace(attack=tags.attack.plus(_attack_in(rest, tag)))
    return tags


def _with_figure(tags: Tags, unit: str, number: str) -> Tags:
    if ("." in number and unit not in ("weight", "coins")) or (number[0] == "-" and unit != "armor"):
        raise RulesError(f"An item cannot have {number} {unit}.")
    match unit:
        case "armor" if number[0] in "+-":
            return tags._replace(added_armor=tags.added_armor + int(number))
        case "armor":
            return tags._replace(armor=max(tags.armor, int(number)))
        case "weight":
            return tags._replace(weight=tags.weight + float(number))
        case "uses":
            return tags._replace(uses=int(number))
        case "ammo":
            return tags._replace(ammo=int(number))
    return tags


def _attack_in(text: str, tag: re.Match[str]) -> Line:
    if _ON_ROLLS.search(tag[0]):
        return Line(tags=(tag[0].strip(),))
    if not _COUNTS.search(tag[0]):
        return _own_tag(tag)
    found = list(pieces(text, tag.start(), tag.end()))
    line, kinds = line_of(found), {piece.kind for piece in found}
    for piece in found:
        if piece.kind == "dice" and ("damage" not in kinds or (piece.amount.terms and not piece.sign)):
            raise piece.refused("Say what it adds to, as in +1 damage, +1d4 damage or +1 armor.")
    return line


def _own_tag(tag: re.Match[str]) -> Line:
    numbered = any(map(str.isnumeric, tag[0]))
    words = [Piece("word", word[0], tag.start() + word.start()) for word in re.finditer("[a-z-]+", tag[0])]
    for piece in words:
        _check(piece, numbered)
    denied = any(NEGATION.fullmatch(word) for word in tag[0].split())
    known = tuple(piece.word for piece in words if piece.word in BOOK_TAGS and not denied)
    return Line(tags=known or ((tag[0].strip(),) if words else ()))


def _check(piece: Piece, numbered: bool) -> None:
    for unit in ("armor", "weight", "ammo", "uses") if numbered else ():
        if resembles(piece.word, unit):
            raise piece.refused(f"Write it as in “1 {unit}”.")
    if piece.word not in ("armor", "armour"):
        check_spelling(piece, "clumsy", "precise")
