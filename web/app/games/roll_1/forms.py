"""Building a pool by tapping, and quick creation."""

from pyrules.games.roll_1.character import TRAITS, Participant
from pyrules.games.roll_1.pool import PoolChoices
from pyrules.games.roll_1.prefill import players, rollers

from ...widgets.basic import button, chip, group, hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ...widgets.keypad import keypad
from ..shared import actors, alone, ratings, side_key, targets
from ..view import described_form
from .sheet import dice


def _traits(form: Form, roller: Participant | None, usual: str | None = None) -> list[Html]:
    chosen = form.value("trait") or usual or form.kind.fields["trait"].default
    return [
        side_key(
            (trait.capitalize(), " ", roller and dice(roller.get(trait))),
            form.sets("trait", trait),
            trait == chosen,
        )
        for trait in TRAITS
    ]


def _helping(form: Form, roller: Participant) -> Node:
    chips = [
        chip((name, " ", dice(count)), form.toggles(key, name), pressed=name in form.listed(key))
        for key, owned in (("skills", roller.skills), ("items", roller.items))
        for name, count in owned.items()
    ]
    return chips and group("Skills and Items that help", chips)


def _pool(form: Form, roller: Participant | None, usual: str | None = None) -> Node:
    traits = h("div.side-keys.pool-traits", _traits(form, roller, usual))
    return h("fieldset.field", h("legend", "Trait"), traits), roller and _helping(form, roller)


def _rolled_by(form: Form, role: str) -> Node:
    chosen = not form.draft.form.who_fixed and form.people(
        "who", role, rollers(form.table), ("skills", "items")
    )
    return chosen, _pool(form, alone(form, Participant))


def _stated(form: Form) -> Html:
    """Quicker than entering a handful of real dice, of which only a 1 matters."""
    return form.chips("success", "Already rolled?", {True: "Success", False: "Failure"})


def _attack(form: Form) -> Node:
    aimed = targets(form) if form.draft.form.who_fixed else form.people("target", "Target", ())
    return _rolled_by(form, "Attacker"), aimed, _stated(form)


def _defend(form: Form) -> Node:
    roller = alone(form, Participant)
    side = _traits(form, roller), side_key("No roll", form.becomes("harm"))
    pad = keypad(form, "damage", "Damage", side=side)
    if roller:
        return pad, _helping(form, roller), _stated(form)
    return pad, [_defender(form, one) for one in actors(form, Participant)]


def _defender(form: Form, defender: Participant) -> Node:
    """One of a group, whose Trait is the keypad's until they pick their own."""
    if defender.id in form.listed("undefended"):
        form.tells("undefended")
        return hint(f"{defender.name} cannot roll, and takes it all.")
    own = form.at(("each", defender.id), PoolChoices)
    return own.more(_pool(own, defender, form.value("trait")), _stated(own), label=f"{defender.name}’s pool")


def _be_healed(form: Form) -> Node:
    return described_form(form), form.table.ruling("heal_limit") == "per_healer" and form.field("healer")


def _heal(form: Form) -> Node:
    patients = players(form.table)
    treated = ", ".join(one.name for one in patients if one.treated_by)
    return (
        _rolled_by(form, "Healer"),
        form.people("target", "Patient, if on this table", patients),
        treated and hint(f"Treated this scene: {treated}"),
        _stated(form),
        form.who and button("Be healed by someone instead", form.becomes("be_healed"), "quiet"),
    )


def create(form: Form) -> Node:
    """The form of a new player."""
    return form.field("name"), ratings(form, TRAITS, range(1, 6)), form.fields("max_hp", "skills", "items")


def create_foe(form: Form) -> Node:
    """The form of a new opponent."""
    lead = hint("An opponent can be a thug, a locked door or an argument.")
    return form.field("name"), lead, form.fields("max_hp", "threat", "notes")


FORMS = {"attack": _attack, "defend": _defend, "heal": _heal, "be_healed": _be_healed}
