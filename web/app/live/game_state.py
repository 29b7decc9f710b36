"""The game's own record for the whole table, which is the one thing that every device may change.

The state with the highest stamp counts. A device whose changes it lacks makes them again on top of it.
"""

from collections.abc import Mapping
from typing import Any

from pyrules import RulesError
from pyrules.engine import Record, Table
from pyrules.frontend import check_table

from .ledger import StateChange
from .messages import TAG, GameState, checksum
from .peer import News, Peer
from .results import less

CHANGES_KEPT = 20
EVERYONE = ""  # In `holds`, for a state that does not list its changes. It stands for all before it.


def note_change(peer: Peer, new: Record) -> None:
    """This device is changing the table's state to `new`."""
    if new is peer.table.state or new.dump() == peer.table.state.dump():
        return
    was, now, ledger = _values(peer.table.state), _values(new), peer.ledger
    keys = [key for key in now if was[key] != now[key]]
    was, now = ({key: values[key] for key in keys} for values in (was, now))
    previous = ledger.state_changes[-1].stamp if ledger.state_changes else 0
    change = StateChange({"stamp": _publish(peer, new), "previous": previous, "was": was, "now": now})
    peer.note(state_changes=(*ledger.state_changes, change)[-CHANGES_KEPT:])


def followed(peer: Peer, device: str, theirs: GameState) -> Table:
    """The table with another device's state, if that is the later one, and with this device's changes."""
    table, ledger, holds = peer.table, peer.ledger, theirs.holds or {EVERYONE: theirs.stamp}
    if not 0 < theirs.stamp < 2000 * peer.time or theirs.stamp < ledger.state_stamp:
        return table
    if _rank(theirs.stamp, theirs.data, holds) <= _rank(ledger.state_stamp, table.state.dump(), _held(peer)):
        return table
    table = _with_state(table, theirs.data)
    peer.note(state_stamp=theirs.stamp, state_holds=holds)
    known = max(holds.get(peer.me[:TAG], 0), holds.get(EVERYONE, 0))
    if missing := [change for change in ledger.state_changes if change.stamp > known]:
        lost = list(missing[0].now) if missing[0].previous > known else []
        for change in missing:
            for key in change.now.keys() & change.was.keys() & table.state.fields.keys():
                try:
                    value = _merged(change.was[key], change.now[key], _values(table.state)[key])
                    table = _with_state(table, {**table.state.dump(), key: value})
                except RulesError:
                    lost.append(key)
        _publish(peer, table.state)
        if labels := ", ".join(field.label for key, field in table.state.fields.items() if key in lost):
            peer.news.append(News(device, f"a change to {labels} crossed yours, and stands in its place."))
    return table


def _held(peer: Peer) -> Mapping[str, int]:
    return peer.ledger.state_holds or {EVERYONE: peer.ledger.state_stamp}


def _rank(stamp: int, data: Mapping[str, Any], holds: Mapping[str, int]) -> tuple[int, int, int]:
    """Two that were stamped at once are told apart by their content, in the same way on every device."""
    return stamp, checksum(data), checksum(holds)


def _publish(peer: Peer, state: Record) -> int:
    stamp: int = max(peer.ledger.state_stamp + 1, peer.time * 1000)
    holds = {**_held(peer), peer.me[:TAG]: stamp}
    said = GameState({"stamp": stamp, "data": state.dump(), "holds": holds})
    peer.note(state=said, state_stamp=stamp, state_holds=holds)
    return stamp


def _values(state: Record) -> dict[str, Any]:
    return {key: field.dump(state.get(key)) for key, field in state.fields.items()}


def _with_state(table: Table, data: Mapping[str, Any]) -> Table:
    changed = table._replace(state=table.game.state.load(data))
    check_table(changed, table)
    return changed


def _merged(old: Any, mine: Any, theirs: Any) -> Any:
    """Both changes to `old`: numbers add up, and lists and maps go entry by entry. Else RulesError."""
    sides = old, mine, theirs
    if old in (mine, theirs):
        return theirs if old == mine else mine
    if all(type(one) is int for one in sides):
        return theirs + mine - old
    if mine == theirs:
        return mine
    if all(isinstance(one, list) for one in sides):
        return less(theirs, less(old, mine)) + less(less(mine, old), less(theirs, old))
    if all(isinstance(one, Mapping) for one in sides):
        merged = {key: _merged(*(one.get(key) for one in sides)) for key in {**theirs, **mine}}
        return {key: value for key, value in merged.items() if value is not None}
    raise RulesError("The two changes conflict.")
