"""The damage first, then steppers that move it to stats."""

from pyrules.frontend import Question
from pyrules.games.go_action_fun_time.damage import CONSEQUENCES, VictimChoices, dice
from pyrules.games.go_action_fun_time.spread import Spread, spreads
from pyrules.games.go_action_fun_time.stats import Ability

from ...widgets.basic import icon_button, notice
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import MOST_ASKED_APART, signed
from .sheet import core_dice


def spread_pickers(form: Form) -> Node:
    """For each victim, where their damage goes. Several victims also get their own questions."""
    found = spreads(form.table, form.draft.as_typed(form.table))
    several, parts = len(found) > 1, list[Node]()
    apart = 1 < sum(one.has_consequence for one in found) <= MOST_ASKED_APART and not form.value(
        "consequence"
    )
    for one in found:
        own, name, losses = (
            form.at(("each", one.victim.id), VictimChoices),
            one.victim.name,
            one.permanent_losses,
        )
        # The rules ask each question once, so several victims need a place each for their own answer.
        answer = own.value("consequence", next(iter(CONSEQUENCES)))
        asked = Question("consequence", f"For {name}, the attacker chooses:", CONSEQUENCES, answer, True)
        parts += (
            one.victim.room(one.realm) > 0 and _picker(own, one, several=several),
            apart and one.has_consequence and own.question(asked),
            several
            and len(losses) > 1
            and own.chips("permanent", f"{name} loses a point for good from", losses),
        )
    if not apart:
        return parts
    form.tells("consequence")
    return h("div.fields", parts, id=form.id("ask consequence"))


def _picker(form: Form, spread: Spread, *, several: bool) -> Html:
    victim = spread.victim
    damage = h("b", several and f"{victim.name}: ", f"{dice(spread.damage)} of damage")
    return h(
        "div.gaft-spread",
        h("div.gaft-spread-head", damage, core_dice(victim.but(core_dice=spread.dice_left))),
        notice(f"This kills {victim.name}. Move {spread.short} more to stats to survive.", kind="urgent")
        if spread.short
        else h("p.hint", "Tap + to take some on a stat instead. Stats heal more slowly."),
        h("div.gaft-spread-stats", [_stat(form, spread, one) for one in victim.abilities(spread.realm)]),
        role="group",
        aria_label=f"Where {victim.name}’s damage goes",
    )


def _stat(form: Form, spread: Spread, ability: Ability) -> Html:
    path, label = ("to_stats", ability.key), ability.label
    points = spread.points.get(ability.key, 0)
    full = spread.moved >= spread.damage or points >= ability.room
    less = icon_button(
        "minus", f"Move 1 back from {label}", form.sets(path, points - 1 or None), disabled=not points
    )
    more = icon_button("plus", f"Move 1 to {label}", form.sets(path, points + 1), disabled=full)
    values = f" {signed(ability.now)}", bool(points) and f" → {signed(ability.now - points)}"
    return h(
        "div",
        h("p", h("b", label), values),
        h("span.stepper", less, more),
        class_="gaft-taking" * bool(points),
    )
