"""The menus of the app, of a character and of the table, and the list of keyboard shortcuts."""

from pyrules.frontend import Command

from ..drafts.concealed import rough_state
from ..games import view_of
from ..platform import device
from ..state.app import App
from ..state.dialogs import dialog
from ..storage import new_id
from ..widgets.basic import menu_item
from ..widgets.events import Dialog, begins, does, shows, tap
from ..widgets.html import Attributes, Html, h
from . import belongings, links, offline
from .data import entries
from .dock import offer_item, selection_offers

SHORTCUTS = {
    "t": "Take damage, or hit the selection",
    "d": "Deal damage",
    "h": "Heal",
    "c": "Give the selection a condition",
    "z": "Undo (also Ctrl+Z)",
    "y": "Redo (also Ctrl+Shift+Z)",
    "j, k": "Next and previous character",
    "x": "Select that character",
    "e": "Edit that character",
    "a": "Add foes",
    "n": "Next turn",
    "r": "Roll dice",
    "Enter": "Roll, then apply. From a button, Ctrl+Enter",
    "Esc": "Close a dialog, or clear the selection",
    "?": "This list",
}


def switch(label: str, action: Attributes, *, on: bool) -> Html:
    """A row of a menu that is on or off."""
    return h("button.menu-item", h("span", label), h("span.switch"), action, role="switch", aria_checked=on)


def _notes_item() -> Html:
    return menu_item("The GM’s notes", shows(links.notes_dialog), "For the table and each prepared fight")


@dialog(menu=True)
def main_menu(app: App) -> Dialog:
    """The table's settings, the player's data, and help."""
    table = app.store.table
    here = table and (
        menu_item("Roll dice", tap(links.open_dice), "Any dice, with their odds"),
        view_of(table.game.id).menu(app.character),
        app.owns("") and _notes_item(),
        table.game.rulings and menu_item("Rulings", shows(links.rulings_dialog), "What the game leaves open"),
        switch("Show the odds", tap(_toggle_odds), on=table.setup.show_odds),
        device.can_stay_awake()
        and switch("Keep the screen awake", tap(_toggle_awake), on=device.stays_awake()),
        menu_item("Rename this table", begins("set_table", "Rename this table", name=table.setup.name)),
    )
    return Dialog(
        "Menu",
        (
            here and h("div.menu", here),
            h(
                "div.menu",
                menu_item("Play together", tap(links.open_together), "One table on everyone's phones"),
                table and menu_item("New table", shows(links.games_menu)),
                entries.menu_entries(app),
                offline.menu_entries(app),
            ),
            h(
                "div.menu",
                menu_item("Keyboard shortcuts", shows(shortcuts_dialog)),
                menu_item("About and credits", shows(links.about_dialog)),
            ),
        ),
    )


def _toggle_odds(app: App) -> None:
    action = {"do": "set_table", "show_odds": not app.table.setup.show_odds}
    app.submit(Command({"id": new_id(), "action": action}))


async def _toggle_awake(app: App) -> None:
    await device.stay_awake(not device.stays_awake())


def _print(app: App, party: bool) -> None:
    app.visit.print_party = party
    app.close_menus()
    device.print_soon()


@dialog(menu=True, needs=App.has_character)
def character_menu(app: App, id_: str) -> Dialog:
    """The rarer things to do with a character."""
    character = app.table.characters[id_]
    conditions = selection_offers(app.table, "condition", [id_])
    if rough_state(character) and app.live:
        return Dialog(character.name, h("div.menu", map(offer_item, conditions)))
    items = (
        app.live and links.live_entries(app, character),
        map(offer_item, conditions),
        belongings.menu_entries(character),
        character.foe and menu_item("Keep for reuse", does("keep_foe", who=id_), "Lists it under Add foes"),
        entries.character_entries(app, character),
        menu_item("Print", tap(_print, False)),
        menu_item("Duplicate", does("duplicate", who=id_)),
        menu_item("Delete", does("remove", who=id_), "Undo brings them back", class_="danger"),
    )
    return Dialog(character.name, h("div.menu", items))


@dialog(menu=True, needs=App.has_table)
def table_menu(app: App) -> Dialog:
    """The actions that concern the whole table."""
    whole_table = [
        action
        for action in app.table.game.actions
        if "who" not in action.fields and action.role != "follow_up"
    ]
    items = (
        [menu_item(action.label, begins(action.do)) for action in whole_table],
        view_of(app.table.game.id).menu(None),
        app.table.game.tactics
        and menu_item(
            "How dangerous?", tap(links.open_danger), "Plays this fight or a prepared one many times"
        ),
        _notes_item(),
        menu_item(
            "Put this fight aside", begins("prepare_fight"), "Prepare in advance, then start it from Add foes"
        ),
        menu_item("End the fight", begins("end_fight"), "Clears the foes and keeps the party as it is"),
        any(not one.foe for one in app.table.characters.values())
        and menu_item("Print the party", tap(_print, True), "A page for each character who is not a foe"),
    )
    return Dialog("The table", h("div.menu", items))


def _toggle_shortcuts(app: App) -> None:
    app.ui = app.ui.but(no_shortcuts=not app.ui.no_shortcuts)


def shortcuts_dialog(app: App) -> Dialog:
    """The keyboard shortcuts, and the switch that turns the letters off."""
    rows = [h("div", h("dt", h("kbd", key)), h("dd", meaning)) for key, meaning in SHORTCUTS.items()]
    letters = switch("Single-letter shortcuts", tap(_toggle_shortcuts), on=not app.ui.no_shortcuts)
    return Dialog("Keyboard shortcuts", (h("dl.facts.shortcuts", rows), h("div.menu", letters)))
