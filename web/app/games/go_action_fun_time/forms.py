"""Healing, and quick creation."""

from pyrules.engine import counted
from pyrules.games.go_action_fun_time.character import CastMember
from pyrules.games.go_action_fun_time.healing import most_hurt
from pyrules.games.go_action_fun_time.stats import STATS

from ...widgets.basic import button, hint
from ...widgets.form import Form
from ...widgets.html import Node
from ..shared import actors, alone, living
from .sheet import recovery


def _hurt_stats(member: CastMember) -> dict[str, str]:
    return {one.key: one.label for one in member.abilities() if one.now < one.unhurt}


def _pass_days(form: Form) -> Node:
    cast = living(form.table, CastMember)
    resting = [one.as_ruled(form.table.ruling) for one in actors(form, CastMember) or cast]
    longest = max((one.recovery_days for one in resting), default=0)
    spans = {1: "A day", 7: "A week"} | (
        {longest: f"Until healed, {counted(longest, 'day')}"} if longest else {}
    )
    return (
        len(resting) == 1 and recovery(form.table, resting[0]),
        form.chips("days", "How long", spans, default=1),
        form.field("days"),
        len(cast) > 1 and form.people("who", "For whom (nobody picked is everyone)", cast),
        form.draft.who and button("Be healed by someone instead", form.becomes("heal"), "quiet"),
    )


def _heal(form: Form) -> Node:
    patient = alone(form, CastMember)
    hurt = _hurt_stats(patient) if patient else {}
    return form.field("amount"), hurt and form.chips("stat", "To", {"": "Core dice", **hurt}, default="")


def _new_episode(form: Form) -> Node:
    choices = [
        form.chips(
            ("stats", one.id), f"{one.name} regains a point of", _hurt_stats(one), default=most_hurt(one)
        )
        for one in living(form.table, CastMember)
        if len(_hurt_stats(one)) > 1
    ]
    return choices or hint("Between episodes, all core dice and one stat point return.")


def _stats(form: Form, *keys: str) -> Node:
    return [form.field(f"max_{key}") for key in keys], form.field("size")


def create(form: Form) -> Node:
    """The form of a new cast member."""
    later = form.more(form.fields("talents", "skills", "stats"), label="Talents, skills and further stats")
    return form.fields("name", "role", "max_core_dice"), _stats(form, *STATS), later


def create_foe(form: Form) -> Node:
    """The form of a new foe."""
    usual = [
        form.stepper(key, form.kind.fields[key].label, low=-99, high=99, default=0)
        for key in ("attack_bonus", "defence_bonus")
    ]
    later = form.more(form.fields("max_st", "max_dx", "max_willpower", "max_maturity", "skills", "notes"))
    return form.fields("name", "role", "max_core_dice"), _stats(form, "en"), usual, later


def edit(form: Form) -> Node:
    """Giving a die back must not be mistaken for changing how many there are."""
    dice = form.field("core_dice"), form.field("max_core_dice", "Core dice when unhurt")
    return form.fields("name", "role"), dice, form.rest("name", "role", "core_dice", "max_core_dice")


FORMS = {"pass_days": _pass_days, "heal": _heal, "new_episode": _new_episode}
