"""What a request holds: as much as its recipient needs to work the action out, and no secret."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Character, Table
from pyrules.frontend import Command, Outcome, action_type, targets_of

from ..drafts.concealed import rough_state
from ..drafts.partial import TABLE, PartialCommand, without
from .hiding import attacker_as_seen, in_store, is_hidden, players_view, turns, unmasked
from .messages import Request
from .peer import Peer, lacking
from .results import result_of, with_lists_to_fit
from .routing import changed_by, lead_of, named_in, plain, seats

_TRIAL_SEEDS = (1, 2)


def unfinished_request(peer: Peer, address: str, command: PartialCommand, outcome: Outcome) -> Request:
    """A command for its recipient to roll and finish."""
    request = _request(peer, address, command, *_narrowed(peer, address, command, outcome))
    old, new = (table.characters.get(address) for table in (peer.table, outcome.table))
    return with_lists_to_fit(request, old, new) if old and new and command.action["do"] == "edit" else request


def finished_request(
    peer: Peer, address: str, command: PartialCommand, outcome: Outcome, elsewhere: Sequence[str]
) -> Request:
    """One address's part in a command that is applied here. Those `elsewhere` have had theirs already."""
    known = command.seen(peer.table)[0]
    action, result = _narrowed(peer, address, command, outcome)
    if address == TABLE and turns(outcome.table) != turns(known):
        seen_to = list(filter(peer.owns, known.characters))  # The host tells the rest.
    else:
        seen_to = [TABLE, *map(peer.address, _involved(known, action, result) or known.characters)]
    request = _request(peer, address, command, action, result).but(
        done=True,
        elsewhere=tuple(one for one in dict.fromkeys((*elsewhere, *seen_to)) if one != address),
        routine=peer.is_host and address not in named_in(known, action),
    )
    return _told_safely(players_view(peer), request, known, outcome) if peer.is_host else request


def _involved(table: Table, action: Mapping[str, Any], outcome: Outcome) -> list[str]:
    """Those whom an action names or changes. One for the whole table singles nobody out."""
    ids = [*named_in(table, action), *changed_by(table, outcome.table)] if lead_of(table, action) else []
    return list(dict.fromkeys(ids))


def _request(
    peer: Peer, address: str, command: PartialCommand, action: Mapping[str, Any], outcome: Outcome
) -> Request:
    known = command.seen(peer.table)[0]
    involved = known.named(_involved(known, action, outcome), Character)
    # A bare stand-in tells nothing. One that came with a request holds its attack, which is passed on.
    told = [one for one in involved if not rough_state(one) or one is not peer.table.characters.get(one.id)]
    others = [one for one in told if peer.address(one.id) != address]
    context = {one.id: lacking(one.dump(), "notes") for one in others if not is_hidden(peer, one)}
    if known.game.clock and address != TABLE:
        context[TABLE] = turns(known)
    attacking = lead_of(known, action) if action_type(known.game, action["do"]).role == "deal" else []
    unseen = {id_ for id_, one in known.characters.items() if is_hidden(peer, one) and id_ not in attacking}
    faces = {roll: faces for roll, faces in outcome.faces.items() if roll.who not in unseen}
    request = Request(
        {"to": address, "action": action, "faces": faces, "context": context, "cause": command.request}
    )
    attackers = [one for one in others if is_hidden(peer, one) and one.id in attacking]
    return _with_attackers(players_view(peer), request, attackers) if attackers else request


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
            alone, together = (plain(one.table.characters.get(address)) for one in (result, outcome))
            if alone == together or not outcome.complete:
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
            (one.steps, [str(roll) for roll in one.rolls], plain(one.table.characters.get(request.to)))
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
    if in_store(before) == in_store(after) and not seats(before, request.action, outcome):
        with suppress(RulesError):
            trial = _trial(view, request)
            if trial.complete and plain(trial.table.characters.get(request.to)) == plain(new):
                return request
    result = result_of(old, new) if new else {"action": {"do": "remove", "who": [old.id]}}
    everyone = tuple(address for address in (TABLE, *before.characters) if address != request.to)
    return request.but(**result, faces={}, context={}, elsewhere=everyone)
