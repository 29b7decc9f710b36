"""Dungeon World monsters, as the book and its websites print them."""

import re

from pyrules.dice.reader import in_figures
from pyrules.engine.table import check_size
from pyrules.formats.importers import monster
from pyrules.formats.importers.blocks import blocks_in
from pyrules.formats.importers.figures import Figures
from pyrules.formats.importers.marks import ARMOR, BONUS, CHOICE, DAMAGE, DICE, EFFECT, HP, MarkedText
from pyrules.formats.importers.parts import INSTINCT, QUALITIES, SEPARATORS, words_of
from pyrules.formats.importers.sheet import Sheet
from pyrules.formats.importers.tidying import tidied
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.line import is_a_name

# What looks like a statistic, even in a description.
_MIGHT_COUNT = re.compile(
    rf"(?:{HP}[\s,;]*)?{ARMOR}|(?:{DICE}|{DAMAGE}).{{0,30}}{CHOICE}"
    rf"|(?:{BONUS}|{EFFECT}|\b(?i:double|triple|half|extra))\s?{DAMAGE}|(?P<effect>{EFFECT})"
    rf"|^(?:\w+ )?(?:\w+|{DAMAGE}): ?(?:[0-9]|{DICE}|{BONUS}).*"  # A label and a figure.
    rf"|^(?:• )?(?:(?i:or|attack:|{DAMAGE}:) )?[A-Z][\w'’-]*"  # A second attack.
    rf"(?: (?!(?i:for)\b)[\w'’-]+){{0,2}}:? [(\[]?{DICE}.*",
    re.MULTILINE,
)


def read(text: str) -> list[Sheet]:
    """A sheet for each stat block in a text."""
    page = MarkedText(tidied(text))
    blocks = blocks_in(page)
    check_size(len(blocks))
    ends = [*(block.heading.start for block in blocks[1:]), len(page.text)]
    sheets = []
    for (heading, start, figures), end in zip(blocks, ends, strict=False):
        rest, description = (
            _rest_of_the_line(page.text[start:end]) if figures.hp else ("", page.text[start:end])
        )
        figures = figures._replace(
            tags=heading.tags + figures.tags,
            strays=(*figures.strays, rest),
            prose=(*figures.prose, description.lstrip(" \n,;/.)]")),
        )
        sheets.append(sheet_of(heading.name, figures))
    if sheets and (preamble := page.text[: blocks[0].heading.start].strip(SEPARATORS)):
        sheets[0].set_aside(f"Before the stat block: {preamble}")
    return sheets


def _rest_of_the_line(text: str) -> tuple[str, str]:
    """Words that run on from the figures without starting a sentence, and the description after them."""
    line = re.split(r"(?i)\n|•|(?<=[.!?]) |\binstinct\s?:|\bspecial\squalit", text, maxsplit=1)[0]
    words = words_of(line.lstrip(")]"))
    return ("", text) if words[:1].isupper() or words[:1] in '“"' else (words, text[len(line) :])


def sheet_of(name: str, figures: Figures) -> Sheet:
    """The sheet of one monster, with everything that has no field in its notes."""
    sheet = Sheet(name)
    sheet.put("kind", "monster", quietly=True)
    monster.put_attack(sheet, figures.attack, figures.damage, figures.tags, figures.attack_tags)
    pool = _numbers(sheet, "HP", figures.hp)
    armor = _numbers(sheet, "Armor", figures.armor) or [0 if figures.armor else None]
    monster.put_figures(sheet, pool[0] if pool else None, pool[-1] if pool else None, armor[0])
    if pool:
        found = {"attack": figures.damage, "armor": figures.armor}
        sheet.not_understood.extend(f"No {part} was found" for part, there in found.items() if not there)
    if "attack" in sheet.fields and "damage" in sheet.fields and not _is_only_a_name(figures.attack):
        sheet.not_understood.append(
            f"“{figures.attack}” is taken for the attack's name, and changes no number"
        )
    for stray in filter(None, figures.strays):
        sheet.set_aside(stray)
    _describe(sheet, "\n".join(figures.prose), has_figures=bool(pool))
    return sheet


def _is_only_a_name(attack: str) -> bool:
    return is_a_name(attack.lower()) and not re.search("[0-9]", attack)


def _numbers(sheet: Sheet, label: str, figure: str) -> list[int | None]:
    numbers = re.findall(r"(?:(?<![0-9])-)?[0-9]+(?:\.[0-9]+)?", in_figures(figure).replace(",", ""))
    if any(float(number) % 1 for number in numbers):
        sheet.set_aside(f"{label}: {figure}", "It is rounded down.")
    return [int(float(number)) for number in numbers]


def _describe(sheet: Sheet, text: str, *, has_figures: bool) -> None:
    for label in (QUALITIES, INSTINCT):
        text = label.sub(lambda found: f"\n{' '.join(found[0].split())}", text)
    text = re.sub(r" ?\n+", "\n", text.replace(" • ", "\n• ")).strip()
    sheet.note("", text)
    marked = MarkedText(text[: Creature.notes.limit]).marked
    doubts = [*_MIGHT_COUNT.finditer(marked), *(() if has_figures else re.finditer(f"{HP}|{DICE}", marked))]
    for doubt in doubts:
        words = text[doubt.start() : doubt.end()]
        if not (doubt.lastgroup and words.isalpha()):  # Prose may call anything stunning.
            sheet.not_understood.append(
                f"“{words}” fits no stat block: it is in the notes, and does not count"
            )
    if len(INSTINCT.findall(text)) > 1:
        sheet.not_understood.append("The notes hold a second Instinct, which may be another monster's")
