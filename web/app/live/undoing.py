"""Undo at a live table. It changes only this device's own characters, and tells the others."""

from typing import TypeVar

from pyrules import RulesError
from pyrules.engine import ListOf, Number, Record, Table
from pyrules.frontend import Command, Entry, History, Outcome, Step, check_table, logged

from ..platform.host import new_id
from . import common_log, game_state, requests
from .hiding import turns
from .peer import Peer, lacking
from .requests import Incoming
from .results import moved
from .routing import changed_by

R = TypeVar("R", bound=Record)


def follow(peer: Peer, table: Table, history: History) -> None:
    """Take up what Undo, Redo or a dismissed offer made of the table."""
    was = peer.history
    game_state.note_change(peer, table.state)
    peer.table, peer.history = table, history
    if len(history.undone) != len(was.undone):
        undone = len(history.undone) > len(was.undone)
        entry = (history.undone if undone else history.done)[-1].id
        _strike(peer, entry, undone=undone)
        for to, holding in peer.ledger.holdings.items():
            for id_, answer in holding.answers.items() if peer.owns(to) else ():
                for applied, reversal in answer.attempts.items():
                    if entry == applied:
                        status = "undone" if undone else "applied"
                    elif entry == reversal:
                        status = "kept" if undone else "taken_back"
                        _strike(peer, applied, undone=not undone)
                    else:
                        continue
                    requests.answer(peer, to, id_, status=status, entry=applied)


def _strike(peer: Peer, entry: str, *, undone: bool) -> None:
    requests.withdraw(peer, entry, withdrawn=undone)
    common_log.mark_undone(peer, entry, undone=undone)


def entry_of(peer: Peer, one: Incoming) -> Entry | None:
    """The entry that applied a request, if Undo still reaches it."""
    return next((entry for entry in peer.history.done if one.answer and entry.id == one.answer.entry), None)


def take_back(peer: Peer, one: Incoming) -> None:
    """Reverse what a request did, in a new log entry, and keep all that has happened since."""
    request = one.request
    if one.answer and not one.answer.entry:  # It changed nothing.
        requests.answer(peer, request.to, request.id, status="taken_back")
        return
    if one.answer is None or entry_of(peer, one) is None:
        raise RulesError("That is too long ago to undo. Edit the sheet instead.")
    after, history = peer.table, peer.history
    while history.done[-1].id != one.answer.entry:
        after, history = history.undo(after)
    before, title = history.undo(after)[0], history.done[-1].title
    table, steps = _reversed(peer.table, before, after)
    check_table(table, peer.table)
    command = Command({"id": new_id()})
    outcome = Outcome(table, f"Take back: {title}", "", steps, (), {}, {}, (), (), None)
    game_state.note_change(peer, table.state)
    peer.table, peer.history = table, logged(peer.history, peer.table, command, outcome, peer.time)
    requests.answer(peer, request.to, request.id, status="taken_back", reversal=command.id)
    _strike(peer, one.answer.entry, undone=True)


def _reversed(table: Table, before: Table, after: Table) -> tuple[Table, list[Step]]:
    if before.game is not after.game:
        raise RulesError("A change of the game cannot be taken back alone. Use Undo, or change it again.")
    characters, steps = dict(table.characters), []
    for id_ in changed_by(before, after):
        old, new, now = (one.characters.get(id_) for one in (before, after, table))
        if old and new and now:
            back = characters[id_] = _without_change(now, old, new)
            numbers = (one for one in now.fields.values() if isinstance(one, Number))
            steps += [
                Step(f"{one.label} {now.get(one.key)} → {back.get(one.key)}", id_, "", now.name)
                for one in numbers
                if now.get(one.key) != back.get(one.key)
            ]
        elif old:
            characters.setdefault(id_, old)
        else:
            characters.pop(id_, None)
    if turns(before) != turns(after) and turns(table) != turns(after):
        raise RulesError("The turn has moved on since, so that cannot be undone alone.")
    setup = _without_change(table.setup, before.setup, after.setup)
    state = _without_change(table.state, before.state, after.state)
    return table._replace(setup=setup, state=state, characters=characters), steps


def _without_change(now: R, old: R, new: R) -> R:
    """A field that has not changed since gets its old value. A number or a list that has is moved back."""
    was, became, holds = old.dump(), new.dump(), now.dump()
    restored, numbers = dict(holds), {}
    for key in {**was, **became}:
        field = now.fields.get(key)
        if was.get(key) == became.get(key):
            continue
        if holds.get(key) == became.get(key):
            restored = lacking(restored, key) | ({key: was[key]} if key in was else {})
        elif isinstance(field, Number):
            numbers[key] = moved(now, key, new.get(key), old.get(key))
        elif isinstance(field, ListOf):
            restored[key] = moved(now, key, field.dump(new.get(key)), field.dump(old.get(key)))
    back = now if restored == holds else type(now).load(restored)
    return back.edited(numbers) if numbers else back
