"""What this device has to say."""

from collections.abc import Iterator
from typing import Any

from pyrules.engine import Character

from ..drafts.partial import TABLE
from .hiding import is_hidden, open_setup, open_sheet, roughly
from .messages import Report, Request, Sheet
from .peer import Peer
from .requests import status_of

ROOM_FOR_REQUESTS = 60_000  # Bytes of a report.


def report_of(peer: Peer) -> Report:
    """The device's report, without its revision."""
    ledger = peer.ledger
    said: dict[str, Any] = {
        "watching": ledger.role == "watcher",
        "sheets": dict(_hosts_sheets(peer) if peer.is_host else _own_sheets(peer)),
        "wants": ledger.wants,
        "requests": tuple(_as_published(peer)),
        "log": ledger.log,
        "state": ledger.state.stamp and ledger.state,
    }
    if peer.is_host:
        said |= {"game": peer.table.game.id, "setup": open_setup(peer.table), "removed": ledger.removed}
        said |= {"roster": tuple(peer.table.characters), "refused": ledger.refused}
        said["definition"] = peer.table.game.definition
    return Report({key: value for key, value in said.items() if value})


def _as_published(peer: Peer) -> Iterator[Request]:
    """Only those that wait have their action. Where too many do, each address's later ones follow in turn."""
    room, begun = ROOM_FOR_REQUESTS, set()
    for request in (sent.request for sent in peer.ledger.sent):
        waits = status_of(peer, request) == "waiting"
        room -= waits and request.size
        if waits and (room > 0 or request.to not in begun):
            begun.add(request.to)
            yield request
        else:
            yield request.without_action()


def _own_sheets(peer: Peer) -> Iterator[tuple[str, Sheet]]:
    for id_, holding in peer.ledger.holdings.items():
        if holding.owner == peer.me:
            character = peer.table.characters.get(id_)
            yield id_, Sheet({**holding.given, "character": character and open_sheet(peer, character)})


def _hosts_sheets(peer: Peer) -> Iterator[tuple[str, Sheet]]:
    for id_ in dict.fromkeys((TABLE, *peer.table.characters, *peer.ledger.holdings)):
        holding, character = peer.holding(id_), peer.table.characters.get(id_)
        if holding.owner and not holding.handing:
            yield id_, Sheet({"owner": holding.owner, "epoch": holding.epoch, "taken": holding.taken})
        else:
            yield id_, Sheet({**holding.given, **(_shown(peer, character) if character else {})})


def _shown(peer: Peer, character: Character) -> dict[str, Any]:
    if is_hidden(peer, character):
        return {"character": {"id": character.id, "name": character.name}, "rough": roughly(character)}
    return {"character": open_sheet(peer, character)}
