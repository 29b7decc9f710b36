"""The optional turn order."""

from ..state import drafting
from ..state.app import App
from ..state.dialogs import dialog
from ..widgets.basic import button, chip, group, hint, icon_button
from ..widgets.events import Dialog, does, tap
from ..widgets.html import Html, Node, dom_id, h
from .sheet import turn_marks


def _order(app: App) -> list[str]:
    return [id_ for id_ in app.table.setup.order if id_ in app.table.characters]


def _place(app: App, id_: str, at: int | None) -> None:
    """Give someone this place in the order, or none."""
    order = [other for other in _order(app) if other != id_]
    if at is not None:
        order.insert(at, id_)
    drafting.perform(app, {"do": "set_order", "order": order})


@dialog(needs=App.has_table)
def order_dialog(app: App) -> Dialog:
    """The turn order, with buttons to rearrange it."""
    characters, order = app.table.characters, _order(app)
    turns = turn_marks(app.table)
    waiting = [one for one in characters.values() if one.id not in order]
    joins = [chip(one.name, tap(_place, one.id, len(order))) for one in waiting]
    everyone = button("Add everyone", does("set_order", order=[*order, *(one.id for one in waiting)]))
    body = (
        h(
            "ol.order",
            [_row(app, order, at, turns.get(id_)) for at, id_ in enumerate(order)],
            aria_label="Turn order",
        )
        if order
        else hint("An order is optional. Without one, everyone's turn ends with the round."),
        waiting and group("Tap in the order that they act", joins),
    )
    drop = order and button("No order", does("set_order"), "quiet")
    done = button("Done", tap(App.close), "primary")
    return Dialog(
        "Turn order", h("div.fields", body), h("div.buttons", drop, waiting and everyone, done), tall=True
    )


def _row(app: App, order: list[str], at: int, turn: Node) -> Html:
    id_ = order[at]
    name = app.table.characters[id_].name

    def moved(icon: str, word: str, to: int) -> Html:
        return icon_button(
            icon, f"Move {name} {word}", tap(_place, id_, to), disabled=not 0 <= to < len(order)
        )

    return h(
        "li",
        h("span", f"{at + 1}. ", h("b", name), " ", turn),
        moved("up", "earlier", at - 1),
        moved("down", "later", at + 1),
        icon_button("close", f"Take {name} out of the order", tap(_place, id_, None)),
        id=dom_id("place", id_),
    )
