"""Whose business a command is. That follows from whom it names and whom its outcome changes."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import REQUIRED, Character, Table
from pyrules.frontend import Command, Outcome, action_type, targets_of, who_of

from ..drafts.concealed import rough_state
from ..drafts.partial import TABLE, PartialCommand, without
from .hiding import attacker_as_seen, in_store, is_hidden, players_view, turns, unmasked
from .messages import Request
from .peer import Peer, lacking

_TRIAL_SEEDS = (1, 2)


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
    return [id_ for id_ in differ if _plain(old.get(id_)) != _plain(new.get(id_))]


def _plain(character: Character | None) -> object:
    return character and character.dump()


def _seats(table: Table, action: Mapping[str, Any], outcome: Outcome) -> bool:
    """Whether it brings whole sheets to the table: new ones, or in the engine's `receive` later ones."""
    return action["do"] == "receive" or bool(outcome.table.characters.keys() - table.characters.keys())


def handed_to(peer: Peer, command: PartialCommand, outcome: Outcome) -> list[str]:
    """The addresses of those who are to finish this command, if it is not this device's to finish."""
    table, action = peer.table, command.action
    if command.request:
        return []
    lead = lead_of(table, action)
    if not lead:
        return [] if peer.is_host or _seats(table, action, outcome) else [TABLE]
    addresses = list(dict.fromkeys(map(peer.address, lead)))
    if addresses == [TABLE] and peer.is_host and action_type(table.game, action["do"]).role == "deal":
        victims = [id_ for id_ in named_in(table, action) if id_ not in lead]
        return victims if len(victims) == 1 and not peer.owns(victims[0]) else []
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
    if not peer.is_host and turns(outcome.table) != turns(known) and not _seats(known, action, outcome):
        return [] if TABLE in elsewhere else [TABLE]  # The host moves the turn on, and tells the rest.
    lead, named = lead_of(known, action), targets_of(known.game, action)
    concealed = [one.id for one in known.named(named_in(known, action), Character) if rough_state(one)]
    ids = [
        *(id_ for id_ in changed_by(known, outcome.table) if id_ in known.characters),
        # A copy may be behind, so those whom it is aimed at hear of it even if nothing changes here.
        *(
            id_
            for id_ in (*lead, *named.get("target", ()), *concealed)
            if not (command.request and id_ in lead)
        ),
        *(id_ for offer in outcome.offers for id_ in who_of(offer.action)),
    ]
    addresses = dict.fromkeys(peer.address(id_) for id_ in ids if id_ in peer.table.characters)
    return [address for address in addresses if not peer.owns(address) and address not in elsewhere]


def request_for(
    peer: Peer,
    address: str,
    command: PartialCommand,
    outcome: Outcome,
    *,
    done: bool,
    elsewhere: Sequence[str] = (),
) -> Request:
    """What one address is sent of a command. It is `done` if this device applies its own part now."""
    known = command.seen(peer.table)[0]
    action, result = _narrowed(peer, address, command, outcome)
    lead, named = lead_of(known, action), named_in(known, action)
    involved = [*named, *changed_by(known, result.table)] if lead else []
    others = [
        one for one in known.named(dict.fromkeys(involved), Character) if peer.address(one.id) != address
    ]
    hidden = [one.id for one in known.characters.values() if is_hidden(peer, one)]
    attacks = action_type(known.game, action["do"]).role == "deal"
    attackers = [one for one in others if one.id in hidden and one.id in lead and attacks]
    unseen = set(hidden) - {one.id for one in attackers}
    context = {
        one.id: lacking(one.dump(), "notes") for one in others if not (one.id in hidden or rough_state(one))
    }
    if known.game.clock and address != TABLE:
        context[TABLE] = turns(known)
    seen_to = [*elsewhere, TABLE, *map(peer.address, involved if lead else known.characters)]
    if address == TABLE and turns(outcome.table) != turns(known):
        seen_to = [*elsewhere, *filter(peer.owns, known.characters)]
    request = Request(
        {
            "to": address,
            "action": action,
            "faces": {roll: faces for roll, faces in result.faces.items() if roll.who not in unseen},
            "context": context,
            "done": done,
            "elsewhere": tuple(one for one in dict.fromkeys(seen_to) if done and one != address),
            "routine": done and peer.is_host and address not in named,
            "cause": command.request,
        }
    )
    if not peer.is_host:
        return request
    view = players_view(peer)
    request = _with_attackers(view, request, attackers)
    return _told_safely(view, request, known, outcome) if done else request


def _narrowed(
    peer: Peer, address: str, command: PartialCommand, outcome: Outcome
) -> tuple[Mapping[str, Any], Outcome]:
    """The action without the others in the address's list, where that makes no difference to the address."""
    table, action = peer.table, command.action
    lists = [ids for key, ids in targets_of(table.game, action).items() if key in ("who", "target")]
    fellows = {id_ for ids in lists if address in map(peer.address, ids) for id_ in ids}
    if fellows := {id_ for id_ in fellows if peer.address(id_) != address}:
        with suppress(RulesError):
            narrow = without(table, action, fellows)
            result = command.but(action=narrow).resolve(table)
            same = _plain(result.table.characters.get(address)) == _plain(
                outcome.table.characters.get(address)
            )
            if same or not outcome.complete:
                return narrow, result
    return action, outcome


def _trial(view: Table, request: Request, dice: RandomDice | None = None) -> Outcome:
    command = Command({"action": request.action, "faces": request.faces})
    return PartialCommand.of(command, context=request.context).resolve(view, dice)


def _with_attackers(view: Table, request: Request, attackers: Sequence[Character]) -> Request:
    """With as much of each hidden attacker as it takes to work the attack out."""

    def with_foe(foe: Character) -> Request:
        return request.but(context={**request.context, foe.id: foe.dump()})

    def effect(foe: Character) -> object:
        trials = [_trial(view, with_foe(foe), RandomDice(seed)) for seed in _TRIAL_SEEDS]
        return [
            (one.steps, [str(roll) for roll in one.rolls], _plain(one.table.characters.get(request.to)))
            for one in trials
        ]

    for foe in attackers:  # All at first, since which one leads depends on them all.
        request = with_foe(unmasked(view, foe))
    for foe in attackers:
        request = with_foe(attacker_as_seen(view, foe, effect))
    return request


def _told_safely(view: Table, request: Request, before: Table, outcome: Outcome) -> Request:
    """Where the action holds a secret, or comes out otherwise without one, only its result is sent."""
    after = outcome.table
    old, new = before.characters[request.to], after.characters.get(request.to)
    if in_store(before) == in_store(after) and not _seats(before, request.action, outcome):
        with suppress(RulesError):
            trial = _trial(view, request)
            if trial.complete and _plain(trial.table.characters.get(request.to)) == _plain(new):
                return request
    action: dict[str, Any] = {"do": "remove", "who": [old.id]}
    if new:
        was, now = old.dump(), new.dump()
        keys = [key for key in {**was, **now} if was.get(key) != now.get(key) and key in new.fields]
        action |= {"do": "edit", "set": {key: now.get(key) for key in keys}}
    everyone = tuple(address for address in (TABLE, *before.characters) if address != request.to)
    return request.but(action=action, faces={}, context={}, elsewhere=everyone)
