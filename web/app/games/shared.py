"""The pieces that several games' views are made of."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any, TypeVar

from pyrules.engine import Character, Offer, Table

from ..widgets.basic import card, chip, icon_button, tappable
from ..widgets.events import edits
from ..widgets.form import Form
from ..widgets.html import Attributes, Html, Node, h
from .view import main_actions

Kind = TypeVar("Kind", bound=Character)
MOST_ATTACKS = 8
MOST_ASKED_APART = 6  # More victims than this share one answer, or a crowd's form would be endless.


def signed(number: int) -> str:
    """A number with its sign, such as +1."""
    return f"{number:+}".replace("-", "−")


def main_actions_if_alive(table: Table, character: Character) -> Sequence[Offer | None]:
    """The usual three buttons, or none for the dead."""
    return () if character.is_out() else main_actions(table, character)


def living(table: Table, kind: type[Kind], *but: str) -> list[Kind]:
    """Those who are not out, party first."""
    found = (one for one in table.characters.values() if isinstance(one, kind) and not one.is_out())
    return sorted((one for one in found if one.id not in but), key=lambda one: one.foe)


def opponents(form: Form, kind: type[Kind]) -> list[Kind]:
    """The living of the other side from the action's first `who`."""
    return [one for one in living(form.table, kind) if form.who and one.foe != form.who.foe]


def actors(form: Form, kind: type[Kind]) -> list[Kind]:
    """Everyone in the action's `who`."""
    return form.table.named(form.draft.who, kind)


def alone(form: Form, kind: type[Kind]) -> Kind | None:
    """The action's `who`, if it has just one."""
    return form.who if isinstance(form.who, kind) and len(form.draft.who) == 1 else None


def targets(form: Form) -> Html:
    """Whom an attack may be aimed at, the other side first."""
    foe = form.who is not None and form.who.foe
    among = sorted(living(form.table, Character, *form.draft.who), key=lambda one: one.foe == foe)
    return form.people("target", "Target, if on this table", among)


def side_key(label: Node, action: Attributes, pressed: bool | None = None, **attributes: Any) -> Html:
    """A key for the keypad's fourth column."""
    return tappable("button.key", label, action, aria_pressed=pressed, **attributes)


def preset_chips(form: Form, presets: Iterable[tuple[str, Mapping[str, Any]]]) -> list[Html]:
    """A chip for each label, which fills in its fields and is pressed while the form holds them."""

    def pick(label: str, fields: Mapping[str, Any]) -> Html:
        chosen = all((form.value(key) or None) == (value or None) for key, value in fields.items())
        return chip(label, form.shows(form.updates(fields), *(fields if chosen else ())), pressed=chosen)

    return [pick(*preset) for preset in presets]


def attack_chips(form: Form, attacks: Iterable[tuple[str, Mapping[str, Any]]]) -> Node:
    """Known attacks, each with the fields that it fills in."""
    chips = preset_chips(form, islice(attacks, MOST_ATTACKS))
    return chips and h("div.scroller.attacks", chips, role="group", aria_label="Known attacks")


def after_the_roll(form: Form, setup: Node, choice: Node) -> Node:
    """Once the dice have fallen, the choice that they lead to matters more than how they were set up."""
    return form.more(setup, label="Change the roll") if choice and form.draft.faces else setup, choice


def ratings(form: Form, keys: Sequence[str], numbers: range) -> Html:
    """A row of numbers for each stat of a new character."""
    fields, choices = form.kind.fields, {number: number for number in numbers}
    rows = [form.chips(key, fields[key].label, choices, default=fields[key].default) for key in keys]
    return h("div.fields.ratings", rows)


def edited_card(who: str, title: str, *keys: str, body: Node) -> Html:
    """A card with a pencil, which edits just the fields that it shows."""
    pencil = icon_button("edit", f"Edit {title.lower()}", edits(who, *keys, title=title))
    return card(keys[0], title, body, tools=pencil)


def first_of(attacks: Sequence[str]) -> str:
    """A foe's first attack and how many more it has, to fit one line of its row."""
    return "".join(attacks[:1]) + f" and {len(attacks) - 1} more" * (len(attacks) > 1)
