"""What a live table asks of this device, above every screen."""

from collections.abc import Iterator

from pyrules.engine import Character, names

from ...live import ownership, requests, undoing
from ...live.requests import Incoming
from ...live.session import Session
from ...live.unasked import fault_of
from ...state.app import App
from ...widgets.basic import button, notice
from ...widgets.events import tap
from ...widgets.html import Html, Node, h
from .choosing import open_choices
from .forms import decline, open_request
from .status import live_of, name_of_device, sentence

MOST_SHOWN = 3


def banners(app: App) -> Node:
    """Requests first, since somebody waits for those."""
    live = live_of(app)
    if not app.store.writable:
        return None
    in_form = {app.drafts[id_].request for id_ in app.open_forms}
    waiting = [one for one in live.inbox.waiting() if one.request.id not in in_form]
    more = len(waiting) - MOST_SHOWN
    return (
        [_request(live, one) for one in waiting[:MOST_SHOWN]],
        more > 0 and notice(f"{more} more will follow."),
        [_recalled(live, one) for one in requests.incoming(live.peer) if one.is_recalled][:MOST_SHOWN],
        list(_refusals(live))[:MOST_SHOWN],
        [_petition(live, *one) for one in ownership.petitions(live.peer)[:MOST_SHOWN]],
        _news(live),
        live.trouble and notice(live.trouble, button("Got it", tap(_clear_trouble), "quiet")),
        _without_character(live),
    )


def _from(live: Session, device: str) -> Html:
    return h("b", f"From {name_of_device(live.peer, device)}: ")


def _request(live: Session, one: Incoming) -> Html:
    sender, id_ = _from(live, one.sender), one.request.id
    no = button("Decline", tap(decline, id_), "quiet")
    if fault := fault_of(live.peer, one):
        return notice(
            (sender, f"a request that cannot be read. A newer Scarsheet may have sent it. {fault}"), no
        )
    title = live.inbox.draft_of(one).form.title or "a request"
    return notice((sender, title), button("Open", tap(open_request, id_), "primary"), no, kind="asks")


def _recalled(live: Session, one: Incoming) -> Html:
    peer, id_ = live.peer, one.request.id
    entry = undoing.entry_of(peer, one)
    sender = sentence(name_of_device(peer, one.sender))
    words = f"“{entry.title}”. Undo it here too?" if entry else "something that is too long ago to undo here."
    return notice(
        (h("b", sender), " has undone ", words),
        entry and button("Undo it too", tap(_answer_recall, id_, True), "primary"),
        button("Keep it", tap(_answer_recall, id_, False), "quiet"),
        kind="asks",
    )


def _answer_recall(app: App, id_: str, agreed: bool) -> None:
    with live_of(app).changing() as peer:
        for one in requests.incoming(peer):
            if one.request.id == id_ and one.is_recalled and agreed:
                undoing.take_back(peer, one)
            elif one.request.id == id_ and one.is_recalled:
                requests.answer(peer, one.request.to, id_, status="kept")


def _refusals(live: Session) -> Iterator[Html]:
    peer = live.peer
    for sent in peer.ledger.sent:
        words = {"declined": "declined", "kept": "did not undo"}.get(requests.status_of(peer, sent.request))
        if words and not sent.noted:
            who = sentence(name_of_device(peer, peer.owner(sent.request.to)))
            seen = button("Got it", tap(_note, sent.request.id), "quiet")
            yield notice((h("b", who), f" {words} “{sent.title}”."), seen)


def _note(app: App, id_: str) -> None:
    with live_of(app).changing() as peer:
        peer.note(
            sent=tuple(one.but(noted=True) if one.request.id == id_ else one for one in peer.ledger.sent)
        )


def _petition(live: Session, device: str, character: Character) -> Html:
    holder = "is connected" if live.peer.owner(character.id) in live.present else "is away"
    return notice(
        ("Another device asks to play ", h("b", character.name), f". The one that has them {holder}."),
        button("Hand over", tap(_answer_petition, device, character.id, True), "primary"),
        button("Refuse", tap(_answer_petition, device, character.id, False), "quiet"),
        kind="asks",
    )


def _answer_petition(app: App, device: str, id_: str, agreed: bool) -> None:
    with live_of(app).changing() as peer:
        if agreed:
            ownership.hand(peer, id_, device)
        else:
            ownership.refuse(peer, device, id_)


def _news(live: Session) -> Node:
    lines = [(at > 0 and h("br"), _from(live, one.device), one.words) for at, one in enumerate(live.news)]
    return lines and notice(lines, button("Got it", tap(_clear_news), "quiet"))


def _clear_news(app: App) -> None:
    live_of(app).news = []


def _clear_trouble(app: App) -> None:
    live_of(app).trouble = ""


def _without_character(live: Session) -> Node:
    peer = live.peer
    if wanted := names(peer.table.named(peer.ledger.wants, Character)):
        return notice(f"Waiting for the GM to hand you {wanted}.")
    if peer.ledger.role in ("host", "watcher") or peer.party_of(peer.me):
        return None
    return notice("You have no character at this table.", button("Choose one", tap(open_choices), "primary"))
