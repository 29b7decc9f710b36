"""Finding the stat blocks in a text. Line breaks are only hints, since a paste may move or lose them."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from pyrules.formats.importers.figures import Figures, attack_start, figures_of, parts_around
from pyrules.formats.importers.marks import HP, MarkedText
from pyrules.formats.importers.names import has_no_statistics, is_in_the_book, is_title, name_before
from pyrules.formats.importers.parts import (
    INSTINCT,
    MONSTER_TAGS,
    ORGANIZATIONS,
    QUALITIES,
    REACH,
    SENTENCE,
    Part,
    parts_in,
    tag_lists,
    words_of,
)

_DESCRIPTION = 3000  # How long a description can be.
_NO_NAME = re.compile(r"(?i)(?:special|description|notes?|type|looks?|tags|moves)\b")
_ORGANIZATION = re.compile(r"\b(?:Solitary|Group|Horde|SOLITARY|GROUP|HORDE)\b|\b(?:solitary|group|horde),")


class Heading(NamedTuple):
    """A monster's name, and the tags that follow it."""

    start: int
    end: int
    name: str = ""
    tags: tuple[str, ...] = ()


class Block(NamedTuple):
    """A monster's heading and figures. From `end` to the next block is its description."""

    heading: Heading
    end: int
    figures: Figures = Figures()


def blocks_in(page: MarkedText) -> list[Block]:
    """Every monster in the text, in order. Each is found by its HP, or else by its tags or its Instinct."""
    blocks: list[Block] = []
    for hp in re.finditer(HP, page.marked):
        floor = blocks[-1].end if blocks else 0
        part = Part("hp", *hp.span(), page.pieces[hp.start()].text)
        if hp.start() >= floor and (block := _block_at(page, floor, parts_around(page, floor, part))):
            blocks.append(block)
    starts, ends = [0, *(one.end for one in blocks)], [*(one.heading.start for one in blocks), len(page.text)]
    for start, end in zip(starts, ends, strict=True):
        blocks.extend(Block(heading, heading.end) for heading in _without_figures(page, start, end))
    return sorted(blocks)


def _block_at(page: MarkedText, floor: int, own: Sequence[Part]) -> Block | None:
    heading, figures_start = _heading(page, floor, own[0])
    figures = figures_of(page, figures_start, own)
    is_headless = figures.damage and not heading.name
    if is_headless and (distant := _last_heading(page, floor, heading.start, any_title=not figures.attack)):
        lead = page.text[distant.end : heading.start].lstrip(" \n.,;)]")
        heading = distant._replace(tags=distant.tags + heading.tags)
        figures = figures._replace(prose=(lead, *figures.prose))
    elif not heading.name and (is_title(figures.attack) or _starts_a_line(page, heading)):
        heading, figures = heading._replace(name=figures.attack), figures._replace(attack="")
    is_listed = _starts_a_line(page, heading) and figures.damage and (figures.armor or not figures.attack)
    is_listed = is_listed and len(heading.name.split()) < 4 and not figures.strays
    is_sure = _is_convincing(heading, figures, stands_apart=bool(is_listed or not floor))
    return Block(heading, own[-1].end, figures) if is_sure else None


def _starts_a_line(page: MarkedText, heading: Heading) -> bool:
    return page.text[heading.start - 1] == "\n" and page.text[heading.start].isalpha()


def _is_convincing(heading: Heading, figures: Figures, *, stands_apart: bool) -> bool:
    """A description may speak of HP too."""
    named = is_title(heading.name) or bool(heading.name and (heading.tags or stands_apart))
    signs = named + bool(heading.tags) + bool(figures.damage) + bool(figures.armor)
    is_terse = figures.armor or not (figures.strays or figures.prose or SENTENCE.search(heading.name))
    return signs >= (2 if is_terse and (named or stands_apart) else 3)


def _heading(page: MarkedText, floor: int, first: Part) -> tuple[Heading, int]:
    """The name and tags that stand just before a monster's first part, and where its figures begin."""
    text, near = page.text, max(floor, first.start - REACH)
    lists = [_as_tags(page, floor, part) for part in parts_in(page, near, first.start) if part.tags]
    close = [tags for tags in lists if tags and _leads_to(text[tags.end : first.start])]
    if tags := max(close, key=lambda tags: _likelihood(text, tags), default=None):
        start, name = name_before(text, floor, tags.start)
        words, line = tuple(tag.text for tag in tags.tags), text[floor : tags.start][-1:]
        if name and not _is_prose(name):
            return Heading(start, tags.end, name, words), tags.end
        if tags.count_of(MONSTER_TAGS) and line == "\n":
            return Heading(tags.start, tags.end, "", words), tags.end
    end = first.start
    if first.kind == "attack":
        line_start = near + text[near:end].rfind("\n") + 1
        end = attack_start(page, line_start, end)
        if split := re.compile(r"(?:[:,]| [-–—]) (?=[^\W\d_])").search(text, end, first.start):
            end = split.end() if is_title(words_of(text[end : split.start() + 1])) else end
    start, name = name_before(text, floor, end)
    if _is_prose(name) and _last_heading(page, floor, end):
        name = ""
    attack = words_of(text[end : first.start])
    if not name and " " in attack and is_title(attack):  # Only a monster's name has two capitals.
        return Heading(end, first.start, attack), first.start
    if not name and is_in_the_book(attack):
        return Heading(end, first.start, attack), first.start
    return Heading(start if name else end, end, name), end


def _is_prose(name: str) -> bool:
    return bool(INSTINCT.search(name) or QUALITIES.search(name) or re.search(r"[a-z]{3}[.!?](?: |$)", name))


def _as_tags(page: MarkedText, floor: int, tags: Part) -> Part | None:
    """Unknown words that lead a list are tags too, if a name stands apart before them."""
    before, after = page.text[max(floor, tags.start - REACH) : tags.start], page.text[tags.end : tags.end + 1]
    begins_a_name = re.search(r"(?i)(?:^|\n|name: )\Z", before) and re.match(
        r" [A-Z]", page.text[tags.end : tags.end + 2]
    )
    if begins_a_name and not (tags.tags[1:] or tags.count_of(ORGANIZATIONS)):  # Large Spider
        return None
    apart = re.search(r"(?i)(?:\n|[(\[]|: | [-–—] )(?:tags: )?$", before)
    line = before[: apart.start()].rstrip().rpartition("\n")[2] if apart else ""
    is_named = is_title(line) or line.lower().startswith("name:")
    is_list = tags.from_first_known() or (
        tags.tags[1:] and after in "\n.)]" and " " not in tags.text.replace(", ", "")
    )
    if is_named and is_list and not is_in_the_book(tags.tags[0].text) and line.lower() != "name":
        return tags
    return tags.from_first_known()


def _leads_to(gap: str) -> bool:
    return len(gap.split()) <= 9 and not SENTENCE.search(gap.lstrip(".").replace("\n•", ""))


def _likelihood(text: str, tags: Part) -> tuple[int, ...]:
    """A name or an attack may hold a tag too: Goblin Horde, Magical Force."""
    ends_line = text.startswith("\n", tags.end)
    capital = not tags.tags[0].text.islower()
    counts = tags.count_of(MONSTER_TAGS), tags.count_of(ORGANIZATIONS)
    return capital or ends_line, min(counts[0], 1), counts[1], counts[0], capital, ends_line, tags.start


def _last_heading(page: MarkedText, floor: int, end: int, *, any_title: bool = False) -> Heading | None:
    """A description may stand between a monster's heading and its figures."""
    start = max(floor, end - _DESCRIPTION)
    headings = list(_tagged(page, start, end))
    if not headings and (instincts := list(INSTINCT.finditer(page.text, start, end))):
        headings = list(_titled(page, start, instincts[-1].start()))
    headings = headings or [one for one in _titled(page, start, end) if one.tags or any_title]
    return headings[-1] if headings and not has_no_statistics(headings[-1].name) else None


def _without_figures(page: MarkedText, start: int, end: int) -> Iterator[Heading]:
    """Monsters with no statistics show by their tags, or by an Instinct that no other block owns."""
    tagged = list(_tagged(page, start, end))
    yield from tagged
    for floor, limit in zip(
        [start, *(one.end for one in tagged)], [*(one.start for one in tagged), end], strict=True
    ):
        instincts = [instinct.start() for instinct in INSTINCT.finditer(page.text, floor, limit)]
        for earlier, instinct in pairwise(instincts if floor else [0, *instincts]):
            yield from _titled(page, earlier, instinct)


def _tagged(page: MarkedText, floor: int, end: int) -> Iterator[Heading]:
    text = page.text
    for mark in _ORGANIZATION.finditer(text, floor, end):
        tags = next(tag_lists(page, mark.start(), min(end, mark.start() + REACH)), None)
        if tags is None or mark.start() < floor or tags.count_of(MONSTER_TAGS) < 2:
            continue
        if tags.tags[0].text.islower() and text[tags.end : tags.end + 1] not in ("\n", ""):
            continue
        start, name = name_before(text, floor, tags.start)
        if name:
            yield Heading(start, tags.end, name, tuple(tag.text for tag in tags.tags))
            floor = tags.end


def _titled(page: MarkedText, start: int, end: int) -> Iterator[Heading]:
    """The last line before an Instinct that is a name or begins with one and a colon, perhaps with tags."""
    text = page.text
    lines = re.compile(r"(?m)^(?:.{1,100}(?=\n)|[^:\n]{1,60}:.*)").finditer(
        text, max(start, end - _DESCRIPTION), end
    )
    for line in reversed(list(lines)):
        tags = next((one for one in tag_lists(page, *line.span()) if one.end == line.end()), None)
        name, colon, rest = text[line.start() : tags.start if tags else line.end()].strip().partition(":")
        name = rest.strip() if name.lower() == "name" else name
        after = line.start() + len(name) + 1 if colon and name != rest.strip() else line.end()
        below = next((one for one in parts_in(page, after, min(end, after + REACH)) if one.tags), None)
        if below and (below.start != after + 1 or text[below.end : below.end + 1] not in "\n."):
            below = None
        has_tags = below and (below.tags[1:] or below.from_first_known())
        is_label = colon and after < line.end() and (not has_tags or _NO_NAME.match(name))
        is_move = text.startswith(("•", "-"), line.end() + 1)
        if is_in_the_book(name) or (is_title(name) and not is_move and not is_label):
            tags = below if below and (colon or below.from_first_known()) else tags
            words = tuple(tag.text for tag in tags.tags) if tags else ()
            yield Heading(line.start(), tags.end if tags else after, name, words)
            return
