"""Checking a player's choices against those that the book allows."""

from collections.abc import Collection

from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.naming import loosely_spelt, nearest


def one_of(given: str, legal: Collection[str], what: str) -> str:
    """The legal choice that was meant, in its own spelling. Any other is refused, with the nearest ones."""
    keys = {loosely_spelt(name): name for name in legal}
    if loosely_spelt(given) in keys:
        return keys[loosely_spelt(given)]
    raise RulesError(f"{quoted(given)} is not {what}. {nearest(given, legal)}".strip())


def alike(one: str, other: str) -> bool:
    """Whether two choices differ only in letter case, spacing or the kind of apostrophe."""
    return loosely_spelt(one) == loosely_spelt(other)
