"""What a playbook has yet to give a character. A sheet asks this without loading the choices themselves."""

from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS, ClassMove

_BUILT_IN_PICKS = ("Signature Weapon", "Animal Companion", "Well-Trained", "Unnatural Ally")


def has_picks(move: ClassMove) -> bool:
    """Whether `set_picks` has anything to ask for this move."""
    return bool(move.picks) or move.name in _BUILT_IN_PICKS


def is_picked(hero: Creature, move: ClassMove) -> bool:
    """Whether the hero has made this move's picks."""
    if move.name == _BUILT_IN_PICKS[0]:
        return any("signature" in f"{item.name} {item.tags}".lower() for item in hero.gear)
    return bool(hero.picks_for(move) if move.picks else hero.companion)


def can_adopt(hero: Creature) -> bool:
    """Whether this adventurer's class has a playbook, none of whose starting moves they hold."""
    started = any(move.kind == "starting" and move.class_ == hero.class_ for move in hero.held_moves)
    return is_adventurer(hero) and hero.class_ in PLAYBOOKS and not started
