"""The tables on this device: in use, set aside and deleted. Only here is anything given up for room."""

from pyrules.frontend import quoted

from ...platform import files
from ...state.app import App
from ...state.dialogs import dialog
from ...storage import TableSummary, backups
from ...storage.games import needs, title_of
from ...widgets.basic import button, hint, icon_button, menu_item, notice
from ...widgets.events import Dialog, shows, tap
from ...widgets.html import Html, Node, h
from .. import links
from .wording import about, file_name

_FAULTS = {"damaged": "Damaged, and set aside", "newer": "From a newer Scarsheet, and set aside"}
_LOSSES = {
    "undo": ("Clear Undo", "Undo, Redo and open offers go. The log stays, without its arithmetic."),
    "log": ("Erase the log", "The whole log goes, with Undo, Redo and open offers. The characters stay."),
    "table": ("Delete for good", "It cannot be brought back after this."),
}
_HOW_TO_MAKE_ROOM = "To make room, tap ⋯ beside a table and give up its Undo or log, or delete one for good."


def tables_dialog(app: App, just_deleted: str = "") -> Dialog:
    """The list of saved and deleted tables."""
    summaries, deleted = app.store.saved.summaries(), app.store.saved.summaries(deleted=True)
    last = next((summary for summary in deleted if summary.id == just_deleted), None)
    body = (
        app.store.storage.was_full and notice(_HOW_TO_MAKE_ROOM),
        last and notice(f"Deleted {quoted(last.name)}.", button("Undo", tap(_bring_back, last.id))),
        h("div.menu", [_row(app, summary) for summary in summaries])
        if summaries
        else hint("There are no tables here."),
        deleted
        and (
            h("h3", "Deleted"),
            hint("They stay until you delete them for good."),
            h("div.menu", [_deleted_row(app, summary) for summary in deleted]),
        ),
    )
    return Dialog("Your tables", body, button("New table", shows(links.games_menu), "wide"))


def _row(app: App, summary: TableSummary) -> Html:
    details = shows(table_dialog, summary.id)
    action = tap(open_table, summary.id) if not summary.fault and title_of(summary.game) else details
    item = menu_item(summary.name, action, _detail(app, summary))
    return h("div.table-row", item, icon_button("more", f"More for {summary.name}", details))


def _deleted_row(app: App, summary: TableSummary) -> Html:
    id_, name = summary.id, summary.name
    return h(
        "div.table-row",
        h("p", h("b", name), h("small", _detail(app, summary))),
        button("Bring back", tap(_bring_back, id_), "quiet", aria_label=f"Bring back {name}"),
        icon_button("trash", f"Delete {name} for good", shows(_give_up_dialog, "table", id_, name)),
    )


def _detail(app: App, summary: TableSummary) -> str:
    is_open = app.store.table is not None and app.store.table.id == summary.id
    marks = "Open now · " * is_open + "Not saved · " * (summary.id in app.store.saved.unsaved())
    size = f"{app.store.saved.size(summary.id) // 1000 + 1}\u00a0kB"
    return f"{marks}{_FAULTS.get(summary.fault) or about(summary)} · {size}"


@dialog(
    menu=True,
    needs=lambda app, id_: bool(app.store.saved.summary(id_)) and not app.store.saved.is_deleted(id_),
)
def table_dialog(app: App, id_: str) -> Dialog:
    """What can be done with one saved table."""
    summary = app.store.saved.summary(id_) or TableSummary(id_, "")
    delete = menu_item("Delete", tap(_delete_table, id_), "This can be undone", class_="danger")
    return Dialog(summary.name, (_trouble(summary), h("div.menu", _table_items(summary), delete)))


def _trouble(summary: TableSummary) -> Node:
    if summary.fault:
        return notice(f"{_FAULTS[summary.fault]}: nothing will overwrite it. {summary.reason}")
    return title_of(summary.game) is None and notice(needs(summary.game))


def _table_items(summary: TableSummary) -> Node:
    if summary.fault:
        return (
            menu_item("Download it", tap(download_raw, summary.id), "Exactly as it is stored"),
            summary.fault == "damaged"
            and menu_item(
                "Recover characters",
                tap(links.recover, summary.id),
                "Copies those that are whole to a new table",
            ),
        )
    return (
        title_of(summary.game) and menu_item("Open", tap(open_table, summary.id)),
        menu_item("Share", tap(links.share_table, summary.id), "A link or a QR code"),
        menu_item("Back up", shows(links.backup_dialog, summary.id)),
        [
            menu_item(_LOSSES[kind][0], shows(_give_up_dialog, kind, summary.id, summary.name), "Makes room")
            for kind in ("undo", "log")
        ],
    )


def _give_up_dialog(app: App, kind: str, id_: str, name: str) -> Dialog:
    label, loss = _LOSSES[kind]
    buttons = button("Keep it", tap(App.close)), button(label, tap(_give_up, kind, id_), "danger")
    return Dialog(f"{label}?", (h("p", h("b", name)), h("p", loss)), h("div.buttons", buttons))


def _give_up(app: App, kind: str, id_: str) -> None:
    app.close()
    app.close_menus()
    if kind != "table":
        backups.shorten_log(app.store, id_, keep_record=kind == "undo")
    elif app.store.saved.is_deleted(id_):  # Another tab may have brought it back meanwhile.
        app.store.saved.destroy(id_)
    app.store.storage.retry()
    app.say("There is still no room to save everything." if app.store.saved.unsaved() else "All is saved.")


async def open_table(app: App, id_: str) -> None:
    """Switch to a saved table."""
    await app.store.open(id_)
    app.dialogs, app.cues.to_top = [], True


def _delete_table(app: App, id_: str) -> None:
    app.store.delete(id_)
    app.dialogs = []
    app.show(tables_dialog, id_)
    app.cues.announcement = "The table is deleted. Undo brings it back."


def _bring_back(app: App, id_: str) -> None:
    app.store.saved.undelete(id_)
    app.cues.announcement = "The table is back."


def download_raw(app: App, id_: str) -> None:
    """Download a save exactly as it is stored."""
    if summary := app.store.saved.summary(id_):
        files.download(file_name(f"{summary.fault} {summary.name}", ".json"), app.store.saved.text(id_))
