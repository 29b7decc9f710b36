"""What the player must know about their data, above every screen."""

from pyrules.engine import counted
from pyrules.errors import quoted

from ... import browser
from ...state import App
from ...store import Card, now
from ...store.storage import NOTE
from ...ui.commands import command, shows, tap
from ...ui.html import Node, h
from ...ui.widgets import button, notice
from .words import DAY, ago, is_sample

QUIET_DAYS = 7
MOST_NAMED = 3
CHANGES_WORTH_A_BACKUP = 20
_BACK_UP = shows("screens.data.backup:backup_sheet", "")
_TABLES = shows("screens.data.tables:tables_sheet")


def notices(app: App) -> Node:
    urgent = _not_saved(app)
    return (
        urgent,
        _following(app),
        _kept_apart(app),
        _without_undo(app),
        _set_aside(app),
        _in_file(app),
        not urgent and _reminder(app),
    )


def _not_saved(app: App) -> Node:
    if not app.store.shelf.unsaved():
        return None
    blocked = app.store.storage.blocked
    cause = "This browser blocks storage." if blocked else "This browser's storage is full."
    return h(
        "div.pinned",
        notice(
            (h("b", "Not saved."), f" {cause} Your changes last only until this page closes."),
            button("Back up now", _BACK_UP, "primary"),
            not blocked and button("Make room", _TABLES),
            kind="urgent",
        ),
    )


def _without_undo(app: App) -> Node:
    table = app.store.table
    if table is None or app.store.shelf.without_undo != table.id:
        return None
    words = " The table is saved, but Undo lasts only until this page closes, for a deletion too."
    return notice((h("b", "Storage is nearly full."), words), button("Make room", _TABLES), kind="urgent")


def _following(app: App) -> Node:
    return not app.store.writable and h(
        "div.pinned",
        notice(
            "This table is in play in another tab. This one follows.",
            button("Play here", tap(play_here), "primary"),
        ),
    )


def _kept_apart(app: App) -> Node:
    name = app.store.shelf.kept_apart
    return name and notice(
        f"Two tabs changed this table at once. The other version is kept as {quoted(name)}.",
        button("Your tables", _TABLES),
        button("Got it", tap(acknowledge), "quiet"),
    )


def _set_aside(app: App) -> Node:
    cards = [card for card in app.store.shelf.cards() if card.fault]
    if app.store.failed_to_open and not cards:
        return notice(app.store.failed_to_open, button("Got it", tap(acknowledge), "quiet"))
    return [_unreadable(card) for card in cards if not _hushed(app, card.id)][:MOST_NAMED]


def _unreadable(card: Card) -> Node:
    trouble = "is damaged" if card.fault == "damaged" else "needs a newer Scarsheet"
    return notice(
        f"{quoted(card.name)} {trouble}. It is set aside, untouched.",
        button("Download it", tap("screens.data.tables:download_raw", card.id)),
        button("Details", shows("screens.data.tables:table_sheet", card.id)),
        button("Later", tap(hush, card.id), "quiet"),
    )


def _in_file(app: App) -> Node:
    return (
        browser.is_single_file()
        and not _hushed(app, "single-file")
        and notice(
            "Play is saved in this browser, not in the file. To take it elsewhere, save a new offline copy.",
            button("Got it", tap(hush, "single-file"), "quiet"),
        )
    )


def _reminder(app: App) -> Node:
    """Judged by the table as it was opened, so that it never comes up in the middle of a fight."""
    opened = app.store.opened
    if opened is None or is_sample(opened.id) or opened.found.revision < CHANGES_WORTH_A_BACKUP:
        return None
    last = app.store.last_backup(opened.id)
    if last >= opened.found.time or opened.since - last < QUIET_DAYS * DAY or _hushed(app, "backup"):
        return None
    state = f"was last backed up {ago(last)}" if last else "has no backup yet"
    return notice(
        f"This table of {counted(len(opened.save.parts), 'character')} {state}.",
        button("Back up", _BACK_UP),
        button("Later", tap(hush, "backup"), "quiet"),
    )


def _hushed(app: App, name: str) -> bool:
    return now() - app.store.storage.time(NOTE + name) < QUIET_DAYS * DAY


@command
def hush(app: App, name: str) -> None:
    app.store.storage.put(NOTE + name, str(now()))


@command
def acknowledge(app: App) -> None:
    app.store.shelf.kept_apart = app.store.failed_to_open = ""


@command
async def play_here(app: App) -> None:
    await app.store.take_over()
    app.announcement = "You are playing in this tab now."
