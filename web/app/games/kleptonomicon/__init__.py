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
    forms=forms.FORMS | peril_forms.FORMS,
    objection=forms.objection,
)
