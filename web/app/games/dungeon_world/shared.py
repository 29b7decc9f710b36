"""What several of this game's forms need."""

from collections.abc import Mapping
from typing import Any

from pyrules.games.dungeon_world.character import Creature

from ... import drafts
from ...state import App
from ...ui.commands import command
from ...ui.form import Form


def everyone(form: Form) -> list[Creature]:
    return [one for one in form.table.characters.values() if isinstance(one, Creature)]


def living(form: Form) -> list[Creature]:
    return [one for one in everyone(form) if not one.is_out()]


def alone(form: Form) -> Creature | None:
    """The action's `who`, if it has just one."""
    return form.who if isinstance(form.who, Creature) and len(form.draft.who) == 1 else None


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


@command
def instead(app: App, action: Mapping[str, Any]) -> None:
    drafts.discard(app, app.draft.id)
    drafts.begin(app, action)
