"""Injury and Wound slots, Curses, and what a tap on one offers."""

from collections.abc import Sequence

from pyrules.games.maso.character import INJURIES, INJURY_EFFECTS, Combatant

from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import hint, menu_item
from ...widgets.events import Dialog, begins, does, shows
from ...widgets.html import Attributes, Html, Node, h
from ...widgets.icons import icon

MOST_DRAWN = 4
SHORT = {"Injuries": "Inj", "Wounds": "Wnd"}


def slots_in_brief(one: Combatant) -> Html:
    """Injuries and Wounds as marks, for a row of the table."""
    kinds = ("Injuries", len(one.injuries), "i"), ("Wounds", one.wounds, "i.wound")
    return h("span.maso-brief", [_marks(label, held, one.max_injuries, spec) for label, held, spec in kinds])


def _marks(label: str, held: int, slots: int, spec: str) -> Html:
    drawn: Node = (h(f"{spec}.full"), f"{held}/{slots}")
    if max(held, slots) <= MOST_DRAWN:
        drawn = [h(spec, class_="full" * (number < held)) for number in range(max(held, slots))]
    name = f"{label} {held} of {slots}"
    return h("span", SHORT[label], drawn, role="img", aria_label=name, title=name)


def slots(one: Combatant) -> Node:
    """The sheet's rows of Injuries, Wounds and Curses."""
    who, limit = one.id, one.max_injuries
    injuries = [
        (
            INJURIES[key],
            begins("pick_injury", who=who) if key == "unspecified" else shows(_injury_menu, who, key),
        )
        for key in one.injuries
    ]
    wounds = [(words or "Wound", shows(_wound_menu, who, n)) for n, words in enumerate(one.each_wound(), 1)]
    curses = [
        (
            (curse.words or "Curse") + (" (taken hold)" if curse.taken_hold else " (not yet)"),
            shows(_curse_menu, who, n),
        )
        for n, curse in enumerate(one.each_curse(), 1)
    ]
    return (
        _row("Injuries", "Injury", injuries, limit, begins("add_injury", who=who)),
        _row("Wounds", "Wound", wounds, limit, begins("inflict", who=who)),
        curses and _row("Curses", "Curse", curses, 0, {}),
    )


def _row(title: str, kind: str, held: Sequence[tuple[str, Attributes]], limit: int, add: Attributes) -> Html:
    full = [
        h("button.maso-slot.full", words, action, aria_label=f"{kind} {number}: {words}")
        for number, (words, action) in enumerate(held, 1)
    ]
    free = [
        h("button.maso-slot", icon("plus"), add, aria_label=f"{kind} {number + 1}: empty")
        for number in range(len(held), min(limit, len(held) + MOST_DRAWN))
    ]
    count = bool(limit) and h("small", f"{len(held)} of {limit}")
    return h(
        "div.maso-slots", h("p", title, " ", count), h("div", full, free), role="group", aria_label=title
    )


@dialog(menu=True, needs=App.has_character)
def _injury_menu(app: App, who: str, injury: str) -> Dialog:
    clear = menu_item(
        "Clear this Injury", does("clear_injury", who=who, injury=injury), "When the GM says so"
    )
    return Dialog(INJURIES[injury], (hint(INJURY_EFFECTS[injury]), h("div.menu", clear)))


@dialog(menu=True, needs=lambda app, who, n: app.has_character(who) and n <= app.table.characters[who].wounds)
def _wound_menu(app: App, who: str, number: int) -> Dialog:
    (one,) = app.table.named([who], Combatant)
    words = one.each_wound()[number - 1]
    items = (
        menu_item("Describe", begins("describe", who=who, number=number, words=words)),
        menu_item("Heal with long-term care", does("long_term_care", who=who, number=number)),
    )
    return Dialog(words or "Wound", (hint("A Wound cannot be healed in the field."), h("div.menu", items)))


@dialog(menu=True, needs=lambda app, who, n: app.has_character(who) and n <= app.table.characters[who].curses)
def _curse_menu(app: App, who: str, number: int) -> Dialog:
    (one,) = app.table.named([who], Combatant)
    curse = one.each_curse()[number - 1]
    items = (
        menu_item("Describe", begins("describe", who=who, kind="curse", number=number, words=curse.words)),
        not curse.taken_hold and menu_item("It takes hold", does("curse_takes_hold", who=who, number=number)),
    )
    lead = hint("A Curse is permanent, and takes hold when the GM says.")
    return Dialog(curse.words or "Curse", (lead, h("div.menu", items)))
