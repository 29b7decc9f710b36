"""Whom a move can be aimed at, as follows from its effects."""

from pyrules.games.dungeon_world import basic_moves as book
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import is_addition
from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers, open_gains
from pyrules.games.dungeon_world.playbooks import BookSpell

_AT_FOES, _AT_FRIENDS = ("deal", "sunder", "drain"), ("heal", "transfer")
_MOST_TYPED = 4  # With no playbook, the first typed moves that roll stand for the class's.


def aim_of(hero: Creature, occasion: Occasion) -> str:
    """Who a `target` would matter for: a "foe", a "friend", "anyone", or "nobody"."""
    if isinstance(occasion.move, BookSpell):
        return "nobody" if occasion.move.aim == "weapon" else occasion.move.aim
    possible = occasion._replace(band="any", options=occasion.move.options if occasion.move else ())
    gains = [found.effect for found in open_gains(hero, possible)]
    foe = any(gain.gives in _AT_FOES or gain.against for gain in gains)
    foe = foe or bool(modifiers(hero, "more_targets", occasion))
    friend = any(
        gain.gives in _AT_FRIENDS or (gain.whom == "target" and gain.gives not in _AT_FOES) for gain in gains
    )
    return "anyone" if foe and friend else "foe" if foe else "friend" if friend else "nobody"


def helps_an_ally(hero: Creature, occasion: Occasion) -> bool:
    """Whether naming an `ally` would give them something."""
    return any(found.effect.whom in ("ally", "either") for found in open_gains(hero, occasion))


def takes_a_weapon(move: Move) -> bool:
    """Whether it matters which weapon the move is made with."""
    enchants = isinstance(move, BookSpell) and move.aim == "weapon"
    strikes = any(gain.gives == "deal" and is_addition(gain.by) for gain in move.all_gains)
    return move in (book.HACK_AND_SLASH, book.VOLLEY) or enchants or strikes


def is_made(move: Move) -> bool:
    """Whether a player makes it, by a roll or just by saying so. Other moves count by being held."""
    return move.roll != "none" or any(not gain.after for gain in move.all_gains)


def main_moves(hero: Creature) -> list[str]:
    """The names of the moves that they keep at hand: those pinned, or their class's and those of a fight."""
    if hero.pinned:
        return list(hero.pinned)
    own = [move.name for move in hero.held_moves if move.kind == "starting" and move.roll != "none"]
    typed = [] if hero.class_moves else [move.name for move in hero.moves if move.roll != "none"]
    return list(dict.fromkeys([*own, *typed[:_MOST_TYPED], *(move.name for move in book.BASIC_MOVES[:4])]))
