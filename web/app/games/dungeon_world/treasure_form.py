"""The form that rolls a monster's treasure, and hands it to a character."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pyrules import RulesError
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import Item
from pyrules.games.dungeon_world.treasure import TRAITS, Haul, damage_die, tagged_traits, takers

from ...state import drafting
from ...state.app import App
from ...widgets.basic import button, chip, group, hint
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Node, h
from ..shared import alone, living


def treasure_form(form: Form) -> Node:
    """What changes the roll. The monster's tags are on from the start."""
    monster, die = alone(form, Creature), 0
    with suppress(RulesError):  # It is asked for instead.
        die = damage_die(monster)
    on = form.value("traits", tagged_traits(monster))
    traits = [
        chip(label, form.sets("traits", sorted({*on} ^ {key})), pressed=key in on)
        for key, label in TRAITS.items()
    ]
    return not die and form.field("die"), group("The monster is", traits)


def treasure_result(form: Form) -> Node:
    """A button for each of the party, once there is something to carry."""
    offers = form.outcome.offers if form.outcome and form.outcome.complete else ()
    buttons = [button(offer.label, tap(_give, offer.action)) for offer in offers]
    return buttons and (h("div.buttons", buttons), hint("Or Apply, and decide before the fight ends."))


def _give(app: App, taking: Mapping[str, Any]) -> None:
    """In two steps, so that Undo takes back the gift and keeps the roll."""
    drafting.apply(app)
    drafting.perform(app, taking)


def taking_form(form: Form) -> Node:
    """What there is, and who takes it."""
    form.tells("coins", "items")
    items: tuple[Item, ...] = form.record.items
    party = takers(living(form.table, Creature))
    return h("p", str(Haul(form.record.coins, items))), form.people("target", "Who takes it", party)
