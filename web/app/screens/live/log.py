"""The other devices' part of the common log."""

from collections.abc import Iterator, Sequence

from ...live.messages import Line
from ...live.peer import Peer
from ...state.app import App
from ...widgets.html import Html, dom_id, h, memo
from ..data.wording import date
from .status import live_of

_SAME_EVENT = 3600  # Seconds within which a request that was applied here repeats its sender's line.


def lines_of(peer: Peer) -> list[Line]:
    """The others' lines, the newest first, without those that this device's own log tells too."""
    answers = (
        answer
        for to, held in peer.ledger.holdings.items()
        if peer.owns(to)
        for answer in held.answers.values()
    )
    applied = {answer.entry for answer in answers}
    own = {(one.title, one.headline): one.time for one in peer.history.done if one.id in applied}
    whole = {line.id: line for report in peer.reports.values() for line in report.log}
    lines = [
        whole.get(line.id, line)
        for report in peer.ledger.heard.values()
        for line in report.log
        if not line.undone and 0 < line.time < 2 * peer.time
        if abs(own.get((line.title, line.headline), 0) - line.time) > _SAME_EVENT
    ]
    return sorted(lines, key=_moment)[::-1]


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
