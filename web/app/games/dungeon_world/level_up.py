"""The form of Level Up."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import MAX_SCORE, STATS

from ...widgets.form import Form
from ...widgets.html import Node
from ..shared import alone


def level_up_form(form: Form) -> Node:
    """The score to raise."""
    hero = alone(form, Creature)
    if hero is None:
        return None
    scores = {stat: f"{name} {hero.get(stat)}" for stat, name in STATS.items() if hero.get(stat) < MAX_SCORE}
    return form.chips("stat", "Raise one score by 1", scores)
