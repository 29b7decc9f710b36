"""Keeps Undo from crossing another device's change, since a patch holds absolute values."""

from collections.abc import Collection, Iterator, Sequence

from pyrules.engine import Table
from pyrules.frontend import Entry, History

from ..drafts.partial import TABLE
from .peer import lacking

_Stack = tuple[Entry, ...]


def rebased(history: History, before: Table, after: Table) -> History:
    """The history for a table on which other devices have changed the roster or the game's state."""
    old, new = list(before.characters), list(after.characters)
    if old != new:
        history = History(*(_with_roster(stack, old, new) for stack in history))
    if before.state is not after.state:
        history = History(*(tuple(map(_without_state, stack)) for stack in history))
    return history


def cut(history: History, table: Table, ids: Collection[str]) -> History:
    """Without the entries that would change these characters, and all that lie beyond them."""

    def short(stack: _Stack) -> _Stack:
        for count, (entry, roster, back) in enumerate(_walk(stack, list(table.characters))):
            if any(id_ in entry.patch or (id_ in roster) != (id_ in back) for id_ in ids):
                return stack[len(stack) - count :]
        return stack

    return History(*map(short, history))


def _walk(stack: _Stack, roster: list[str]) -> Iterator[tuple[Entry, list[str], list[str]]]:
    """From the top: each entry, the roster that it is followed from, and the roster that its patch gives."""
    for entry in reversed(stack):
        match entry.patch.get(TABLE, {}).get("characters"):
            case [start, removed, items]:
                back = roster[:start] + items + roster[start + removed :]
            case [whole]:
                back = whole
            case _:
                back = roster
        yield entry, roster, back
        roster = back


def _with_roster(stack: _Stack, old: list[str], new: Sequence[str]) -> _Stack:
    entries = []
    for entry, roster, back in _walk(stack, old):
        if back is not roster:
            ids = [id_ for id_ in new if id_ in back or id_ not in old]
            for at, id_ in enumerate(back):
                if id_ not in old and id_ not in ids:
                    ids.insert(at, id_)
            entry = entry.but(patch={**entry.patch, TABLE: {**entry.patch[TABLE], "characters": [ids]}})
        entries.append(entry)
    return tuple(reversed(entries))


def _without_state(entry: Entry) -> Entry:
    if "state" not in entry.patch.get(TABLE, {}):
        return entry
    head = lacking(entry.patch[TABLE], "state")
    return entry.but(patch=lacking(entry.patch, TABLE) | ({TABLE: head} if head else {}))
