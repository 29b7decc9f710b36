"""What is a tap away. A sheet whose name ends in `menu` closes once it has led to an action."""

from .. import features
from ..state import App
from ..ui.commands import Sheet, begins, command, does, sheet, shows, tap
from ..ui.html import Attributes, Html, h
from ..ui.widgets import menu_item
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
    "Enter": "Roll, then apply. From a button, Ctrl+Enter",
    "Esc": "Close a sheet, or clear the selection",
    "?": "This list",
}


def _switch(label: str, action: Attributes, *, on: bool) -> Html:
    return h("button.menu-item", h("span", label), h("span.switch"), action, role="switch", aria_checked=on)


@sheet
def main_menu(app: App) -> Sheet:
    from .. import device

    table = app.store.table
    here = table and (
        menu_item("Rulings", shows("screens.rulings:rulings_sheet"), "What the game leaves open"),
        _switch("Show the odds", tap(toggle_odds), on=table.setup.show_odds),
        device.can_stay_awake()
        and _switch("Keep the screen awake", tap(toggle_awake), on=device.stays_awake()),
        menu_item(
            "Rename this table", begins("set_table", name=table.setup.name, _title="Rename this table")
        ),
    )
    return Sheet(
        "Menu",
        (
            here and h("div.menu", here),
            h(
                "div.menu",
                table and menu_item("New table", shows("screens.home:games_menu")),
                features.menu_entries(app),
            ),
            h(
                "div.menu",
                menu_item("Keyboard shortcuts", shows(shortcuts_sheet)),
                menu_item("About and credits", shows("screens.about:about_sheet")),
            ),
        ),
    )


@command
def toggle_odds(app: App) -> None:
    from .. import drafts

    open_sheets = list(app.sheets)
    drafts.perform(app, {"do": "set_table", "show_odds": not app.table.setup.show_odds})
    app.sheets = open_sheets


@command
async def toggle_awake(app: App) -> None:
    from .. import device

    await device.stay_awake(not device.stays_awake())


@command
def print_sheet(app: App) -> None:
    from .. import device

    app.close_all()
    device.print_soon()


@sheet
def character_menu(app: App, id_: str) -> Sheet | None:
    character = app.table.characters.get(id_)
    if character is None:
        return None
    conditions = selection_offers(app.table, "condition", [id_])
    items = (
        map(offer_item, conditions),
        character.foe and menu_item("Keep for reuse", does("keep_foe", who=id_), "Lists it under Add foes"),
        features.character_entries(app, character),
        menu_item("Print", tap(print_sheet)),
        menu_item("Duplicate", does("duplicate", who=id_)),
        menu_item("Delete", does("remove", who=id_), "Undo brings them back", class_="danger"),
    )
    return Sheet(character.name, h("div.menu", items))


@sheet
def table_menu(app: App) -> Sheet:
    whole_table = [
        action
        for action in app.table.game.actions
        if "who" not in action.fields and action.role != "follow_up"
    ]
    items = (
        [menu_item(action.label, begins(action.do)) for action in whole_table],
        menu_item(
            "Put this fight aside", begins("prepare_fight"), "Prepare in advance, then start it from Add foes"
        ),
        menu_item("End the fight", begins("end_fight"), "Clears the foes and keeps the party as it is"),
    )
    return Sheet("The table", h("div.menu", items))


@command
def toggle_shortcuts(app: App) -> None:
    app.store.desk["no_shortcuts"] = not app.store.desk.get("no_shortcuts")


@sheet
def shortcuts_sheet(app: App) -> Sheet:
    rows = [h("div", h("dt", h("kbd", key)), h("dd", meaning)) for key, meaning in SHORTCUTS.items()]
    letters = _switch(
        "Single-letter shortcuts", tap(toggle_shortcuts), on=not app.store.desk.get("no_shortcuts")
    )
    return Sheet("Keyboard shortcuts", (h("dl.facts.shortcuts", rows), h("div.menu", letters)))
