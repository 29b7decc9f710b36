"""Matching the names of moves, spells and choices as people write them."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from pyrules.errors import RulesError, quoted


def loosely_spelt(name: str) -> str:
    """A name without its letter case, extra spaces or kind of apostrophe. Unlike a key, it keeps brackets."""
    return " ".join(name.casefold().replace("’", "'").split())


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """A name without its letter case, accents, spacing, punctuation or a stat in brackets."""
    bare = name.casefold().partition("(")[0].replace("&", "and").replace("ä", "a")
    return "".join(filter(str.isalnum, bare)) or name


def nearest(name: str, names: Iterable[str], likeness: float = 0) -> str:
    """A sentence that gives the three of `names` that are most like `name`. Empty if there are none.

    Only those count that are at least as alike as `likeness`, from 0 to 1.
    """
    from difflib import get_close_matches  # Only a refusal needs it.

    by_key = {name_key(one): one for one in names}
    found = [by_key[key] for key in get_close_matches(name_key(name[:100]), by_key, n=3, cutoff=likeness)]
    return f"The nearest {'are' if found[1:] else 'is'}: {'; '.join(found)}." if found else ""


def one_of(given: str, legal: Collection[str], what: str) -> str:
    """The legal choice that was meant, in its own spelling. Any other is refused, with the nearest ones."""
    keys = {loosely_spelt(name): name for name in legal}
    if loosely_spelt(given) in keys:
        return keys[loosely_spelt(given)]
    raise RulesError(f"{quoted(given)} is not {what}. {nearest(given, legal)}".strip())


def alike(one: str, other: str) -> bool:
    """Whether two choices differ only in letter case, spacing or the kind of apostrophe."""
    return loosely_spelt(one) == loosely_spelt(other)
