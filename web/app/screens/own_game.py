"""Starting a game of your own, and passing one around as a file."""

from pyrules.engine import Game, Table
from pyrules.formats.game_file import read_game_file, write_game_file
from pyrules.games import OWN_GAME
from pyrules.games.own_game import GAME, define
from pyrules.games.own_game.character import rules_of
from pyrules.games.own_game.starting_points import CAIRN, FIFTH_EDITION

from ..platform import files
from ..state import drafting
from ..state.app import SETS_UP_TABLE, App
from ..state.dialogs import dialog
from ..storage import backups, new_id
from ..widgets.basic import button, hint, menu_item
from ..widgets.events import Dialog, shows, tap
from ..widgets.html import h
from . import links
from .data.entries import before_first_character
from .data.wording import file_name

_STARTS = {
    "fifth-edition": (FIFTH_EDITION, "Temporary HP, resistance and death saves, from the SRD 5.1"),
    "cairn": (CAIRN, "Armor up to 3, then HP, then STR and a save"),
}


@dialog(menu=True)
def start_dialog(app: App) -> Dialog:
    """The ways to begin: from nothing, from a published game, or from a game that is here already."""
    starts = [menu_item(data["name"], tap(_build, id_), about) for id_, (data, about) in _STARTS.items()]
    latest = {one.game_name: one.id for one in reversed(app.store.tables()) if one.game == OWN_GAME}
    known = [menu_item(name, tap(_again, id_), "A new table of it") for name, id_ in sorted(latest.items())]
    body = (
        before_first_character(app),
        hint("Say how a hit works in your game. You get its sheet, the odds, Undo and the GM's table."),
        h(
            "div.menu",
            menu_item("Start from scratch", tap(_build, ""), "It takes about five minutes"),
            starts,
        ),
        known and (h("h3.form-section", "Your games"), h("div.menu", known)),
        h("div.menu", menu_item("Open a game's file", shows(links.open_dialog), "One that someone sent you")),
    )
    return Dialog("Your own game", body)


async def _new_table(app: App, game: Game) -> None:
    await app.store.create(Table.new(game, id_=new_id(), name=app.store.free_name(game.title)))
    app.dialogs, app.visit.pasted = [], ""
    app.settle()


async def _build(app: App, start: str) -> None:
    game = define(_STARTS[start][0]) if start else GAME
    await _new_table(app, game)
    definition = {**game.definition, **({} if start else {"name": None})}
    form = {"title": "Your own game", "variant": SETS_UP_TABLE}
    drafting.begin(app, {"do": "change_game", "definition": definition}, form)


async def _again(app: App, table_id: str) -> None:
    await _new_table(
        app, GAME.defined_by(backups.raw_save_of(app.store, table_id).data["table"].get("definition"))
    )


def preview_file(app: App, text: str) -> None:
    """Show what a game's file holds. Nothing is stored yet."""
    app.show(_file_dialog, read_game_file(text))


def _file_dialog(app: App, game: Game) -> Dialog:
    rules, table = rules_of(game), app.store.table
    parts = {
        "Pools": [pool.name for pool in rules.pools],
        "Stats": [stat.name for stat in rules.stats],
        "Damage types": rules.damage_types,
        "Statuses": rules.statuses[1:],
        "Rests": [rest.name for rest in rules.rests],
    }
    facts = [h("div", h("dt", label), h("dd", ", ".join(words))) for label, words in parts.items() if words]
    buttons = (
        button("Cancel", tap(App.close), "quiet"),
        table and table.game.id == OWN_GAME and button("Use at this table", tap(_use_here)),
        button("Start a table", tap(_start_from_file), "primary", id="primary"),
    )
    body = h("dl.facts", facts), rules.credit and hint(rules.credit)
    return Dialog(game.title, body, h("div.buttons", buttons), "A game")


async def _start_from_file(app: App) -> None:
    await _new_table(app, app.dialog_state(Game))


def _use_here(app: App) -> None:
    drafting.perform(app, {"do": "change_game", "definition": app.dialog_state(Game).definition})
    app.dialogs, app.visit.pasted = [], ""


def save_file(app: App) -> None:
    """Download the open table's game, without its characters."""
    game = app.table.game
    files.download(file_name(f"game {game.title}", ".json"), write_game_file(game))
    app.close_menus()
