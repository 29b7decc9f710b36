"""Handlers that move between screens, and back and forth through the log."""

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.frontend import History, check_table

from .app import App


def go(app: App, tab: str, character: str = "") -> None:
    """Show a screen, and if one is named, that character's sheet."""
    app.ui = app.ui.but(tab=tab, character=character or app.ui.character)
    if tab == "sheet":
        app.screen.selected = ()
    app.cues.to_top = True


def undo(app: App) -> None:
    """Take back the last entry of the log."""
    table, history = app.store.history.undo(app.table)
    _restore(app, table, history, f"Undid: {history.undone[-1].title}")


def redo(app: App) -> None:
    """Bring back the entry that was undone last."""
    table, history = app.store.history.redo(app.table)
    _restore(app, table, history, f"Redid: {history.done[-1].title}")


def _restore(app: App, table: Table, history: History, announcement: str) -> None:
    try:  # A history from a backup is checked only now, a step at a time.
        check_table(table, app.table)
    except RulesError as error:
        raise RulesError(f"That step’s saved record is damaged. {error}") from None
    app.save(table, history, announcement)
