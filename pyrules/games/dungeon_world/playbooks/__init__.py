"""The mechanics of the book's eight classes, found by name. A class's module is imported on first use."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from importlib import import_module
from typing import TypeVar

from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.naming import name_key, nearest
from pyrules.games.dungeon_world.playbooks.rows import BookSpell, ClassMove, Pick

__all__ = [
    "ALIKE",
    "CASTERS",
    "PLAYBOOKS",
    "BookSpell",
    "ClassMove",
    "Pick",
    "book_spell",
    "class_move",
    "find_move",
    "find_spell",
    "listed_name",
    "moves_of",
    "spells_of",
]

PLAYBOOKS = ("bard", "cleric", "druid", "fighter", "paladin", "ranger", "thief", "wizard")
CASTERS = ("cleric", "wizard")
PRAYING = ("cleric", "paladin", "ranger", "druid")  # Their spells are a cleric's, unless they say otherwise.
# Several classes have these, and they work alike in all.
ALIKE = ("Armored", "Cast a Spell", "Multiclass Dabbler", "Multiclass Initiate")
B = TypeVar("B", ClassMove, BookSpell)


def moves_of(class_: str) -> tuple[ClassMove, ...]:
    """A class's moves in the order of its chapter, or none for a class that the book does not have."""
    return import_module(f"{__name__}.{class_}").MOVES if class_ in PLAYBOOKS else ()


def spells_of(class_: str) -> tuple[BookSpell, ...]:
    """The cleric's or the wizard's spells by level, or none for any other class."""
    return import_module(f"{__name__}.{class_}_spells").SPELLS if class_ in CASTERS else ()


@cache
def _moves_by_key(class_: str) -> Mapping[str, ClassMove]:
    return {name_key(move.name): move for move in moves_of(class_)}


@cache
def _spells_by_key(class_: str) -> Mapping[str, BookSpell]:
    return {name_key(spell.name): spell for spell in spells_of(class_)}


def _matches(name: str, own: str, classes: Sequence[str], index: Callable[[str], Mapping[str, B]]) -> list[B]:
    prefix, colon, bare = name.rpartition(":")
    key, named = name_key(bare), prefix.strip().lower()
    if colon:
        return [index(named)[key]] if named in classes and key in index(named) else []
    return (
        [index(own)[key]] if key in index(own) else [index(one)[key] for one in classes if key in index(one)]
    )


@lru_cache(maxsize=512)
def find_move(name: str, own_class: str) -> ClassMove | None:
    """The move that a name in a character's list stands for, or None if it is unknown or ambiguous."""
    found = _matches(name, own_class, PLAYBOOKS, _moves_by_key)
    return found[0] if len(found) == 1 or (found and found[0].name in ALIKE) else None


@lru_cache(maxsize=512)
def find_spell(name: str, own_class: str) -> BookSpell | None:
    """The spell that a name stands for, or None."""
    own = "cleric" if own_class in PRAYING else "wizard"
    return next(iter(_matches(name, own, CASTERS, _spells_by_key)), None)


def class_move(name: str, own_class: str) -> ClassMove:
    """The move of this name, looked for in `own_class` first. Raises RulesError with the nearest names."""
    if move := find_move(name, own_class):
        return move
    if several := _matches(name, own_class, PLAYBOOKS, _moves_by_key):
        ways = " or ".join(f"“{move.class_}: {move.name}”" for move in several)
        raise RulesError(f"Several classes have a move called {quoted(name)}. Write {ways}.")
    known = [listed_name(move, own_class) for class_ in PLAYBOOKS for move in moves_of(class_)]
    raise RulesError(f"The book has no class move called {quoted(name)}. {nearest(name, known)}")


def book_spell(name: str, own_class: str) -> BookSpell:
    """The spell of this name. Raises RulesError with the nearest names."""
    if spell := find_spell(name, own_class):
        return spell
    known = [spell.name for class_ in CASTERS for spell in spells_of(class_)]
    raise RulesError(f"The book has no spell called {quoted(name)}. {nearest(name, known)}")


def listed_name(entry: ClassMove | BookSpell, own_class: str) -> str:
    """How a character's list names it: with its class only where the name alone would mean another."""
    plain = (find_move if isinstance(entry, ClassMove) else find_spell)(entry.name, own_class)
    return entry.name if plain is entry else f"{entry.class_}: {entry.name}"
