"""The Kleptonomicon: three layers to get through, and falls and traps drawn as they unfold."""

from collections.abc import Sequence

from pyrules.engine import Offer, Table
from pyrules.games.kleptonomicon.character import Adventurer

from ...widgets.events import link
from ..shared import first_of, main_actions_if_alive
from ..view import View
from . import forms
from .layers import small_layers
from .sheet import sheet

_PERILS = ("catch", "be_caught", "trap", "reorder_rescue", "ultimatum", "rescue", "be_rescued", "close_trap")
_LATER = dict.fromkeys(_PERILS, link("games.kleptonomicon.peril_forms", "peril_form")) | {
    "attack": link("games.kleptonomicon.attack_form", "attack_form")
}


def _bar(table: Table, one: Adventurer) -> Sequence[Offer | None]:
    """Someone who has Abilities attacks with them."""
    bar = list(main_actions_if_alive(table, one))
    if bar and one.abilities:
        bar[1] = Offer("Attack", {"do": "attack", "who": one.id})
    return bar


def _attack(foe: Adventurer) -> str:
    """Such as "Bite (d6 Solid/Sharp)", or for an Ability its damage from Low to a critical."""
    abilities = [
        f"{one.name} ({one.low or 0}/{one.mixed or 0}/{one.high or 0}/{one.critical or 0})"
        for one in foe.abilities
    ]
    return first_of([*(f"{one.name} ({one.amount} {one.kind})" for one in foe.attacks), *abilities])


VIEW = View(
    sheet=sheet,
    health=small_layers,
    attack=_attack,
    bar=_bar,
    create=link("games.kleptonomicon.character_forms", "create"),
    create_foe=link("games.kleptonomicon.character_forms", "create_foe"),
    edit=link("games.kleptonomicon.character_forms", "edit"),
    forms=forms.FORMS | _LATER,
    objection=forms.objection,
)
