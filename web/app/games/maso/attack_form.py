"""The form of an attack, under its total to hit."""

from contextlib import suppress

from pyrules import RulesError
from pyrules.frontend import named_apart
from pyrules.games.maso.character import Combatant, Weapon
from pyrules.games.maso.shooting import BURST, CALLED_SHOT, COVER, ROUNDS

from ...widgets.basic import button
from ...widgets.events import does
from ...widgets.form import Form
from ...widgets.html import Node, h
from ..shared import after_the_roll, signed, targets
from .forms import new_injuries

_FIRE = {"single": "Single", "burst": "Burst", "full_auto": "Full auto"}


def attack_form(form: Form) -> Node:
    """The weapon, the target, and all that bears on the shot."""
    attacker = form.who
    if not isinstance(attacker, Combatant):
        return None
    weapons = {one.name: one for one in named_apart(attacker.weapons)}
    weapon = weapons.get(form.value("weapon"))
    names = {name: f"{name} ({one.ammo})" if one.magazine else name for name, one in weapons.items()}
    dependent = ("damage", "penetration", "fire")
    setup = (
        weapons and form.chips("weapon", "Weapon", names | {"": "Other"}, default="", clears=dependent),
        _fire(form, attacker, weapon)
        if weapon
        else (form.text("damage", "Damage", placeholder="Such as 2d6"), form.field("penetration")),
        targets(form),
        _already_hit(form) if form.record.sure_hit else _aim(form),
        form.more(form.fields("modifier", "against", "sure_hit")),
    )
    return _total(form, attacker), after_the_roll(form, setup, new_injuries(form))


def _total(form: Form, attacker: Combatant) -> Node:
    with suppress(RulesError):  # The form's verdict names a weapon that has gone.
        if not form.record.sure_hit:
            parts = form.record.to_hit(attacker, form.table.ruling("burst_dash"))
            total = h("b", f"3d6 {signed(sum(amount for _, amount in parts))}")
            return h("p.maso-total", "To hit ", total, f" against {form.record.against}", role="status")
    return None


def _fire(form: Form, attacker: Combatant, weapon: Weapon) -> Node:
    short = weapon.magazine > weapon.ammo < ROUNDS[form.record.fire]
    return (
        weapon.kind in BURST and form.chips("fire", "Fire", _FIRE, default="single"),
        short and button(f"Reload {weapon.name}", does("reload", who=attacker.id, weapon=weapon.name)),
    )


def _aim(form: Form) -> Node:
    cover = {key: f"{key.capitalize()} {signed(cost) if cost else ''}".strip() for key, cost in COVER.items()}
    return (
        form.chips("cover", "Their cover", cover, default="none"),
        form.field("movement"),
        form.switch("called_shot", f"Called shot {signed(CALLED_SHOT)}"),
    )


def _already_hit(form: Form) -> Node:
    return form.record.fire == "full_auto" and form.field("over")
