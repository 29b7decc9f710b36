"""Making room in storage. Nothing is ever given up except here, by the player's choice."""

from pyrules.engine import counted
from pyrules.frontend import quoted

from ...state.app import App
from ...storage import TableSummary, backups
from ...widgets.basic import button, hint
from ...widgets.events import Dialog, shows, tap
from ...widgets.html import Html, h
from .. import links
from .wording import about

SACRIFICES = {
    "undo": ("Clear Undo", "loses Undo, Redo and anything on offer. Its log stays, without the arithmetic."),
    "log": (
        "Erase the log",
        "loses its whole log, with Undo, Redo and anything on offer. Its characters stay.",
    ),
    "table": ("Delete for good", "cannot be brought back after this."),
}


def room_dialog(app: App) -> Dialog:
    """What each table takes up, and what of it can be given up."""
    saved = app.store.saved
    tables = (*saved.summaries(deleted=True), *app.store.tables())
    state = "There is not yet room to save everything." if saved.unsaved() else "Everything here is saved."
    body = (
        h("p", h("b", state), role="status"),
        hint("Choose what to give up. A backup keeps the logs of all tables that are not deleted."),
        [_choices(app, summary) for summary in tables],
    )
    buttons = (
        button("Your tables", shows(links.tables_dialog)),
        button("Back up", shows(links.backup_dialog, "")),
    )
    return Dialog("Make room", body, h("div.buttons", buttons))


def _choices(app: App, summary: TableSummary) -> Html:
    deleted = app.store.saved.is_deleted(summary.id)
    kinds = ["table"] if deleted else ["undo"] * bool(summary.undo_steps) + ["log"]
    facts = f"About {app.store.saved.size(summary.id) // 1000 + 1} kB · "
    facts += "Deleted" if deleted else f"{counted(summary.undo_steps, 'step')} of Undo"
    buttons = [
        button(SACRIFICES[kind][0], shows(give_up_dialog, kind, summary.id, summary.name)) for kind in kinds
    ]
    return h(
        "section.preview",
        h("h3", summary.name),
        hint(about(summary)),
        h("p", facts),
        h("div.buttons", buttons),
    )


def give_up_dialog(app: App, kind: str, id_: str, name: str) -> Dialog:
    """Asks before a table's Undo, its log or the table itself is erased."""
    label, loss = SACRIFICES[kind]
    buttons = button("Keep it", tap(App.close)), button(label, tap(_give_up, kind, id_), "danger")
    return Dialog(f"{label}?", h("p", f"{quoted(name)} {loss}"), h("div.buttons", buttons))


def _give_up(app: App, kind: str, id_: str) -> None:
    app.close()
    if kind != "table":
        backups.shorten_log(app.store, id_, keep_record=kind == "undo")
    elif app.store.saved.is_deleted(id_):  # Another tab may have brought it back meanwhile.
        app.store.saved.destroy(id_)
    app.store.storage.retry()
