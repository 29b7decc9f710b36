"""What a playbook has yet to give a character. A sheet asks this without loading the choices themselves."""

from pyrules.engine import Play
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.naming import name_key
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS, ClassMove, moves_of

QUEST = "Quest"  # It is taken up in play, and all its picks are "up to".
_BUILT_IN_PICKS = ("Signature Weapon", "Animal Companion", "Well-Trained", "Unnatural Ally")


def has_picks(move: ClassMove) -> bool:
    """Whether `set_picks` has anything to ask for this move."""
    return bool(move.picks) or move.name in _BUILT_IN_PICKS


def is_picked(hero: Creature, move: ClassMove) -> bool:
    """Whether the hero has made this move's picks."""
    if move.name == _BUILT_IN_PICKS[0]:
        return any("signature" in f"{item.name} {item.tags}".lower() for item in hero.gear)
    return bool(hero.picks_for(move) if move.picks else hero.companion)


def offer_next_picks(play: Play[Creature], hero: Creature) -> None:
    """Offer the first move whose picks are missing. Two such offers would count as ways to take one."""
    waiting = [move for move in hero.held_moves if has_picks(move) and not is_picked(hero, move)]
    for move in [move for move in waiting if move.name != QUEST][:1]:
        play.offer(f"Choose: {move.name}", "set_picks", who=hero.id, move=hero.listed(move))


def can_adopt(hero: Creature) -> bool:
    """Whether this adventurer's class has a playbook, with a starting move that they lack."""
    if not is_adventurer(hero) or hero.class_ not in PLAYBOOKS:
        return False
    if not hero.class_moves:  # No need to load the class's moves.
        return True
    had = {
        name_key(name.rpartition(":")[2]) for name in (*hero.class_moves, *(one.name for one in hero.moves))
    }
    return any(move.kind == "starting" and name_key(move.name) not in had for move in moves_of(hero.class_))
