"""Rolls, treatment and quick creation, which the first screens do not need."""

from collections.abc import Sequence

from pyrules.games.maso.character import ARMOURS, CONDITIONS, STATS, Combatant

from ...widgets.basic import button, hint
from ...widgets.form import Form
from ...widgets.html import Node
from ...widgets.keypad import keypad
from ..shared import (
    alone,
    living,
    ratings,
    signed,
)

MOST_KITS = 3


def _stat(form: Form, *stats: str) -> Node:
    roller = form.who
    return roller and form.chips(
        "stat", "Stat", {one: f"{one.capitalize()} {signed(roller.get(one))}" for one in stats}
    )


def check_form(form: Form) -> Node:
    """A check's stat and target."""
    return _stat(form, *STATS), form.fields("against", "modifier")


def defy_death_form(form: Form) -> Node:
    """The roll to Defy Death, and words for what a failure brings."""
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


def heal_form(form: Form) -> Node:
    """HP and a condition, or a kit instead."""
    patient = alone(form, Combatant)
    return (
        keypad(form, "amount", "HP regained"),
        _clearable(form, form.draft.who),
        patient and _kits(form, patient),
    )


def use_kit_form(form: Form) -> Node:
    """What a medical kit is spent on."""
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


def describe_form(form: Form) -> Node:
    """Words for a Wound or a Curse."""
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
