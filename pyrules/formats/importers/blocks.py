"""Finding the stat blocks in a text. Line breaks are only hints, since a paste may move or lose them."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from pyrules.engine.table import MAX_CHARACTERS
from pyrules.errors import RulesError
from pyrules.formats.importers.names import has_no_statistics, is_in_the_book, is_title, name_before
from pyrules.formats.importers.vocabulary import (
    ARMOR,
    ATTACK,
    INSTINCT,
    MONSTER_TAGS,
    ORGANIZATIONS,
    QUALITIES,
    SEPARATORS,
    VITALS,
    TagList,
    tag_lists,
)

_REACH = 300  # How far apart the parts of one block's heading can stand.
_DESCRIPTION = 3000  # How long a description can be.
_MAX_MARKS = 10 * MAX_CHARACTERS
_SENTENCE = re.compile(r"[.!?](?:\s|$)|\n•")
_LABELS = re.compile(r"(?i)\b(?:attack|damage|dmg|tags|range)\s?:|(?:^|\n)damage\s?$")
_ORGANIZATION = re.compile(r"\b(?:Solitary|Group|Horde|SOLITARY|GROUP|HORDE)\b|\b(?:solitary|group|horde),")


class Block(NamedTuple):
    """A monster's heading and figures. Its description is `lead`, and from `end` to the next block."""

    start: int
    end: int
    name: str
    tags: tuple[str, ...] = ()
    attack: str = ""
    damage: str = ""
    attack_tags: tuple[str, ...] = ()
    hp: int | None = None
    max_hp: int | None = None
    armor: int | None = None
    stray: str = ""
    lead: str = ""
    named_by_attack: bool = False


def blocks_in(text: str) -> list[Block]:
    blocks: list[Block] = []
    for vitals in _limited(VITALS.finditer(text)):
        floor = blocks[-1].end if blocks else 0
        if vitals.start() >= floor and (block := _block_at(text, floor, vitals)):
            blocks.append(block)
    marks = [*_limited(_ORGANIZATION.finditer(text)), *_limited(INSTINCT.finditer(text))]
    edges = [Block(0, 0, ""), *blocks, Block(len(text), len(text), "")]
    for before, after in pairwise(edges) if marks else ():
        blocks.extend(_without_figures(text, before.end, after.start))
    return sorted(blocks)


def _limited(matches: Iterator[re.Match[str]]) -> list[re.Match[str]]:
    found = list(islice(matches, _MAX_MARKS + 1))
    if len(found) > _MAX_MARKS:
        raise RulesError(f"This is too much to read at once: {MAX_CHARACTERS} stat blocks is the most.")
    return found


def _block_at(text: str, floor: int, vitals: re.Match[str]) -> Block | None:
    figures = {name[:-1]: int(value) for name, value in vitals.groupdict().items() if value}
    block = Block(
        vitals.start(),
        vitals.end(),
        "",
        (),
        "",
        "",
        (),
        figures.get("left"),
        figures["hp"],
        figures.get("armor"),
    )
    if attack := _attack_before(text, max(floor, block.start - _REACH), block.start):
        block = _with_attack_tags(
            text, _with_damage(block, attack)._replace(end=attack.end()), vitals.start()
        )
        block = block._replace(
            start=attack.start(), end=vitals.end(), stray=_bare(text[block.end : vitals.start()])
        )
    block = _with_heading(text, floor, block)
    block = _with_attack_tags(text, block, len(text))
    if not attack and (attack := _attack_after(text, block.end)):
        name = _bare(text[block.end : attack.start()])
        block = _with_damage(block, attack)._replace(attack=name, end=attack.end())
        if block.armor is None and (armor := ARMOR.match(text, block.end)):  # Two columns, read across.
            block = block._replace(armor=int(armor[1]), end=armor.end())
        block = _with_attack_tags(text, block, len(text))
    block = _with_distant_heading(text, floor, block)
    return block if _is_convincing(block, is_first=not floor) else None


def _with_distant_heading(text: str, floor: int, block: Block) -> Block:
    """A description may stand between a monster's heading and its figures."""
    figures = _headless(block)
    head = figures and _last_heading(text, max(floor, block.start - _DESCRIPTION), block.start)
    if not figures or not head or has_no_statistics(head.name):
        return block
    lead, tags = text[head.end : block.start], (*head.tags, *figures.tags)
    return figures._replace(start=head.start, name=head.name, tags=tags, lead=lead)


def _headless(block: Block) -> Block | None:
    """A whole set of figures that has no name, or whose tags or attack passed for one."""
    if block.tags or not block.damage or block.armor is None or is_in_the_book(block.name):
        return None
    tags = next(tag_lists(block.name, 0, len(block.name)), None)
    if tags and (tags.start, tags.end) == (0, len(block.name)) and tags.count_of(MONSTER_TAGS):
        return block._replace(tags=tuple(tags.words))
    if block.named_by_attack and " " not in block.name:  # Only a monster's name has two capitals.
        return block._replace(attack=block.name)
    return None if block.name else block


def _last_heading(text: str, start: int, end: int) -> Block | None:
    headings = list(_tagged(text, start, end))
    if not headings and (instincts := list(INSTINCT.finditer(text, start, end))):
        headings = list(_titled(text, start, instincts[-1].start()))
    return headings[-1] if headings else None


def _is_convincing(block: Block, *, is_first: bool) -> bool:
    """A description may speak of HP too."""
    named = is_title(block.name) or bool(block.name and (block.tags or is_first))
    signs = named + bool(block.tags) + bool(block.damage) + (block.armor is not None)
    return signs >= (2 if block.armor is not None and (named or is_first) else 3)


def _attack_before(text: str, floor: int, end: int) -> re.Match[str] | None:
    """The first of those that lead up to the figures with no sentence between."""
    first = None
    for attack in reversed(list(ATTACK.finditer(text, floor, end))):
        between = text[attack.end() : end]
        if (
            len(between) > 80
            or _SENTENCE.search(between.strip(" ."))
            or _ORGANIZATION.search(between.upper())
        ):
            break
        if first and attack["bare"]:
            break
        first, end = attack, attack.start()
    return first


def _attack_after(text: str, start: int) -> re.Match[str] | None:
    attack = ATTACK.search(text, start, start + _REACH)
    name = _bare(text[start : attack.start()]) if attack else ""
    is_prose = len(name.split()) > 5 or re.search(r"[.!?:•]", name) or _ORGANIZATION.search(name)
    return None if is_prose or (attack and "\n•" in text[start : attack.start()]) else attack


def _with_damage(block: Block, attack: re.Match[str]) -> Block:
    return block._replace(damage=" ".join(attack[attack.lastgroup or 0].split()))


def _with_attack_tags(text: str, block: Block, limit: int) -> Block:
    tags = next(tag_lists(text, block.end, min(limit, block.end + _REACH)), None)
    if tags is None or _bare(text[block.end : tags.start]).strip("([]") or _opens_a_sentence(text, tags):
        return block
    end = tags.end + text.startswith((")", "]", "."), tags.end)
    return block._replace(attack_tags=(*block.attack_tags, *tags.words), end=end)


def _opens_a_sentence(text: str, tags: TagList) -> bool:
    """As "Far" does in "Far below the hills", and as a name does in "Hand Crawler Horde"."""
    rest = text[tags.end : tags.end + 30]
    is_prose = re.match(r" [a-z]", rest) and not (QUALITIES.match(rest, 1) or INSTINCT.match(rest, 1))
    return len(tags.words) == 1 and bool(is_prose or tags.count_of(MONSTER_TAGS))


def _with_heading(text: str, floor: int, block: Block) -> Block:
    """A name, its tags and the attack's name stand before the damage, in that order."""
    near = max(floor, block.start - _REACH)
    lists = [tags for tags in tag_lists(text, near, block.start) if _leads_to(text, tags.end, block.start)]
    if tags := max(lists, key=lambda tags: _likelihood(text, tags), default=None):
        start, name = name_before(text, floor, tags.start)
        between = _bare(text[tags.end : block.start].lstrip(")]"))
        if name:
            block = block._replace(start=start, name=name, tags=tuple(tags.words))
            return block._replace(attack=between) if block.damage else block._replace(stray=between)
    end = block.start
    if block.damage:
        end = near + text[near:end].rstrip(" (").rfind("\n") + 1
        block = block._replace(attack=_bare(text[end : block.start]))
    start, name = name_before(text, floor, end)
    if not name and is_title(block.attack):
        return block._replace(start=end, name=block.attack, attack="", named_by_attack=True)
    return block._replace(start=start if name else end, name=name)


def _leads_to(text: str, start: int, end: int) -> bool:
    between = text[start:end]
    return len(between.split()) <= 9 and not _SENTENCE.search(between.lstrip("."))


def _likelihood(text: str, tags: TagList) -> tuple[int, ...]:
    """A name or an attack may hold a tag too: Goblin Horde, Magical Force."""
    ends_line = text.startswith("\n", tags.end)
    capital, counts = not tags.words[0].islower(), (tags.count_of(MONSTER_TAGS), tags.count_of(ORGANIZATIONS))
    return capital or ends_line, *counts, capital, ends_line, tags.start


def _bare(text: str) -> str:
    return " ".join(_LABELS.sub(" ", text).split()).strip(SEPARATORS + ".")


def _without_figures(text: str, start: int, end: int) -> Iterator[Block]:
    """Monsters with no statistics show by their tags, or by an Instinct that no other block owns."""
    tagged = list(_tagged(text, start, end))
    yield from tagged
    for floor, limit in zip(
        [start, *(one.end for one in tagged)], [*(one.start for one in tagged), end], strict=True
    ):
        instincts = [instinct.start() for instinct in INSTINCT.finditer(text, floor, limit)]
        for earlier, instinct in pairwise(instincts if floor else [0, *instincts]):
            yield from _titled(text, earlier, instinct)


def _tagged(text: str, floor: int, end: int) -> Iterator[Block]:
    for mark in _ORGANIZATION.finditer(text, floor, end):
        tags = next(tag_lists(text, mark.start(), min(end, mark.start() + _REACH)))
        ends_line = text[tags.end : tags.end + 1] in ("\n", "")
        if (
            mark.start() < floor
            or tags.count_of(MONSTER_TAGS) < 2
            or (tags.words[0].islower() and not ends_line)
        ):
            continue
        start, name = name_before(text, floor, tags.start)
        if name:
            yield Block(start, tags.end, name, tuple(tags.words))
            floor = tags.end


def _titled(text: str, start: int, end: int) -> Iterator[Block]:
    """The last line before an Instinct that is a name, perhaps with tags."""
    lines = list(re.compile(r"(?m)^.{1,100}(?=\n)").finditer(text, max(start, end - _DESCRIPTION), end))
    for line in reversed(lines):
        tags = next((one for one in tag_lists(text, *line.span()) if one.end == line.end()), None)
        name = text[line.start() : tags.start if tags else line.end()].strip()
        if is_in_the_book(name) or (is_title(name) and not text.startswith(("•", "-"), line.end() + 1)):
            below = next(tag_lists(text, line.end(), min(end, line.end() + _REACH)), None)
            if below and below.start == line.end() + 1 and text.startswith("\n", below.end):
                tags = below
            yield Block(
                line.start(),
                max(line.end(), tags.end if tags else 0),
                name,
                tuple(tags.words if tags else ()),
            )
            return
