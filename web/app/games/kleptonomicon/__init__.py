"""The Kleptonomicon: three layers to get through, and falls and traps drawn as they unfold."""

from ..shared import main_actions_if_alive
from ..view import View
from . import forms, peril_forms
from .layers import small_layers
from .sheet import sheet

VIEW = View(
    sheet=sheet,
    health=small_layers,
    bar=main_actions_if_alive,
    create=forms.create,
    create_foe=forms.create_foe,
    edit=forms.edit,
    forms={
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
    },
)
