"""A request that holds only a result, fitted to a sheet that may have changed since it was worked out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pyrules import RulesError
from pyrules.engine import Character, ListOf, Meter, Number, Record

from .messages import Request
from .peer import lacking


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


def with_lists_to_fit(request: Request, old: Character, new: Character) -> Request:
    """An edit of a copy, which says how its lists began, so that the owner's own changes to them stay."""
    result, typed = result_of(old, new), request.action["set"]
    before = {key: was for key, was in result["before"].items() if key in typed and isinstance(was, list)}
    lists = {key: result["action"]["set"][key] or [] for key in before}
    return request.but(action={**request.action, "set": typed | lists}, before=before)


def fitted(request: Request, character: Character) -> Request:
    """A number moves by as much as it did for the sender, and a list gains and loses the same entries."""
    values = request.action.get("set")
    if not isinstance(values, Mapping):
        return request
    values = {key: moved(character, key, request.before.get(key), new) for key, new in values.items()}
    return request.but(action={**request.action, "set": values})


def differences(field: ListOf[Any], old: Sequence[Any], new: Sequence[Any]) -> dict[str, list[str]]:
    """The names of the entries that a list has "gained", "lost" and "changed"."""
    show, dump = field.item.show, field.item.dump
    was, now, unchanged = [*map(show, old)], [*map(show, new)], [*map(dump, old)]
    changed = [show(one) for one in new if show(one) in was and dump(one) not in unchanged]
    return {"gained": less(now, was), "lost": less(was, now), "changed": changed}


def moved(record: Record, key: str, old: object, new: object) -> object:
    """The record's number or list after a change like that from `old` to `new`. Any other value is `new`."""
    field = record.fields.get(key)
    if isinstance(field, Number) and isinstance(old, int) and isinstance(new, int):
        if record.get(key) == old:
            return new
        high = max(new, field.maximum(record)) if isinstance(field, Meter) else field.high
        return max(field.low, min(record.get(key) + new - old, high))
    if isinstance(field, ListOf) and isinstance(old, list) and isinstance(new, list):
        held = record.dump().get(key, [])
        if held != old:
            return _merged(record.get(key), held, less(old, new), less(new, old))
    return new


def _merged(held: Sequence[Any], dumped: list[Any], lost: list[Any], gained: list[Any]) -> list[Any]:
    """An entry that the sender changed keeps its place, and its numbers add up, as a stack's do."""
    was, became = ({name: one for one in side if (name := _name(one))} for side in (lost, gained))
    entries = list(dumped)
    for at, name in enumerate(map(_name, dumped)):
        if name in was and name in became:
            entries[at] = _changed_alike(held[at], was[name], became[name])
            lost, gained = less(lost, [was[name]]), less(gained, [became[name]])
    return less(entries, lost) + gained


def _changed_alike(entry: Record, was: Mapping[str, Any], became: Mapping[str, Any]) -> Mapping[str, Any]:
    with suppress(RulesError):
        old, new = type(entry).load(was), type(entry).load(became)
        keys = [key for key in entry.fields if was.get(key) != became.get(key)]
        numbers = [key for key in keys if isinstance(entry.fields[key], Number)]
        sums = {key: moved(entry, key, old.get(key), new.get(key)) for key in numbers}
        return lacking(entry.dump(), *keys) | {key: became[key] for key in keys if key in became} | sums
    return became


def _name(entry: object) -> str | None:
    return str(entry["name"]) if isinstance(entry, Mapping) and "name" in entry else None


def less(entries: list[Any], others: list[Any]) -> list[Any]:
    """The entries without one copy of each of the others."""
    rest = list(entries)
    for one in others:
        if one in rest:
            rest.remove(one)
    return rest
