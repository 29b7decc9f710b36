"""What sits under the thumb: the last result, what may follow it, and the main actions."""

from collections.abc import Sequence

from pyrules.engine import Action, ListOf, Offer, Table
from pyrules.frontend import AddEffect

from ..games import view_of
from ..games.view import main_actions
from ..state import drafting
from ..state.app import App
from ..state.dialogs import dialog
from ..state.navigation import redo, undo
from ..widgets.basic import button, icon_button, menu_item
from ..widgets.events import Dialog, shows, tap
from ..widgets.html import Attributes, Html, Node, h, island
from ..widgets.icons import icon
from . import links
from .table import select_none

KEYS = {"take": "t", "deal": "d", "heal": "h", "condition": "c"}
SELECTION_LABELS = {"take": "Hit", "deal": "Attack", "heal": "Heal", "condition": "Condition"}


def dock(app: App) -> Node:
    """The strip with the last result, and the bar of buttons."""
    history = app.store.history
    if history.done:
        back = _bar_button("undo", "Undo", tap(undo) | {"aria-label": f"Undo: {history.done[-1].title}"}, "z")
    else:
        back = _bar_button("undo", "Undo", {"disabled": True}, "z")
    strip = _selection_strip(app) if app.screen.selected else _last_change(app)
    return island("strip", "div.strip", strip), island("bar", "div.bar-buttons", _actions(app), back)


def _bar_button(name: str, label: str, action: Attributes, key: str) -> Html:
    return h(
        "button.bar-button", icon(name), h("span", label), action, class_=name, data_key=key, id=f"bar-{name}"
    )


def _actions(app: App) -> Node:
    if app.screen.selected:
        return [_for_selection(app, role) for role in SELECTION_LABELS]
    if app.character is None:
        return None
    bar = view_of(app.table.game.id).bar(app.table, app.character)
    offers = zip(KEYS, bar if app.owns(app.character.id) else links.live_bar(app, bar), strict=False)
    return [
        offer and _bar_button(role, offer.label, tap(drafting.begin, offer.action), KEYS[role])
        for role, offer in offers
    ]


def _for_selection(app: App, role: str) -> Node:
    offers = selection_offers(app.table, role, app.screen.selected)
    if role == "deal" and not any(map(app.owns, (*app.screen.selected, ""))):  # A player picks targets.
        offers = list(filter(None, [links.live_attack(app, app.screen.selected)]))
    if not offers:
        return None
    if role == "deal" and offers[1:] and (bar := view_of(app.table.game.id).bar) is not main_actions:
        # A game that picks the attack for a character's own button picks it here too.
        usual = [
            one.action["do"] for one in bar(app.table, app.table.characters[app.screen.selected[0]]) if one
        ]
        offers = [one for one in offers if one.action["do"] in usual] or offers
    action = (
        tap(drafting.begin, offers[0].action)
        if len(offers) == 1 or role == "take"
        else shows(_selection_menu, role)
    )
    return _bar_button(role, SELECTION_LABELS[role], action, KEYS[role])


def selection_offers(table: Table, role: str, selected: Sequence[str]) -> list[Offer]:
    """The actions with this role that can be applied to the selected characters."""
    offers = []
    actions: list[type[Action]] = [*table.game.actions, AddEffect]
    for action in actions:
        key = "target" if role == "heal" and "target" in action.fields else "who"
        several = isinstance(action.fields.get(key), ListOf)
        if action.role == role and key in action.fields and (several or len(selected) == 1):
            offers.append(
                Offer(action.label, {"do": action.do, key: list(selected) if several else selected[0]})
            )
    return offers


def offer_item(offer: Offer) -> Html:
    """A menu entry that opens an offered action."""
    detail = "A note of your own, which changes no number" if offer.action["do"] == AddEffect.do else ""
    return menu_item(offer.label, tap(drafting.begin, offer.action), detail)


@dialog(menu=True, needs=App.has_table)
def _selection_menu(app: App, role: str) -> Dialog:
    offers = selection_offers(app.table, role, app.screen.selected)
    return Dialog(
        SELECTION_LABELS[role],
        h("div.menu", map(offer_item, offers)),
        subtitle=f"{len(app.screen.selected)} selected",
    )


def _selection_strip(app: App) -> Html:
    remove = button("Delete", tap(drafting.perform, {"do": "remove", "who": app.screen.selected}), "quiet")
    clear = button("Clear", tap(select_none), "quiet", data_key="Escape", aria_label="Clear the selection")
    return h("div.last", h("p", h("b", f"{len(app.screen.selected)} selected")), remove, clear)


def _last_change(app: App) -> Node:
    done, undone = app.store.history
    # Away from a sheet, nothing else says whose buttons these are.
    whose = (
        app.ui.tab != "sheet"
        and not app.device.wide
        and app.character
        and h("span.whose", app.character.name)
    )
    if undone:
        title = undone[-1].title
        again = button([icon("redo"), "Redo"], tap(redo), "quiet", aria_label=f"Redo: {title}", data_key="y")
        return h("div.last", whose, h("p", f"Undid: {title}"), again), _offers(app)
    if not done:
        return whose and h("div.last", whose)
    result = links.live_result(app, done[-1]) if app.live else done[-1].headline
    words = h("p", result and (h("b", result), " · "), done[-1].title)
    return h("div.last", whose, words), _offers(app)


def _offers(app: App) -> Node:
    """What the last action offers, or else the newest offers that this character has not answered."""
    last, shown = app.store.history.done[-1:], app.character
    theirs = [
        one
        for one in drafting.standing_offers(app)
        if one.source in last or not one.who or (shown and shown.id in one.who)
    ]
    if not theirs:
        return None
    source = theirs[0].source
    newest = [one for one in theirs if one.source is source]
    buttons = [
        button(way.label, tap(drafting.begin, way.action, {}, one.id)) for one in newest for way in one.ways
    ]
    skip = icon_button("close", "None of these", tap(drafting.dismiss_offers, *(one.id for one in newest)))
    older = len({one.source for one in theirs}) - 1
    clear = button(
        f"Dismiss all {older + 1}", tap(drafting.dismiss_offers, *(one.id for one in theirs)), "quiet"
    )
    lead = (older > 0 or source not in last) and h("small", h("span", source.title), older > 0 and clear)
    return h("div.offers", h("div.buttons", lead, buttons), skip, role="group", aria_label="What next")
