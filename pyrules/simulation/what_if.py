"""A table's party against other foes than those that it has."""

from collections.abc import Iterable

from pyrules.engine import Character, Table
from pyrules.engine.table import check_size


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
