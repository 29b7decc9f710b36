"""Handlers that change what the open draft's form holds."""

import re
from collections.abc import Mapping
from typing import Any

from ..drafts.values import Path, rows_of, value_at
from .app import App


def change(app: App, path: Path, value: Any) -> None:
    """Set one value of the action."""
    app.put_draft(app.draft.changed(app.table, path, value))


def update(app: App, root: Path, changes: Mapping[str, Any], variant: str | None = None) -> None:
    """Set several values under `root`, and perhaps switch to another `variant` of the form."""
    for key, value in changes.items():
        change(app, [*root, key], value)
    if variant is not None:
        app.put_draft(app.draft.with_form(variant=variant))


def answer(app: App, path: Path, value: Any) -> None:
    """Answer a question of the rules. The footer may grow over its choices, so they are kept in sight."""
    change(app, path, value)
    app.cues.reveal = "result"


def add_row(app: App, path: Path, blank: Any, first_field: str) -> None:
    """Add a row to a list, and focus its first field."""
    change(app, path, blank)
    app.cues.focus = first_field


def drop_row(app: App, path: Path) -> None:
    """Take a row out of its list."""
    change(app, path[:-1], [row for at, row in enumerate(rows_of(_value(app, path[:-1]))) if at != path[-1]])


def toggle(app: App, path: Path, item: Any) -> None:
    """Put `item` into a list, or take it out."""
    items = rows_of(_value(app, path))
    change(app, path, [one for one in items if one != item] if item in items else [*items, item])


def search(app: App, text: str) -> None:
    """Typing in the form's search box."""
    app.put_draft(app.draft.with_form(search=text))


def press(app: App, path: Path, key: str) -> None:
    """A key of the keypad. What follows a die is added to it: d8 and then 1 is d8+1, not a d81."""
    typed = _text(app, path)
    adds = key not in "+-" and re.search(r"(d([2-9]|[0-9]{2,})|\])$", typed)
    change(app, path, f"{typed}+{key}" if adds else typed + key)
    app.put_draft(app.draft.with_form(pressed=_text(app, path)))


def type_on_keypad(app: App, path: Path, text: str) -> None:
    """Typing in the keypad's display. A digit typed straight after a key counts as one more key."""
    if text[-1:].isdigit() and text[:-1] and text[:-1] == app.draft.form.pressed == _text(app, path):
        press(app, path, text[-1])
    else:
        app.put_draft(app.draft.changed(app.table, path, text).with_form(pressed=""))


def erase(app: App, path: Path) -> None:
    """Erase the keypad's last digit or die."""
    change(app, path, re.sub(r"(d[0-9]+|.)$", "", _text(app, path), count=1))


def switch_keyboard(app: App, field_id: str) -> None:
    """Bring up the phone's keyboard for the keypad's display, or put it away."""
    app.put_draft(app.draft.with_form(keyboard=not app.draft.form.keyboard))
    app.cues.focus = field_id


def _value(app: App, path: Path) -> Any:
    return value_at(app.draft.values(app.table), path)


def _text(app: App, path: Path) -> str:
    value = _value(app, path)
    return "" if value is None else str(value)
