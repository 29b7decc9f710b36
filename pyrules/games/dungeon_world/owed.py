"""How many moves and spells an adventurer's levels have earned that they have not yet chosen."""

from pyrules.engine import counted
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS, ClassMove, find_move
from pyrules.games.dungeon_world.spellcasting import caster_classes, caster_level

LAST_LEVEL = 10
STARTING_SPELLS = 3


def moves_owed(hero: Creature) -> int:
    """One for each level after the first, less their advanced moves. A typed move counts as one of those."""
    if hero.level == 1 or hero.class_ not in PLAYBOOKS or not is_adventurer(hero):
        return 0
    own = {move for move in hero.held_moves if move.class_ == hero.class_ and move.kind == "advanced"}
    typed = [find_move(move.name, hero.class_) for move in hero.moves]
    unlisted = [
        move
        for move in typed
        if move is None or (move.class_ == hero.class_ and move.kind == "advanced" and move not in own)
    ]
    taken = len(own) + sum(bool(move.replaces) for move in own) + len(unlisted)
    return max(min(hero.level, LAST_LEVEL) - 1 - taken, 0)


def owed_level(hero: Creature) -> int:
    """The level that earned the oldest move that is owed."""
    return min(hero.level, LAST_LEVEL) - moves_owed(hero) + 1


def spells_owed(hero: Creature) -> int:
    """A spellbook has three spells, and one more for each further level. Typed spells count."""
    if "wizard" not in caster_classes(hero):
        return 0
    extra = hero.book_spells(name for move in hero.held_moves for name in _learnt(hero, move))
    listed = [spell for spell in hero.book_spells(hero.spellbook) if spell not in extra]
    written = sum(spell.level > 0 for spell in (*listed, *hero.spells))
    return max(STARTING_SPELLS + min(caster_level(hero, "wizard"), LAST_LEVEL) - 1 - written, 0)


def _learnt(hero: Creature, move: ClassMove) -> tuple[str, ...]:
    """The spells that a move brought, which no level paid for."""
    return hero.picks_for(move) if any(one.changes == "learns" for one in move.modifiers) else ()


def owed_in_words(hero: Creature) -> str:
    """Such as "1 move and 2 spells", or "" if nothing is owed."""
    owed = {"move": moves_owed(hero), "spell": spells_owed(hero)}
    return " and ".join(counted(count, what) for what, count in owed.items() if count)
