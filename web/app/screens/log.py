"""What happened, newest first."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import chain, groupby, islice
from operator import itemgetter

from pyrules.formats.long_record import MOST_LINES, Line
from pyrules.formats.text import write_json
from pyrules.frontend import Entry, in_words, scenario_of

from ..state.app import App
from ..state.dialogs import dialog
from ..state.records import LOG_PAGE
from ..widgets.basic import button, hint
from ..widgets.events import Dialog, tap
from ..widgets.html import Html, Node, dom_id, h, memo
from . import links
from .data.wording import date, file_name
from .steps import step_list


def log_pane(app: App) -> Node:
    """The steps that Undo can reach, with their arithmetic folded away, and then the long record, by day."""
    done, shown = _entries(app), app.screen.log_length
    own = chain(map(_entry, reversed(done)), map(_line, _record(app)))
    every = merge(own, links.live_lines(app), key=itemgetter(2), reverse=True) if app.live else own
    rows = list(islice(every, shown + 1))
    days = [
        (h("h3", day), [row[1] for row in same]) for day, same in groupby(rows[:shown], lambda row: row[0])
    ]
    return (
        h("div.card-head", h("h2", "Log"), rows and button("Copy as text", tap(_copy_log), "quiet")),
        h("div.log", days) if rows else hint("Every change shows here, with its arithmetic."),
        min(len(rows), shown) > len(done)
        and not app.live
        and hint(f"Beyond Undo, the last {MOST_LINES:,} steps are kept in brief."),
        len(rows) > shown and button("Show older", tap(_show_older), "quiet"),
        done and done[-1].action and not app.live and button("Save as a scenario", tap(_export), "quiet"),
    )


def _entries(app: App) -> Sequence[Entry]:
    return links.live_log(app) if app.live else app.store.history.done


def _record(app: App) -> Iterator[Line]:
    if current := app.store.open_table:
        yield from current.save.record.newest_first(current.id, app.store.storage.get)


@memo
def _entry(entry: Entry) -> tuple[str, Html, int]:
    day, _, time = date(entry.time).partition(", ")
    words = h("span", entry.title, " ", entry.headline and h("b", entry.headline))
    summary = h("summary", words, " ", h("small", time))
    return (
        day,
        h("details.entry", summary, step_list(entry.read_steps()), id=dom_id("entry", entry.id)),
        entry.time,
    )


def _line(line: Line) -> tuple[str, Html, int]:
    day, _, time = date(line[0]).partition(", ")
    return day, h("p.entry.brief", h("span", line[1]), " ", h("small", time)), line[0]


def _show_older(app: App) -> None:
    app.screen.log_length += 4 * LOG_PAGE


def _log_text(app: App) -> str:
    lines = [app.table.setup.name, *(f"{date(time)} {text}" for time, text in reversed(list(_record(app))))]
    own = (
        (entry.time, ": ".join(filter(None, (entry.title, entry.headline))), in_words(entry.read_steps()))
        for entry in _entries(app)
    )
    for time, heading, steps in merge(own, links.live_text(app) if app.live else (), key=itemgetter(0)):
        lines += ["", f"{date(time)} {heading}", *(f"  {step}" for step in steps)]
    return "\n".join(lines) + "\n"


async def _copy_log(app: App) -> None:
    from ..platform import device

    if await device.copy(_log_text(app)):
        app.say("The log is copied.")
    else:
        app.show(_copy_dialog)


def _export(app: App) -> None:
    from ..platform import files

    name = file_name(f"scenario {app.table.setup.name}", ".json")
    files.download(name, write_json(scenario_of(app.table, app.store.history)))
    app.say(f"Downloading {name}. It replays this log, and holds the whole table with its notes.")


@dialog(needs=App.has_table)
def _copy_dialog(app: App) -> Dialog:
    box = h("textarea", _log_text(app), readonly=True, rows=14, aria_label="The log as text", data_focus=True)
    return Dialog(
        "The log as text",
        (hint("This browser does not let the page copy. Select the text and copy it."), box),
    )
