"""The damage first, then steppers that move it to stats."""

from pyrules.games.go_action_fun_time.character import Ability
from pyrules.games.go_action_fun_time.damage import dice
from pyrules.games.go_action_fun_time.spread import NO_CHOICES, Spread, spreads

from ...widgets.basic import button, icon_button, notice
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import signed
from .sheet import core_dice


def spread_pickers(form: Form) -> Node:
    """For each victim who has room in a stat, where their damage goes."""
    found = spreads(form.table, form.draft.command(form.table))
    if not found:
        return form.value("each") and button("Clear the spread", form.updates(NO_CHOICES), "quiet")
    return [_picker(form, one, several=len(found) > 1) for one in found if one.victim.room(one.realm)]


def _picker(form: Form, spread: Spread, *, several: bool) -> Html:
    victim, losses = spread.victim, spread.permanent_losses
    damage = h("b", several and f"{victim.name}: ", f"{dice(spread.damage)} of damage")
    # The rules ask one question, so several victims need a place each for their own answer.
    loss = form.chips(("each", victim.id, "permanent"), "A mortal blow: lose a point for good from", losses)
    return h(
        "div.gaft-spread",
        h("div.gaft-spread-head", damage, core_dice(victim.but(core_dice=spread.dice_left))),
        notice(f"This kills {victim.name}. Move {spread.short} more to stats to survive.", kind="urgent")
        if spread.short
        else h("p.hint", "Tap + to take some on a stat instead. Stats heal more slowly."),
        h("div.gaft-spread-stats", [_stat(form, spread, one) for one in victim.abilities(spread.realm)]),
        several and len(losses) > 1 and loss,
        role="group",
        aria_label=f"Where {victim.name}’s damage goes",
    )


def _stat(form: Form, spread: Spread, ability: Ability) -> Html:
    path, label = ("each", spread.victim.id, "to_stats", ability.key), ability.label
    points = spread.points.get(ability.key, 0)
    full = spread.moved >= spread.damage or points >= ability.room
    less = icon_button("minus", f"Move 1 back from {label}", form.sets(path, points - 1), disabled=not points)
    more = icon_button("plus", f"Move 1 to {label}", form.sets(path, points + 1), disabled=full)
    values = f" {signed(ability.now)}", bool(points) and f" → {signed(ability.now - points)}"
    return h(
        "div",
        h("p", h("b", label), values),
        h("span.stepper", less, more),
        class_="gaft-taking" * bool(points),
    )
