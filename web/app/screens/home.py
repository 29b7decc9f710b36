"""The first visit: pick a game, then make a character or open a sample party."""

from pyrules.engine import Table
from pyrules.games import BUILT_IN
from pyrules.scenario import table_with

from .. import drafts, features
from ..state import App
from ..store import find_game, new_id
from ..ui.commands import Sheet, command, sheet, shows, tap
from ..ui.html import Html, Node, h
from ..ui.icons import icon
from ..ui.widgets import button, menu_item


def _titles() -> dict[str, str]:
    from .. import packages

    return {**BUILT_IN, **packages.addons()}


def _games() -> Html:
    cards = [
        h(
            "button.game",
            h("span.game-mark", title.removeprefix("The ")[:1], aria_hidden=True),
            h("b", title),
            icon("next"),
            shows(start_menu, id_),
            data_game=id_,
        )
        for id_, title in _titles().items()
    ]
    return h("div.games", cards)


def home(app: App) -> Node:
    return h(
        "main.home",
        h("h1", "Scarsheet"),
        h("p.tagline", "Say what hit you. See the odds, the arithmetic, and what the rules ask next."),
        features.home_entries(app),
        h("h2", "Pick a game"),
        _games(),
        button("Menu", shows("screens.menus:main_menu"), "quiet"),
    )


@sheet
def games_menu(app: App) -> Sheet:
    return Sheet("Pick a game", _games())


@sheet
def start_menu(app: App, game: str) -> Sheet:
    items = (
        menu_item("Make a character", tap(new_table, game, "player"), "It takes under a minute"),
        menu_item("Run a table as GM", tap(new_table, game, "gm"), "Foes alone will do"),
        menu_item("Open the sample party", tap(open_sample, game), "A table of its own to try things on"),
    )
    return Sheet(_titles()[game], (features.before_first_character(app), h("div.menu", items)))


@command
async def new_table(app: App, game_id: str, role: str) -> None:
    game = await find_game(game_id)
    if not app.sheets:  # A second tap, made while an add-on was being installed.
        return
    taken = {card.name for card in app.store.tables()}
    names = [game.title, *(f"{game.title} {number}" for number in range(2, len(taken) + 2))]
    name = next(name for name in names if name not in taken)
    await app.store.create(Table.new(game, id_=new_id(), name=name))
    app.sheets = []
    app.sync()
    if role == "gm":
        app.store.desk["tab"] = "table"
    else:
        drafts.begin(app, {"do": "add", "set": {}})


@command
async def open_sample(app: App, game_id: str) -> None:
    """Each game has one sample table, which keeps what is played on it."""
    id_ = f"sample-{game_id}"
    if app.store.has(id_):
        await app.store.open(id_)
    else:
        game = await find_game(game_id)
        # Ids of their own, so that a shared sample character is never taken for another table's.
        party = [one.but(id=new_id()) for one in table_with(game, game.sample).characters.values()]
        table = Table.new(game, id_=id_, name=f"{game.title} sample")
        await app.store.create(table._replace(characters={one.id: one for one in party}))
    app.sheets = []
