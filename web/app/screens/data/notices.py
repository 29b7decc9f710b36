"""What the player must know about their data, above every screen."""

from pyrules.engine import counted
from pyrules.frontend import quoted

from ...platform import browser
from ...state.app import App
from ...storage import TableSummary, now
from ...storage.local_storage import NOTE
from ...widgets.basic import button, notice
from ...widgets.events import shows, tap
from ...widgets.html import Node, h
from .. import links
from .wording import DAY, ago, is_sample

QUIET_DAYS = 7
MOST_NAMED = 3
CHANGES_WORTH_A_BACKUP = 20
_BACK_UP = shows(links.backup_dialog, "")


def notices(app: App) -> Node:
    """The banners about storage, tabs and backups."""
    urgent = _not_saved(app)
    return (
        urgent,
        _following(app),
        _news(app),
        _set_aside(app),
        _in_file(app),
        not urgent and _reminder(app),
    )


def _not_saved(app: App) -> Node:
    if not app.store.saved.unsaved():
        return None
    blocked = app.store.storage.blocked
    cause = "This browser blocks storage." if blocked else "This browser's storage is full."
    return h(
        "div.pinned",
        notice(
            (h("b", "Not saved."), f" {cause} Your changes last only until this page closes."),
            button("Back up now", _BACK_UP, "primary"),
            not blocked and button("Make room", shows(links.tables_dialog)),
            kind="urgent",
        ),
    )


def _following(app: App) -> Node:
    return not app.store.writable and h(
        "div.pinned",
        notice(
            "This table is in play in another tab. This one follows.",
            button("Play here", tap(_play_here), "primary"),
        ),
    )


def _news(app: App) -> Node:
    return app.store.saved.news and notice(
        app.store.saved.news,
        button("Your tables", shows(links.tables_dialog)),
        button("Got it", tap(_acknowledge), "quiet"),
    )


def _set_aside(app: App) -> Node:
    summaries = [summary for summary in app.store.saved.summaries() if summary.fault]
    return [_unreadable(summary) for summary in summaries if not _hushed(app, summary.id)][:MOST_NAMED]


def _unreadable(summary: TableSummary) -> Node:
    trouble = "is damaged" if summary.fault == "damaged" else "needs a newer Scarsheet"
    return notice(
        f"{quoted(summary.name)} {trouble}. It is set aside, untouched.",
        button("Download it", tap(links.download_raw, summary.id)),
        button("Details", shows(links.table_dialog, summary.id)),
        button("Later", tap(_hush, summary.id), "quiet"),
    )


def _in_file(app: App) -> Node:
    return (
        browser.is_single_file()
        and not _hushed(app, "single-file")
        and notice(
            "Play is saved in this browser, not in the file. To take it elsewhere, save a new offline copy.",
            button("Got it", tap(_hush, "single-file"), "quiet"),
        )
    )


def _reminder(app: App) -> Node:
    """Judged by the table as it was opened, so that it never comes up in the middle of a fight."""
    current = app.store.open_table
    if current is None or is_sample(current.id) or current.found.revision < CHANGES_WORTH_A_BACKUP:
        return None
    last = app.store.last_backup(current.id)
    if last >= current.found.time or current.since - last < QUIET_DAYS * DAY or _hushed(app, "backup"):
        return None
    state = f"was last backed up {ago(last)}" if last else "has no backup yet"
    party = sum(not one.foe for one in app.table.characters.values())
    whose = f" of {counted(party, 'character')}" * bool(party)
    return notice(
        f"This table{whose} {state}.",
        button("Back up", _BACK_UP),
        button("Later", tap(_hush, "backup"), "quiet"),
    )


def _hushed(app: App, name: str) -> bool:
    return now() - app.store.storage.time(NOTE + name) < QUIET_DAYS * DAY


def _hush(app: App, name: str) -> None:
    app.store.storage.put(NOTE + name, str(now()))


def _acknowledge(app: App) -> None:
    app.store.saved.news = ""


async def _play_here(app: App) -> None:
    await app.store.take_over()
    app.cues.announcement = "You are playing in this tab now."
