"""Which parts around a monster's HP are its own, and what is left between them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pyrules.formats.importers.marks import HP, MarkedText
from pyrules.formats.importers.names import is_title, last_title
from pyrules.formats.importers.parts import (
    ATTACK_TAGS,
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

_HP_NEXT = re.compile(rf"[ ,;]*{HP}")


class Figures(NamedTuple):
    """A monster's parts, read. `strays` and `prose` are the words that stood between them."""

    attack: str = ""
    damage: str = ""
    tags: tuple[str, ...] = ()
    attack_tags: tuple[str, ...] = ()
    hp: str = ""
    armor: str = ""
    strays: tuple[str, ...] = ()
    prose: tuple[str, ...] = ()


def parts_around(page: MarkedText, floor: int, hp: Part) -> list[Part]:
    """The parts that belong with this HP. Tags before it are left to `figures_of`."""
    later = _after(page, [hp])[1:]
    found = [hp]
    for part in reversed(list(parts_in(page, max(floor, hp.start - REACH), hp.start))):
        if part.kind != "tags":
            if not _leads_up(page, part, found, later):
                break
            found.insert(0, part)
    return _after(page, found)


def _leads_up(page: MarkedText, part: Part, found: Sequence[Part], later: Sequence[Part]) -> bool:
    """Whether a part belongs to those that follow it, and not to the monster or the prose before."""
    gap = rest = page.text[part.end : found[0].start]
    lists = list(tag_lists(page, part.end, found[0].start))
    for tags in lists:
        rest = rest.replace(page.text[tags.start : tags.end], "", 1)
    if part.kind == "hp" or len(gap) > 80 or SENTENCE.search(gap.strip(" .•\n")):
        return False
    if part.kind == "armor" and any(one.kind == "armor" for one in (*found, *later[:1])):
        return False
    if not words_of(rest):
        return True
    line = page.text[max(part.start - REACH, 0) : part.start].rpartition("\n")[2]
    if any(tags.count_of(MONSTER_TAGS if "\n" in gap else ORGANIZATIONS) for tags in lists):
        return False
    if not part.in_brackets and "\n" in gap and (line.startswith("•") or len(line.split()) > 4):
        return False
    has_two = any(one.kind == part.kind for one in (*found, *later))
    return not (has_two and any(map(words_of, rest.split("\n")[1 : -1 if found[0].kind != "hp" else None])))


def _after(page: MarkedText, found: Sequence[Part]) -> list[Part]:
    own = list(found)
    for part in parts_in(page, own[-1].end, own[-1].end + 2 * REACH):
        gap, kinds = page.text[own[-1].end : part.start], {one.kind for one in own}
        words = words_of(gap)
        if part.kind == "tags":
            is_near = not words or _is_a_line_of_tags(page, part, gap)
            own += [part] if is_near and _is_own_list(page, part, own[-1]) else []
        elif part.kind == "hp" and words.lower() not in ("max", "maximum"):
            break
        elif part.kind in ("hp", "other") or (part.kind not in kinds and _follows_on(page, part, gap)):
            own += [part] if part.kind != "other" or not words else []
        elif part.kind != "attack" or not words:
            break
    return own


def _follows_on(page: MarkedText, part: Part, gap: str) -> bool:
    """Whether armor or an attack belongs to the figures before it, and not to prose or the next monster."""
    words, lines = words_of(gap), gap.split("\n")
    if part.kind == "attack" and "\n" in gap and _HP_NEXT.match(page.marked, part.end):
        return False
    if not words:  # Bare dice in brackets after HP are another game's hit dice.
        return not (part.in_brackets and gap in ("", " ") and not re.search("(?i)[a-z]{3}", part.text))
    if any(tags.count_of(ORGANIZATIONS) for tags in tag_lists(page, part.start - len(gap), part.start)):
        return False
    if any(is_title(line) or line.lower().startswith("name:") for line in lines[1:-2]):
        return False
    is_labelled = re.match(
        r"(?i)(?:attack|weapon|damage|dmg|armou?r) ?:", lines[-1] + page.text[part.start :][:9]
    )
    is_move = lines[-1].startswith("•") and not part.in_brackets and len(lines[-1].split()) > 2
    return bool(is_labelled) or not (is_move or len(words.split()) > 5 or re.search(r"[.!?:•]", words))


def _is_a_line_of_tags(page: MarkedText, tags: Part, gap: str) -> bool:
    """The attack's tags may come after a remark or the special qualities, but not after prose or dice."""
    is_a_line = gap.endswith("\n") and page.text[tags.end : tags.end + 1] in ("\n", "")
    is_plain = tags.tags[1:] or re.search("[0-9]|(?i:armou?r)", tags.text)
    between = parts_in(page, tags.start - len(gap), tags.start)
    is_cut_off = SENTENCE.search(gap) or any(one.count_of(MONSTER_TAGS) or not one.tags for one in between)
    return bool(is_a_line and is_plain and tags.tags[0].known) and not (
        is_cut_off or tags.count_of(MONSTER_TAGS)
    )


def _is_own_list(page: MarkedText, tags: Part, before: Part) -> bool:
    """Prose may begin with a tag ("Far below"), and so may the next monster's name ("Large Spider")."""
    gap, rest = page.text[before.end : tags.start], page.text[tags.end : tags.end + 30]
    is_closed = re.match(r"[.;]?(?:$|[\n)\]])", rest) or QUALITIES.match(rest, 1) or INSTINCT.match(rest, 1)
    if re.search(r"(?i)(?:tags|range|size|organi[sz]ation) ?:\s?$", gap):
        return True
    if not tags.tags[0].known:
        is_list = tags.from_first_known() or re.fullmatch(r"[A-Z]\S+(?:, \S+)+", tags.text)
        return bool(is_closed and is_list and not tags.count_of(MONSTER_TAGS))
    if tags.tags[1:] or re.search("[0-9]|(?i:armou?r)", tags.text):
        return True
    following = next(parts_in(page, tags.end, tags.end + REACH), None)
    if is_closed or (
        following and not following.tags and not words_of(page.text[tags.end : following.start])
    ):
        return not (tags.count_of(MONSTER_TAGS) and before.tags)
    is_a_name = re.match(r" [a-z]", rest) or (before.kind != "attack" and re.match(r" \w+ \(", rest))
    return bool(tags.count_of(ATTACK_TAGS)) and not (is_a_name or before.tags)


def figures_of(page: MarkedText, start: int, own: Sequence[Part]) -> Figures:
    """Read a monster's parts from `start` on. Every word between them ends up in the result."""
    figures, at = Figures(), start
    for part in own:
        is_first_attack = part.kind == "attack" and not figures.damage
        end = attack_start(page, at, part.start) if part.kind == "attack" else part.start
        for tags in parts_in(page, at, end):
            is_of_another = figures.strays and figures.damage and "(" in figures.strays[-1]
            if tags.from_first_known() and not is_of_another and not _is_prose(page.text[at : tags.start]):
                figures = _with_tags(_with_words(figures, page.text[at : tags.start]), tags)
                at = tags.end
        figures = _with_words(figures, page.text[at:end])
        if is_first_attack:
            name = words_of(page.text[end : part.start].lstrip(")] ").rstrip("([ "))
            if not name and figures.strays and page.text.startswith(")", end):  # Bite (close) d6
                name, figures = figures.strays[-1], figures._replace(strays=figures.strays[:-1])
            figures = figures._replace(attack=figures.attack or name, damage=part.text)
            figures = _with_words(figures, name if name != figures.attack else "")
        elif part.kind in ("attack", "other"):
            figures = _with_words(figures, page.text[end : part.end])
        elif part.kind == "hp":
            figures = figures._replace(hp=f"{figures.hp}/{part.text}".lstrip("/"))
        elif part.kind == "tags":
            figures = _with_tags(figures, part)
        elif part.kind == "weapon":
            figures = _with_words(figures, figures.attack)._replace(attack=part.text)
        else:
            figures = figures._replace(armor=part.text)
        at = part.end
    return figures


def attack_start(page: MarkedText, floor: int, end: int) -> int:
    """Where an attack's name begins: after the last label, sentence or list of tags before its damage."""
    gap = page.text[floor:end].rstrip()
    if labels := list(
        re.finditer(r"(?i)\b(?:attack|weapon) ?:|\b(?:damage|dmg)(?: die| dice)? ?:(?!$)", gap)
    ):
        return floor + labels[-1].start()
    lists = [tags for tags in tag_lists(page, floor, floor + len(gap)) if tags.tags[1:]]
    breaks = [found.end() for found in SENTENCE.finditer(gap) if found.end() < len(gap)]
    start = max([0, *breaks, *(tags.end - floor for tags in lists)])
    if INSTINCT.search(gap, start) or QUALITIES.search(gap, start):
        start = max(last_title(gap), gap.rfind("\n") + 1)
    elif len(gap[start:].split()) > 5 or re.search(r"[)\]]\n", gap[start:]):
        start = max(start, gap.rfind("\n") + 1)
    return floor + start


def _is_prose(words: str) -> bool:
    return bool(INSTINCT.search(words) or QUALITIES.search(words) or len(words.split()) > 7)


def _with_words(figures: Figures, gap: str) -> Figures:
    words = words_of(gap)
    if _is_prose(words):
        return figures._replace(prose=(*figures.prose, gap.lstrip(" \n.,;)]").rstrip()))
    return figures._replace(strays=(*figures.strays, words)) if words not in ("", "Max", "max") else figures


def _with_tags(figures: Figures, tags: Part) -> Figures:
    words = tuple(tag.text for tag in tags.tags)
    if tags.count_of(MONSTER_TAGS):
        return figures._replace(tags=figures.tags + words)
    return figures._replace(attack_tags=figures.attack_tags + words)
