"""The lists of a definition as it is being typed: their names, and adding, moving and removing a row."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from ...drafts.values import Path, rows_of, value_at
from ...state import editing
from ...state.app import App
from ...widgets.basic import icon_button
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Html

ROOT = "definition"


def rows(form: Form, key: str) -> list[Mapping[str, Any]]:
    """One of the definition's lists, from the form of any part of it."""
    return list(rows_of(value_at(form.draft.action, (ROOT, key))))


def names(form: Form, *keys: str) -> dict[str, str]:
    """The names in these lists, by id."""
    return {row["id"]: row.get("name") or "Unnamed" for key in keys for row in rows(form, key)}


def statuses(form: Form) -> list[str]:
    """Every status that has been typed anywhere, but for `ok` and `dead`."""

    def within(value: Any) -> list[str]:
        if isinstance(value, Mapping):
            return [str(value.get("status") or "").strip().lower(), *within(list(value.values()))]
        return [word for item in value for word in within(item)] if isinstance(value, list) else []

    return [word for word in dict.fromkeys(within(form.draft.action)) if word not in ("", "ok", "dead")]


def new_id(form: Form, kind: str) -> str:
    """An id that nothing has or had, so that a new row never shows a removed one's values."""
    table = form.table
    stored = [*table.setup.kept, *(foe for fight in table.setup.prepared for foe in fight.foes)]
    taken = {*names(form, "stats", "pools", "rolls", "tallies"), *table.game.character.fields}
    taken.update(*stored, *(one.unknown for one in table.characters.values()))
    return next(id_ for number in count(1) if (id_ := f"{kind}_{number}") not in taken)


def remover(key: str, at: int, name: str) -> Html:
    """The button that removes a row, along with all that refers to it."""
    return icon_button("trash", f"Remove {name}", tap(_remove, key, at))


def _remove(app: App, key: str, at: int) -> None:
    id_ = value_at(app.draft.action, (ROOT, key, at, "id"))
    editing.drop_row(app, (ROOT, key, at))
    if id_ is None:
        return
    definition = dict(app.draft.action[ROOT])
    if key == "pools" and any(one.get("pool") == id_ for one in rows_of(definition.get("triggers"))):
        app.say("That pool's triggers went with it. See “When a pool is hit”.")
        definition["triggers"] = [
            one for one in rows_of(definition.get("triggers")) if one.get("pool") != id_
        ]
    editing.change(
        app, (ROOT,), _without(definition, id_, {"rolls": "roll", "tallies": "mark"}.get(key, "stat"))
    )


def _without(value: Any, id_: str, reference: str) -> Any:
    if isinstance(value, Mapping):
        kept = {
            key: _without(item, id_, reference)
            for key, item in value.items()
            if (key, item) != (reference, id_)
        }
        if reference == "stat" and kept.get("restores"):
            kept["restores"].pop(id_, None)
        return kept
    return [_without(item, id_, reference) for item in value] if isinstance(value, list) else value


def move_up(app: App, path: Path, at: int) -> None:
    """Swap a row with the one before it."""
    listed = list(rows_of(value_at(app.draft.action, path)))
    listed.insert(at - 1, listed.pop(at))
    editing.change(app, path, listed)
