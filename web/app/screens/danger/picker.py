"""Picks a foe to try: one that the table knows, or one from the game's bestiary."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Table
from pyrules.simulation import kinds_of

from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import hint, menu_item, search_box
from ...widgets.events import Dialog, tap, typed
from ...widgets.html import h, island
from ..foes import MOST_LISTED, FoeSearch, matches
from .what_if import add_foe


def open_picker(app: App) -> None:
    """Open the list, with an empty search."""
    app.show(_picker_dialog, FoeSearch())


def _search(app: App, text: str) -> None:
    app.dialog_state(FoeSearch).text = text


def _pick(app: App, fields: Mapping[str, Any], from_book: bool) -> None:
    add_foe(app, app.table.game.character.create(fields).dump() if from_book else fields)
    app.close()


def _known(table: Table) -> list[Mapping[str, Any]]:
    """Kept foes, those at the table and those of prepared fights: an unhurt one of each kind."""
    stored = (*table.setup.kept, *(foe for fight in table.setup.prepared for foe in fight.foes))
    foes = [*(one for one in table.characters.values() if one.foe), *map(table.game.character.load, stored)]
    return [kind.fresh.dump() for kind in kinds_of(foes)]


@dialog(needs=App.has_table)
def _picker_dialog(app: App, search: FoeSearch) -> Dialog:
    game = app.table.game
    own = [
        menu_item(foe["name"], tap(_pick, foe, False))
        for foe in _known(app.table)
        if matches(search, foe["name"])
    ]
    found = [
        one
        for one in (game.bestiary() if game.bestiary else ())
        if one.complete and matches(search, " ".join((one.name, one.group, *one.tags)))
    ]
    found.sort(key=lambda one: (not matches(search, one.name), one.name))
    book = [
        menu_item(one.name, tap(_pick, {"name": one.name, **one.fields}, True), one.summary)
        for one in found[:MOST_LISTED]
    ]
    lists = (
        own and (h("h3.form-section", "Your own"), h("div.menu", own)),
        book and (h("h3.form-section", f"From the book ({len(found)})"), h("div.menu", book)),
        len(found) > len(book) and hint(f"{len(found) - len(book)} more. Search for them."),
        not (own or book) and hint("None found. Make a foe under “Add foes”, and it is listed here."),
    )
    box = h("div.search", search_box(typed(_search), search.text, "Name, setting or tag"))
    return Dialog("Try another foe", h("div.fields", box, island("found", "div.fields", lists)), tall=True)
