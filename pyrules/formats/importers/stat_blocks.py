"""Dungeon World monsters, as the book and its websites print them."""

import re
from collections.abc import Sequence

from pyrules.engine.table import check_size
from pyrules.formats.importers.blocks import Block, blocks_in
from pyrules.formats.importers.sheet import Sheet
from pyrules.formats.importers.vocabulary import (
    ATTACK,
    ATTACK_TAGS,
    INSTINCT,
    QUALITIES,
    SEPARATORS,
    VITALS,
    tidied,
)


def read(text: str) -> list[Sheet]:
    text = tidied(text)
    blocks = blocks_in(text)
    check_size(len(blocks))
    ends = [*(block.start for block in blocks[1:]), len(text)]
    sheets = [_sheet(block, text[block.end : end]) for block, end in zip(blocks, ends, strict=False)]
    if sheets and (preamble := text[: blocks[0].start].strip(SEPARATORS)):
        sheets[0].set_aside(f"Before the stat block: {preamble}")
    return sheets


def _sheet(block: Block, description: str) -> Sheet:
    sheet = Sheet(block.name)
    sheet.put("kind", "monster", quietly=True)
    sheet.put("tags", _printed(block.tags))
    sheet.put("attack", block.attack)
    sheet.put("damage", block.damage)
    sheet.put("attack_tags", _printed(block.attack_tags))
    put_monster_figures(sheet, block.hp, block.max_hp, block.armor)
    if block.max_hp:
        found = {"attack": block.damage, "armor": block.armor is not None}
        sheet.not_understood.extend(f"No {part} was found" for part, there in found.items() if not there)
    if block.stray:
        sheet.set_aside(block.stray)
    parts = (part.lstrip(" \n,;/").rstrip() for part in (block.lead, description))
    _describe(sheet, "\n".join(parts), has_figures=bool(block.max_hp))
    return sheet


def _describe(sheet: Sheet, text: str, *, has_figures: bool) -> None:
    for label in (QUALITIES, INSTINCT):
        text = label.sub(lambda found: f"\n{' '.join(found[0].split())}", text)
    text = re.sub(r" ?\n+", "\n", text.replace(" • ", "\n• ")).strip()
    sheet.note("", text)
    figures = next((found for found in VITALS.finditer(text) if "arm" in found[0].lower()), None)
    if stray := figures or (None if has_figures else VITALS.search(text) or ATTACK.search(text)):
        sheet.not_understood.append(f"“{stray[0]}” fits no stat block, and is in the notes")
    if len(INSTINCT.findall(text)) > 1:
        sheet.not_understood.append("The notes hold a second Instinct, which may be another monster's")


def put_tags(sheet: Sheet, tags: Sequence[str]) -> None:
    """From one list of the monster's tags and its attack's."""
    sheet.put("tags", _printed([tag for tag in tags if tag.lower() not in ATTACK_TAGS]))
    sheet.put("attack_tags", _printed([tag for tag in tags if tag.lower() in ATTACK_TAGS]))


def put_monster_figures(sheet: Sheet, hp: int | None, max_hp: int | None, armor: int | None) -> None:
    sheet.put("max_hp", max_hp or None, quietly=True)
    if "max_hp" in sheet.fields:
        sheet.put_hp(hp)
    else:
        sheet.fields["no_statistics"] = True
        sheet.not_understood.append("No HP was found, so it has no statistics")
    sheet.put("base_armor", armor)


def _printed(tags: Sequence[str]) -> str:
    return ", ".join(tag.capitalize() for tag in tags)
