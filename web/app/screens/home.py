"""The first visit: pick a game, then make a character or open a sample party."""

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.frontend import quoted, table_with
from pyrules.games import BUILT_IN

from ..games import view_of
from ..state import drafting
from ..state.app import App
from ..state.dialogs import dialog
from ..storage import find_game, new_id
from ..storage.games import title_of
from ..widgets.basic import button, menu_item
from ..widgets.events import Dialog, shows, tap
from ..widgets.html import Html, Node, h
from ..widgets.icons import icon
from . import links
from .data.entries import before_first_character, home_links, recent_tables
from .welcome import example, masthead, worked_hit


def _titles() -> dict[str, str]:
    from ..platform import packages  # A player who returns to a table never needs it.

    return {**BUILT_IN, **packages.addons()}


def _games() -> Html:
    summaries = [
        h(
            "button.game",
            h("span.game-mark", title.removeprefix("The ")[:1], aria_hidden=True),
            h("b", title),
            icon("next"),
            shows(_start_menu, id_),
            data_game=id_,
        )
        for id_, title in _titles().items()
    ]
    return h("div.games", summaries)


def _own_game(label: str) -> Html:
    return button(label, shows(links.own_game_dialog), "quiet")


def home(app: App) -> Node:
    """The screen that shows while no table is open."""
    tables = recent_tables(app)
    choices = (
        h("div.pick-a-game", h("h2", "Pick a game"), _own_game("or make your own")),
        _games(),
        h("div.buttons.home-links", home_links(app), button("Menu", shows(links.main_menu), "quiet")),
    )
    return h("main.home", h("div", masthead(), tables or _example()), h("div", choices))


def _example() -> Node:
    hit = example()
    return hit and (
        worked_hit(hit),
        button("Try it with a sample party", tap(open_sample, hit["game"]), "primary", data_game=hit["game"]),
    )


@dialog(menu=True)
def games_menu(app: App) -> Dialog:
    """The games to start a table of."""
    return Dialog("Pick a game", (_games(), _own_game("Make your own game")))


@dialog(menu=True)
def _start_menu(app: App, game: str) -> Dialog:
    items = (
        menu_item("Make a character", tap(_new_table, game, "player"), "It takes under a minute"),
        menu_item("Run a table as GM", tap(_new_table, game, "gm"), "Foes alone will do"),
        menu_item("Open the sample party", tap(open_sample, game), "A table of its own to try things on"),
    )
    return Dialog(_titles()[game], (before_first_character(app), h("div.menu", items)))


async def _new_table(app: App, game_id: str, role: str) -> None:
    game = await find_game(game_id)
    if not app.dialogs:  # A second tap, made while an add-on was being installed.
        return
    await app.store.create(Table.new(game, id_=new_id(), name=app.store.free_name(game.title)))
    app.dialogs = []
    app.settle()
    if role == "gm":
        app.ui = app.ui.but(tab="table")
    else:
        drafting.begin(app, {"do": view_of(game_id).new_character})


async def open_sample(app: App, game_id: str) -> None:
    """Each game has one sample table, which keeps what is played on it."""
    id_ = f"sample-{game_id}"
    if app.store.has(id_):
        await app.store.open(id_)
    else:
        if title_of(game_id) is None:
            raise RulesError(f"This site has no sample {quoted(game_id)}. It has: {', '.join(_titles())}.")
        game = await find_game(game_id)
        # Ids of their own, so that a shared sample character is never taken for another table's.
        party = [one.but(id=new_id()) for one in table_with(game, game.sample).characters.values()]
        table = Table.new(game, id_=id_, name=f"{game.title} sample")
        await app.store.create(table._replace(characters={one.id: one for one in party}))
    app.dialogs = []
