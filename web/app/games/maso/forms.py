"""Hits, rolls, treatment and quick creation."""

from collections.abc import Sequence
from contextlib import suppress

from pyrules import RulesError
from pyrules.dice import parse
from pyrules.frontend import named_apart
from pyrules.games.maso.character import ARMOURS, CONDITIONS, STATS, Combatant
from pyrules.games.maso.damage import InjuryChoice, Memory, TakeHit

from ...widgets.basic import button, hint
from ...widgets.form import Form
from ...widgets.html import Node
from ...widgets.keypad import keypad
from ..shared import (
    MOST_ASKED_APART,
    after_the_roll,
    alone,
    attack_chips,
    living,
    opponents,
    ratings,
    signed,
    targets,
)
from .body import injury_picker

DICE = (4, 6, 8, 10, 12)
MOST_KITS = 3


def _new_injuries(form: Form) -> Node:
    """A picker for each victim to whom the outcome gives an Injury."""
    after = (form.readable.table if form.readable else form.table).characters
    injured = [one for one in living(form.table, Combatant) if after[one.id].get("injuries") != one.injuries]
    asked = [(form.at(("each", one.id), InjuryChoice), one.name) for one in injured]
    return [
        (injury_picker(own, f"Which Injury for {name}?"), own.field("reset_penalty"))
        for own, name in (asked if len(asked) <= MOST_ASKED_APART else [(form, "them all")])
    ]


def _known_attacks(form: Form) -> Node:
    """The other side's weapons, then recent hits that none of them explains."""
    state = form.table.state
    weapons = [weapon for one in opponents(form, Combatant) for weapon in one.weapons]
    known: dict[tuple[str, int], str] = {}
    for one in (*weapons, *(state.recent if isinstance(state, Memory) else ())):
        with suppress(RulesError):  # One that cannot be read gets no chip, and must not lock the form.
            dice = TakeHit.damage.read(str(parse(one.damage)))
            known.setdefault((dice, one.penetration), f"{one.name} {dice}" if one in weapons else one.name)
    return attack_chips(
        form, ((label, {"damage": dice, "penetration": depth}) for (dice, depth), label in known.items())
    )


def _take_hit(form: Form) -> Node:
    pad = keypad(form, "damage", "Damage", dice=DICE, above=_known_attacks(form))
    vehicle = button("A vehicle-scale round instead", form.becomes("vehicle_round"), "quiet")
    return after_the_roll(form, (pad, form.field("penetration"), vehicle), _new_injuries(form))


def _injury(form: Form) -> Node:
    return injury_picker(form, "Injury"), form.rest("who", "injury")


def _attack(form: Form) -> Node:
    attacker = form.who
    if not isinstance(attacker, Combatant):
        return None
    chosen = form.value("weapon") or ""
    weapons = {one.name: one.name for one in named_apart(attacker.weapons)} | {"": "Other"}
    setup = (
        attacker.weapons
        and form.chips("weapon", "Weapon", weapons, default="", clears=("damage", "penetration")),
        not chosen and (form.text("damage", "Damage", placeholder="Such as 2d6"), form.field("penetration")),
        targets(form),
        form.more(form.fields("modifier", "against", "sure_hit")),
    )
    return after_the_roll(form, setup, _new_injuries(form))


def _stat(form: Form, *stats: str) -> Node:
    roller = form.who
    return roller and form.chips(
        "stat", "Stat", {one: f"{one.capitalize()} {signed(roller.get(one))}" for one in stats}
    )


def _check(form: Form) -> Node:
    return _stat(form, *STATS), form.fields("against", "modifier")


def _defy_death(form: Form) -> Node:
    outcome, roller = form.readable, form.who
    failed = (
        outcome and roller and outcome.complete and outcome.table.characters[roller.id].get("status") != "ok"
    )
    return _stat(form, "body", "wits"), form.fields("target", "curse"), failed and form.field("words")


def _clearable(form: Form, patients: Sequence[str], clears: tuple[str, ...] = ()) -> Node:
    """What the patients have, or every condition for one who is not at this table."""
    held = {key for one in living(form.table, Combatant) if one.id in patients for key in one.conditions} | {
        form.value("clear")
    }
    choices = {key: label for key, label in CONDITIONS.items() if key in held or not patients}
    return choices and form.chips("clear", "Condition to clear", choices, clears=clears)


def _kits(form: Form, patient: Combatant) -> Node:
    """The same healing, from a kit on the patient's side."""
    asked = {"target": patient.id, "hp": form.value("amount")}
    medics = [one for one in living(form.table, Combatant) if one.kit and one.foe == patient.foe]
    return [
        button(f"Use {one.name}’s kit ({one.kit})", form.becomes("use_kit", who=one.id, **asked), "quiet")
        for one in medics[:MOST_KITS]
    ]


def _heal(form: Form) -> Node:
    patient = alone(form, Combatant)
    return (
        keypad(form, "amount", "HP regained"),
        _clearable(form, form.draft.who),
        patient and _kits(form, patient),
    )


def _use_kit(form: Form) -> Node:
    medic, condition = form.who, form.value("clear")
    if not isinstance(medic, Combatant):
        return None
    usual = medic.kit_costs.get(condition)
    return (
        hint(f"{medic.kit} points in the kit."),
        form.people("target", "Patient", living(form.table, Combatant)),
        form.field("hp"),
        _clearable(form, form.listed("target"), clears=("cost",)),
        condition and form.stepper("cost", "Points to clear it", low=0, high=999, default=usual),
    )


def _describe(form: Form) -> Node:
    form.tells("kind", "number")
    return form.field("words", f"{form.record.kind.capitalize()} {form.record.number}, in words")


def create(form: Form) -> Node:
    """The form of a new character."""
    armours = {0: "None"} | {value: f"{name} {value}" for name, value in ARMOURS.items()}
    return (
        form.field("name"),
        ratings(form, STATS, range(6)),
        hint(f"{form.record.max_hp} HP: 5 × Body, at least 10."),
        form.chips("armour", "Armour", armours, default=0),
        form.field("weapons"),
        form.more(form.fields("max_hp", "max_injuries", "kit")),
    )


FORMS = {
    "take_hit": _take_hit,
    "attack": _attack,
    "check": _check,
    "defy_death": _defy_death,
    "pick_injury": _injury,
    "add_injury": _injury,
    "heal": _heal,
    "use_kit": _use_kit,
    "describe": _describe,
}
