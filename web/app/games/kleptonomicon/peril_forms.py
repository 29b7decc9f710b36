"""The forms of a fall and of a trap."""

from collections.abc import Sequence

from pyrules.games.kleptonomicon.abilities import SAVES
from pyrules.games.kleptonomicon.character import Adventurer, Snare, Trap
from pyrules.games.kleptonomicon.kinds import MAJORS
from pyrules.games.kleptonomicon.rescues import may_rescue
from pyrules.games.kleptonomicon.traps import NO_MINOR

from ...widgets.basic import chip, group, hint
from ...widgets.form import Form
from ...widgets.html import Html, Node
from ...widgets.keypad import keypad
from ..shared import actors, living
from .forms import CIRCUMSTANCES, MINOR_NAMES, meaning, stat_names

HOW_MUCH = "A number or dice"
PHASES = {"freeplay": "Freeplay", "encounter": "Encounter"}


def _by_whom(form: Form, label: str, helpers: list[Adventurer], do: str) -> Node:
    """Naming a helper from this table turns the form into that helper's own action."""
    chips = [chip(one.name, form.becomes(do, who=one.id, target=form.value("who"))) for one in helpers]
    return chips and group(label, chips)


def _allies(form: Form) -> list[Adventurer]:
    sides = {one.foe for one in actors(form, Adventurer)}
    return [one for one in living(form.table, Adventurer, *form.draft.who) if one.foe in sides]


def _open_trap(form: Form) -> Trap:
    return next((one.trap for one in actors(form, Adventurer) if one.trap), Trap())


def _catch(form: Form) -> Node:
    falling = [one for one in living(form.table, Adventurer, *form.draft.who) if one.falling]
    return (
        form.people("target", "Who is falling", falling, ("distance",)),
        not form.value("target")
        and (
            keypad(form, "distance", "Their whole fall in u"),
            hint("For someone who is not on this table."),
        ),
    )


def _be_caught(form: Form) -> Node:
    return _by_whom(
        form, "Catcher, if on this table", living(form.table, Adventurer, *form.draft.who), "catch"
    )


def _harm(form: Form, known: Snare) -> Node:
    major = form.value("major") or known.major
    minors = MINOR_NAMES | ({NO_MINOR: "None"} if known.minor else {})
    return (
        form.chips("save", "Save", stat_names(form, SAVES), default=known.save),
        form.text("damage", "Damage on a failed Save", placeholder=known.damage or HOW_MUCH),
        form.text("passed_damage", "Damage on a passed Save", placeholder=known.passed_damage or "None"),
        form.chips("major", "Major type", {one: one.capitalize() for one in MAJORS}, default=known.major),
        meaning(major),
        form.chips("minor", "Minor type", minors, default=known.minor),
    )


def _trap(form: Form) -> Node:
    if form.value("phase") == "encounter":
        phase: Node = (
            form.text("way_out", "The way out", placeholder="Step back and lose your movement"),
            form.text("or_else", "Or else", placeholder="Let the trap close"),
        )
    else:
        allies = form.people("allies", "Allies in walking distance who try", _allies(form))
        phase = allies, allies and hint("Each rolls an Edge Save, in the order tapped.")
    return (
        form.chips("phase", "When", PHASES, default="", clears=("allies",)),
        phase,
        form.more(_harm(form, Snare()), label="What it does, if you know yet"),
    )


def _close_trap(form: Form) -> Node:
    known = _open_trap(form)
    harm = _harm(form, known)
    return (
        form.more(harm, label=f"{known.damage} {known.kind} if it fails") if known.damage else harm,
        form.more(form.fields(*CIRCUMSTANCES), label="Other Advantages"),
    )


def _reorder_rescue(form: Form) -> Node:
    order, allies = form.listed("order"), _allies(form)

    def place(label: str, index: int) -> Html:
        chips = [
            chip(
                one.name,
                form.sets("order", _placed(order, index, one.id)),
                pressed=order[index : index + 1] == [one.id],
            )
            for one in allies
        ]
        return group(label, chips)

    return place("First", 0), place("Second, and Stunned", 1)


def _placed(order: Sequence[str], index: int, id_: str) -> list[str]:
    """Someone who holds the other place swaps with whoever held this one."""
    rest = [one for one in order if one != id_] if id_ in order else [*order[:index], *order[index + 1 :]]
    return [*rest[:index], id_, *rest[index:]]


def _ultimatum(form: Form) -> Node:
    known = _open_trap(form)
    sides = {"way_out": known.way_out or "Take the way out", "or_else": known.or_else or "Face the trap"}
    return form.chips("side", "Your side of the ultimatum", sides)


def _rescue(form: Form) -> Node:
    trapped = [one for one in living(form.table, Adventurer, *form.draft.who) if one.trap]
    action = form.record
    pushing = action.how == "push"
    must_roll = pushing and not action.willing
    roll = (
        form.chips("stat", "Grapple Test" if pushing else "Test", stat_names(form)),
        action.stat and form.fields(*CIRCUMSTANCES),
        form.chips("success", "Or state the outcome", {True: "Success", False: "Failure"}),
    )
    return (
        form.people("target", "Who is trapped", trapped),
        not action.target
        and hint(
            "In Freeplay, roll an Edge Save first. The best ally goes first, and the second is Stunned."
        ),
        form.field("how"),
        pushing and form.fields("willing", "gets_clear"),
        roll if must_roll else action.how == "help" and form.more(roll, label="The GM asks for a roll"),
    )


def _be_rescued(form: Form) -> Node:
    helpers = [
        one
        for victim in actors(form, Adventurer)
        for one in living(form.table, Adventurer, victim.id)
        if may_rescue(form.table.characters, one, victim)
    ]
    return form.field("how"), _by_whom(form, "Rescuer, if on this table", helpers, "rescue")


_FORMS = {
    "catch": _catch,
    "be_caught": _be_caught,
    "trap": _trap,
    "reorder_rescue": _reorder_rescue,
    "ultimatum": _ultimatum,
    "rescue": _rescue,
    "be_rescued": _be_rescued,
    "close_trap": _close_trap,
}


def peril_form(form: Form) -> Node:
    """The fields of any action of a fall or a trap."""
    return _FORMS[form.do](form)
