"""What the exports of Foundry and Dungeon Paper have in common."""

import re
from collections.abc import Mapping, Sequence

from pyrules.errors import RulesError
from pyrules.formats.importers.sheet import Sheet, paragraphs
from pyrules.games.dungeon_world.basic_moves import basic_move
from pyrules.games.dungeon_world.classes import CLASSES, DEBILITY_OF, STATS
from pyrules.games.dungeon_world.entries import Bonus, Item, Move, Spell
from pyrules.games.dungeon_world.line import read_line
from pyrules.games.dungeon_world.tags import read_tags

_MAX_ROLLS = 5
_MOVE_ROLL = re.compile(rf"(?:2d6\+?@?)?({'|'.join(STATS)})(?:\.mod)?")
_PLAIN_DICE = re.compile(r"[0-9]{0,2}d[0-9]{1,3}")


def put_class(sheet: Sheet, *names: str) -> None:
    known = [key for name in names if (key := name.lower().removeprefix("the ")) in CLASSES]
    sheet.put("class", known[0] if known else "custom")
    if not known:
        sheet.put("class_name", names[0])


def put_scores(sheet: Sheet, scores: Mapping[str, int | None], debilitated: Sequence[str]) -> None:
    for stat, score in scores.items():
        sheet.put(stat, score, quietly=True)
    sheet.mention(
        "Scores", *(f"{stat.upper()} {sheet.fields[stat]}" for stat in STATS if stat in sheet.fields)
    )
    if missing := [stat.upper() for stat in STATS if stat not in sheet.fields]:
        sheet.not_understood.append(f"No score for {', '.join(missing)}, so 10 is used")
    sheet.put("debilities", [DEBILITY_OF[stat] for stat in debilitated])


def put_unless_usual(sheet: Sheet, key: str, value: int | None) -> None:
    """A figure that the rules would give anyway is left to follow them."""
    if value != sheet.creature().get(key):
        sheet.put(key, value)


def put_hp(sheet: Sheet, most: int | None, left: int | None) -> None:
    put_unless_usual(sheet, "max_hp", most)
    sheet.put_hp(left)
    if left is None:
        sheet.not_understood.append("No current HP was found, so it starts full")


def put_load(sheet: Sheet, load: int | None) -> None:
    if load is not None:
        put_unless_usual(sheet, "base_load", load - sheet.creature().modifier("str"))


def put_armor(sheet: Sheet, theirs: int | None, tool: str) -> None:
    """Their total stands. What the gear does not explain becomes base armor or a named bonus."""
    ours = sheet.creature().armor
    if theirs is not None and theirs != ours and not ours:
        sheet.put("base_armor", theirs, quietly=True)
    elif theirs is not None and theirs != ours:
        sheet.add("bonuses", Bonus, f"Armor from {tool}", armor=theirs - ours)
        sheet.not_understood.append(
            f"The gear gives {ours} armor and {tool} has {theirs}: a bonus makes it up"
        )
    sheet.understood.append(f"Armor: {sheet.creature().armor}")


def warn_of_double_bonus(sheet: Sheet) -> None:
    creature = sheet.creature()
    weapon = creature.in_hand()
    if weapon and weapon.read.attack.dice.constant and read_line(creature.damage).dice.constant:
        sheet.not_understood.append(
            f"{weapon.name} adds to the damage {creature.damage}. Check that it is not counted twice"
        )


def add_item(sheet: Sheet, name: str, tags: Sequence[str], **fields: object) -> None:
    """One tag that cannot be read does not cost the item its others."""
    readable: list[str] = []
    for tag in tags:
        try:
            read_tags(", ".join([*readable, tag]))
            readable.append(tag)
        except RulesError as error:
            sheet.set_aside(f"{name}, tag: {tag}", str(error))
    sheet.add("gear", Item, name, tags=", ".join(readable), **fields)


def add_move(sheet: Sheet, name: str, text: str, dice: Sequence[str], *, basic: bool = False) -> None:
    if basic and basic_move(name):
        sheet.mention("Basic moves, which every sheet has in its own words", name)
        return
    sheet.add("moves", Move, name, **_rolls(text, dice))
    if name.lower() in ("armored", "armoured"):
        sheet.put("armored", True)


def add_spell(sheet: Sheet, name: str, text: str, dice: Sequence[str], **fields: object) -> None:
    sheet.add("spells", Spell, name, **_rolls(text, dice), **fields)


def _rolls(text: str, dice: Sequence[str]) -> dict[str, str]:
    """Neither tool says what dice are for. Those that the description does not explain stay as text."""
    fields: dict[str, str] = {}
    unexplained, words = [], text[: Move.text.limit].lower()
    for number, roll in enumerate(filter(None, dice)):
        key, value = _purpose("".join(roll.lower().split()), words) if number < _MAX_ROLLS else ("", "")
        if key and key not in fields:
            fields[key] = value
        else:
            unexplained.append(f"Roll: {roll}")
    return {"text": paragraphs(text, *unexplained)} | fields


def _purpose(roll: str, text: str) -> tuple[str, str]:
    if stat := _MOVE_ROLL.fullmatch(roll):
        return "roll", stat[1]
    if _PLAIN_DICE.fullmatch(roll):
        dice = r"\b" + re.sub("^1?d", "1?d", roll) + r"\b"
        if re.search(rf"\bheal[^.]{{0,40}}{dice}", text):
            return "healing", roll
        if dealt := re.search(rf"(\+|(?:extra|additional) )?{dice} damage([^.]{{0,20}}ignores armor)?", text):
            return "damage", ("+" if dealt[1] else "") + roll + (" ignores armor" if dealt[2] else "")
    return ("roll", "plain") if roll == "2d6" else ("", "")
