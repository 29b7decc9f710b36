"""Roll 1: everything on the sheet is dice for a pool."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pyrules.engine import Offer, Table
from pyrules.games.roll_1.character import Participant, is_player

from ...state import App
from ...ui.form import Form
from ...ui.html import Node
from ...ui.widgets import gauge
from ...view import Forms, View
from . import forms
from .sheet import sheet


class Roll1View(View):
    forms: ClassVar[Forms] = {"attack": forms.attack, "defend": forms.defend, "heal": forms.heal}

    def sheet(self, app: App, character: Participant) -> Node:
        return sheet(app.table, character)

    def health(self, character: Participant) -> Node:
        return gauge("HP", character.hp, character.max_hp)

    def bar(self, table: Table, character: Participant) -> Sequence[Offer | None]:
        who = character.id
        harm = Offer("Take damage", {"do": "harm", "who": who})
        if not is_player(character) or character.is_out():
            return harm, None, Offer("Be healed", {"do": "be_healed", "who": who})
        return (
            Offer("Take damage", {"do": "defend", "who": who}),
            Offer("Attack", {"do": "attack", "who": who}),
            Offer("Heal", {"do": "heal", "who": who}),
        )

    def prefilled(self, table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
        return forms.prefilled(table, action)

    def create(self, form: Form) -> Node:
        return forms.create(form)

    def create_foe(self, form: Form) -> Node:
        return forms.create_foe(form)


VIEW = Roll1View()
