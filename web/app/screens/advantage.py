"""The fold of a form in which any of its rolls gets advantage or disadvantage, as a house rule."""

from collections.abc import Sequence
from typing import Any

from pyrules.engine import Character
from pyrules.frontend import RollName

from ..widgets.basic import chip, group, hint
from ..widgets.form import Form
from ..widgets.html import Html, Node

KINDS = ("advantage", "disadvantage")


def advantage_fold(form: Form, rolls: Sequence[RollName]) -> Node:
    """Two chips for each roll."""
    several = len({roll.who for roll in rolls} - {""}) > 1
    groups = []
    for roll in rolls:
        whose = "".join(f"{one.name}: " for one in form.table.named([roll.who], Character) if several)
        entry = {"name": roll.name} | ({"who": roll.who} if roll.who else {})
        groups.append(group(whose + roll.name, [_chip(form, kind, entry) for kind in KINDS]))
    note = hint("A house rule, and not the game’s own: roll twice, and keep the better or the worse.")
    return form.more(groups, note, label="Advantage")


def _chip(form: Form, kind: str, entry: dict[str, Any]) -> Html:
    """Pressing one lets go of the other."""
    held = entry in form.listed(kind)
    lists = {key: [one for one in form.listed(key) if one != entry] for key in KINDS}
    lists[kind] += [] if held else [entry]
    action = form.updates({key: listed or None for key, listed in lists.items()})
    if held:
        form.shows(action, (kind, form.listed(kind).index(entry)))
    return chip(kind.capitalize(), action, pressed=held)
