"""Whose business a command is. That follows from whom it names and whom its outcome changes."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine import REQUIRED, Character, Table
from pyrules.frontend import EndsTurn, Outcome, action_type, targets_of, who_of

from ..drafts.concealed import rough_state
from ..drafts.partial import TABLE, PartialCommand
from .hiding import turns
from .peer import Peer
from .requests import find_open


def named_in(table: Table, action: Mapping[str, Any]) -> list[str]:
    """Everyone whom an action names."""
    return list(dict.fromkeys(id_ for ids in targets_of(table.game, action).values() for id_ in ids))


def lead_of(table: Table, action: Mapping[str, Any]) -> list[str]:
    """Whose action it is: its `who`, or else those whom it must name. One for the whole table has nobody."""
    named, fields = targets_of(table.game, action), action_type(table.game, action.get("do")).fields
    return named.get("who") or [
        id_ for key, ids in named.items() if fields[key].default is REQUIRED for id_ in ids
    ]


def changed_by(before: Table, after: Table) -> list[str]:
    """The characters who were changed, added or removed."""
    old, new = before.characters, after.characters
    differ = (id_ for id_ in {**old, **new} if old.get(id_) is not new.get(id_))
    return [id_ for id_ in differ if plain(old.get(id_)) != plain(new.get(id_))]


def plain(character: Character | None) -> object:
    """A sheet to compare with another, or None for nobody."""
    return character and character.dump()


def seats(table: Table, action: Mapping[str, Any], outcome: Outcome) -> bool:
    """Whether it brings whole sheets to the table: new ones, or in the engine's `receive` later ones."""
    return action["do"] == "receive" or bool(outcome.table.characters.keys() - table.characters.keys())


def edits_gms_notes(peer: Peer, action: Mapping[str, Any]) -> bool:
    """Whether the host is editing its own notes on another device's character, which are never sent."""
    edits = peer.is_host and action["do"] == "edit" and "notes" in action.get("set", ())
    return edits and not all(map(peer.owns, who_of(action)))


def handed_to(peer: Peer, command: PartialCommand, outcome: Outcome) -> list[str]:
    """The addresses of those who are to finish this command, if it is not this device's to finish."""
    table, action = peer.table, command.action
    lead, answered = lead_of(table, action), command.request and find_open(peer, command.request)
    addresses = list(dict.fromkeys(map(peer.address, lead)))
    if addresses == [TABLE] and peer.is_host and action_type(table.game, action["do"]).role == "deal":
        victims = [id_ for id_ in named_in(table, action) if id_ not in lead]
        landed = answered and answered.request.done  # Only what it did to the foe is left.
        return victims if len(victims) == 1 and not (peer.owns(victims[0]) or landed) else []
    if command.request or (edits_gms_notes(peer, action) and len(action["set"]) == 1):
        return []
    if not lead:
        return [] if peer.is_host or seats(table, action, outcome) else [TABLE]
    if any(map(peer.owns, addresses)):
        return []
    # Dice that several victims share are rolled before sending, and each rolls their own afterwards.
    theirs = outcome.pending.die.roll.who in lead if outcome.pending else not outcome.complete
    return addresses if len(addresses) == 1 or theirs else []


def reached_by(peer: Peer, command: PartialCommand, outcome: Outcome, elsewhere: Sequence[str]) -> list[str]:
    """The addresses of the others who have a part in a command that is finished here."""
    known, action = command.seen(peer.table)[0], command.action
    if outcome.table.game is not known.game:
        return []  # The host's report has the new definition, and each carries their own characters over.
    if not peer.is_host and turns(outcome.table) != turns(known) and not seats(known, action, outcome):
        return [] if TABLE in elsewhere else [TABLE]  # The host moves the turn on, and tells the rest.
    ids = [
        *(id_ for id_ in changed_by(known, outcome.table) if id_ in known.characters),
        *_aimed_at(known, command, outcome),
        *(id_ for offer in outcome.offers for id_ in who_of(offer.action)),
    ]
    addresses = dict.fromkeys(peer.address(id_) for id_ in ids if id_ in peer.table.characters)
    return [address for address in addresses if not peer.owns(address) and address not in elsewhere]


def _aimed_at(table: Table, command: PartialCommand, outcome: Outcome) -> list[str]:
    """Those who hear of a command even if it changes nothing here, since their copy may be behind."""
    action = command.action
    kind, lead = action_type(table.game, action["do"]), lead_of(table, action)
    if not lead:  # Such as a rest for the whole party.
        is_rule = kind in table.game.actions and not issubclass(kind, EndsTurn)
        return list(table.characters) if is_rule and not seats(table, action, outcome) else []
    concealed = [one.id for one in table.named(named_in(table, action), Character) if rough_state(one)]
    ids = [*lead, *targets_of(table.game, action).get("target", ()), *concealed]
    return [id_ for id_ in ids if not (command.request and id_ in lead)]  # A request was for the right one.
