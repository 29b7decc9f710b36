"""The choices that moves offer on a form, such as a halfling's small size or a cleric's intervention."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from pyrules import RulesError
from pyrules.engine import Action
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.choosing import Everyone, WithChoices
from pyrules.games.dungeon_world.effects import Gain, Modifier
from pyrules.games.dungeon_world.evaluator import Found

from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from .picking import option

A = TypeVar("A", bound=Action)
Offered = Found[Modifier] | Found[Gain]


def everyone(form: Form) -> Everyone:
    """The table's characters, as this game's."""
    return cast("Everyone", form.table.characters)


def action_of(form: Form, kind: type[A]) -> A | None:
    """The form's action as far as it can be read, without those who have left. None if nobody acts."""
    action, here = form.record, form.table.characters
    if not isinstance(action, kind) or form.who is None or "who" not in action.given:
        return None
    lists = {key: action.given[key] for key in ("who", "target") if isinstance(action.given.get(key), tuple)}
    return action.but(**{key: tuple(id_ for id_ in ids if id_ in here) for key, ids in lists.items()})


def choices(form: Form, wanted: Callable[[Offered], bool] = lambda _: True) -> Node:
    """A row to tick for each choice that the action has. With none, nothing is drawn."""
    action = action_of(form, WithChoices)
    with suppress(RulesError, KeyError):  # The footer says what is wrong with the action.
        offered = [found for found in action.offered(everyone(form)) if wanted(found)] if action else []
        rows = [_row(form, found) for found in offered]
        return rows and h("div.dw-options.dw-ticks", rows, role="group", aria_label="Moves that may count")
    return None


def _row(form: Form, found: Offered) -> Html:
    own, effect = form.draft.who == [found.owner.id], found.effect
    name, key = found.move.name if own else found.key, "without" if effect.usual else "using"
    amount = not (isinstance(effect, Modifier) and effect.changes in ("decoy", "cap")) and found.by
    words = (
        h("b", found.move.name if own else f"{found.owner.name}’s {found.move.name}"),
        amount and f" {amount.upper() if amount.isalpha() else amount}",
        h("small", effect.choice[0].upper() + effect.choice[1:]),
    )
    return option(words, form.toggles(key, name), pressed=(name in form.listed(key)) != effect.usual)


def weapons(form: Form, hero: Creature, usual: str, unarmed: str) -> Node:
    """The hero's weapons to pick from, and none, which the action spells as `unarmed`."""
    owned = {item.name: item.name for item in hero.gear if item in hero.weapons}
    return bool(owned) and form.chips("weapon", "Weapon", owned | {unarmed: "None"}, default=usual)
