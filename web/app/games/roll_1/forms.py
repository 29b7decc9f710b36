"""Building a pool by tapping, and quick creation."""

from pyrules.games.roll_1.character import TRAITS, Participant, is_player

from ...ui import controls
from ...ui.form import Form
from ...ui.html import Node, h
from ...ui.keypad import keypad
from ...ui.widgets import chip, hint
from .sheet import dice


def _people(form: Form) -> list[Participant]:
    return [one for one in form.table.characters.values() if isinstance(one, Participant)]


def _pool(form: Form) -> Node:
    roller = form.who
    if not isinstance(roller, Participant):
        return None
    alone = len(form.draft.who) == 1
    traits = {trait: (trait.capitalize(), " ", alone and dice(roller.get(trait))) for trait in TRAITS}
    extras = [
        chip((name, " ", dice(count)), form.toggles(key, name), pressed=name in form.listed(key))
        for key, owned in (("skills", roller.skills), ("items", roller.items))
        for name, count in owned.items()
    ]
    return (
        form.chips("trait", "Trait", traits, default="mental" if form.draft.do == "heal" else None),
        alone and extras and controls.group("Skills and Items that help", extras),
    )


def _stated(form: Form) -> Node:
    return form.more(
        form.chips("success", "Outcome", {True: "Success", False: "Failure"}),
        label="State the outcome instead",
    )


def attack(form: Form) -> Node:
    others = sorted((one for one in _people(form) if one is not form.who and not one.is_out()), key=is_player)
    return _pool(form), form.people("target", "Target, if on this table", others), _stated(form)


def defend(form: Form) -> Node:
    no_roll = h("button.key", "No roll", form.becomes("harm", "who", "damage"))
    return keypad(form, "damage", "Damage", side=no_roll), _pool(form), _stated(form)


def heal(form: Form) -> Node:
    players = [one for one in _people(form) if is_player(one)]
    treated = ", ".join(one.name for one in players if one.treated_by)
    return (
        not form.draft.data.get("who_given") and form.people("who", "Healer", players),
        _pool(form),
        form.people("target", "Patient, if on this table", players),
        treated and hint(f"Treated this scene: {treated}"),
        _stated(form),
    )


def create(form: Form) -> Node:
    ratings = {number: number for number in range(1, 6)}
    traits = [
        form.chips(trait, trait.capitalize(), ratings, default=form.kind.fields[trait].default)
        for trait in TRAITS
    ]
    return form.field("name"), traits, form.fields("max_hp", "skills", "items")


def create_foe(form: Form) -> Node:
    lead = hint("An opponent can be a thug, a locked door or an argument.")
    return form.field("name"), lead, form.fields("max_hp", "threat", "notes")
