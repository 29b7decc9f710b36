"""Finds the sentences of a move that belong to each result of its roll."""

import re

from .markdown import Blocks

_HIT = ("7-9", "10+", "12+")
_ANY = ("6-", *_HIT)
# The results that each of the book's phrases stands for.
_PHRASES = {
    "even on a 6-": _ANY,
    "on a 12+": ("12+",),
    "a 12+": ("12+",),
    "on a 10+": ("10+", "12+"),
    "on a 10–11": ("10+",),
    "on a 7+": _HIT,
    "on a hit": _HIT,
    "on a 7–9": ("7-9",),
    "on a 6-": ("6-",),
    "on a miss": ("6-",),
}
_PHRASE = re.compile("|".join(map(re.escape, _PHRASES)), re.IGNORECASE)
# A sentence that names no result goes with the one before it, except these. They go by their first words.
_EXCEPTIONS = {
    "Communion of Whispers": ("You will be", _ANY),
    "Counterspell": ("Your counterspell", _HIT),
    "Defend": ("So long as", _HIT),
    "Discern Realities": ("Take +1", _HIT),
    "Evil Eye": ("Spend your", _HIT),
    "Recruit": ("If you turn", _ANY),
    "Spout Lore": ("The GM might", _HIT),
    "Through Death’s Eyes": ("Name NPCs", _HIT),
    "Trap Expert": ("Spend your", _HIT),
    "Turn Undead": ("Aggression", _HIT),
}


def results_of(name: str, blocks: Blocks) -> dict[str, str]:
    """The sentences for each of 6-, 7-9, 10+ and 12+ that the move says anything about."""
    found: dict[str, list[str]] = {band: [] for band in _ANY}
    opening, excepted = _EXCEPTIONS.get(name, ("", ()))
    for paragraph in (block for block in blocks if isinstance(block, str)):
        bands: tuple[str, ...] = ()
        for sentence in re.split(r"(?<=[.?!]) (?=[A-Z])", paragraph.replace("**", "")):
            if phrase := _PHRASE.search(sentence):
                bands = _PHRASES[phrase[0].lower()]
            elif opening and sentence.startswith(opening):
                bands = excepted
            for band in bands:
                found[band].append(sentence)
    return {band: _joined(sentences) for band, sentences in found.items() if sentences} | _by_target(blocks)


def _joined(sentences: list[str]) -> str:
    """Only the last sentence may lead on to the options."""
    return " ".join([*(re.sub(":$", ".", sentence) for sentence in sentences[:-1]), sentences[-1]])


def _by_target(blocks: Blocks) -> dict[str, str]:
    """Called Shot gives its results inside its list, once for each target."""
    items = (item for block in blocks if isinstance(block, list) for item in block)
    rows = [row for item in items if (row := re.fullmatch(r"(\w+)\. 10\+: (.+)\. 7–9: (.+)", item))]
    if not rows:
        return {}
    weak = " ".join(f"{row[1]}: {row[3]}" for row in rows)
    strong = f"{rows[0][2]}. {weak}"
    return {"7-9": weak, "10+": strong, "12+": strong}
