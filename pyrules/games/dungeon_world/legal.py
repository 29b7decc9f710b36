"""Checking a player's choices against those that the book allows."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from pyrules.errors import RulesError, quoted


def one_of(given: str, legal: Collection[str], what: str) -> str:
    """The legal choice that was meant, in its own spelling. Any other is refused, with the nearest ones."""
    keys = {_key(name): name for name in legal}
    if _key(given) in keys:
        return keys[_key(given)]
    near: Iterable[str] = [keys[key] for key in get_close_matches(_key(given), keys)] or legal
    raise RulesError(f"{quoted(given)} is not {what}. It could be: {', '.join(near) or 'none'}.")


def _key(name: str) -> str:
    return " ".join(name.casefold().replace("’", "'").split())
