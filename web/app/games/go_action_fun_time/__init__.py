"""Go Action Fun Time: health is a handful of dice."""

from collections.abc import Sequence

from pyrules.engine import Offer, Table
from pyrules.games.go_action_fun_time.character import CastMember

from ...widgets.html import h
from ..view import View
from . import combat, forms
from .sheet import core_dice, sheet


def _bar(table: Table, member: CastMember) -> Sequence[Offer | None]:
    if member.is_out():
        return ()
    return (
        Offer("Take damage", {"do": "take_hit", "who": member.id}),
        Offer("Attack", {"do": "attack", "who": member.id}) if member.status == "ok" else None,
        Offer("Heal", {"do": "pass_days", "who": member.id}),
    )


VIEW = View(
    sheet=sheet,
    attack=lambda foe: f"Attacks with {foe.attack_roll()}",
    health=lambda one: (core_dice(one), " ", h("span.gaft-row-divisor", "Divisor ", h("b", one.divisor))),
    bar=_bar,
    create=forms.create,
    create_foe=forms.create_foe,
    edit=forms.edit,
    forms=combat.FORMS | forms.FORMS,
)
