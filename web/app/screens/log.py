"""What happened, newest first."""

from time import localtime, strftime

from pyrules.engine.history import Entry
from pyrules.engine.outcome import in_words

from ..state import App, note
from ..ui.commands import Sheet, command, sheet, tap
from ..ui.html import Html, Node, dom_id, h, memo
from ..ui.widgets import button, hint
from .steps import step_list

PAGE = 15


def log_pane(app: App) -> Node:
    done, shown = app.store.history.done, app.scratch.get("log", PAGE)
    entries = [_entry(entry) for entry in reversed(done[-shown:])]
    return (
        h("div.card-head", h("h2", "Log"), done and button("Copy as text", tap(copy_log), "quiet")),
        h("div.log", entries) if done else hint("Every change shows here, with its arithmetic."),
        len(done) > shown and button("Show older", tap(note, "log", shown + 4 * PAGE), "quiet"),
    )


@memo
def _entry(entry: Entry) -> Html:
    when = h("small", strftime("%H:%M", localtime(entry.time)))
    summary = h("summary", h("span", entry.title, " ", entry.headline and h("b", entry.headline)), " ", when)
    return h("details.entry", summary, step_list(entry.read_steps()), id=dom_id("entry", entry.id))


def log_text(app: App) -> str:
    lines = [app.table.setup.name]
    for entry in app.store.history.done:
        heading = ": ".join(filter(None, (entry.title, entry.headline)))
        lines += ["", f"{strftime('%Y-%m-%d %H:%M', localtime(entry.time))} {heading}"]
        lines += [f"  {line}" for line in in_words(entry.read_steps())]
    return "\n".join(lines) + "\n"


@command
async def copy_log(app: App) -> None:
    from .. import device

    if await device.copy(log_text(app)):
        app.say("The log is copied.")
    else:
        app.show(copy_sheet)


@sheet
def copy_sheet(app: App) -> Sheet:
    box = h("textarea", log_text(app), readonly=True, rows=14, aria_label="The log as text", data_focus=True)
    return Sheet(
        "The log as text",
        (hint("This browser does not let the page copy. Select the text and copy it."), box),
    )
