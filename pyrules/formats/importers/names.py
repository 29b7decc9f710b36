"""Where a monster's name starts, when only capitals and line breaks tell it from the text before."""

import re
from functools import cache

from pyrules.formats.importers.parts import SEPARATORS
from pyrules.games.dungeon_world.book import bestiary

MAX_WORDS = 8
_LINKS = ("of", "the", "of the", "de", "von", "in", "and")
_NOT_IN_A_NAME = re.compile(r"[•:!?()]|[a-z]{4}\.|\.$")


def name_before(text: str, floor: int, end: int) -> tuple[int, str]:
    """The name that ends at `end` and starts at `floor` or later, and where it starts."""
    floor = max(floor, end - 300)
    before = re.sub(r"(?i)\s?\(?(?:tags:)?$", "", text[floor:end].rstrip(" \n")).rstrip(SEPARATORS + "[")
    line = before.rfind("\n") + 1
    capitals = _capitals_start(before)
    if labelled := re.compile(r"(?i)(?:name|monster): ?|name ").match(before, line):
        return floor + line, before[labelled.end() :]
    if capitals < line and _is_broken_name(before, capitals, line, at_top=floor == 0):
        start = _known_start(before, capitals)
    elif _is_a_name(before[line:], capitals - line, alone=floor + line == 0):
        start = line
    else:
        start = max(capitals, line)
    return floor + start, " ".join(before[start:].split())


def last_title(text: str) -> int:
    """Where the last phrase that begins with a capital starts, if it is short. Else the end of the text."""
    found = re.search(r"(?<=[^:] )[A-Z][\w'’-]*(?: [\w'’-]+){0,2}:?$", text)
    return found.start() if found else len(text)


def is_title(line: str) -> bool:
    """Whether a line is a few capitalised words, as a name is."""
    return bool(line) and _capitals_start(line) == 0 and len(line.split()) <= MAX_WORDS


def is_in_the_book(name: str) -> bool:
    """Whether the book has a monster of this name."""
    return " ".join(name.lower().split()) in _book()


def has_no_statistics(name: str) -> bool:
    """Whether the book prints this monster without statistics."""
    return not _book().get(name.lower(), True)


@cache
def _book() -> dict[str, bool]:
    return {monster.name.lower(): monster.complete for monster in bestiary()}


def _capitals_start(text: str) -> int:
    """Where the capitalised words at the end begin, less one that only opens a move or a label's text."""
    start = len(text)
    for word in reversed(list(re.finditer(r"\S+", text))[-MAX_WORDS:]):
        opens = text[: word.start()].rstrip().endswith(("•", ":"))
        if _NOT_IN_A_NAME.search(word[0]) or opens:
            break
        if word[0][0].isupper() or word[0].isdigit():
            start = word.start()
        elif word[0] not in _LINKS:
            break
    return start


def _known_start(text: str, capitals: int) -> int:
    starts = (word.start() for word in re.compile(r"\S+").finditer(text, capitals))
    return next((start for start in starts if is_in_the_book(text[start:])), capitals)


def _is_broken_name(text: str, capitals: int, line: int, *, at_top: bool) -> bool:
    known = _known_start(text, capitals)
    if is_in_the_book(text[known:]):
        return known < line
    return at_top and capitals == 0 and len(text[line:].split()) == 1


def _is_a_name(line: str, capitals: int, *, alone: bool) -> bool:
    """Whether the whole line is, rather than the end of a sentence with a name run on."""
    if len(line.split()) > MAX_WORDS or _NOT_IN_A_NAME.search(line):
        return alone and len(line) <= 100
    return alone or capitals <= 0 or capitals == len(line)
