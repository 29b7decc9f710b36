"""The preview of tables from a backup, a link or an offline copy."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.engine import counted
from pyrules.errors import quoted
from pyrules.formats.backup import Backup
from pyrules.formats.save import RawSave

from ...state import App
from ...store import Card, backups
from ...store.backups import Choice, Incoming
from ...store.games import needs, title_of
from ...ui.commands import Sheet, command, sheet, tap
from ...ui.html import Html, Node, h
from ...ui.widgets import button, chip, hint, notice
from .home_screen import carry_over
from .words import date

MOST_NAMES = 8
TITLES = {"backup": "Restore a backup", "link": "A shared table", "file": "This file's tables"}
CHOICES: dict[Choice, tuple[str, str]] = {
    "both": ("Keep both", "It is added beside yours, as a copy."),
    "replace": ("Replace mine", "Yours moves to the deleted tables, and can be brought back."),
    "skip": ("Keep mine", "Nothing changes here."),
}


class Offered(NamedTuple):
    source: str  # "backup", "link" or "file"
    backup: Backup
    tables: Sequence[Incoming]
    choices: list[Choice]
    to_note: Sequence[RawSave]  # An offline copy's tables, which are not asked about again.

    @classmethod
    def of(cls, app: App, backup: Backup, source: str, to_note: Sequence[RawSave] = ()) -> "Offered":
        tables = [backups.compare(app.store, raw) for raw in backup.tables]
        return cls(source, backup, tables, ["skip" if one.same else "both" for one in tables], to_note)


def ask(app: App, offer: Offered) -> None:
    app.scratch["offered"] = offer
    app.show(restore_sheet)


@sheet
def restore_sheet(app: App) -> Sheet | None:
    offer: Offered | None = app.scratch.get("offered")
    if offer is None:
        return None
    body = (
        offer.source == "file" and hint("Play is saved in this browser, not in the file."),
        [_entry(offer, number) for number in range(len(offer.tables))],
        [
            notice(f"{quoted(name)} cannot be read, and is left out. {why}")
            for name, why in offer.backup.unread
        ],
        offer.source == "link" and carry_over(app),
    )
    buttons = (
        button("Cancel", tap("state:close")),
        button(_verb(offer), tap(confirm), "primary", id="primary"),
    )
    return Sheet(TITLES[offer.source], body, h("div.buttons", buttons))


def _verb(offer: Offered) -> str:
    count = sum(choice != "skip" for choice in offer.choices)
    if not count:
        return "Done"
    verb = "Restore" if offer.source == "backup" else "Take in"
    return f"{verb} {counted(count, 'table')}"


def _entry(offer: Offered, number: int) -> Html:
    raw, here, same = offer.tables[number]
    names = [one["name"][:40] for one in raw.characters]
    more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    listed = ", ".join(names[:MOST_NAMES]) + more
    title = title_of(raw.game) or raw.game
    if same:
        state: Node = h("p.good", "Already here, and the same.")
    elif here:
        state = _comparison(offer, number, here)
    else:
        state = hint(f"New here. Last changed {date(raw.time)}.")
    return h(
        "section.preview",
        h("h3", raw.name or "A table"),
        h("p", listed or "No characters", f" · {title}" * (title not in raw.name)),
        title_of(raw.game) is None and hint(needs(raw.game)),
        state,
    )


def _comparison(offer: Offered, number: int, here: Card) -> Node:
    chosen = offer.choices[number]
    chips = [
        chip(label, tap(choose, number, choice), pressed=choice == chosen)
        for choice, (label, _) in CHOICES.items()
    ]
    return (
        both_dates(offer.source, offer.tables[number].raw.time, here.time),
        h("div.chips", chips, role="group", aria_label=f"What to do with {here.name}"),
        hint(CHOICES[chosen][1]),
    )


def both_dates(source: str, theirs: int, mine: int) -> Html:
    rows = ((f"In the {source}", theirs, mine), ("In this browser", mine, theirs))
    return h(
        "dl.dates",
        [
            h("div", h("dt", where), h("dd", date(time), time > other and (" ", h("span.badge", "newer"))))
            for where, time, other in rows
        ],
    )


@command
def choose(app: App, number: int, choice: Choice) -> None:
    app.scratch["offered"].choices[number] = choice


@command
async def confirm(app: App) -> None:
    if offer := app.scratch.get("offered"):
        await accept(app, offer)


async def accept(app: App, offer: Offered) -> None:
    store = app.store
    ids = backups.restore(store, list(zip(offer.backup.tables, offer.choices, strict=True)))
    backups.note_seen(store, offer.to_note)
    app.scratch.pop("offered", None)
    app.sheets = []
    if ids:
        app.say(f"{'Restored' if offer.source == 'backup' else 'Took in'} {counted(len(ids), 'table')}.")
    if not ids and (store.table is None or offer.source == "link"):
        ids = [one.here.id for one in offer.tables if one.here]
    playable = [card.id for card in map(store.shelf.card, ids) if card and title_of(card.game)]
    if playable:
        await store.open(playable[0])
