"""Roll 1: everything on the sheet is dice for a pool."""

from collections.abc import Sequence

from pyrules.engine import Offer, Table
from pyrules.games.roll_1.character import Participant, is_player

from ...widgets.basic import gauge
from ..view import View
from . import forms
from .sheet import sheet


def _bar(table: Table, character: Participant) -> Sequence[Offer | None]:
    def offer(label: str, do: str) -> Offer:
        return Offer(label, {"do": do, "who": character.id})

    if not is_player(character) or character.is_out():
        return offer("Take damage", "harm"), None, offer("Be healed", "be_healed")
    return offer("Take damage", "defend"), offer("Attack", "attack"), offer("Heal", "heal")


VIEW = View(
    sheet=sheet,
    attack=lambda foe: f"Deals {foe.threat} damage" if foe.threat else "",
    health=lambda character: gauge("HP", character.hp, character.max_hp),
    bar=_bar,
    create=forms.create,
    create_foe=forms.create_foe,
    forms=forms.FORMS,
)
