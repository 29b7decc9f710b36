"""What the tags of an item or an attack mean."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pyrules.dice import MAX_LENGTH
from pyrules.dice.reader import Piece, in_figures, pieces
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.line import Line, line_of
from pyrules.games.dungeon_world.words import (
    BOOK_TAGS,
    EFFECTS,
    PHRASES,
    RANGES,
    check_spelling,
    is_negation,
    slip_for,
    unit_of,
)

_CONDITIONAL = re.compile(r"(?:armou?r|damage|piercing) +(vs|versus|against|when|while|if)\b")
_ON_ROLLS = r"[+-] *[0-9]+ *(?:forward|ongoing|to)\b(?!.*(?:damage|dmg|armo))"  # A reminder.


class Tags(NamedTuple):
    """An item's tags, read. `armor` is the n of "n armor", and `added_armor` that of "+n armor"."""

    attack: Line = Line()
    armor: int = 0
    added_armor: int = 0
    weight: float = 0
    uses: int = 0
    ammo: int = 0

    def has(self, *words: str) -> bool:
        """Whether any of these words is among the tags."""
        return any(word in self.attack.tags for word in words)

    @property
    def is_weapon(self) -> bool:
        """Whether the tags give a range or add to an attack."""
        return self.has(*RANGES, "precise", "thrown") or bool(self.attack.as_bonus())


@lru_cache(maxsize=512)
def read_tags(text: str) -> Tags:
    """Read tags as printed. Unknown ones are kept as words, unless they look as if they should count."""
    tags, found, cleaned = Tags(), list(pieces(text, PHRASES)), in_figures(text)
    if condition := _CONDITIONAL.search(cleaned):
        raise Piece("word", condition[1], condition.start(1)).refused(
            "Make it a bonus, to switch on when it applies."
        )
    for piece in found:
        if unit_of(piece) not in ("", "hp") and "/" not in piece.word:
            tags = _with_figure(tags, unit_of(piece), piece.numbers[0])
            cleaned = cleaned[: piece.start] + "," * len(piece.text) + cleaned[piece.end :]
    for tag in re.finditer(r"[^,; ][^,;]*", cleaned):
        own = list(pieces(text, PHRASES, tag.start(), tag.end()))
        tags = tags._replace(attack=tags.attack.plus(_attack_in(own, tag, text)))
    return tags


@lru_cache(maxsize=512)
def readable_tags(text: str) -> Tags:
    """`read_tags`, but a tag that it refuses is left out, so that the others still count."""
    with suppress(RulesError):
        return read_tags(text)
    kept, tags = "", Tags()
    for tag in re.split("[,;]", text)[:MAX_LENGTH]:
        with suppress(RulesError):
            tags, kept = read_tags(kept + tag), f"{kept}{tag},"
    return tags


def _with_figure(tags: Tags, unit: str, number: str) -> Tags:
    if unit == "coins":
        return tags
    if ("." in number and unit != "weight") or (number[0] == "-" and unit != "armor"):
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


def _attack_in(found: Sequence[Piece], tag: re.Match[str], text: str) -> Line:
    if re.match(_ON_ROLLS, tag[0]):
        return Line(tags=(tag[0].strip(),))
    if not (tag[0][0] in "+-" or tag[0].replace(" ", "").isdigit() or any(map(_counts, found))):
        return _own_tag(tag)
    line, kinds = line_of(found, text), {piece.kind for piece in found}
    for piece in found:
        if piece.kind == "dice" and ("damage" not in kinds or (piece.amount.terms and not piece.sign)):
            raise piece.refused("Say what it adds to, as in +1 damage, +1d4 damage or +1 armor.")
    return line


def _counts(piece: Piece) -> bool:
    is_kin = re.search("pierc|ignor|bypass|damage(?!d)|dmg|d[0-9]", piece.word)
    return bool(piece.kind in EFFECTS or piece.amount.terms or is_kin)


def _own_tag(tag: re.Match[str]) -> Line:
    words = list(_words(tag))
    for piece in words:
        if any(map(str.isnumeric, tag[0])) and (
            unit := slip_for(piece.word, ("armor", "weight", "ammo", "uses"))
        ):
            raise piece.refused(f"Write it as in “1 {unit}”.")
        if piece.word not in ("armor", "armour"):
            check_spelling(piece, "clumsy", "precise")
    denied = any(map(is_negation, tag[0].split()))
    known = tuple(piece.word for piece in words if piece.word in BOOK_TAGS and not denied)
    return Line(tags=known or ((tag[0].strip(),) if words else ()))


def _words(tag: re.Match[str]) -> Iterator[Piece]:
    for word in re.finditer("[a-z-]+", tag[0]):
        yield Piece("word", word[0], tag.start() + word.start(), word[0])
