"""Which move or spell a name means on a character's sheet, and the stat, weapon and bonds that go with it."""

import re
from functools import lru_cache

from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world import basic_moves as book
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.class_sheet import same_name
from pyrules.games.dungeon_world.entries import Item, Move, Spell, find
from pyrules.games.dungeon_world.naming import nearest
from pyrules.games.dungeon_world.playbooks import PRAYING, BookSpell, find_move, find_spell
from pyrules.games.dungeon_world.spellcasting import CASTING_STATS, cast_as, ready_spells
from pyrules.games.dungeon_world.words import MELEE, RANGED

NO_ROLL = ("none", "no_roll")  # As a move and as a spell say it.
_ANY_ROLL = book.BasicMove({"name": "", "roll": ""})
_PLAIN_WORDS = ("a", "an", "will", "may", "hope", "faith")  # Without a capital, these name nobody.
_ELSEWHERE = {
    "Cast a Spell": "Name the spell that is cast.",
    "Commune": "Use the action prepare_spells.",
    "Prepare Spells": "Use the action prepare_spells.",
}


@lru_cache(maxsize=16)  # The odds ask again for every total.
def move_named(hero: Creature, name: str) -> Move:
    """A basic move, else one that was typed, else a held class move or a ready spell. Raises RulesError."""
    if not is_adventurer(hero):
        raise RulesError("Monsters roll no moves. They deal their damage, and the players roll.")
    basic, typed = book.basic_move(name), find(hero.moves, name) or find(hero.spells, name)
    if basic and not (typed and basic in book.YIELDING):
        return basic
    if typed and not (isinstance(typed, Spell) and not typed.prepared):
        return typed
    if not name:
        return _ANY_ROLL
    exact = (find_move(name, hero.class_), find_spell(name, hero.class_))
    usable: list[Move] = [*(move for move in hero.held_moves if move in hero.sources), *ready_spells(hero)]
    found = [move for move in usable if any(move is one for one in exact)]
    found += [move for move in usable if same_name(move.name, name)]
    if found and found[0].name in _ELSEWHERE:
        raise RulesError(f"{found[0].name} is not made by itself. {_ELSEWHERE[found[0].name]}")
    if found:
        return found[0]
    others = nearest(
        name, [move.name for move in (*usable, *hero.moves, *book.BASIC_MOVES, *book.SPECIAL_MOVES)]
    )
    if spell := typed or exact[1]:
        ready = [one.name for one in (*ready_spells(hero), *(one for one in hero.spells if one.prepared))]
        raise RulesError(f"{hero.name} has not prepared {spell.name}. {nearest(name, ready)}".strip())
    if exact[0] in hero.held_moves:
        trick = exact[0] and hero.listed(exact[0]) in hero.move_choices.get("Special Trick", ())
        when = "unless they are working with their companion" if trick else "just now"
        raise RulesError(f"{hero.name} cannot use {quoted(name)} {when}.")
    raise RulesError(f"{quoted(name)} is not a basic move, nor one of {hero.name}’s. {others}")


def usual_stat(hero: Creature, move: Move) -> str:
    """The stat that a move or a spell is rolled with. It is empty where the player picks it."""
    if isinstance(move, BookSpell):
        return CASTING_STATS[cast_as(hero, move)]
    if isinstance(move, Spell) and move.roll == "none":
        return "wis" if hero.class_ in PRAYING else "int"
    return move.roll


def bonds_with(hero: Creature, other: Creature) -> int:
    """How many of their bonds name the other, in full or by first name."""
    first = [word for word in other.name.split()[:1] if word.casefold() != "the"]
    names = "|".join(map(re.escape, (other.name, *first)))
    found = (re.findall(rf"(?i)(?<!\w)(?:{names})(?!\w)", bond) for bond in hero.bonds)
    return sum(any(word not in _PLAIN_WORDS for word in words) for words in found)


def usual_weapon(hero: Creature, *, shoots: bool) -> Item | None:
    """The equipped weapon that suits a shot or a blow, or else one that has no range."""
    ready = [item for item in hero.weapons if item.equipped]
    fitting = [item for item in ready if item.read.has(*(RANGED if shoots else MELEE))]
    # A melee weapon is thrown only if there is no other, and a shot does not change the one used in melee.
    fitting.sort(key=lambda item: item.read.has(*MELEE) if shoots else item.name != hero.melee_weapon)
    unranged = [item for item in ready if not item.read.has(*MELEE, *RANGED)]
    return next(iter(fitting + unranged), None)
