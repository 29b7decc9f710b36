"""A game's look. As it stands, this draws any game from its description; built-in games refine it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar

from pyrules.engine import REQUIRED, Dice, Meter, Number, Offer, Table
from pyrules.games import BUILT_IN

from .ui.commands import APP_PACKAGE
from .ui.described import described_sheet, health
from .ui.html import Node
from .ui.keypad import keypad
from .ui.widgets import button, hint

if TYPE_CHECKING:
    from .state import App
    from .ui.form import Form


Forms = Mapping[str, Callable[["Form"], Node]]


class View:
    forms: ClassVar[Forms] = {}  # By the action's `do`.
    put_off: ClassVar[Collection[str]] = ()  # Actions that wait as a banner when closed half done.

    def sheet(self, app: "App", character: Any) -> Node:
        """What stands under the name and the banners."""
        return described_sheet(app.table, character)

    def health(self, character: Any) -> Node:
        """The health picture of a row on the table. It sits inside a button."""
        return health(character)

    def bar(self, table: Table, character: Any) -> Sequence[Offer | None]:
        """The take, deal and heal buttons under the thumb. None leaves one out."""
        return [_first(table, role, character.id) for role in ("take", "deal", "heal")]

    def printed(self, character: Any, key: str) -> str:
        """A number as it stands on paper."""
        field, value = character.fields[key], character.get(key)
        return f"{value} / {field.maximum(character)}" if isinstance(field, Meter) else str(value)

    def prefilled(self, table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
        """An action as its form opens, whichever button began it."""
        return action

    def create(self, form: "Form") -> Node:
        """The fields of a new character."""
        return form.rest()

    def create_foe(self, form: "Form") -> Node:
        return form.rest()

    def edit(self, form: "Form") -> Node:
        return form.rest()

    def action(self, form: "Form") -> Node:
        if form.draft.do in self.forms:
            return self.forms[form.draft.do](form)
        return _described_form(form), _other_hits(form)


def _described_form(form: "Form") -> Node:
    """The action's fields, with a keypad for the first amount that it needs."""
    settled = ["who"] if form.draft.data.get("who_given") else []
    for key, field in form.kind.fields.items():
        if isinstance(field, Dice | Number) and field.default is REQUIRED and getattr(field, "low", 0) >= 0:
            dice = (4, 6, 8, 10, 12, 20) if isinstance(field, Dice) else ()
            return (
                keypad(form, key, field.label, dice=dice),
                field.hint and hint(field.hint),
                form.rest(key, *settled),
            )
    return form.rest(*settled)


def _other_hits(form: "Form") -> Node:
    """A selection's Hit opens the first kind of hit. The others are a tap from there."""
    hits = {action.do: action.label for action in form.table.game.actions if action.role == "take"}
    others = [
        button(f"{label} instead", form.becomes(do, "who"), "quiet")
        for do, label in hits.items()
        if do != form.draft.do
    ]
    return len(form.draft.who) > 1 and form.draft.do in hits and others


def _first(table: Table, role: str, who: str) -> Offer | None:
    action = next((action for action in table.game.actions if action.role == role), None)
    return Offer(action.label, {"do": action.do, "who": who}) if action else None


@cache
def view_of(game_id: str) -> View:
    name = f"{APP_PACKAGE}.games.{game_id.replace('-', '_')}"
    return import_module(name).VIEW if game_id in BUILT_IN and find_spec(name) else View()
