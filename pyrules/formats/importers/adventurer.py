"""What the exports of Foundry and Dungeon Paper have in common."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

from pyrules.dice import parse
from pyrules.errors import RulesError
from pyrules.formats.importers import book_moves
from pyrules.formats.importers.marks import DAMAGE, EFFECT, MarkedText
from pyrules.formats.importers.sheet import Sheet, paragraphs
from pyrules.games.dungeon_world.basic_moves import basic_move
from pyrules.games.dungeon_world.classes import CLASSES, DEBILITY_OF, STATS
from pyrules.games.dungeon_world.entries import Bonus, Item, Move, Spell
from pyrules.games.dungeon_world.line import read_line
from pyrules.games.dungeon_world.tags import read_tags

_MAX_ROLLS = 5
_MOVE_ROLL = re.compile(rf"(?:2d6\+?@?)?({'|'.join(STATS)})(?:\.mod)?")
_INLINE_ROLL = re.compile(
    r"\[\[(?:/[a-z]{1,12} )?(?P<formula>[^\[\]#]{1,100})(?:#(?P<flavor>[^\[\]]{0,100}))?\]\]"
    r"(?:\{(?P<label>[^{}]{0,100})\})?"
)
_DEALT = re.compile(rf"(?: \w+)? {DAMAGE}(?P<tags>(?:[ ,(]*(?:that |which |and |with )?{EFFECT})*)")


def put_class(sheet: Sheet, *names: str) -> None:
    """Put the book's class that one of the names gives, or else a custom class."""
    known = [key for name in names if (key := name.lower().removeprefix("the ")) in CLASSES]
    sheet.put("class", known[0] if known else "custom")
    if not known:
        sheet.put("class_name", names[0])


def put_scores(sheet: Sheet, scores: Mapping[str, int | None], debilitated: Sequence[str]) -> None:
    """Put the six scores and the debilities, and say which scores were missing."""
    for stat, score in scores.items():
        sheet.put(stat, score, quietly=True)
    sheet.mention(
        "Scores", *(f"{stat.upper()} {sheet.fields[stat]}" for stat in STATS if stat in sheet.fields)
    )
    if missing := [stat.upper() for stat in STATS if stat not in sheet.fields]:
        sheet.not_understood.append(f"No score for {', '.join(missing)}, so 10 is used")
    sheet.put("debilities", [DEBILITY_OF[stat] for stat in debilitated])


def put_unless_usual(sheet: Sheet, key: str, value: int | None) -> None:
    """Put a figure, unless the rules give it anyway: then it is left to follow them."""
    if value != sheet.creature().get(key):
        sheet.put(key, value)


def put_hp(sheet: Sheet, most: int | None, left: int | None) -> None:
    """Put an adventurer's maximum and current HP."""
    put_unless_usual(sheet, "max_hp", most)
    sheet.put_hp(left)
    if left is None:
        sheet.not_understood.append("No current HP was found, so it starts full")


def put_load(sheet: Sheet, load: int | None) -> None:
    """Put the base load that gives this load with the character's Strength."""
    if load is not None:
        put_unless_usual(sheet, "base_load", load - sheet.creature().modifier("str"))


def put_armor(sheet: Sheet, theirs: int | None, tool: str) -> None:
    """Keep the tool's total armor. What the gear does not explain becomes base armor or a named bonus."""
    ours = sheet.creature().armor
    if (
        theirs is not None
        and theirs != ours
        and (why := book_moves.armor_explained(sheet.creature(), theirs))
    ):
        sheet.not_understood.append(f"Armor is {ours} here and {theirs} in {tool}: {why}")
    elif theirs is not None and theirs != ours and not ours:
        sheet.put("base_armor", theirs, quietly=True)
    elif theirs is not None and theirs != ours:
        sheet.add("bonuses", Bonus, f"Armor from {tool}", armor=theirs - ours)
        sheet.not_understood.append(
            f"The gear gives {ours} armor and {tool} has {theirs}: a bonus makes it up"
        )
    sheet.understood.append(f"Armor: {sheet.creature().armor}")


def put_damage(sheet: Sheet, line: str) -> None:
    """Put the damage, unless it is the class's own die."""
    if line == sheet.creature().damage != "":
        sheet.understood.append(f"Damage: {line}")
    else:
        sheet.put("damage", line)


def warn_of_double_bonus(sheet: Sheet) -> None:
    """Say so if both the damage and the weapon in hand add a number."""
    creature = sheet.creature()
    weapon = creature.in_hand()
    if weapon and weapon.read.attack.dice.constant and read_line(creature.damage).dice.constant:
        sheet.not_understood.append(
            f"{weapon.name} adds to the damage {creature.damage}. Check that it is not counted twice"
        )


def add_item(sheet: Sheet, name: str, tags: Sequence[str], **fields: object) -> None:
    """Add an item. One tag that cannot be read does not cost it the others."""
    readable: list[str] = []
    for tag in tags:
        try:
            read_tags(", ".join([*readable, tag]))
            readable.append(tag)
        except RulesError as error:
            sheet.set_aside(f"{name}, tag: {tag}", str(error))
    sheet.add("gear", Item, name, tags=", ".join(readable), **fields)


def add_move(sheet: Sheet, name: str, text: str, dice: Sequence[str], *, basic: bool = False) -> None:
    """Add a move, unless it is a basic one that every sheet has."""
    if basic and basic_move(name):
        sheet.mention("Basic moves, which every sheet has in its own words", name)
        return
    sheet.add("moves", Move, name, **_rolls(text, dice))
    if name.lower() in ("armored", "armoured"):
        sheet.put("armored", True)


def add_spell(sheet: Sheet, name: str, text: str, dice: Sequence[str], **fields: object) -> None:
    """Add a spell."""
    sheet.add("spells", Spell, name, **_rolls(text, dice), **fields)


def _rolls(text: str, dice: Sequence[str]) -> dict[str, str]:
    """Neither tool says what dice are for. Those that the description does not explain stay as text."""
    fields: dict[str, str] = {}
    inline = [roll["formula"].strip() for roll in islice(_INLINE_ROLL.finditer(text), _MAX_ROLLS)]
    text = with_plain_rolls(text)
    unexplained, page = [], MarkedText(text[: Move.text.limit]) if any(dice) or inline else None
    for number, roll in enumerate(filter(None, (*dice, *inline))):
        key, value = (
            _purpose("".join(roll.lower().split()), page) if page and number < _MAX_ROLLS else ("", "")
        )
        if key and key not in fields:
            fields[key] = value
        elif roll not in inline:
            unexplained.append(f"Roll: {roll}")
    return {"text": paragraphs(text, *unexplained)} | fields


def with_plain_rolls(text: str) -> str:
    """Foundry's inline rolls and links, such as [[/roll 1d4]], as the words that they show."""
    text = re.sub(r"@\w{1,20}\[[^\[\]]{1,200}\]\{([^{}]{1,200})\}", r"\1", text)
    return _INLINE_ROLL.sub(_shown_roll, text)


def _shown_roll(roll: re.Match[str]) -> str:
    formula, label = roll["formula"].strip(), (roll["label"] or roll["flavor"] or "").strip()
    return label if formula.removeprefix("1") in label else f"{formula} {label}".strip()


def _purpose(roll: str, page: MarkedText) -> tuple[str, str]:
    if stat := _MOVE_ROLL.fullmatch(roll):
        return "roll", stat[1]
    with suppress(RulesError):
        amount = parse(roll)
        for piece in (one for one in page.pieces.values() if one.amount == amount and amount.terms):
            before = page.text[max(piece.start - 50, 0) : piece.start].lower().rpartition(".")[2]
            if re.search(r"\bheal", before):
                return "healing", roll
            if dealt := _DEALT.match(page.marked, piece.end):
                adds = piece.sign == "+" or before.endswith(("extra ", "additional "))
                tags = (page.pieces[at].text for at in range(*dealt.span("tags")) if at in page.pieces)
                return "damage", " ".join([("+" if adds else "") + roll.lstrip("+"), *tags])
    return ("roll", "plain") if roll == "2d6" else ("", "")
