"""The tables on this device: in use, set aside and deleted."""

from pyrules.frontend import quoted

from ...platform import files
from ...state.app import App
from ...state.dialogs import dialog
from ...storage import TableSummary
from ...storage.games import needs, title_of
from ...storage.saved_tables import DAYS_KEPT
from ...widgets.basic import button, hint, icon_button, menu_item, notice
from ...widgets.events import Dialog, shows, tap
from ...widgets.html import Html, Node, h
from .. import links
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
            hint(f"Kept for {DAYS_KEPT} days, or until the room is needed."),
            h("div.menu", [_deleted_row(summary) for summary in deleted]),
        ),
    )
    return Dialog("Your tables", body, button("New table", shows(links.games_menu), "wide"))


def _row(app: App, summary: TableSummary) -> Html:
    details = shows(table_dialog, summary.id)
    if summary.fault:
        item = menu_item(summary.name, details, _FAULTS[summary.fault])
    else:
        is_open = app.store.table is not None and app.store.table.id == summary.id
        marks = "Open now · " * is_open + "Not saved · " * (summary.id in app.store.saved.unsaved())
        item = menu_item(
            summary.name,
            tap(open_table, summary.id) if title_of(summary.game) else details,
            marks + about(summary),
        )
    return h("div.table-row", item, icon_button("more", f"More for {summary.name}", details))


def _deleted_row(summary: TableSummary) -> Html:
    return h(
        "div.table-row",
        h("p", h("b", summary.name), h("small", _FAULTS.get(summary.fault) or about(summary))),
        button("Bring back", tap(_bring_back, summary.id), "quiet", aria_label=f"Bring back {summary.name}"),
        icon_button(
            "trash", f"Delete {summary.name} for good", shows(_destroy_dialog, summary.id, summary.name)
        ),
    )


@dialog(needs=lambda app, id_: app.store.saved.exists(id_) and not app.store.saved.is_deleted(id_))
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


@dialog(needs=lambda app, id_, _: app.store.saved.exists(id_))
def _destroy_dialog(app: App, id_: str, name: str) -> Dialog:
    buttons = button("Keep it", tap(App.close)), button("Delete for good", tap(_destroy, id_), "danger")
    return Dialog(
        "Delete for good?",
        h("p", f"{quoted(name)} cannot be brought back after this."),
        h("div.buttons", buttons),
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


def _destroy(app: App, id_: str) -> None:
    app.store.saved.destroy(id_)
    app.store.saved.retry()


def download_raw(app: App, id_: str) -> None:
    """Download a save exactly as it is stored."""
    if summary := app.store.saved.summary(id_):
        files.download(file_name(f"{summary.fault} {summary.name}", ".json"), app.store.saved.text(id_))
