"""Finding the book's moves and spells among typed or imported ones, and swapping them for the book's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pyrules.engine import Record
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.effects import CASTING
from pyrules.games.dungeon_world.entries import Bonus, Entry, Move
from pyrules.games.dungeon_world.naming import name_key
from pyrules.games.dungeon_world.playbooks import (
    PLAYBOOKS,
    BookSpell,
    ClassMove,
    find_move,
    find_spell,
)
from pyrules.games.dungeon_world.spellcasting import caster_classes, preparable, ready_spells

# The book's words for a move or a spell. The rules have none, so by themselves they keep every typed text.
BookText = Callable[[ClassMove | BookSpell], str]

# Spellings that other tools use.
_ALIASES = {"armoured": "Armored", "eldritchtome": "Eldritch Tones", "duelistssblock": "Duelist’s Block"}
# A text is compared sentence by sentence, without the labels that tools put before a result or a roll.
_BREAKS = r"(?i)^(?:10\+|7-9|6-|(?:additional )?(?:damage |healing )?roll):|[.?!]"
# A typed move that sets any other field has been built to work in its own way.
_PLAIN = {"name", "text", "roll", "damage", "healing", "armor", "level", "prepared", "on"}


class Match(NamedTuple):
    """An entry of the list `key`, and the book's move or spell of its name. The key may also be "race"."""

    key: str
    entry: Entry
    book: ClassMove | BookSpell


class Swap(NamedTuple):
    """`changes` are the fields for an edit, and `remarks` say what else came of the swap."""

    changes: dict[str, Any]
    swapped: Sequence[Match]
    remarks: Sequence[str]


def matches(hero: Creature) -> list[Match]:
    """What could be swapped. A class that is not in the book has moves of its own, whatever their names."""
    if not is_adventurer(hero) or hero.class_ not in PLAYBOOKS:
        return []
    moves = [*_race(hero), *_moves(hero)]
    caster = hero.but(class_moves=_with_names(hero, hero.class_moves, moves))
    spells = (
        Match("spells", spell, book)
        for spell in hero.spells
        if _is_plain(spell) and (book := find_spell(_looked_up(spell.name), hero.class_))
    )
    return [*moves, *(match for match in spells if _can_cast(caster, match))]


def swap(hero: Creature, only: Iterable[Match] | None = None, book_text: BookText | None = None) -> Swap:
    """Swap some of the `matches`, or all. What was typed and is not in the book goes to the notes."""
    after, swapped, remarks = hero, [], []
    for match in matches(hero) if only is None else only:
        own = _own_words(match, book_text(match.book) if book_text else "")
        notes = (
            f"{after.notes}\n{match.entry.name}: {own}".strip()
            if own and match.key != "race"
            else after.notes
        )
        if len(notes) > Creature.notes.limit or (match.key == "spells" and not _can_cast(after, match)):
            continue
        if notes != after.notes:
            remarks.append(
                f"{match.entry.name}: the book’s rule counts, and what was written is in the notes"
            )
        after = _swapped(after, match).but(notes=notes)
        after = after.but(race=match.book.name) if match.key == "race" and not own else after
        swapped.append(match)
    for move in (move for move in after.held_moves if move not in hero.held_moves):
        if (line := _without_dice_of(move, after.damage)) != after.damage:
            remarks.append(f"{move.name} adds its own damage, so {after.damage} becomes {line}")
            after = after.but(damage=line)
    changed = (key for key in after.given if after.get(key) != hero.get(key))
    return Swap({key: after.fields[key].dump(after.get(key)) for key in changed}, swapped, remarks)


def _looked_up(name: str) -> str:
    """A class in brackets says whose it is, as in "Cast a Spell (Wizard)"."""
    class_ = _in_brackets(name)
    return f"{class_}: {name}" if class_ in PLAYBOOKS else _ALIASES.get(name_key(name), name)


def _in_brackets(name: str) -> str:
    return name.partition("(")[2].strip(" )+").lower()


def _is_plain(entry: Record) -> bool:
    return not any(value for key, value in entry.given.items() if key not in _PLAIN)


def _race(hero: Creature) -> Iterator[Match]:
    name, _, text = hero.race.partition(":")
    book = find_move(f"{hero.class_}: {name}", hero.class_)
    if book and book.kind == "race" and not any(move.kind == "race" for move in hero.held_moves):
        yield Match("race", Move({"name": name.strip(), "text": text.strip()}), book)


def _moves(hero: Creature) -> Iterator[Match]:
    for key in ("moves", "bonuses"):
        for entry in filter(_is_plain, hero.get(key)):
            book = find_move(_looked_up(entry.name), hero.class_)
            # A bonus stands for a move only if the move gives what the bonus does.
            if book and (key == "moves" or any(entry.given.get(one.changes) for one in book.modifiers)):
                yield Match(key, entry, book)


def _with_names(hero: Creature, names: Sequence[str], more: Iterable[Match]) -> tuple[str, ...]:
    return (
        *names,
        *(name for name in dict.fromkeys(hero.listed(one.book) for one in more) if name not in names),
    )


def _swapped(hero: Creature, match: Match) -> Creature:
    if match.key != "race":
        hero = hero.but(**{match.key: tuple(one for one in hero.get(match.key) if one is not match.entry)})
    if isinstance(match.book, ClassMove):
        held = any(find_move(name, hero.class_) is match.book for name in hero.class_moves)
        return hero if held else hero.but(class_moves=_with_names(hero, hero.class_moves, [match]))
    if match.book in ready_spells(hero.but(prepared=(), forgotten=())):  # A cantrip or a rote.
        return hero
    if "wizard" in caster_classes(hero) and not _can_prepare(hero, match.book):
        hero = hero.but(spellbook=_with_names(hero, hero.spellbook, [match]))
    return (
        hero.but(prepared=_with_names(hero, hero.prepared, [match])) if match.entry.get("prepared") else hero
    )


def _can_prepare(hero: Creature, spell: ClassMove | BookSpell) -> bool:
    """A wizard's spellbook may hold a spell that is too high for now."""
    written = hero.book_spells(hero.spellbook)
    listed = [one for one in written if one.level] if "wizard" in caster_classes(hero) else []
    return spell in listed or any(spell in preparable(hero, class_) for class_ in caster_classes(hero))


def _can_cast(hero: Creature, match: Match) -> bool:
    """A spell that they could not prepare again stays typed, so that it is not lost."""
    after = _swapped(hero, match).but(prepared=(), forgotten=())
    return match.book in ready_spells(after) or _can_prepare(after, match.book)


def _gist(text: str) -> str:
    """Only the letters and digits, since every tool has its own punctuation. 1d4 is d4."""
    return re.sub(r"\b1(?=d[0-9])|[\W_]", "", text.casefold().replace("&", "and"))


def _own_words(match: Match, book_text: str) -> str:
    """The paragraphs and the figures of an entry that the book does not have."""
    entry, book = match.entry, match.book
    amounts = [book.damage, book.healing, *(effect.by for effect in (*book.modifiers, *book.gains))]
    known = _gist(" ".join([book_text, *amounts]))
    lines = [] if isinstance(entry, Bonus) else entry.get("text").splitlines()
    own = [
        line.strip() for line in lines if not all(_gist(part) in known for part in re.split(_BREAKS, line))
    ]
    usual = {"", "0", "none", book.roll, *map(_gist, amounts)}
    if book.name == CASTING or isinstance(book, BookSpell):  # The caster’s class gives the stat.
        usual |= {"int", "wis"}
    own += [
        f"{entry.fields[key].label}: {entry.get(key)}"
        for key in ("roll", "damage", "healing", "armor")
        if _gist(str(entry.given.get(key, ""))) not in usual
    ]
    if isinstance(book, BookSpell) and entry.given.get("level", book.level) != book.level:
        own.append(f"Level: {entry.get('level')}")
    if not own and _in_brackets(entry.name) not in ("", *STATS, *PLAYBOOKS):
        return "now the book’s"  # The note keeps what the name said.
    return "\n".join(own)


def _without_dice_of(move: ClassMove, line: str) -> str:
    """A damage line less the dice that a move adds, which a player may have written into it."""
    for modifier in move.modifiers:
        if modifier.changes == "damage" and (dice := re.fullmatch(r"\+([0-9])(d[0-9]+)", modifier.by)):
            count = "1?" if dice[1] == "1" else dice[1]
            line = re.sub(rf"(?i) *\+ *{count}{dice[2]}\b", "", line, count=1)
    return line
