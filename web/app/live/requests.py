"""The life of a request: where it stands for its sender, and what waits for its recipient."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pyrules import RulesError
from pyrules.frontend import EndsTurn, action_type

from ..drafts.partial import TABLE
from .ledger import Sent
from .messages import MOST_REQUESTS, TAG, Answer, Request, number_of
from .peer import Peer, lacking
from .routing import lead_of

# So many closed requests are kept for Undo to reach, and so many of those with their action.
CLOSED_KEPT, ACTIONS_KEPT = 24, 8


class Incoming(NamedTuple):
    """A request to this device, with its answer so far."""

    sender: str
    request: Request
    answer: Answer | None

    @property
    def is_open(self) -> bool:
        """Whether it waits to be applied or declined."""
        waits = self.answer is None or self.answer.status in ("undone", "taken_back")
        return waits and not self.request.withdrawn and bool(self.request.action)

    @property
    def is_recalled(self) -> bool:
        """Whether it was applied here, and its sender has since undone it."""
        return self.request.withdrawn and self.answer is not None and self.answer.status == "applied"


def status_of(peer: Peer, request: Request) -> str:
    """For its sender: "waiting", "applied", "declined", or after Undo "recalled", "kept" or "withdrawn".

    It is read from the character's present sheet, so a hit that a lost phone took with it waits again.
    """
    answer = peer.holding(request.to).answers.get(request.id)
    status = answer.status if answer else ""
    if request.withdrawn:
        return {"applied": "recalled", "kept": "kept"}.get(status, "withdrawn")
    return {"applied": "applied", "kept": "applied", "declined": "declined"}.get(status, "waiting")


def send(peer: Peer, request: Request, entry: str, title: str) -> None:
    """Give a request its id, and publish it from now on."""
    if len(peer.ledger.sent) >= MOST_REQUESTS:
        raise RulesError("Too many requests are waiting. The GM can take over an absent player's character.")
    numbered = request.but(id=f"{peer.me[:TAG]}.{peer.next_revision()}")
    peer.note(sent=(*peer.ledger.sent, Sent({"request": numbered, "entry": entry, "title": title})))


def withdraw(peer: Peer, entry: str, *, withdrawn: bool) -> None:
    """Withdraw the requests that a log entry made, or make them again."""
    peer.note(
        sent=tuple(
            one.but(request=one.request.but(withdrawn=withdrawn), noted=False) if one.entry == entry else one
            for one in peer.ledger.sent
        )
    )


def incoming(peer: Peer) -> list[Incoming]:
    """Every request to this device, the oldest first. After a take-over, its own count too."""
    return sorted(_incoming(peer), key=lambda one: one.request.number)


def _incoming(peer: Peer) -> Iterator[Incoming]:
    said = {device: (report.revision, report.requests) for device, report in peer.ledger.heard.items()}
    said[peer.me] = peer.ledger.revision, tuple(sent.request for sent in peer.ledger.sent)
    for sender, (revision, requests) in said.items():
        for request in requests:
            holding = peer.holding(request.to)
            if peer.owns(request.to) and revision >= holding.floors.get(sender[:TAG], 0):
                yield Incoming(sender, request, holding.answers.get(request.id))


def answer(peer: Peer, to: str, id_: str, **changes: object) -> None:
    """Note with a character's sheet what became of a request."""
    holding = peer.holding(to)
    peer.hold(
        to, holding.but(answers={**holding.answers, id_: holding.answers.get(id_, Answer()).but(**changes)})
    )


def context_of(peer: Peer, one: Incoming) -> dict[str, Any]:
    """The request's context, without what this device knows better than its sender."""
    request = one.request
    better = [request.to]
    if peer.is_host and one.sender != peer.me:
        better += [TABLE, *(id_ for id_ in request.context if peer.address(id_) == TABLE)]
    return lacking(request.context, *better)


def needs_no_asking(peer: Peer, one: Incoming) -> bool:
    """Whether a request is applied, and taken back, without a tap."""
    request, ledger = one.request, peer.ledger
    if ledger.accept_all or (request.routine and one.sender == peer.host):
        return True
    if request.done and any(sent.request.id == request.cause for sent in ledger.sent):
        return True
    if request.to != TABLE or not ledger.accept_hits:
        return False
    kind, lead = action_type(peer.table.game, request.action.get("do")), lead_of(peer.table, request.action)
    if issubclass(kind, EndsTurn):
        lead = lead or [request.action.get("turn") or TABLE]
    return kind.role == "take" or (bool(lead) and all(peer.owner(id_) == one.sender for id_ in lead))


def tidy(peer: Peer) -> None:
    """Forget old requests of this device's, and the answers to those that their senders have forgotten."""
    kept, closed = [], 0
    for sent in reversed(peer.ledger.sent):
        if status_of(peer, sent.request) not in ("waiting", "recalled") or not sent.request.action:
            closed += 1
            if closed > CLOSED_KEPT:
                continue
            if closed > ACTIONS_KEPT and sent.request.context and _host_knows(peer, sent.request):
                sent = sent.but(request=Request(lacking(sent.request.given, "context", "action", "faces")))
        kept.append(sent)
    peer.note(sent=tuple(reversed(kept)))
    said = {device[:TAG]: (one.revision, one.requests) for device, one in peer.ledger.heard.items()}
    said[peer.me[:TAG]] = peer.ledger.revision, tuple(sent.request for sent in kept)
    standing = {request.id for _, requests in said.values() for request in requests}
    for address, holding in peer.ledger.holdings.items():
        if peer.owns(address):
            revisions = {id_: said.get(id_[:TAG], (0,))[0] for id_ in holding.answers if id_ not in standing}
            old = [id_ for id_, revision in revisions.items() if revision >= number_of(id_)]
            floors = {id_[:TAG]: max(revisions[id_], holding.floors.get(id_[:TAG], 0)) for id_ in old}
            if old:
                peer.hold(
                    address,
                    holding.but(answers=lacking(holding.answers, *old), floors={**holding.floors, **floors}),
                )


def _host_knows(peer: Peer, request: Request) -> bool:
    """Otherwise the host might take over a sheet from before the request, which must then be sent again."""
    return peer.is_host or request.to == TABLE
