"""The parts of a stat block, found in marked text. Every repeat is bounded, so junk costs linear time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyrules.formats.importers.marks import ARMOR, BONUS, CHOICE, DAMAGE, DICE, EFFECT, HP, MarkedText

ORGANIZATIONS = frozenset({"solitary", "group", "horde"})
MONSTER_TAGS = ORGANIZATIONS | {
    *("tiny", "small", "large", "huge", "amorphous", "cautious", "construct", "devious", "divine"),
    *("hoarder", "intelligent", "magical", "organized", "organised", "planar", "stealthy", "terrifying"),
}
ATTACK_TAGS = frozenset({"hand", "close", "reach", "near", "far", "forceful", "messy"})
TAGS = MONSTER_TAGS | ATTACK_TAGS
SEPARATORS = " \n,;:/·•-–—"
LABELS = (
    "(?:attack |weapon |monster )?tags|attacks?|weapon|damage(?: die| dice)?|dmg|range|size|organi[sz]ation"
)
INSTINCT = re.compile(r"\binstinct\s?:", re.IGNORECASE)
QUALITIES = re.compile(r"\bspecial\squalit(?:y|ies)\s?:?", re.IGNORECASE)
SENTENCE = re.compile(r"[.!?](?:\s|$)|\n•")
REACH = 300  # How far apart two parts of one block can stand.

_LINK = r"(?:(?:with|and|at|that|which|of|roll)\s|w/\s?)?"
_COUNTING = (
    rf"{_LINK}(?:{EFFECT}(?:\s{DAMAGE}(?!:)|: (?:yes|true)\b)?+|{BONUS}\s?{DAMAGE}|{DAMAGE} {BONUS}|{CHOICE})"
)
_CONDITION = r" (?:vs|versus|against|when|while|if|unless|only|per|except)\b[^,;()\n\x01-\x08]{0,40}"
_KNOWN = rf"(?:{_COUNTING}(?:{_CONDITION})?|(?:{'|'.join(sorted(TAGS))})(?![\w'’-])(?: range(?! ?:))?)"
_WORD = r"[^\W\d_][\w'’-]{0,30}+"
_OWN_WORD = rf"(?!(?:{'|'.join(sorted(TAGS))})\b){_WORD}"
_PHRASE = rf"(?:[0-9]{{1,3}} ?)?{_OWN_WORD}(?: (?:{_OWN_WORD}|{DAMAGE}|[0-9]{{1,3}})){{0,4}}(?=[,)\n]|$)"
_FIRST_TAG = rf"{_KNOWN}|(?:(?<![^\n(\[])|(?<=: )){_PHRASE}|{_WORD}(?=\s?,)"
_NAMES_AN_ATTACK = rf"(?::? ?[(\[]?{DICE}| ?:)"
_NEXT_TAG = (
    rf"\s?,\s?(?:{_KNOWN}|{_PHRASE}|(?:[0-9]{{1,3}} ?)?{_WORD}(?!{_NAMES_AN_ATTACK}))| ?[;·/] ?{_KNOWN}"
    rf"| (?:{_COUNTING}|(?:and )?(?:reach|messy|forceful))(?=[,)\n]|$| (?:{EFFECT}|messy|forceful))"
)
_INSIDE = rf"(?:(?!{HP})[^()\[\]]|[(\[][^()\[\]]{{1,40}}[)\]]){{1,200}}+"
_FLAT = rf"(?<![\w.])[0-9]{{1,3}}(?=\s?{DAMAGE}(?!:))"
_AFTER_DICE = rf"{DAMAGE}(?! ?:)|{_COUNTING}(?!{_CONDITION})|{BONUS}(?!\s?{DAMAGE})|or {DICE}"
_PART = re.compile(
    rf"[(\[](?=[^)\]]{{0,60}}(?:{DICE}|{_FLAT}))(?P<attack>{_INSIDE})[)\]]"
    rf"|(?P<bare>(?:{CHOICE}\s?)?(?:{DICE}|{_FLAT}|(?<=\x08: )[0-9]{{1,3}}\b)"
    rf"(?:[,;]?\s?(?:{_AFTER_DICE})| {_WORD} {DAMAGE}(?! ?:)){{0,8}})"
    rf"|(?P<hp>{HP})"
    rf"|(?P<armor>{ARMOR}|\b(?:no\sarmou?r|unarmou?red|armou?r:? ?none)\b|\barmou?r: ?[-–—](?!\S))"
    r"|(?P<other>\b(?:level|lvl|tier|hd|cr|xp|ac|armou?r class|speed|morale)[ :.]{1,2}[0-9][\w/]{0,9})"
    r"|(?:(?<![^\n])|(?<=[,;] ))(?:attack|weapon): ?(?P<weapon>[^\W\d_][\w '’-]{0,60}+)(?=[\n,;]|$)"
    rf"|(?<![\w'’-])(?P<tags>(?:{_FIRST_TAG})(?:{_NEXT_TAG}){{0,30}})",
    re.IGNORECASE,
)
_TAG = re.compile(rf"(?i)(?:(?P<known>{_KNOWN})|[^,;·/\s][^,;·/]*)")
_LABEL = re.compile(rf"(?i)\b(?:{LABELS})\s?:|(?:^|\n|(?<=[,;] )|(?<=^ ))(?:damage|dmg|and|with)\s?$")


class Tag(NamedTuple):
    """One of a list of tags. It is `known` if the book has it or the reader understands it."""

    start: int
    text: str
    known: bool


class Part(NamedTuple):
    """`kind` is attack, hp, armor, tags, weapon (an attack's name) or other (a figure of another game)."""

    kind: str
    start: int
    end: int
    text: str
    tags: tuple[Tag, ...] = ()
    in_brackets: bool = False

    def count_of(self, known: frozenset[str]) -> int:
        """How many of a list's tags are among these."""
        return sum(tag.text.lower() in known for tag in self.tags)

    def from_first_known(self) -> "Part | None":
        """A list without the unknown words that lead it, which may be a name. None if all are unknown."""
        at = next((at for at, tag in enumerate(self.tags) if tag.known), None)
        return None if at is None else self._replace(start=self.tags[at].start, tags=self.tags[at:])


def parts_in(page: MarkedText, start: int, end: int) -> Iterator[Part]:
    """The parts between two places, in order. Any words joined by commas are a list of tags."""
    for match in _PART.finditer(page.marked, start, end):
        kind = match.lastgroup or ""
        tags = (
            Tag(tag.start(), _spaced(page.text[tag.start() : tag.end()]), bool(tag["known"]))
            for tag in (_TAG.finditer(page.marked, *match.span()) if kind == "tags" else ())
        )
        text = _spaced(page.text[slice(*match.span(kind))])
        yield Part("attack" if kind == "bare" else kind, *match.span(), text, tuple(tags), kind == "attack")


def tag_lists(page: MarkedText, start: int, end: int) -> Iterator[Part]:
    """The lists of tags between two places, each from its first known tag on."""
    return filter(None, map(Part.from_first_known, parts_in(page, start, end)))


def words_of(gap: str) -> str:
    """What stands between two parts, without labels and the punctuation at its ends."""
    words = _spaced(_LABEL.sub(" ", gap)).strip(SEPARATORS + ".=")
    if words.count("(") != words.count(")"):
        words = words.strip("() ")
    return words if re.search(r"[^\s()\[\],;:.&•-]", words) else ""


def _spaced(text: str) -> str:
    return " ".join(text.split())
