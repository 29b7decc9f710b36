"""M.A.S.O: HP beside a body, over slots for Injuries and Wounds."""

from collections.abc import Sequence

from pyrules.engine import Offer, Table
from pyrules.games.maso.character import Combatant
from pyrules.games.maso.death import defiance
from pyrules.games.maso.rolls import can_attack

from ..shared import first_of
from ..view import View
from . import forms
from .sheet import hp, sheet
from .slots import slots_in_brief


def _bar(table: Table, one: Combatant) -> Sequence[Offer | None]:
    if one.is_out():
        return ()
    return (
        Offer("Take damage", {"do": "take_hit", "who": one.id}),
        Offer("Attack", {"do": "attack", "who": one.id}) if can_attack(one, table.ruling) else defiance(one),
        Offer("Heal", {"do": "heal", "who": one.id}),
    )


def _attack(foe: Combatant) -> str:
    """Such as "Rifle (2d6, pen 2)"."""
    return first_of(
        [
            f"{one.name} ({one.damage}{f', pen {one.penetration}' * bool(one.penetration)})"
            for one in foe.weapons
        ]
    )


VIEW = View(
    sheet=sheet,
    health=lambda one: (hp(one), slots_in_brief(one)),
    attack=_attack,
    bar=_bar,
    create=forms.create,
    create_foe=lambda form: (forms.create(form), form.field("notes")),
    forms=forms.FORMS,
)
