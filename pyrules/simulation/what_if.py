"""A table's party against other foes than those that it has."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from pyrules.engine import Character, Table
from pyrules.engine.fights import unhurt
from pyrules.engine.roster import unnumbered
from pyrules.engine.table import MAX_CHARACTERS, check_size


def with_foes(table: Table, foes: Iterable[Character]) -> Table:
    """A copy of the table that has these foes instead of its own. One may be listed several times.

    Those who are at the table keep their ids and their places, and the others come last.
    """
    own: set[str] = set()
    added = []
    for foe in foes:
        if table.characters.get(foe.id) is foe and foe.id not in own:
            own.add(foe.id)
        else:
            added.append(foe)
    characters = {id_: one for id_, one in table.characters.items() if id_ in own or not one.foe}
    check_size(len(characters) + len(added))
    free = (
        id_ for n in range(len(added) + len(table.characters)) if (id_ := f"+{n}") not in table.characters
    )
    characters |= {id_: foe.but(id=id_, foe=True) for foe, id_ in zip(added, free, strict=False)}
    return table._replace(characters=characters)


class FoeKind(NamedTuple):
    """Foes who differ only in their number and their wounds. `fresh` is an unhurt one."""

    fresh: Character
    members: Sequence[Character] = ()

    @property
    def key(self) -> str:
        """A short text that stays the same while the kind does."""
        return f"{crc32(repr(self.fresh).encode(errors='replace')):x}"

    def numbering(self, count: int) -> list[Character]:
        """So many of them: the first of the members, and then fresh ones."""
        return [*self.members[:count], *[self.fresh] * (count - len(self.members))]


def kinds_of(foes: Iterable[Character]) -> list[FoeKind]:
    """The foes by kind, in the order of the first of each."""
    found: dict[str, tuple[Character, list[Character]]] = {}
    for foe in foes:
        fresh = _fresh(foe)
        found.setdefault(repr(fresh), (fresh, []))[1].append(foe)
    return [FoeKind(*kind) for kind in found.values()]


@lru_cache(maxsize=MAX_CHARACTERS)
def _fresh(foe: Character) -> Character:
    fields = unhurt(foe) | {"name": unnumbered(foe.name)}
    return type(foe).load(dict(sorted(fields.items()))).edited({})
