"""A request that holds only a result, fitted to a sheet that may have changed since it was worked out."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Character, ListOf, Meter, Number

from .messages import Request


def result_of(old: Character, new: Character) -> dict[str, Any]:
    """A request's `action` and `before` for this change. Of a text, the old words are never sent."""
    was, now = old.dump(), new.dump()
    keys = [key for key in {**was, **now} if was.get(key) != now.get(key) and key in new.fields]
    numbers = [key for key in keys if isinstance(new.fields[key], Number)]
    lists = [key for key in keys if isinstance(new.fields[key], ListOf)]
    values = {key: now.get(key) for key in keys} | {key: new.get(key) for key in numbers}
    return {
        "action": {"do": "edit", "who": [old.id], "set": values},
        "before": {key: old.get(key) for key in numbers} | {key: was.get(key, []) for key in lists},
    }


def fitted(request: Request, character: Character) -> Request:
    """A number moves by as much as it did for the sender, and a list gains and loses the same entries."""
    values = request.action.get("set")
    if not isinstance(values, Mapping):
        return request
    moved = {key: _moved(character, key, request.before.get(key), new) for key, new in values.items()}
    return request.but(action={**request.action, "set": moved})


def _moved(character: Character, key: str, old: object, new: object) -> object:
    field = character.fields.get(key)
    if isinstance(field, Number) and isinstance(old, int) and isinstance(new, int):
        if character.get(key) == old:
            return new
        high = max(new, field.maximum(character)) if isinstance(field, Meter) else field.high
        return max(field.low, min(character.get(key) + new - old, high))
    if isinstance(field, ListOf) and isinstance(old, list) and isinstance(new, list):
        held = character.dump().get(key, [])
        if held != old:
            return _merged(held, less(old, new), less(new, old))
    return new


def _merged(held: list[Any], lost: list[Any], gained: list[Any]) -> list[Any]:
    """An entry that both sides changed, such as a stack that grew, is not doubled: the sender's stands."""
    changed = {_name(one) for one in lost} & {_name(one) for one in gained} - {None}
    return [one for one in less(held, lost) if _name(one) not in changed] + gained


def _name(entry: object) -> str | None:
    return str(entry["name"]) if isinstance(entry, Mapping) and "name" in entry else None


def less(entries: list[Any], others: list[Any]) -> list[Any]:
    """The entries without one match for each of the others."""
    rest = list(entries)
    for one in others:
        if one in rest:
            rest.remove(one)
    return rest
