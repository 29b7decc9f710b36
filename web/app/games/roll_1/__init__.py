"""Roll 1: everything on the sheet is dice for a pool."""

from collections.abc import Sequence

from pyrules.engine import Offer, Table
from pyrules.games.roll_1.character import Participant
from pyrules.games.roll_1.pool import can_roll

from ...widgets.basic import gauge
from ..view import View
from . import forms
from .sheet import sheet


def _bar(table: Table, character: Participant) -> Sequence[Offer | None]:
    def offer(label: str, do: str) -> Offer:
        return Offer(label, {"do": do, "who": character.id})

    if not can_roll(character, table.ruling):
        take = "defend" if can_roll(character, table.ruling, defends=True) else "harm"
        return offer("Take damage", take), None, offer("Be healed", "be_healed")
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
