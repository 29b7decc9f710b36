"""Matching the names of moves and spells as people write them."""

from collections.abc import Iterable
from functools import lru_cache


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
