"""What sits under the thumb: the last result, what may follow it, and the main actions."""

from collections.abc import Sequence

from pyrules.engine import Action, Character, ListOf, Offer, Table
from pyrules.engine.history import Entry
from pyrules.engine.roster import AddEffect

from ..state import App, note, redo, undo
from ..ui.commands import Sheet, sheet, shows, tap
from ..ui.html import Attributes, Html, Node, h, island
from ..ui.icons import icon
from ..ui.widgets import button, icon_button, menu_item, offer_button
from .table import select_none

KEYS = {"take": "t", "deal": "d", "heal": "h", "condition": "c"}
SELECTION_LABELS = {"take": "Hit", "deal": "Attack", "heal": "Heal", "condition": "Condition"}


def dock(app: App) -> Node:
    history = app.store.history
    if history.done:
        back = _bar_button("undo", "Undo", tap(undo) | {"aria-label": f"Undo: {history.done[-1].title}"}, "z")
    else:
        back = _bar_button("undo", "Undo", {"disabled": True}, "z")
    strip = _selection_strip(app) if app.selected else _last_change(app)
    return island("strip", "div.strip", strip), island("bar", "div.bar-buttons", _actions(app), back)


def _bar_button(name: str, label: str, action: Attributes, key: str) -> Html:
    return h(
        "button.bar-button", icon(name), h("span", label), action, class_=name, data_key=key, id=f"bar-{name}"
    )


def _actions(app: App) -> Node:
    if app.selected:
        return [_for_selection(app, role) for role in SELECTION_LABELS]
    if app.character is None:
        return None
    offers = zip(KEYS, app.view.bar(app.table, app.character), strict=False)
    return [
        offer and _bar_button(role, offer.label, tap("drafts:begin", offer.action), KEYS[role])
        for role, offer in offers
    ]


def _for_selection(app: App, role: str) -> Node:
    offers = selection_offers(app.table, role, app.selected)
    if not offers:
        return None
    action = (
        tap("drafts:begin", offers[0].action)
        if len(offers) == 1 or role == "take"
        else shows(selection_menu, role)
    )
    return _bar_button(role, SELECTION_LABELS[role], action, KEYS[role])


def selection_offers(table: Table, role: str, selected: Sequence[str]) -> list[Offer]:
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
    detail = "A note of your own, which changes no number" if offer.action["do"] == AddEffect.do else ""
    return menu_item(offer.label, tap("drafts:begin", offer.action), detail)


@sheet
def selection_menu(app: App, role: str) -> Sheet:
    offers = selection_offers(app.table, role, app.selected)
    return Sheet(
        SELECTION_LABELS[role],
        h("div.menu", map(offer_item, offers)),
        subtitle=f"{len(app.selected)} selected",
    )


def _selection_strip(app: App) -> Html:
    remove = button("Delete", tap("drafts:perform", {"do": "remove", "who": app.selected}), "quiet")
    clear = button("Clear", tap(select_none), "quiet", data_key="Escape", aria_label="Clear the selection")
    return h("div.last", h("p", h("b", f"{len(app.selected)} selected")), remove, clear)


def _last_change(app: App) -> Node:
    done, undone = app.store.history
    # Away from a sheet, nothing else says whose buttons these are.
    whose = app.tab != "sheet" and not app.wide and app.character and h("span.whose", app.character.name)
    if undone:
        title = undone[-1].title
        again = button([icon("redo"), "Redo"], tap(redo), "quiet", aria_label=f"Redo: {title}", data_key="y")
        return h("div.last", whose, h("p", f"Undid: {title}"), again)
    if not done:
        return whose and h("div.last", whose)
    words = h("p", done[-1].headline and (h("b", done[-1].headline), " · "), done[-1].title)
    return h("div.last", whose, words), _follow_ups(app, app.character)


def _follow_ups(app: App, character: Character | None) -> Node:
    entry = _latest_of(app.store.history.done, character)
    if entry is None or not entry.offers or app.scratch.get("passed") == entry.id:
        return None
    buttons = h("div.buttons", [offer_button(offer) for offer in entry.read_offers()])
    skip = icon_button("close", "None of these", tap(note, "passed", entry.id))
    return h("div.offers", buttons, skip, role="group", aria_label="What next")


def _latest_of(done: Sequence[Entry], character: Character | None) -> Entry | None:
    if done[-1].offers or character is None:
        return done[-1]
    return next((entry for entry in reversed(done[-12:]) if character.id in entry.who), None)
