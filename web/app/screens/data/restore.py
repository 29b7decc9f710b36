"""The preview of tables from a backup, a link or an offline copy."""

from collections.abc import Sequence

from pyrules.engine import counted
from pyrules.formats.backup import Backup
from pyrules.formats.save import RawSave
from pyrules.frontend import quoted

from ...platform import browser
from ...state.app import App
from ...storage import backups
from ...storage.backups import Choice, Incoming
from ...storage.games import needs, title_of
from ...storage.local_storage import NoRoomError
from ...widgets.basic import button, chip, hint, notice
from ...widgets.events import Dialog, shows, tap
from ...widgets.html import Html, Node, h
from .. import links
from .wording import date

MOST_NAMES = 8
TITLES = {"backup": "Restore a backup", "link": "A shared table", "file": "This file's tables"}
CHOICES: dict[Choice, tuple[str, str]] = {
    "both": ("Keep both", "It is added beside yours, as a copy."),
    "replace": ("Replace mine", "Yours moves to the deleted tables, and can be brought back."),
    "skip": ("Keep mine", "Nothing changes here."),
}


class Restore:
    """Tables from a "backup", a "link" or a "file" that wait for the player's yes, with a choice for each."""

    def __init__(
        self, app: App, backup: Backup, source: str, link: str = "", to_note: Sequence[RawSave] = ()
    ) -> None:
        self.backup, self.source = backup, source
        self.link = link  # The address that was opened, if that is how they came.
        self.to_note = to_note  # An offline copy's tables, which are not asked about again.
        self.tables = [backups.compare(app.store, raw) for raw in backup.tables]
        self.choices = list(map(_likely_choice, self.tables))
        self.no_room = False


def _likely_choice(incoming: Incoming) -> Choice:
    raw, here, same = incoming
    only_adds_log = here and here.has_table_of(raw) and raw.has_log_of(here)
    return "skip" if same else "replace" if only_adds_log else "both"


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
    buttons = button("Cancel", tap(App.close)), button(_verb(plan), tap(_confirm), "primary", id="primary")
    return Dialog(TITLES[plan.source], body, (plan.no_room and _no_room(plan), h("div.buttons", buttons)))


def _no_room(plan: Restore) -> Html:
    logs = any(raw.log() for raw in plan.backup.tables)
    return notice(
        "This did not fit in the browser's storage, so nothing was changed.",
        button("Make room", shows(links.tables_dialog)),
        logs and button("Go on without logs", tap(_confirm, False)),
        kind="urgent",
    )


def _verb(plan: Restore) -> str:
    count = sum(choice != "skip" for choice in plan.choices)
    if not count:
        return "Done"
    verb = "Restore" if plan.source == "backup" else "Take in"
    return f"{verb} {counted(count, 'table')}"


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    return ", ".join(name[:40] for name in names[:MOST_NAMES]) + more


def _entry(plan: Restore, number: int) -> Html:
    raw, here, same = plan.tables[number]
    listed = _listed([one["name"] for one in raw.characters])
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


def _comparison(plan: Restore, number: int, here: RawSave) -> Node:
    chosen, raw = plan.choices[number], plan.tables[number].raw
    theirs, mine = ({one["id"]: one for one in each.characters} for each in (raw, here))
    differing = [one["name"] for id_, one in (mine | theirs).items() if mine.get(id_) != theirs.get(id_)]
    rows = [("Characters", len(theirs), len(mine)), ("Steps in the log", len(raw.log()), len(here.log()))]
    chips = [
        chip(label, tap(_choose, number, choice), pressed=choice == chosen)
        for choice, (label, _) in CHOICES.items()
    ]
    return (
        both_versions(plan.source, raw.time, here.time, rows),
        h("p", f"Not the same: {_listed(differing)}." if differing else "The characters are the same."),
        h("div.chips", chips, role="group", aria_label=f"What to do with {here.name}"),
        hint(CHOICES[chosen][1]),
    )


def both_versions(source: str, theirs: int, mine: int, rows: Sequence[tuple[str, Node, Node]]) -> Html:
    """Two versions side by side: their dates, with the newer marked, and then `rows`."""
    newer = " ", h("span.badge", "newer")
    dates = "Changed", (date(theirs), theirs > mine and newer), (date(mine), mine > theirs and newer)
    head = h("tr", h("td"), h("th", f"In the {source}", scope="col"), h("th", "In this browser", scope="col"))
    body = [h("tr", h("th", label, scope="row"), h("td", a), h("td", b)) for label, a, b in (dates, *rows)]
    return h("table.versions", h("thead", head), h("tbody", body))


def carry_over(link: str) -> Node:
    """In Safari, how to take an opened link over to the Home Screen app, which has storage of its own."""
    advice = (
        "Safari may erase this after seven days without a visit. To keep it in the Home Screen app "
        "(Share, then Add to Home Screen), copy the link and paste it there, in “Open a file, link or text”."
    )
    return link and browser.is_ios_tab() and notice(advice, button("Copy link", tap(links.copy_link, link)))


def _choose(app: App, number: int, choice: Choice) -> None:
    app.dialog_state(Restore).choices[number] = choice


async def _confirm(app: App, logs: bool = True) -> None:
    await accept(app, app.dialog_state(Restore), logs=logs)


async def accept(app: App, plan: Restore, *, logs: bool = True) -> None:
    """Store the chosen tables and open the first, or else note in `plan` that there is no room."""
    store, tables = app.store, [raw if logs else raw.without_history() for raw in plan.backup.tables]
    try:
        ids = backups.restore(store, list(zip(tables, plan.choices, strict=True)))
    except NoRoomError:
        plan.no_room = True
        return
    backups.note_seen(store, plan.to_note)
    app.dialogs, app.visit.pasted = [], ""
    if ids:
        but = ", without logs" * (not logs) + ", only until this page closes" * store.storage.blocked
        app.say(f"{'Restored' if plan.source == 'backup' else 'Took in'} {counted(len(ids), 'table')}{but}.")
    if not ids and (store.table is None or plan.source == "link"):
        ids = [one.here.id for one in plan.tables if one.here]
    playable = [summary.id for summary in map(store.saved.summary, ids) if summary and title_of(summary.game)]
    if playable:
        await store.open(playable[0])
