"""The other devices' part of the common log."""

from collections.abc import Iterator, Sequence

from pyrules.frontend import Entry

from ...live.messages import TAG, Line, number_of
from ...live.peer import Peer
from ...state.app import App
from ...widgets.html import Html, dom_id, h, memo
from ..data.wording import date
from .status import live_of


def lines_of(peer: Peer) -> list[Line]:
    """The others' lines, the newest first, without those that this device's own log tells too."""
    titles = {entry.id: entry.title for entry in peer.history.done if entry.steps or entry.patch}
    # A request's id names its sender, and the second of the entry that made it.
    applied = {
        (id_[:TAG], number_of(id_) // 1000, titles.get(answer.entry))
        for holding in peer.ledger.holdings.values()
        for id_, answer in holding.answers.items()
    }
    whole = {line.id: line for report in peer.reports.values() for line in report.log}
    lines = [
        whole.get(line.id, line)
        for device, report in peer.ledger.heard.items()
        for line in report.log
        if not line.undone and 0 < line.time < 2 * peer.time
        if (device[:TAG], line.time, line.title) not in applied
    ]
    return sorted(lines, key=_moment)[::-1]


def own_entries(app: App) -> list[Entry]:
    """This device's log, without the entries that only sent an action which another has since told of."""
    peer = live_of(app).peer
    reports = peer.ledger.heard.values()
    told = {line.request for report in reports for line in report.log if not line.undone}
    told |= {request.cause for report in reports for request in report.requests if not request.withdrawn}
    sent = [one for one in peer.ledger.sent if not one.request.done]
    over = {one.entry for one in sent} - {one.entry for one in sent if one.request.id not in told}
    return [entry for entry in peer.history.done if entry.id not in over]


def _moment(line: Line) -> int:
    """An answer counts as a second later, so that it follows what it answers."""
    return line.time + bool(line.request)


def others_text(app: App) -> Iterator[tuple[int, str, Sequence[str]]]:
    """Each line's time, its heading and its steps, the oldest first."""
    for line in reversed(lines_of(live_of(app).peer)):
        yield _moment(line), ": ".join(filter(None, (line.title, line.headline))), line.steps


def others_lines(app: App) -> Iterator[tuple[str, Html, int]]:
    """Each line's day, its HTML and its time."""
    return map(_row, lines_of(live_of(app).peer))


@memo
def _row(line: Line) -> tuple[str, Html, int]:
    day, _, time = date(line.time).partition(", ")
    words = h("span", line.title, " ", line.headline and h("b", line.headline)), " ", h("small", time)
    steps = line.steps and h(
        "ol.steps", [h("li", h("span.step", step)) for step in line.steps], aria_label="Arithmetic"
    )
    summary = h("summary", words)
    row = h(
        "details.entry",
        summary,
        steps or h("p.hint", "Its arithmetic is on the device that applied it."),
        id=dom_id("line", line.id),
    )
    return day, row, _moment(line)
