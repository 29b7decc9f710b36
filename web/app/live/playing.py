"""Carrying out a command at a live table: this device's part is applied, and the rest is sent."""

from collections.abc import Collection
from contextlib import suppress

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.frontend import Command, Outcome, action_type, logged, resolve, who_of

from ..drafts.partial import TABLE, PartialCommand
from ..drafts.values import cleaned_fields
from ..platform.host import new_id
from . import common_log, game_state, ownership, requests
from .composing import finished_request, unfinished_request
from .messages import Request
from .peer import Peer, lacking
from .routing import changed_by, edits_gms_notes, handed_to, reached_by


def submit(peer: Peer, given: Command) -> None:
    """Log a command. Raises RulesError if it is refused, or lacks a die that this device must roll."""
    command = given if isinstance(given, PartialCommand) else PartialCommand.of(given)
    if peer.history.holds(command.id):
        raise RulesError("That has been done already.")
    answered = requests.find_open(peer, command.request) if command.request else None
    if command.request and not answered:
        raise RulesError("That request has been answered or withdrawn.")
    if edits_gms_notes(peer, command.action):
        _keep_notes(peer, command)
        return
    outcome = command.resolve(peer.table)
    outcome = outcome._replace(title=_title(peer.table, command, outcome))
    if addresses := handed_to(peer, command, outcome):
        asked = [unfinished_request(peer, address, command, outcome) for address in addresses]
        _log(peer, command, outcome._replace(table=peer.table, headline="", steps=(), offers=()), asked)
    else:
        outcome.check_complete()
        _finish(peer, command, outcome, answered.request if answered else Request({"id": ""}))
    if answered:
        requests.answer(
            peer, answered.request.to, command.request, status="applied", entry=command.id, unasked=False
        )


def _keep_notes(peer: Peer, command: PartialCommand) -> None:
    """The notes go on the host's copy, in an entry of their own. Any other changes are sent as ever."""
    values = command.action["set"]
    rest = lacking(values, "notes")
    notes = command.but(
        id=new_id() if rest else command.id, action={**command.action, "set": lacking(values, *rest)}
    )
    _log(peer, notes, notes.resolve(peer.table), [])
    if rest:
        submit(peer, command.but(action={**command.action, "set": rest}))


def _title(table: Table, command: PartialCommand, outcome: Outcome) -> str:
    """The title names the concealed foes too, though the rest was worked out without them."""
    known, seen = command.seen(table)
    with suppress(RulesError):
        if seen.action != command.action:
            return resolve(known, command.action, None).title
    return outcome.title


def _finish(peer: Peer, command: PartialCommand, outcome: Outcome, request: Request) -> None:
    """Apply it here. The request that it answers may be empty."""
    before = peer.table
    parts = [
        finished_request(peer, address, command, outcome, request.elsewhere)
        for address in reached_by(peer, command, outcome, request.elsewhere)
    ]
    table = _own_part(peer, command, outcome, request)
    offers = [
        offer
        for offer in outcome.offers
        if (_keeps(peer, who, request) if (who := who_of(offer.action)) else not request.done)
    ]
    _log(peer, command, outcome._replace(table=table, offers=offers), parts)
    # The sender of a finished action has told of it, but only as it was sent.
    if not request.done or request.to == TABLE or _was_changed(before, command, request):
        common_log.tell(peer, before, peer.history.done[-1], request)


def _was_changed(table: Table, command: Command, request: Request) -> bool:
    kind = action_type(table.game, request.action["do"])
    return cleaned_fields(kind, command.action) != cleaned_fields(kind, request.action)


def _keeps(peer: Peer, ids: Collection[str], request: Request) -> bool:
    return all(peer.owns(id_) and peer.address(id_) not in request.elsewhere for id_ in ids)


def _own_part(peer: Peer, command: PartialCommand, outcome: Outcome, request: Request) -> Table:
    """The table with only those of the outcome's changes that are this device's to make."""
    table, known, after = peer.table, command.seen(peer.table)[0], outcome.table
    if after.game is not table.game:
        return _with_game(peer, after)
    characters = dict(table.characters)
    for id_ in changed_by(known, after):
        new = after.characters.get(id_)
        if id_ not in known.characters and request.done:
            continue
        if id_ not in known.characters and not peer.is_host:
            ownership.claim(peer, id_)
        if _keeps(peer, [id_], request) and known.characters.get(id_) is table.characters.get(id_):
            if new and new.foe and not peer.is_host:
                raise RulesError("At a live table only the GM has foes.")
            if new:
                characters[id_] = new
            else:
                del characters[id_]
    setup = after.setup if peer.is_host and TABLE not in request.elsewhere else table.setup
    return table._replace(
        setup=setup, state=table.state if request.done else after.state, characters=characters
    )


def _with_game(peer: Peer, after: Table) -> Table:
    """The table under a new definition. The copies of others' characters keep just what they held."""
    if not peer.is_host:
        raise RulesError("At a live table only the GM changes the game.")
    characters = {
        id_: after.characters[id_] if peer.owns(id_) else after.game.character.load(one.dump())
        for id_, one in peer.table.characters.items()
    }
    return after._replace(characters=characters)


def _log(peer: Peer, command: Command, outcome: Outcome, outgoing: list[Request]) -> None:
    game_state.note_change(peer, outcome.table.state)
    peer.table, peer.history = outcome.table, logged(peer.history, peer.table, command, outcome, peer.time)
    for request in outgoing:
        requests.send(
            peer,
            Request({key: value for key, value in request.given.items() if value}),
            command.id,
            outcome.title,
        )
