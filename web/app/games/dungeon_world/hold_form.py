"""The form on which a move's hold is spent."""

from contextlib import suppress

from pyrules import RulesError
from pyrules.games.dungeon_world.aiming import helps_an_ally
from pyrules.games.dungeon_world.bookkeeping import hold_of
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import SPENDING
from pyrules.games.dungeon_world.evaluator import Occasion
from pyrules.games.dungeon_world.hold import SpendHold, spending_options

from ...widgets.form import Form
from ...widgets.html import Node
from ..shared import alone
from .move_choices import ally_chips, book_list, move_text
from .move_list import words_of
from .offered import action_of
from .picking import option, options


def hold_form(form: Form) -> Node:
    """What the hold is spent on."""
    action, hero = action_of(form, SpendHold), alone(form, Creature)
    form.tells("name")
    with suppress(RulesError):  # The footer says why.
        if action and hero and (move := action.move_for(hero)):
            names, chosen = spending_options(move) or book_list(words_of(move)), action.option
            rows = [
                option(one, form.sets("option", None if one == chosen else one), pressed=one == chosen)
                for one in names
            ]
            occasion = Occasion([SPENDING], move, options=[chosen])
            hold = hold_of(hero, move.name)
            return (
                options("On what?", rows) if rows else move_text(form, move, at_once=True),
                hold > 1 and form.stepper("amount", f"Hold to spend, of {hold}", low=1, high=hold, default=1),
                helps_an_ally(hero, occasion) and ally_chips(form, hero),
            )
    return None
