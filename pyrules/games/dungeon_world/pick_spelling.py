"""Picks that were set by hand, put in the spelling by which effects find them."""

from collections.abc import Mapping, Sequence

from pyrules.games.dungeon_world.entries import Move, find
from pyrules.games.dungeon_world.naming import alike, one_of
from pyrules.games.dungeon_world.playbooks import ClassMove, book_spell, class_move, listed_name

Picks = Mapping[str, tuple[str, ...]]


def spelt_picks(picks: Picks, old: Picks, own_class: str, moves: Sequence[Move]) -> Picks:
    """The picks of someone with these `moves`. Unchanged ones stay. Raises RulesError for an unknown name."""
    spelt = {}
    for name, picked in picks.items():
        if old.get(name) == picked:
            spelt[name] = picked
            continue
        named = [move for move in moves if find([move], name)]
        held = [move for move in named if isinstance(move, ClassMove)]
        if named and not held:
            spelt[named[0].name] = picked
            continue
        move = held[0] if len(held) == 1 else class_move(name, own_class)
        spelt[listed_name(move, own_class)] = tuple(_spelt(move, one, own_class) for one in picked)
    return spelt


def _spelt(move: ClassMove, given: str, own_class: str) -> str:
    """Own words are allowed wherever no number depends on the pick."""
    if move.grants:
        return listed_name(class_move(given, own_class), own_class)
    if any(pick.spells for pick in move.picks):
        return listed_name(book_spell(given, own_class), own_class)
    choices = [choice for pick in move.picks for choice in pick.choices]
    if any(effect.picked for effect in move.modifiers) and all(pick.choices for pick in move.picks):
        return one_of(given, choices, f"a choice for {move.name}")
    return next((choice for choice in choices if alike(choice, given)), given)
