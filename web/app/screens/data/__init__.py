"""Keeping, restoring and sharing tables. Only this module and `notices` are imported at start."""

from pyrules.engine import Character

from ... import browser
from ...state import App
from ...ui.commands import shows, tap
from ...ui.html import Node, h
from ...ui.widgets import button, menu_item
from .notices import notices
from .words import about, ago, date, is_sample

__all__ = ["arrive", "before_first_character", "character_entries", "home_entries", "menu_entries", "notices"]

TABLES_AT_HOME = 3
OPEN_LABEL = "Open a file, link or text"
_TABLES, _OPEN = "screens.data.tables:tables_sheet", "screens.data.opening:open_sheet"


def menu_entries(app: App) -> Node:
    table = app.store.table
    last = app.store.last_backup(table.id if table else "")
    return (
        menu_item("Your tables", shows(_TABLES), "Switch, delete or bring one back"),
        table and menu_item("Share this table", tap("screens.data.share:share_table", table.id)),
        menu_item(
            "Back up",
            shows("screens.data.backup:backup_sheet", ""),
            f"Last backup: {ago(last)}" if last else "No backup yet",
        ),
        menu_item(OPEN_LABEL, shows(_OPEN), "Restore a backup, or bring a character in"),
        offline_copy_item(app, ""),
    )


def offline_copy_item(app: App, table_id: str) -> Node:
    busy = app.scratch.get("copying", False)
    detail = "Packing the app…" if busy else "The app and your tables in one file"
    return menu_item(
        "Save offline copy", tap("screens.data.backup:save_offline_copy", table_id), detail, disabled=busy
    )


def character_entries(app: App, character: Character) -> Node:
    dated = f", dated {date(app.store.opened.save.time_of(character.id))}" if app.store.opened else ""
    return menu_item("Share", tap("screens.data.share:share_character", character.id), f"A copy{dated}")


def home_entries(app: App) -> Node:
    cards = app.store.tables()[:TABLES_AT_HOME]
    items = [
        menu_item(card.name, tap("screens.data.tables:open_table", card.id), about(card)) for card in cards
    ]
    any_kept = bool(cards or app.store.shelf.cards(deleted=True))
    return (
        items and (h("h2", "Carry on"), h("div.menu", items)),
        h(
            "div.buttons.home-links",
            any_kept and button("Your tables", shows(_TABLES), "quiet"),
            button(OPEN_LABEL, shows(_OPEN), "quiet"),
        ),
    )


def before_first_character(app: App) -> Node:
    own = (card for card in app.store.tables() if not is_sample(card.id))
    if not browser.is_ios_tab() or any(card.characters for card in own):
        return None
    return h(
        "div.notice",
        h("p", h("b", "First, add Scarsheet to your Home Screen."), " Tap Share, then Add to Home Screen."),
        h(
            "p",
            "Safari erases a site's data after seven days of browsing without a visit. The Home Screen app "
            "is spared, but it cannot see characters made here: those move only by backup or link.",
        ),
    )


async def arrive(app: App, fragment: str) -> None:
    if not app.scratch.get("data started"):
        app.scratch["data started"] = True
        browser.ask_before_leaving(lambda: bool(app.store.shelf.unsaved()))
        if carried := browser.carried_text():
            from .copies import take_in

            await take_in(app, carried)
    if fragment.lower().startswith("share"):
        from .opening import read

        await read(app, f"#{fragment}")
