"""Hits, rolls, treatment and quick creation."""

from pyrules.dice import parse
from pyrules.games.maso.character import ARMOURS, CONDITIONS, STATS, Combatant
from pyrules.games.maso.damage import Memory

from ... import drafts
from ...state import App
from ...ui import controls
from ...ui.commands import command, tap
from ...ui.form import Form
from ...ui.html import Node, h
from ...ui.keypad import keypad
from ...ui.widgets import button, chip, hint
from .body import injury_picker
from .sheet import signed

DICE = (4, 6, 8, 10, 12)
MOST_WEAPONS = 8


def _alive(form: Form) -> list[Combatant]:
    return [one for one in form.table.characters.values() if isinstance(one, Combatant) and not one.is_out()]


def _new_injury(form: Form) -> Node:
    """The picker, once the outcome holds an Injury."""
    after = form.outcome.table.characters if form.outcome else form.table.characters
    mistyped = form.outcome is None and form.value("reset_penalty")
    injured = any(after[one.id].get("injuries") != one.injuries for one in _alive(form))
    return (injured or mistyped) and (
        injury_picker(form, "Which Injury?"),
        form.field("reset_penalty"),
    )


def _then_injury(form: Form, setup: Node) -> Node:
    """Once the dice have fallen, the Injury matters more than how they were set up."""
    picker = _new_injury(form)
    return form.more(setup, label="Change the roll") if picker and form.draft.faces else setup, picker


def _known_attacks(form: Form) -> Node:
    """The other side's weapons, then recent hits that none of them explains."""
    foe, state = form.who is not None and form.who.foe, form.table.state
    weapons = [weapon for one in _alive(form) if one.foe != foe for weapon in one.weapons]
    known: dict[tuple[str, int], str] = {}
    for one in (*weapons, *(state.recent if isinstance(state, Memory) else ())):
        dice = str(parse(one.damage))
        known.setdefault((dice, one.penetration), f"{one.name} {dice}" if one in weapons else one.name)
    chips = [
        chip(label, form.updates({"damage": dice, "penetration": penetration}))
        for (dice, penetration), label in [*known.items()][:MOST_WEAPONS]
    ]
    return chips and h("div.scroller", chips, role="group", aria_label="Recent attacks")


def take_hit(form: Form) -> Node:
    pad = keypad(form, "damage", "Damage", dice=DICE, above=_known_attacks(form))
    vehicle = not form.value("damage") and button(
        "A vehicle-scale round instead", form.becomes("vehicle_round", "who"), "quiet"
    )
    return _then_injury(form, (pad, form.field("penetration"), vehicle))


def injury(form: Form) -> Node:
    return injury_picker(form, "Injury")


def attack(form: Form) -> Node:
    attacker = form.who
    if not isinstance(attacker, Combatant):
        return None
    chosen = form.value("weapon") or ""
    weapons = [
        chip(
            name or "Other",
            form.updates({"weapon": name, "damage": None, "penetration": None}),
            pressed=name == chosen,
        )
        for name in (*(one.name for one in attacker.weapons), "")
    ]
    others = sorted(
        (one for one in _alive(form) if one is not attacker), key=lambda one: one.foe == attacker.foe
    )
    setup = (
        attacker.weapons and controls.group("Weapon", weapons),
        not chosen
        and (controls.text(form, "damage", "Damage", placeholder="2d6"), form.field("penetration")),
        form.people("target", "Target, if on this table", others),
        form.more(form.fields("modifier", "against", "sure_hit")),
    )
    return _then_injury(form, setup)


def _stat(form: Form, *stats: str) -> Node:
    roller = form.who
    return roller and form.chips(
        "stat", "Stat", {one: f"{one.capitalize()} {signed(roller.get(one))}" for one in stats}
    )


def check(form: Form) -> Node:
    return _stat(form, *STATS), form.fields("against", "modifier")


def defy_death(form: Form) -> Node:
    outcome, roller = form.outcome, form.who
    failed = (
        outcome and roller and outcome.complete and outcome.table.characters[roller.id].get("status") != "ok"
    )
    return _stat(form, "body", "wits"), form.fields("target", "curse"), failed and form.field("words")


def _clearable(form: Form, patients: list[str]) -> Node:
    """What the patients have, or every condition for one who is not at this table."""
    held = {key for one in _alive(form) if one.id in patients for key in one.conditions} | {
        form.value("clear")
    }
    choices = {key: label for key, label in CONDITIONS.items() if key in held or not patients}
    return choices and form.chips("clear", "Condition to clear", choices)


@command
def reach_for_kit(app: App, medic: str) -> None:
    """Swap the open healing for the same from a kit."""
    draft = app.draft
    asked = {"target": draft.who[0], "hp": draft.action.get("amount"), "clear": draft.action.get("clear")}
    drafts.discard(app, draft.id)
    drafts.begin(app, {"do": "use_kit", "who": medic, **asked})


def heal(form: Form) -> Node:
    medics = [
        button(f"Use {one.name}’s kit ({one.kit})", tap(reach_for_kit, one.id), "quiet")
        for one in _alive(form)
        if one.kit and len(form.draft.who) == 1
    ]
    return keypad(form, "amount", "HP regained"), _clearable(form, form.draft.who), medics[:3]


def use_kit(form: Form) -> Node:
    medic, condition = form.who, form.value("clear")
    if not isinstance(medic, Combatant):
        return None
    usual = medic.kit_costs.get(condition)
    return (
        hint(f"{medic.kit} points in the kit."),
        form.people("target", "Patient, if on this table", _alive(form)),
        form.field("hp"),
        _clearable(form, form.listed("target")),
        condition and controls.stepper(form, "cost", "Points to clear it", low=0, high=999, default=usual),
    )


def create(form: Form) -> Node:
    ratings = {number: number for number in range(6)}
    armours = {0: "None"} | {value: f"{name} {value}" for name, value in ARMOURS.items()}
    return (
        form.field("name"),
        h(
            "div.fields.maso-ratings",
            [form.chips(stat, stat.capitalize(), ratings, default=0) for stat in STATS],
        ),
        hint(f"{form.record.max_hp} HP: 5 × Body, at least 10."),
        form.chips("armour", "Armour", armours, default=0),
        form.field("weapons"),
        form.more(form.fields("max_hp", "max_injuries", "kit")),
    )
