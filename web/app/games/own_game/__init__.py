"""A game of your own: its sheet and forms follow from the table's definition."""

from pyrules.engine import Character

from ...widgets.basic import menu_item
from ...widgets.events import begins, link, tap
from ...widgets.html import Node
from ..shared import main_actions_if_alive
from ..view import View
from . import forms
from .sheet import health, sheet


def _menu(character: Character | None) -> Node:
    save = tap(link("screens.own_game", "save_file"))
    return (
        menu_item(
            "Change the game", begins("change_game"), "Sheets keep their values, and Undo takes it back"
        ),
        menu_item("Save the game as a file", save, "Its rules, without the characters"),
    )


VIEW = View(
    sheet=sheet,
    health=health,
    bar=main_actions_if_alive,
    create=forms.character,
    create_foe=forms.character,
    edit=forms.character,
    menu=_menu,
    party_actions=("rest",),
    forms={**forms.FORMS, "change_game": link("games.own_game.builder", "builder")},
)
