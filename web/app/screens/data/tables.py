"""The tables on this device: in use, set aside and deleted."""

from pyrules.errors import quoted

from ...state import App
from ...store import Card
from ...store.games import needs, title_of
from ...store.shelf import DAYS_KEPT
from ...ui.commands import Sheet, command, sheet, shows, tap
from ...ui.html import Html, Node, h
from ...ui.widgets import button, hint, icon_button, menu_item, notice
from . import files
from .words import about, file_name

_FAULTS = {"damaged": "Damaged, and set aside", "newer": "From a newer Scarsheet, and set aside"}


@sheet
def tables_sheet(app: App) -> Sheet:
    cards, deleted = app.store.shelf.cards(), app.store.shelf.cards(deleted=True)
    last = next((card for card in deleted if card.id == app.scratch.get("deleted")), None)
    body = (
        last and notice(f"Deleted {quoted(last.name)}.", button("Undo", tap(bring_back, last.id))),
        h("div.menu", [_row(app, card) for card in cards]) if cards else hint("There are no tables here."),
        deleted
        and (
            h("h3", "Deleted"),
            hint(f"Kept for {DAYS_KEPT} days, or until the room is needed."),
            h("div.menu", [_deleted_row(card) for card in deleted]),
        ),
    )
    return Sheet("Your tables", body, button("New table", shows("screens.home:games_menu"), "wide"))


def _row(app: App, card: Card) -> Html:
    details = shows(table_sheet, card.id)
    if card.fault:
        item = menu_item(card.name, details, _FAULTS[card.fault])
    else:
        is_open = app.store.table is not None and app.store.table.id == card.id
        marks = "Open now · " * is_open + "Not saved · " * (card.id in app.store.shelf.unsaved())
        item = menu_item(
            card.name, tap(open_table, card.id) if title_of(card.game) else details, marks + about(card)
        )
    return h("div.table-row", item, icon_button("more", f"More for {card.name}", details))


def _deleted_row(card: Card) -> Html:
    return h(
        "div.table-row",
        h("p", h("b", card.name), h("small", _FAULTS.get(card.fault) or about(card))),
        button("Bring back", tap(bring_back, card.id), "quiet", aria_label=f"Bring back {card.name}"),
        icon_button("trash", f"Delete {card.name} for good", shows(destroy_sheet, card.id)),
    )


@sheet
def table_sheet(app: App, id_: str) -> Sheet | None:
    card = app.store.shelf.card(id_)
    if card is None or app.store.shelf.is_deleted(id_):
        return None
    delete = menu_item("Delete", tap(delete_table, id_), "This can be undone", class_="danger")
    return Sheet(card.name, (_trouble(card), h("div.menu", _table_items(card), delete)))


def _trouble(card: Card) -> Node:
    if card.fault:
        return notice(f"{_FAULTS[card.fault]}: nothing will overwrite it. {card.reason}")
    return title_of(card.game) is None and notice(needs(card.game))


def _table_items(card: Card) -> Node:
    if card.fault:
        return (
            menu_item("Download it", tap(download_raw, card.id), "Exactly as it is stored"),
            card.fault == "damaged"
            and menu_item(
                "Recover characters",
                tap("screens.data.opening:recover", card.id),
                "Copies those that are whole to a new table",
            ),
        )
    return (
        title_of(card.game) and menu_item("Open", tap(open_table, card.id)),
        menu_item("Share", tap("screens.data.share:share_table", card.id), "A link or a QR code"),
        menu_item("Back up", shows("screens.data.backup:backup_sheet", card.id)),
    )


@sheet
def destroy_sheet(app: App, id_: str) -> Sheet | None:
    card = app.store.shelf.card(id_)
    if card is None:
        return None
    buttons = button("Keep it", tap("state:close")), button("Delete for good", tap(destroy, id_), "danger")
    return Sheet(
        "Delete for good?",
        h("p", f"{quoted(card.name)} cannot be brought back after this."),
        h("div.buttons", buttons),
    )


@command
async def open_table(app: App, id_: str) -> None:
    await app.store.open(id_)
    app.sheets, app.reveal = [], "top"


@command
def delete_table(app: App, id_: str) -> None:
    app.store.delete(id_)
    app.scratch["deleted"], app.sheets = id_, []
    app.show(tables_sheet)
    app.announcement = "The table is deleted. Undo brings it back."


@command
def bring_back(app: App, id_: str) -> None:
    app.store.shelf.undelete(id_)
    app.announcement = "The table is back."


@command
def destroy(app: App, id_: str) -> None:
    app.store.shelf.destroy(id_)
    app.store.shelf.retry()


@command
def download_raw(app: App, id_: str) -> None:
    if card := app.store.shelf.card(id_):
        files.download(file_name(f"{card.fault} {card.name}", ".json"), app.store.shelf.text(id_))
