"""The preview of tables from a backup, a link or an offline copy."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.engine import counted
from pyrules.formats.backup import Backup
from pyrules.formats.save import RawSave
from pyrules.frontend import quoted

from ...state.app import App
from ...storage import TableSummary, backups
from ...storage.backups import Choice, Incoming
from ...storage.games import needs, title_of
from ...widgets.basic import button, chip, hint, notice
from ...widgets.events import Dialog, tap
from ...widgets.html import Html, Node, h
from .home_screen import carry_over
from .wording import date

MOST_NAMES = 8
TITLES = {"backup": "Restore a backup", "link": "A shared table", "file": "This file's tables"}
CHOICES: dict[Choice, tuple[str, str]] = {
    "both": ("Keep both", "It is added beside yours, as a copy."),
    "replace": ("Replace mine", "Yours moves to the deleted tables, and can be brought back."),
    "skip": ("Keep mine", "Nothing changes here."),
}


class Restore(NamedTuple):
    """Tables that are waiting for the player's yes, and what is to be done with each."""

    source: str  # "backup", "link" or "file"
    backup: Backup
    tables: Sequence[Incoming]
    choices: list[Choice]
    link: str  # The address that was opened, if that is how they came.
    to_note: Sequence[RawSave]  # An offline copy's tables, which are not asked about again.

    @classmethod
    def of(
        cls, app: App, backup: Backup, source: str, link: str = "", to_note: Sequence[RawSave] = ()
    ) -> "Restore":
        """Compare a backup with this browser's tables."""
        tables = [backups.compare(app.store, raw) for raw in backup.tables]
        return cls(source, backup, tables, ["skip" if one.same else "both" for one in tables], link, to_note)


def restore_dialog(app: App, plan: Restore) -> Dialog:
    """The preview, with a choice for each table that differs."""
    body = (
        plan.source == "file" and hint("Play is saved in this browser, not in the file."),
        [_entry(plan, number) for number in range(len(plan.tables))],
        [
            notice(f"{quoted(name)} cannot be read, and is left out. {why}")
            for name, why in plan.backup.unread
        ],
        carry_over(plan.link),
    )
    buttons = (
        button("Cancel", tap(App.close)),
        button(_verb(plan), tap(_confirm), "primary", id="primary"),
    )
    return Dialog(TITLES[plan.source], body, h("div.buttons", buttons))


def _verb(plan: Restore) -> str:
    count = sum(choice != "skip" for choice in plan.choices)
    if not count:
        return "Done"
    verb = "Restore" if plan.source == "backup" else "Take in"
    return f"{verb} {counted(count, 'table')}"


def _entry(plan: Restore, number: int) -> Html:
    raw, here, same = plan.tables[number]
    names = [one["name"][:40] for one in raw.characters]
    more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    listed = ", ".join(names[:MOST_NAMES]) + more
    title = title_of(raw.game) or raw.game
    if same:
        state: Node = h("p.good", "Already here, and the same.")
    elif here:
        state = _comparison(plan, number, here)
    else:
        state = hint(f"New here. Last changed {date(raw.time)}.")
    return h(
        "section.preview",
        h("h3", raw.name or "A table"),
        h("p", listed or "No characters", f" · {title}" * (title not in raw.name)),
        title_of(raw.game) is None and hint(needs(raw.game)),
        state,
    )


def _comparison(plan: Restore, number: int, here: TableSummary) -> Node:
    chosen = plan.choices[number]
    chips = [
        chip(label, tap(_choose, number, choice), pressed=choice == chosen)
        for choice, (label, _) in CHOICES.items()
    ]
    return (
        both_dates(plan.source, plan.tables[number].raw.time, here.time),
        h("div.chips", chips, role="group", aria_label=f"What to do with {here.name}"),
        hint(CHOICES[chosen][1]),
    )


def both_dates(source: str, theirs: int, mine: int) -> Html:
    """The dates of two versions, with the newer one marked."""
    rows = ((f"In the {source}", theirs, mine), ("In this browser", mine, theirs))
    return h(
        "dl.dates",
        [
            h("div", h("dt", where), h("dd", date(time), time > other and (" ", h("span.badge", "newer"))))
            for where, time, other in rows
        ],
    )


def _choose(app: App, number: int, choice: Choice) -> None:
    app.dialog_state(Restore).choices[number] = choice


async def _confirm(app: App) -> None:
    await accept(app, app.dialog_state(Restore))


async def accept(app: App, plan: Restore) -> None:
    """Store the chosen tables, and open the first."""
    store = app.store
    ids = backups.restore(store, list(zip(plan.backup.tables, plan.choices, strict=True)))
    backups.note_seen(store, plan.to_note)
    app.dialogs, app.visit.pasted = [], ""
    if ids:
        app.say(f"{'Restored' if plan.source == 'backup' else 'Took in'} {counted(len(ids), 'table')}.")
    if not ids and (store.table is None or plan.source == "link"):
        ids = [one.here.id for one in plan.tables if one.here]
    playable = [summary.id for summary in map(store.saved.summary, ids) if summary and title_of(summary.game)]
    if playable:
        await store.open(playable[0])
