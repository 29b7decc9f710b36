"""The form of an attack with an Ability."""

from contextlib import suppress

from pyrules import RulesError
from pyrules.games.kleptonomicon.character import Adventurer

from ...widgets.basic import button, hint
from ...widgets.form import Form
from ...widgets.html import Node, h
from ..shared import alone, targets
from .forms import CIRCUMSTANCES, stat_names


def attack_form(form: Form) -> Node:
    """The Ability, its targets, who of them Dodges, and what bears on the Test."""
    attacker = alone(form, Adventurer)
    if attacker is None:
        return None
    known = {one.name: one.name for one in attacker.abilities} | {"": "Basic melee"}
    ability = None
    with suppress(RulesError):  # The form's verdict says why.
        ability = form.record.chosen(attacker, form.table.ruling)
    able = [one for one in form.table.named(form.listed("target"), Adventurer) if one.dodge_points]
    stats = stat_names(form)
    test = form.chips("stat", "Test", stats, default=ability and ability.stat)
    return (
        attacker.abilities and form.chips("ability", "Ability", known, default="", clears=("weapon", "stat")),
        ability and hint(ability.but(stat=form.record.stat or ability.stat).in_brief()),
        not form.value("ability") and form.field("weapon"),
        targets(form),
        ability and ability.major != "true" and form.people("dodgers", "Who Dodges, for a Dodge Point", able),
        form.more(form.fields(*CIRCUMSTANCES), h("div.kl-stats", test), label="Advantages, or another Test"),
        button("Deal damage with no Test", form.becomes("deal_damage"), "quiet"),
    )
