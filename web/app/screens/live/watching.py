"""The party in large print, for a laptop or a TV."""

from pyrules.engine import Character

from ...drafts.concealed import rough_state
from ...games import view_of
from ...state.app import App
from ...widgets.basic import badges, hint
from ...widgets.html import Html, dom_id, h, island
from ..sheet import IS_ACTING, portrait_of
from .log import lines_of
from .status import live_of, owner_mark

LAST_LINES = 3


def watch_pane(app: App) -> Html:
    """Every character, the foes in brief, whose turn it is, and what happened last."""
    table = app.table
    party = [_card(app, one) for one in table.characters.values() if not one.foe]
    foes = [_foe(app, one) for one in table.characters.values() if one.foe]
    acting = table.characters.get(table.setup.turn)
    lines = lines_of(live_of(app).peer)[:LAST_LINES]
    return island(
        "watch",
        "main.watch",
        table.game.clock and h("h2", f"Round {table.setup.round}", acting and f" · {acting.name}’s turn"),
        h("ul.watch-party", party, aria_label="Party") if party else hint("Nobody is at the table yet."),
        foes and h("ul.watch-foes", foes, aria_label="Foes"),
        island(
            "watch-log",
            "ol.watch-log",
            [h("li", one.title, " ", one.headline and h("b", one.headline)) for one in lines],
            aria_label="Latest events",
        ),
    )


def _card(app: App, character: Character) -> Html:
    states = [*character.badges(), *map(str, character.effects)]
    return island(
        dom_id("watch", character.id),
        "li.watch-card",
        h("h2", portrait_of(app, character), character.name),
        h("div.watch-health", view_of(app.table.game.id).health(character)),
        h(
            "p",
            app.table.setup.turn == character.id and IS_ACTING,
            " ",
            states and badges(states),
            " ",
            owner_mark(app, character.id),
        ),
        class_="out" * character.is_out(),
    )


def _foe(app: App, foe: Character) -> Html:
    rough = rough_state(foe)
    health = (
        h("span", rough.capitalize())
        if rough
        else h("div.watch-health", view_of(app.table.game.id).health(foe))
    )
    return h("li", h("b", foe.name), " ", health, data_rough=rough or None, class_="out" * foe.is_out())
