"""The parts of the page that a game can draw in its own way."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple

from pyrules.engine import REQUIRED, Character, Dice, Meter, Number, Offer, Table

from ..state.app import App
from ..widgets.basic import button, hint
from ..widgets.described import described_sheet, health
from ..widgets.form import Form
from ..widgets.html import Node
from ..widgets.keypad import keypad


def main_actions(table: Table, character: Character) -> Sequence[Offer | None]:
    """The game's first action with each of the roles take, deal and heal."""
    first = {action.role: action for action in reversed(table.game.actions)}
    actions = (first.get("take"), first.get("deal"), first.get("heal"))
    return [Offer(one.label, {"do": one.do, "who": character.id}) if one else None for one in actions]


def printed_number(character: Character, key: str) -> str:
    """A number as it stands on paper."""
    field, value = character.fields[key], character.get(key)
    return f"{value} / {field.maximum(character)}" if isinstance(field, Meter) else str(value)


class View(NamedTuple):
    """A game's drawing functions. Each default draws from the game's description alone."""

    sheet: Callable[[Table, Any], Node] = described_sheet  # All under the name and the banners.
    health: Callable[[Any], Node] = health  # The health picture of a row, inside a button.
    attack: Callable[[Any], str] = lambda foe: foe.read_out()  # In a foe's row, on a wide screen.
    bar: Callable[[Table, Any], Sequence[Offer | None]] = main_actions  # None leaves a button out.
    printed: Callable[[Any, str], str] = printed_number
    # By the key of the field that each stands for, a title and what is printed under it.
    printed_sections: Callable[[Any], Mapping[str, tuple[str, Node]]] = lambda _: {}
    emblem: Callable[[Any], str] = lambda _: ""  # For a character who has not chosen one.
    new_character: str = "add"  # The action that New character begins. Any other has its form in `forms`.
    create: Callable[[Form], Node] = Form.rest
    guided_foe: str = ""  # An action with a `count` that makes a foe by the game's own rules.
    create_foe: Callable[[Form], Node] = Form.rest
    edit: Callable[[Form], Node] = Form.rest
    forms: Mapping[str, Callable[[Form], Node]] = {}  # By the action's `do`. Others get `described_form`.
    results: Mapping[str, Callable[[Form], Node]] = {}  # By `do`, what stands above the arithmetic.
    party_actions: Sequence[str] = ()  # By `do`, the actions whose buttons stand under the party.
    objection: Callable[[Form], str] = lambda _: ""  # Why a form that the rules accept should not be applied.
    brief: Callable[[Any], Node] = lambda _: None  # More about a character, in their expanded row.
    foe_line: Callable[[Mapping[str, Any]], str] = lambda _: ""  # More about a foe that can be picked.
    menu: Callable[[Any], Node] = lambda _: (
        None
    )  # Entries for the menus, given whose sheet is shown, or None.
    fetch: Callable[[App], Awaitable[None]] | None = None  # Gets what the first paint can do without.


def described_form(form: Form) -> Node:
    """An action's fields, with a keypad for the first amount that it needs."""
    done = ["who"] if form.draft.form.who_fixed else []
    for key, field in form.kind.fields.items():
        if isinstance(field, Dice | Number) and field.default is REQUIRED and getattr(field, "low", 0) >= 0:
            pad = keypad(
                form, key, field.label, dice=(4, 6, 8, 10, 12, 20) if isinstance(field, Dice) else ()
            )
            return pad, field.hint and hint(field.hint), form.rest(key, *done), _other_hits(form)
    return form.rest(*done), _other_hits(form)


def _other_hits(form: Form) -> Node:
    """A selection's Hit opens the first kind of hit. The others are a tap from there."""
    hits = {action.do: action.label for action in form.table.game.actions if action.role == "take"}
    others = [button(f"{hits[do]} instead", form.becomes(do), "quiet") for do in hits if do != form.do]
    return len(form.draft.who) > 1 and form.do in hits and others
