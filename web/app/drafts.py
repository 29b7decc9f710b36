"""The life of a draft: begun, filled in, rolled, then applied, put off or discarded."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine.fields import Number
from pyrules.engine.outcome import Outcome

from .draft import Draft, Key
from .state import DRAFT_SHEET, App
from .store import new_id
from .ui.commands import command

MOST_DRAFTS = 20


def _new(action: Mapping[str, Any]) -> Draft:
    return Draft({"id": new_id(), "action": dict(action), "who_given": bool(action.get("who"))})


@command
def begin(app: App, action: Mapping[str, Any]) -> None:
    app.check_writable()
    if len(app.drafts) >= MOST_DRAFTS:
        raise RulesError(f"There are {MOST_DRAFTS} unfinished actions. Finish or discard one first.")
    draft = _new(app.view.prefilled(app.table, action))
    app.drafts[draft.id] = draft
    app.close_menus()
    app.show(DRAFT_SHEET, draft.id)


@command
def perform(app: App, action: Mapping[str, Any]) -> None:
    draft = _new(action)
    outcome, refusal, _ = draft.trial(app.table)
    if refusal:
        raise refusal
    if outcome and outcome.complete:
        app.close_menus()
        _commit(app, draft, outcome)
    else:
        begin(app, action)


def _commit(app: App, draft: Draft, outcome: Outcome) -> None:
    """An edit is nobody's move, so what their last move offered still stands."""
    app.commit(outcome, draft.plain_action(), id_=draft.id, who=() if draft.do == "edit" else draft.who)


@command
def swap(app: App, action: Mapping[str, Any], kept: Sequence[str] = ()) -> None:
    """Swap the open action for another, which also takes its `kept` parameters."""
    old = app.draft
    discard(app, old.id)
    begin(app, {**action} | {key: old.action[key] for key in kept if key in old.action})


@command
def resume(app: App, id_: str) -> None:
    app.check_writable()
    app.show(DRAFT_SHEET, id_)


@command
def discard(app: App, id_: str) -> None:
    app.drafts.pop(id_, None)
    app.sheets = [sheet for sheet in app.sheets if sheet != (DRAFT_SHEET, (id_,))]


@command
def apply(app: App) -> None:
    draft = app.draft
    outcome = draft.trial(app.table).outcome
    if outcome and outcome.complete:
        vitals = _vitals(app)
        _commit(app, draft, outcome)
        discard(app, draft.id)
        app.selected = []
        if vitals != _vitals(app):
            app.reveal = "top"


def _vitals(app: App) -> object:
    """What stands at the top of the open sheet, and must be seen when it changes."""
    shown = app.character
    if shown is None or not (app.wide or app.tab == "sheet"):
        return None
    return (
        shown.id,
        [shown.get(meter.key) for meter in shown.meters],
        shown.badges(),
        app.table.prompts(shown),
    )


@command
def change(app: App, path: Sequence[Key], value: Any) -> None:
    app.draft.put(app.table, path, value)


@command
def add_row(app: App, path: Sequence[Key], blank: Any, first_field: str) -> None:
    change(app, path, blank)
    app.focus = first_field


@command
def update(app: App, root: Sequence[Key], changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        change(app, [*root, key], value)


@command
def toggle(app: App, path: Sequence[Key], item: Any) -> None:
    items = app.draft.listed(app.table, path)
    change(app, path, [one for one in items if one != item] if item in items else [*items, item])


@command
def settle(app: App, mine: bool) -> None:
    app.draft.settle(app.table, mine=mine)


@command
def drop(app: App, path: Sequence[Key]) -> None:
    app.draft.drop(app.table, path)


def _text(app: App, path: Sequence[Key]) -> str:
    value = app.draft.value(app.table, path)
    return "" if value is None else str(value)


@command
def press(app: App, path: Sequence[Key], text: str) -> None:
    """What follows a die is added to it: d8 and then 1 is d8+1, not a d81."""
    typed = _text(app, path)
    adds = text not in "+-" and re.search(r"(d([2-9]|[0-9]{2,})|\])$", typed)
    change(app, path, f"{typed}+{text}" if adds else typed + text)
    app.draft.action["_pressed"] = _text(app, path)


@command
def type_on_keypad(app: App, path: Sequence[Key], text: str) -> None:
    """A digit typed straight after a press is one more press."""
    if text[-1:].isdigit() and text[:-1] == app.draft.action.pop("_pressed", None) == _text(app, path):
        press(app, path, text[-1])
    else:
        change(app, path, text)


@command
def erase(app: App, path: Sequence[Key]) -> None:
    change(app, path, re.sub(r"(d[0-9]+|.)$", "", _text(app, path), count=1))


@command
def switch_keyboard(app: App, field_id: str) -> None:
    app.draft.action["_keyboard"] = not app.draft.action.get("_keyboard")
    app.focus = field_id


@command
def roll(app: App) -> None:
    app.draft.roll(app.table, RandomDice())
    app.reveal = "rolled"


@command
def reveal(app: App, element_id: str) -> None:
    app.reveal = element_id


@command
def enter_face(app: App, face: int | None = None) -> None:
    """Take the next real die: a tapped face, or the one typed for a die too large for buttons."""
    draft = app.draft
    dice = draft.trial(app.table).dice
    if dice.wanted:
        if face is None:
            face = Number("The die", low=1, high=dice.wanted).read(draft.action.get("_face"))
        draft.hold([*dice.used, (dice.wanted, face)])
        draft.action.pop("_face", None)
        app.reveal = "result"


@command
def clear_dice(app: App) -> None:
    app.draft.hold([])
