"""The nested plain data that a form reads and writes, and how it becomes an action's parameters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeAlias

from pyrules import RulesError
from pyrules.engine import Dice, Group, ListOf, MapOf, Maybe, Record
from pyrules.frontend import Field, quoted

# Where a value is: ("damage",), or ("set", "gear", 0, "name"). A number counts the rows of a list or a map.
Path: TypeAlias = Sequence[str | int]


def rows_of(value: Any) -> Sequence[Any]:
    """A value as rows. A map's rows are `[name, value]` pairs, since a name may be half typed or repeated."""
    if isinstance(value, Mapping):
        return [list(pair) for pair in value.items()]
    return value if isinstance(value, list | tuple) else [] if value is None else [value]


def value_at(data: Any, path: Path) -> Any:
    """The value at `path`, or None."""
    for key in path:
        if isinstance(key, int):
            data = next(iter(rows_of(data)[key : key + 1]), None)
        else:
            data = data.get(key) if isinstance(data, Mapping) else None
    return data


def with_value(data: Any, path: Path, value: Any) -> Any:
    """A copy of `data` with `value` at `path`. Rows past the end are added."""
    if not path:
        return value
    key, inner = path[0], with_value(value_at(data, path[:1]), path[1:], value)
    if isinstance(key, int):
        rows = rows_of(data)
        return [*rows[:key], *[None] * (key - len(rows)), inner, *rows[key + 1 :]]
    return {**(data or {}), key: inner}


def with_tags_in_step(kind: type[Record], values: Mapping[str, Any], changed: str) -> dict[str, Any]:
    """Text such as "8 fire" sets the fields that it names, and a change to one of those takes it out."""
    for key, text in values.items():
        if not isinstance(kind.fields.get(key), Dice) or str(text).isdigit():
            continue
        with suppress(RulesError):
            meant = kind.completed({key: text})
            if changed in meant and meant.get(key) != text:
                return {**values, **meant, changed: values[changed]}
    return dict(values)


def record_at(field: Field[Any] | None, path: Path) -> type[Record] | None:
    """The kind of record at `path` inside a field, if there is one."""
    match field, path:
        case Group(record=kind), [str(key), *rest]:
            return record_at(kind.fields.get(key), rest)
        case ListOf(item=item), [_, *rest]:
            return record_at(item, rest)
    return field.record if isinstance(field, Group) else None


def cleaned_fields(kind: type[Record], values: Mapping[str, Any]) -> dict[str, Any]:
    """A form's values as a record of this `kind` takes them."""
    return {key: cleaned(kind.fields.get(key), value) for key, value in values.items()}


def cleaned(field: Field[Any] | None, value: Any) -> Any:
    """One value as its field takes it: without blank rows, and with a map's rows as a map."""
    match field, value:
        case Maybe(inner=inner), _:
            return cleaned(inner, value)
        case Group(record=kind), dict():
            return cleaned_fields(kind, value)
        case ListOf(item=item), list():
            return [cleaned(item, row) for row in value if not is_blank(row)]
        case MapOf(value=item), dict():
            return {name: cleaned(item, row) for name, row in value.items() if not is_blank(row)}
        case MapOf(value=item), list():
            pairs = [(name.strip(), cleaned(item, row)) for name, row in value if name and name.strip()]
            names = [name for name, _ in pairs]
            if repeated := next((name for name in names if names.count(name) > 1), None):
                raise RulesError(f"{quoted(repeated)} is listed twice.")
            return dict(pairs)
    return value


def is_blank(value: Any) -> bool:
    """Whether nothing in it has been filled in."""
    return value in (None, "", []) or (isinstance(value, dict) and all(map(is_blank, value.values())))
