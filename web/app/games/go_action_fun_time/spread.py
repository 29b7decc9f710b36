"""The damage first, then steppers that move it to stats."""

from contextlib import suppress

from pyrules import RulesError
from pyrules.engine.resolve import resolve
from pyrules.games.go_action_fun_time.character import Ability, CastMember
from pyrules.games.go_action_fun_time.damage import dice, judge, losable, needed_to_survive

from ...draft import HeldDice
from ...ui.form import Form
from ...ui.html import Html, Node, h
from ...ui.widgets import button, icon_button, notice
from .. import signed
from .sheet import core_dice

NO_CHOICES = {"each": None, "permanent": None}


def damage_done(form: Form) -> list[tuple[CastMember, int]]:
    """Each victim as they are now, with their damage before any of it is spread."""
    bare = form.draft.plain_action() | NO_CHOICES | {"consequence": None}
    with suppress(RulesError):
        after = resolve(form.table, bare, HeldDice(form.draft.faces)).table.characters
        return [
            (victim, after[id_].get("last_damage"))
            for id_, victim in form.table.characters.items()
            if isinstance(victim, CastMember) and after[id_] is not victim
        ]
    return []


def spreads(form: Form, done: list[tuple[CastMember, int]]) -> Node:
    if not done:
        return form.value("each") and button("Clear the spread", form.updates(NO_CHOICES), "quiet")
    drawn = (_spread(form, victim, damage, several=len(done) > 1) for victim, damage in done)
    return list(filter(None, drawn))


def _spread(form: Form, victim: CastMember, damage: int, *, several: bool) -> Node:
    realm = form.value("realm") or "physical"
    if not victim.room(realm):
        return None
    points = form.value(("each", victim.id, "to_stats")) or {}
    moved = sum(points.values())
    short = needed_to_survive(victim, damage, realm) - moved
    left = victim.but(core_dice=min(victim.core_dice, max(0, victim.core_dice - damage + moved)))
    stats = [
        _stat(form, victim, one, points.get(one.key, 0), damage > moved) for one in victim.abilities(realm)
    ]
    # The rules ask one question, so several victims need a place each for their own answer.
    mortal = (
        several and judge(damage, victim.core_dice, moved) == "mortal" and len(losable(victim, realm)) > 1
    )
    return h(
        "div.gaft-spread",
        h(
            "div.gaft-spread-head",
            h("b", several and f"{victim.name}: ", f"{dice(damage)} of damage"),
            core_dice(left),
        ),
        notice(f"This kills {victim.name}. Move {short} more to stats to survive.", kind="urgent")
        if short > 0
        else h("p.hint", "Tap + to take some on a stat instead. Stats heal more slowly."),
        h("div.gaft-spread-stats", stats),
        mortal
        and form.chips(
            ("each", victim.id, "permanent"),
            "A mortal blow: lose a point for good from",
            losable(victim, realm),
        ),
        role="group",
        aria_label=f"Where {victim.name}’s damage goes",
    )


def _stat(form: Form, victim: CastMember, ability: Ability, points: int, more: bool) -> Html:
    path, label = ("each", victim.id, "to_stats", ability.key), ability.label
    full = not more or points >= ability.room
    return h(
        "div",
        h(
            "p",
            h("b", label),
            f" {signed(ability.now)}",
            bool(points) and f" → {signed(ability.now - points)}",
        ),
        h(
            "span.stepper",
            icon_button(
                "minus", f"Move 1 back from {label}", form.sets(path, points - 1), disabled=not points
            ),
            icon_button("plus", f"Move 1 to {label}", form.sets(path, points + 1), disabled=full),
        ),
        class_="gaft-taking" * bool(points),
    )
