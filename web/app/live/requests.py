"""The life of a request: where it stands for its sender, and what waits for its recipient."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pyrules import RulesError

from ..drafts.partial import TABLE
from .ledger import Sent
from .messages import MOST_REQUESTS, TAG, Answer, Request, number_of
from .peer import Peer, lacking
from .results import fitted

# So many closed requests are kept for Undo to reach, with so many bytes of their actions.
CLOSED_KEPT, CLOSED_KEPT_BY_HOST, ROOM_FOR_CLOSED = 24, 64, 12_000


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
    unanswered = "waiting" if request.action else "withdrawn"  # An old one may have lost its action.
    return {"applied": "applied", "kept": "applied", "declined": "declined"}.get(status, unanswered)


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
    """The requests that may need this device, the oldest first. After a take-over, its own count too."""
    return sorted(_incoming(peer), key=lambda one: one.request.number)


def find_open(peer: Peer, id_: str) -> Incoming | None:
    """The request with this id, if it waits for this device."""
    return next((one for one in _incoming(peer) if one.request.id == id_ and one.is_open), None)


def _requests_by_device(peer: Peer) -> dict[str, tuple[int, tuple[Request, ...]]]:
    said = {device: (report.revision, report.requests) for device, report in peer.ledger.heard.items()}
    return said | {peer.me: (peer.ledger.revision, tuple(sent.request for sent in peer.ledger.sent))}


def _incoming(peer: Peer) -> Iterator[Incoming]:
    for sender, (revision, requests) in _requests_by_device(peer).items():
        for request in requests:
            if (request.action or request.withdrawn) and peer.owns(request.to):
                holding = peer.holding(request.to)
                if revision >= holding.floors.get(sender[:TAG], 0):
                    character = peer.table.characters.get(request.to)
                    shown = fitted(request, character) if request.before and character else request
                    yield Incoming(sender, shown, holding.answers.get(request.id))


def answer(peer: Peer, to: str, id_: str, entry: str | None = None, **changes: object) -> None:
    """Note with a character's sheet what became of a request, and perhaps which log entry applied it."""
    holding = peer.holding(to)
    old = holding.answers.get(id_, Answer())
    new = (old if entry is None else old.with_entry(entry)).but(**changes)
    peer.hold(to, holding.but(answers={**holding.answers, id_: new}))


def context_of(peer: Peer, one: Incoming) -> dict[str, Any]:
    """The request's context, without what this device knows better than its sender."""
    request = one.request
    own = (id_ for id_ in request.context if peer.owns(id_) and id_ in peer.table.characters)
    better = [request.to, *(id_ for id_ in own if peer.address(id_) not in request.elsewhere)]
    if peer.is_host and one.sender != peer.me:
        better += [TABLE, *(id_ for id_ in request.context if peer.address(id_) == TABLE)]
    return lacking(request.context, *better)


def tidy(peer: Peer) -> None:
    """Forget old requests of this device's, and the answers to those that their senders have forgotten."""
    _forget_requests(peer)
    said = _requests_by_device(peer)
    revisions = {device[:TAG]: revision for device, (revision, _) in said.items()}
    standing = {request.id for _, requests in said.values() for request in requests}
    for address, holding in peer.ledger.holdings.items():
        gone = holding.answers.keys() - standing if peer.owns(address) else ()
        if old := sorted(id_ for id_ in gone if revisions.get(id_[:TAG], 0) >= number_of(id_)):
            # A later owner may hold an older report, in which these requests still wait.
            floors = {**holding.floors, **{id_[:TAG]: revisions[id_[:TAG]] for id_ in old}}
            peer.hold(address, holding.but(answers=lacking(holding.answers, *old), floors=floors))


def _forget_requests(peer: Peer) -> None:
    kept, places, room = [], CLOSED_KEPT_BY_HOST if peer.is_host else CLOSED_KEPT, ROOM_FOR_CLOSED
    for sent in reversed(peer.ledger.sent):
        request = sent.request
        if status_of(peer, request) not in ("waiting", "recalled"):
            places, room = places - 1, room - request.size
            if places < 0:
                continue
            # One between players stays whole, since the host may yet take over a sheet from before it.
            if room < 0 and request.action and (peer.is_host or request.to == TABLE):
                sent = sent.but(request=request.without_action())
        kept.append(sent)
    peer.note(sent=tuple(reversed(kept)))
