"""The Kleptonomicon: three layers to get through, and falls and traps drawn as they unfold."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from pyrules.engine import Offer, Table
from pyrules.games.kleptonomicon.character import Adventurer

from ...state import App
from ...ui.form import Form
from ...ui.html import Node
from ...view import Forms, View
from . import forms, peril_forms
from .layers import small_layers
from .sheet import sheet


class KleptonomiconView(View):
    forms: ClassVar[Forms] = {
        "take_damage": forms.take_damage,
        "deal_damage": forms.deal_damage,
        "heal": forms.heal,
        "heal_other": forms.heal_other,
        "test": forms.test,
        "rest": forms.rest,
        "add_condition": forms.add_condition,
        "catch": peril_forms.catch,
        "be_caught": peril_forms.be_caught,
        "trap": peril_forms.trap,
        "reorder_rescue": peril_forms.reorder_rescue,
        "ultimatum": peril_forms.ultimatum,
        "rescue": peril_forms.rescue,
        "be_rescued": peril_forms.be_rescued,
        "close_trap": peril_forms.close_trap,
    }

    def sheet(self, app: App, character: Adventurer) -> Node:
        return sheet(app.table, character)

    def health(self, character: Adventurer) -> Node:
        return small_layers(character)

    def bar(self, table: Table, character: Adventurer) -> Sequence[Offer | None]:
        return () if character.is_out() else super().bar(table, character)

    def prefilled(self, table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"major": "solid", **action} if action["do"] == "take_damage" else action

    def edit(self, form: Form) -> Node:
        return forms.edit(form)

    def create(self, form: Form) -> Node:
        return forms.create(form)

    def create_foe(self, form: Form) -> Node:
        return forms.create_foe(form)


VIEW = KleptonomiconView()
