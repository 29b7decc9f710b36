"""Whether the table is live, who is connected, and where a request stands."""

from pyrules import RulesError
from pyrules.engine import names
from pyrules.frontend import Entry

from ...live.peer import Peer
from ...live.requests import status_of
from ...live.session import Session
from ...state.app import App
from ...widgets.events import tap
from ...widgets.html import Html, Node, h
from .. import links
from ..data.wording import ago, date

_STATES = {"live": "Live", "connecting": "Connecting", "offline": "Not live"}


def live_of(app: App) -> Session:
    """The open table's session."""
    if app.live is None:
        raise RulesError("This table is no longer live.")
    return app.live


def name_of_device(peer: Peer, device: str) -> str:
    """A device goes by its characters' names."""
    if device == peer.host:
        return "the GM"
    report = peer.ledger.heard.get(device)
    return names(peer.party_of(device)) or ("a watcher" if report and report.watching else "a newcomer")


def sentence(text: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def state_of(app: App) -> str:
    """The connection in a word or two."""
    live = live_of(app)
    if not app.store.writable:
        return "Other tab"
    gm_away = live.status == "live" and not (live.peer.is_host or live.peer.host in live.present)
    return "GM away" if gm_away else _STATES[live.status]


def status_button(app: App) -> Html:
    """Always in the top bar. It leads to the table's dialog."""
    state = state_of(app)
    label = f"{state}. Playing together"
    return h(
        "button.live-status",
        h("i"),
        state,
        tap(links.open_together),
        aria_label=label,
        data_state=state,
        id="live-status",
    )


def presence(live: Session, device: str) -> str:
    """ "Connected", or how old the copies from a device are."""
    if device in live.present:
        return "Connected"
    report = live.peer.ledger.heard.get(device)
    time = min(max(live.last_seen.get(device, 0), report.revision // 1000 if report else 0), live.peer.time)
    when = date(time)[-5:] if ago(time) == "today" else ago(time)
    return f"{'Away' if live.status == 'live' else 'Copy'}, as of {when}" if time > 0 else "Away"


def owner_mark(app: App, id_: str) -> Node:
    """Beside a character's name: who has them, and how many of this device's requests wait for them."""
    live = live_of(app)
    peer = live.peer
    if peer.table.characters[id_].foe:
        return id_ in peer.ledger.revealed and h("span.badge.live-mark", "Revealed")
    if peer.owns(id_):
        return None
    words = presence(live, peer.owner(id_))
    if words == "Connected" and peer.owner(id_) == peer.host:
        words = "With the GM"
    asked = (sent.request for sent in peer.ledger.sent if sent.request.to == id_)
    waiting = sum(status_of(peer, request) == "waiting" for request in asked)
    words += f" · {waiting} waiting" * bool(waiting)
    return h("span.badge.live-mark", words, class_="here" * (peer.owner(id_) in live.present))


def headline_of(app: App, entry: Entry) -> str:
    """An entry's headline, and what has come of the requests that it made."""
    peer = live_of(app).peer
    by_status: dict[str, list[str]] = {}
    results = []
    for request in (sent.request for sent in peer.ledger.sent if sent.entry == entry.id):
        owner, status = peer.owner(request.to), status_of(peer, request)
        by_status.setdefault(status, []).append(owner)
        lines = peer.ledger.heard[owner].log if status == "applied" and owner in peer.ledger.heard else ()
        results += [
            line.headline or line.title * request.done
            for line in lines
            if line.request == request.id and not line.undone
        ]
    for status, words in (("waiting", "Waiting for"), ("declined", "Declined by")):
        if owners := list(dict.fromkeys(by_status.get(status, ()))):
            who = name_of_device(peer, owners[0]) + f" and {len(owners) - 1} more" * (len(owners) > 1)
            return ". ".join(filter(None, (entry.headline, f"{words} {who}")))
    told = results[0] if len(results) == 1 and results[0] else "Applied" * ("applied" in by_status)
    return ". ".join(filter(None, (entry.headline, told)))
