"""The entries for backups, sharing and saved tables in the menus and on the home screen."""

from pyrules.engine import Character

from ...platform import browser
from ...state.app import App
from ...widgets.basic import button, menu_item
from ...widgets.events import does, shows, tap
from ...widgets.html import Node, h
from .. import links
from .wording import about, ago, date, is_sample

TABLES_AT_HOME = 3
OPEN_LABEL = "Open a file, link or text"


def menu_entries(app: App) -> Node:
    """The main menu's entries."""
    table = app.store.table
    last = app.store.last_backup(table.id if table else "")
    return (
        menu_item("Your tables", shows(links.tables_dialog), "Switch, delete or bring one back"),
        table and menu_item("Share this table", tap(links.share_table, table.id)),
        menu_item(
            "Back up",
            shows(links.backup_dialog, ""),
            f"Last backup: {ago(last)}" if last else "No backup yet",
        ),
        menu_item(OPEN_LABEL, shows(links.open_dialog), "Restore a backup, or bring a character in"),
        offline_copy_item(""),
    )


def offline_copy_item(table_id: str) -> Node:
    """The entry that saves an offline copy."""
    detail = "The app and your tables in one file"
    return menu_item("Save offline copy", tap(links.save_offline_copy, table_id), detail)


def character_entries(app: App, character: Character) -> Node:
    """The entries of a character's menu."""
    dated = f", dated {date(app.store.open_table.save.time_of(character.id))}" if app.store.open_table else ""
    return (
        menu_item("Share", tap(links.share_character, character.id), f"A copy{dated}"),
        character.id in app.table.setup.copies
        and menu_item(
            "Make this the original", does("adopt_copy", who=character.id), "It stops showing its age"
        ),
    )


def recent_tables(app: App) -> Node:
    """The latest tables, for the home screen."""
    summaries = app.store.tables()[:TABLES_AT_HOME]
    items = [
        menu_item(summary.name, tap(links.open_table, summary.id), about(summary)) for summary in summaries
    ]
    return items and (h("h2", "Carry on"), h("div.menu", items))


def home_links(app: App) -> Node:
    """The home screen's ways to other tables."""
    any_kept = bool(app.store.tables() or app.store.saved.summaries(deleted=True))
    return (
        any_kept and button("Your tables", shows(links.tables_dialog), "quiet"),
        button(OPEN_LABEL, shows(links.open_dialog), "quiet"),
    )


def before_first_character(app: App) -> Node:
    """On an iPhone, the advice to install the app first."""
    own = (summary for summary in app.store.tables() if not is_sample(summary.id))
    if not browser.is_ios_tab() or any(summary.characters for summary in own):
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
