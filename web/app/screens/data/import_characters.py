"""The preview of characters from a link or another tool's file, and adding them to a table."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyrules.engine import Character, Game, Table, names
from pyrules.frontend import Command, supersedes
from pyrules.games import load_game

from ...state.app import App
from ...storage import backups, new_id, now
from ...widgets.basic import badges, button, chip, gauge, hint
from ...widgets.events import Dialog, tap
from ...widgets.html import Html, Node, h
from ..printout import value_lines
from .restore import both_versions, carry_over
from .wording import date, is_sample

MOST_UNFOLDED = 3
MOST_SHOWN = 200


class Imported(NamedTuple):
    """One character, with what the reader made of their source."""

    character: Character
    time: int = 0  # The date of a shared copy.
    understood: Sequence[str] = ()
    not_understood: Sequence[str] = ()


class Import:
    """Characters who are waiting for the player's yes, and the table that they would join."""

    def __init__(
        self, title: str, source: str, game: Game, characters: Sequence[Imported], link: str = ""
    ) -> None:
        self.title, self.source, self.game, self.characters, self.link = title, source, game, characters, link
        self.shared = 0  # When a shared copy was made.
        self.into = ""  # A table's id, or empty for a new table.
        self.here: Mapping[str, Imported] = {}  # The versions of them that are at that table already.


async def from_other_tool(app: App, text: str) -> Import:
    """Read a stat block or another app's export."""
    from pyrules.formats import importers

    from ...games.dungeon_world import book_words, swapping

    found = importers.read(text, swapping.book_text)
    named = {"class_moves", "spellbook", "prepared"}
    if not book_words.is_loaded() and any(named.intersection(one.fields) for one in found.characters):
        await book_words.load(app)  # They tell the book's texts from those that the player wrote.
        found = importers.read(text, swapping.book_text)
    game = load_game(found.game)
    characters = [
        Imported(game.character.create(one.fields), 0, one.understood, one.not_understood)
        for one in found.characters
    ]
    return Import(found.format, "file", game, characters)


def ask(app: App, plan: Import) -> None:
    """Show the preview. It suggests where they are already, else the open table, else the game's latest."""
    current = app.store.table.id if app.store.table else ""
    ids = sorted((one.id for one in app.store.tables() if one.game == plan.game.id), key=current.__ne__)
    known = [id_ for id_ in ids if _already_at(app, plan, id_)]
    alike = {one.id for one in app.store.tables() if one.is_of(plan.game)}
    likely = (id_ for id_ in ids if id_ in alike and (id_ == current or not is_sample(id_)))
    app.show(_import_dialog, plan)
    _aim(app, (*known, *likely, "")[0])


async def update_at_once(app: App, plan: Import) -> None:
    """Answer the preview with Update, if the link only renews copies that were not changed here."""
    if plan.here:
        table = Table.load(plan.game, backups.raw_save_of(app.store, plan.into).data["table"])
        if all(supersedes(table, one.character.id, plan.shared) for one in plan.characters):
            await _confirm(app, True)
            app.say(f"Updated {names(one.character for one in plan.characters)}. Undo takes it back.")


def _already_at(app: App, plan: Import, table_id: str) -> dict[str, Imported]:
    ids = {one.character.id for one in plan.characters} - {""}
    if not (table_id and ids):
        return {}
    raw = backups.raw_save_of(app.store, table_id)
    found = (plan.game.character.load(one) for one in raw.characters if one["id"] in ids)
    return {one.id: Imported(one, raw.time_of(one.id)) for one in found}


def _import_dialog(app: App, plan: Import) -> Dialog:
    body = _destinations(app, plan), [_entry(plan, one) for one in plan.characters], carry_over(plan.link)
    who = names(one.character for one in plan.characters)
    if plan.here:
        pairs = [(one, plan.here.get(one.character.id)) for one in plan.characters]
        wanted = any(not mine or (one.time >= mine.time and _differences(one, mine)) for one, mine in pairs)
        update, keep = (f"Update {who}", tap(_confirm, True)), ("Keep mine", tap(App.close))
        other, likely = (keep, update) if wanted else (update, keep)
        buttons: Node = button("Keep both", tap(_confirm, False)), button(*other), button(*likely, "primary")
    else:
        buttons = (
            button("Cancel", tap(App.close)),
            button(f"Add {who}", tap(_confirm, False), "primary", id="primary"),
        )
    return Dialog(plan.title, body, h("div.buttons", buttons))


def _entry(plan: Import, imported: Imported) -> Html:
    character, mine = imported.character, plan.here.get(imported.character.id)
    if mine is None:
        dates: Node = bool(imported.time) and hint(f"A copy dated {date(imported.time)}.")
    elif rows := _differences(imported, mine):
        dates = h("p", "Already at this table."), both_versions(plan.source, imported.time, mine.time, rows)
    else:
        dates = h("p.good", "Already at this table, and the same.")
    return h(
        "section.preview",
        h("h3", character.name),
        h("p", h("b", plan.game.title), character.summary() and f" · {character.summary()}"),
        character.badges() and badges(character.badges()),
        [gauge(one.label, character.get(one.key), one.maximum(character)) for one in character.meters[:1]],
        dates,
        _listed("Not understood, so kept in the notes", imported.not_understood, unfolded=True),
        _listed("Understood", imported.understood, unfolded=len(plan.characters) <= MOST_UNFOLDED),
    )


def _differences(theirs: Imported, mine: Imported) -> list[tuple[str, Node, Node]]:
    """Each field in which two versions differ. Lines that both have are left out."""
    rows: list[tuple[str, Node, Node]] = []
    pair = theirs.character, mine.character
    for key, field in pair[0].fields.items():
        first, second = (field.dump(one.get(key)) for one in pair)
        if first != second and any(key in one.given for one in pair):
            a, b = (value_lines(field, one.get(key)) for one in pair)
            rows.append((field.label, _only_in(a, b), _only_in(b, a)))
    return rows


def _only_in(lines: Sequence[str], others: Sequence[str]) -> str:
    text = "; ".join(line for line in lines if line not in others)
    return text[:MOST_SHOWN] + "…" * (len(text) > MOST_SHOWN) or "–"


def _listed(title: str, lines: Sequence[str], *, unfolded: bool) -> Node:
    items = [h("li", line) for line in lines]
    return items and h("details.more", h("summary", title), h("ul", items), open=unfolded)


def _destinations(app: App, plan: Import) -> Node:
    options = {summary.id: summary.name for summary in app.store.tables() if summary.game == plan.game.id}
    chips = [
        chip(name, tap(_aim, id_), pressed=id_ == plan.into)
        for id_, name in (options | {"": "A new table"}).items()
    ]
    return options and h("fieldset.field", h("legend", "Add to"), h("div.chips", chips))


def _aim(app: App, table_id: str) -> None:
    plan = app.dialog_state(Import)
    plan.into, plan.here = table_id, _already_at(app, plan, table_id)


async def _confirm(app: App, update: bool) -> None:
    plan = app.dialog_state(Import)
    app.dialogs = []  # At once, so that a second tap finds nothing.
    try:
        if plan.into:
            await app.store.open(plan.into)
            await app.store.take_over()
        else:
            await app.store.create(Table.new(plan.game, id_=new_id()))
        app.settle()
        _receive(app, plan, update=update)
    except Exception:
        app.show(_import_dialog, plan)
        raise
    app.dialogs, app.cues.to_top, app.visit.pasted = [], True, ""


def _receive(app: App, plan: Import, *, update: bool) -> None:
    before, first = app.table, plan.characters[0]
    action = {
        "do": "receive",
        "characters": [one.character.dump() for one in plan.characters],
        "update": update,
        "shared": plan.shared,
        "source": f"From a copy dated {date(first.time)}" if first.time else plan.title,
    }
    command = Command({"id": new_id(), "action": action})
    after = command.resolve(before).table
    came = [id_ for id_, one in after.characters.items() if before.characters.get(id_) is not one]
    times = {one.character.id: one.time for one in plan.characters}
    app.submit(command, {id_: times.get(id_, first.time) or now() for id_ in came})
    app.ui = app.ui.but(character=came[0], tab="sheet" if len(came) == 1 else "table")
