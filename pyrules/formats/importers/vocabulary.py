"""The pieces of a Dungeon World stat block. Every repeat is bounded, so that junk costs linear time."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

ORGANIZATIONS = frozenset({"solitary", "group", "horde"})
MONSTER_TAGS = ORGANIZATIONS | {
    *("tiny", "small", "large", "huge", "amorphous", "cautious", "construct", "devious", "divine"),
    *("hoarder", "intelligent", "magical", "organized", "organised", "planar", "stealthy", "terrifying"),
}
ATTACK_TAGS = frozenset({"hand", "close", "reach", "near", "far", "forceful", "messy"})
TAGS = MONSTER_TAGS | ATTACK_TAGS
SEPARATORS = " \n,;:/·•-–—"

_GAP = r"[\s,;/·•–—.-]{0,4}"
_HP = r"(?:hp|hit\s?points)\b"
_POOL = r"(?:(?P<left{n}>[0-9]{{1,9}})\s?/\s?)?(?P<hp{n}>[0-9]{{1,9}})"
_ARMOR = r"armou?r\b"
_IS = r"\s?[:=]?\s?"
_ALONE = r"(?<![\w+.\[-])"
VITALS = re.compile(
    rf"{_ALONE}(?:{_POOL.format(n=1)}\s?{_HP}"
    rf"(?:{_GAP}(?:(?P<armor1>[0-9]{{1,9}})\s?{_ARMOR}|{_ARMOR}{_IS}(?P<armor5>[0-9]{{1,9}})\b))?"
    rf"|{_HP}{_IS}{_POOL.format(n=2)}\b(?:{_GAP}{_ARMOR}{_IS}(?P<armor2>[0-9]{{1,9}})\b)?"
    rf"|(?P<armor3>[0-9]{{1,9}})\s?{_ARMOR}{_GAP}{_POOL.format(n=3)}\s?{_HP}"
    rf"|(?<!ignores\s)(?<!ignore\s){_ARMOR}{_IS}(?P<armor4>[0-9]{{1,9}}){_GAP}{_HP}{_IS}{_POOL.format(n=4)}\b)",
    re.IGNORECASE,
)
ARMOR = re.compile(rf"(?i){_GAP}([0-9]{{1,9}})\s?{_ARMOR}")
ATTACK = re.compile(
    r"(?<![bw])\((?=[^()]{0,60}(?:d\s?[0-9]|damage|\([0-9]{0,3}d[0-9]))(?P<inside>(?:[^()]|\([^()]{1,20}\)){1,200}+)\)"
    r"|(?<=[a-z]{2})\((?=[^()]{0,60}d[0-9])(?P<joined>[^()]{1,200}+)\)"
    rf"|{_ALONE}(?P<bare>(?:[bw]\s?[\[(])?[0-9]{{0,3}}d[0-9]{{1,3}}(?:k[hl]1?)?"
    r"(?:[\])]|\s?[+−–-]\s?[0-9]{0,3}d?[0-9]{1,3}){0,6}"
    r"(?:,?\s?(?:damage|dmg|[0-9]{1,2}\s?piercing|ignores?\sarmou?r|stun)\b){0,5})",
    re.IGNORECASE,
)
INSTINCT = re.compile(r"\binstinct\s?:", re.IGNORECASE)
QUALITIES = re.compile(r"\bspecial\squalit(?:y|ies)\s?:?", re.IGNORECASE)
_DAMAGE_TAG = re.compile(r"(?i:ignores?\sarmou?r|\+?[0-9]{1,2}\s?piercing)\b")
_WORD = re.compile(rf"{_DAMAGE_TAG.pattern}|[^\W\d_][\w'’-]{{0,30}}+")
_LIST = re.compile(rf"(?:{_WORD.pattern})(?:\s?,\s?(?:{_WORD.pattern})){{0,30}}")
_BROKEN_WORD = re.compile(r"\b([^\W\d_]{1,20}+)-\n(?=([^\W\d_]{1,20}))")
_ACCENTED = re.compile(r"[^\W\d_][\u0300-\u036f]{1,3}")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Early drafts of the book write b[2d10]+2 as 2d10+2·b.
_EARLY_DICE = re.compile(r"\b([0-9]{1,2}d[0-9]{1,3})([+-][0-9]{1,3})?[·•]([bw])\b")
_STACKED_TAGS = re.compile(
    r"(?im)^(?:(?:{0})(?:\n(?:{1})$){{1,9}}|(?:{2})(?:\n(?:{2})$){{1,9}})".format(
        *("|".join(sorted(tags)) for tags in (ORGANIZATIONS, MONSTER_TAGS - ORGANIZATIONS, ATTACK_TAGS))
    )
)
_KEYWORDS = TAGS | {"damage", "piercing", "ignores", "armor", "armour", "instinct", "special", "qualities"}
_PRINT = str.maketrans(
    {
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
        "|": " ",
        "\f": "\n",
        "\u2028": "\n",
        "\u2029": "\n",
    }
    | dict.fromkeys("\u00ad\u200b\u2060\ufeff")
)


class TagList(NamedTuple):
    start: int
    end: int
    words: list[str]

    def count_of(self, known: frozenset[str]) -> int:
        return sum(word.lower() in known for word in self.words)


def tag_lists(text: str, start: int, end: int) -> Iterator[TagList]:
    """Words joined by commas, from the first known tag on. Later ones may be a GM's own."""
    for match in _LIST.finditer(text, start, end):
        words = list(_WORD.finditer(match[0]))
        first = next((at for at, word in enumerate(words) if _is_a_tag(word[0])), None)
        if first is not None:
            tags = [" ".join(word[0].split()) for word in words[first:]]
            yield TagList(match.start() + words[first].start(), match.end(), tags)


def _is_a_tag(word: str) -> bool:
    return word.lower() in TAGS or bool(_DAMAGE_TAG.match(word))


def tidied(text: str) -> str:
    """Without Markdown or a page's typography. One space or one line break stands between words."""
    text = _ACCENTED.sub(lambda letter: normalize("NFC", letter[0]), _COLOUR_CODE.sub("", text))
    text = _EARLY_DICE.sub(r"\3[\1]\2", text)
    lines = (" ".join(line.split()) for line in text.translate(_PRINT).split("\n"))
    text = "\n".join(filter(None, lines))
    text = re.sub(r"(?m)^(?:> )?[*+◦▪●–-] ", "• ", text)
    text = re.sub(
        r"(?m)^(?:#{1,6} |> |[-=: ]{3,200}$)|[*`]|(?<![\w_])_{1,2}(?=[^\W_])|(?<=[^\s_])_{1,2}(?!\w)",
        "",
        text,
    )
    text = re.sub(r" / (?=[A-Z])| ?\n[\n ]*", "\n", text)
    text = _STACKED_TAGS.sub(lambda tags: tags[0].replace("\n", ", "), text)
    return _BROKEN_WORD.sub(_mended, re.sub("  +", " ", text)).strip()


def _mended(match: re.Match[str]) -> str:
    return match[1] + ("" if (match[1] + match[2]).lower() in _KEYWORDS else "-")
