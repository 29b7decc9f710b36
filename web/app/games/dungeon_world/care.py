"""The forms of healing and rest."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.downtime import why_not_rest
from pyrules.games.dungeon_world.entries import find
from pyrules.games.dungeon_world.situations import poison_of

from ...widgets.basic import chip, group, hint
from ...widgets.form import Form
from ...widgets.html import Node, h
from ...widgets.keypad import keypad
from ..shared import actors, alone, living
from .offered import choices

DICE = (4, 6, 8, 10, 12)


def _heal(form: Form) -> Node:
    patient, who = alone(form, Creature), form.draft.who
    items = [
        chip(f"{item.name} ({item.left})", form.becomes("use_item", who=who[0], item=item.name))
        for item in (patient.gear if patient else ())
        if item.heals and item.left
    ]
    rest = (
        chip("Make Camp", form.becomes("make_camp")),
        chip("Recover", form.becomes("recover")),
    )
    other_ways = h("div.chips", items, rest, role="group", aria_label="Other ways to heal")
    return keypad(form, "amount", "HP to heal", dice=DICE), other_ways, choices(form)


def _give_healing(form: Form) -> Node:
    party = [one for one in living(form.table, Creature) if not one.foe]
    form.tells("move")  # The arithmetic names it.
    return (
        form.people("target", "Patient", party),
        hint("Pick nobody to read the number out to another player."),
        form.field("amount"),
        choices(form),
        form.value("transfer") is not None and form.field("transfer"),
    )


def _use_item(form: Form) -> Node:
    owner = alone(form, Creature)
    item = owner and find(owner.gear, form.value("item") or "")
    form.tells("item")
    if not owner or not item:
        return None
    if poison_of(item.name):
        return hint(f"{item.name}: {item.left} left"), form.people(
            "target", "On whom", living(form.table, Creature, owner.id)
        )
    if not item.heals:
        return hint(f"{item.name}: {item.left} left")
    away, chosen = bool(form.value("give")), form.value("target") or owner.id
    party = [one for one in living(form.table, Creature) if not one.foe or one is owner]
    patients = [
        chip(
            one.name,
            form.sets("target", one.id, {"give": None, "cure": None}),
            pressed=one.id == chosen and not away,
        )
        for one in party
    ]
    elsewhere = chip("Someone else", form.sets("give", True, {"target": None, "cure": None}), pressed=away)
    ailing = [name for one in party if one.id == chosen and not away for name in one.debilities]
    return (
        group(f"Who gets the {item.name}?", (patients, elsewhere)),
        choices(form),
        item.cures
        and ailing
        and form.chips("cure", "Remove a debility instead", {name: DEBILITIES[name] for name in ailing}),
    )


def objection(form: Form) -> str:
    """Someone who is dying takes their Last Breath before they rest."""
    resting = actors(form, Creature) if form.do in ("make_camp", "recover") else []
    return " ".join(filter(None, map(why_not_rest, resting)))


def _make_camp(form: Form) -> Node:
    return form.rest(*["who"] * form.draft.form.who_fixed), choices(form)


def _recover(form: Form) -> Node:
    held = {name: DEBILITIES[name] for one in actors(form, Creature) for name in one.debilities}
    return form.fields("days", "healer"), len(held) > 1 and form.multiple("first", "Lose these first", held)


FORMS = {
    "heal": _heal,
    "give_healing": _give_healing,
    "use_item": _use_item,
    "make_camp": _make_camp,
    "recover": _recover,
}
