"""The values that an action holds, in words, for a form to say what it has no control in sight for."""

from collections.abc import Iterator, Mapping
from typing import Any

from pyrules.engine import Choice, Group, ListOf, MapOf, Maybe, Table, Toggle
from pyrules.frontend import Field

from ..drafts.values import Path, is_blank

LONGEST = 24


def held_values(table: Table, field: Field[Any], value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """The path and the words of each value inside `value`. A row of a list counts as one value."""
    match field, value:
        case _ if is_blank(value):
            pass
        case Maybe(inner=inner), _:
            yield from held_values(table, inner, value, path)
        case Group(record=kind), Mapping():
            for key in filter(kind.fields.__contains__, value):
                # Deeper down, a default can be an edit's change, or one victim's exception.
                if path or str(value[key]) != str(kind.fields[key].default):
                    yield from held_values(table, kind.fields[key], value[key], (*path, key))
        case MapOf(value=item), Mapping():
            for name, inner in value.items():
                yield from held_values(table, item, inner, (*path, name))
        case ListOf() | MapOf(), list() | tuple():
            rows = ((at, row) for at, row in enumerate(value) if not is_blank(row))
            yield from (((*path, at), f"{field.label}: {_brief(table, row)}") for at, row in rows)
        case Toggle(), _:
            yield path, field.label + ": no" * (not value)
        case _:
            shown = field.choices.get(value, value) if isinstance(field, Choice) else value
            yield path, f"{field.label}: {_brief(table, shown)}"


def _brief(table: Table, value: Any) -> str:
    """An id stands for its character, and a row for its name."""
    if isinstance(value, Mapping | list):
        value = (value.get("name") if isinstance(value, Mapping) else value[0]) or "unnamed"
    text = table.characters[value].name if value in table.characters else str(value)
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"
