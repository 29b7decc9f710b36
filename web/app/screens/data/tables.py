"""The tables on this device: in use, set aside and deleted."""

from pyrules.frontend import quoted

from ...platform import files
from ...state.app import App
from ...state.dialogs import dialog
from ...storage import TableSummary
from ...storage.games import needs, title_of
from ...widgets.basic import button, hint, icon_button, menu_item, notice
from ...widgets.events import Dialog, shows, tap
from ...widgets.html import Html, Node, h
from .. import links
from .room import give_up_dialog
from .wording import about, file_name

_FAULTS = {"damaged": "Damaged, and set aside", "newer": "From a newer Scarsheet, and set aside"}


def tables_dialog(app: App, just_deleted: str = "") -> Dialog:
    """The list of saved and deleted tables."""
    summaries, deleted = app.store.saved.summaries(), app.store.saved.summaries(deleted=True)
    last = next((summary for summary in deleted if summary.id == just_deleted), None)
    body = (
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
    buttons = button("Make room", shows(links.room_dialog)), button("New table", shows(links.games_menu))
    return Dialog("Your tables", body, h("div.buttons", buttons))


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
        icon_button("trash", f"Delete {name} for good", shows(give_up_dialog, "table", id_, name)),
    )


def _detail(app: App, summary: TableSummary) -> str:
    is_open = app.store.table is not None and app.store.table.id == summary.id
    marks = "Open now · " * is_open + "Not saved · " * (summary.id in app.store.saved.unsaved())
    return marks + (_FAULTS.get(summary.fault) or about(summary))


@dialog(needs=lambda app, id_: bool(app.store.saved.summary(id_)) and not app.store.saved.is_deleted(id_))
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
    )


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
