"""Checks that a table holds only what play could have made, so that it can be drawn, saved and shared."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pyrules.engine.character import Character
from pyrules.engine.compound import MAX_ITEMS, Group, ListOf, MapOf, Maybe
from pyrules.engine.fields import Choice, Field, Number, Text
from pyrules.engine.record import Record
from pyrules.engine.table import Table
from pyrules.errors import RulesError, quoted

_LEEWAY = 5  # The rules may carry a text or a list past its limit, but not so far as to hang the page.


def check_case(data: object, known: Collection[str]) -> None:
    """Refuse a known key in the wrong letter case, which would otherwise be kept as unknown and ignored."""
    for key in data if isinstance(data, Mapping) else ():
        if key not in known and key.strip().lower() in known:
            wanted = key.strip().lower()
            raise RulesError(f"The letter case or spacing of {quoted(key)} changed: it must be “{wanted}”.")


def check_table(table: Table, before: Table | None = None, *, played: bool = False) -> None:
    """Raise RulesError for values far past their limits.

    What it shares with `before` is not checked. A value that was too large there passes unless it has
    grown, so such a table can still be played and repaired. If the rules `played` it from `before`, a sheet
    is worked out only where more than numbers and choices changed, which keeps a hit on hundreds quick.
    """
    _check_record(table.setup, before and before.setup)
    _check_record(table.state, before and before.state)
    if before is None or table.setup is not before.setup:
        known = set(map(id, _stored_foes(before))) if before else set()
        for foe in _stored_foes(table):
            if id(foe) not in known:
                _check_character(table, table.game.character.load(foe), None)
    for id_, character in table.characters.items():
        earlier = before.characters.get(id_) if before else None
        if character is not earlier:
            trusted = played and earlier is not None and _only_numbers_differ(character, earlier)
            _check_character(table, character, earlier, sheet=not trusted)


def _only_numbers_differ(character: Character, before: Character) -> bool:
    changed = (key for key, value in character.given.items() if value is not before.given.get(key))
    return all(isinstance(character.fields[key], Number | Choice) for key in changed)


def _stored_foes(table: Table) -> Iterator[Mapping[str, Any]]:
    yield from table.setup.kept
    for fight in table.setup.prepared:
        yield from fight.foes


def _check_character(
    table: Table, character: Character, before: Character | None, *, sheet: bool = True
) -> None:
    try:
        _check_record(character, before)
        fault = sheet and _drawing_fault(table, character)
        if fault and not (before and _drawing_fault(table, before)):
            raise RulesError(fault)
    except RulesError as error:
        raise RulesError(f"Character {quoted(character.name)}: {error}") from None


def _drawing_fault(table: Table, character: Character) -> str:
    """Why the character's sheet cannot be worked out, or "" if it can."""
    try:
        for key, field in character.fields.items():
            if callable(field.default):
                character.get(key)
        character.summary(), character.badges(), character.read_out()
        if character.id in table.characters:
            table.prompts(character)
    except RulesError as error:
        return str(error)
    except (LookupError, ArithmeticError, ValueError, StopIteration):
        return "Its values do not fit together."
    return ""


def _check_record(record: Record, before: Record | None) -> None:
    if record is before:
        return
    if before is None or record.unknown != before.unknown:
        check_case(record.unknown, record.fields)
    earlier = before.given if before else {}
    for key, given in record.given.items():
        if key in earlier and given is earlier[key]:
            continue
        for field, size in _oversized(record.fields[key], given):
            old = _oversized(record.fields[key], earlier[key]) if key in earlier else ()
            if not any(other is field and abs(size) <= abs(was) for other, was in old):
                raise _too_large(field, size)


def _oversized(outer: Field[Any], given: Any) -> Iterator[tuple[Field[Any], int]]:
    """Each field within `given` that is far past its limit, with its value or length."""
    for field, value in _parts(outer, given):
        match field:
            case Group():
                check_case(value.unknown, value.fields)
                for key, inner in value.given.items():
                    yield from _oversized(value.fields[key], inner)
            case Number() if abs(value) > 10 * max(field.high, -field.low) + 1000:
                yield field, value
            case Text() if len(value) > _LEEWAY * field.limit:
                yield field, len(value)
            case ListOf() | MapOf() if len(value) > _LEEWAY * MAX_ITEMS:
                yield field, len(value)


def _too_large(field: Field[Any], size: int) -> RulesError:
    if isinstance(field, Number):
        return field.refuse(f"a whole number from {field.low} to {field.high}", size)
    if isinstance(field, Text):
        return RulesError(f"{field.label} is far longer than {field.limit} characters.")
    return RulesError(f"{field.label} has far more entries than {MAX_ITEMS}.")


def _parts(field: Field[Any], value: Any) -> Iterator[tuple[Field[Any], Any]]:
    """A value, and then each value inside it."""
    yield field, value
    if isinstance(field, Maybe) and value is not None:
        yield from _parts(field.inner, value)
    elif isinstance(field, ListOf):
        yield from (part for item in value for part in _parts(field.item, item))
    elif isinstance(field, MapOf):
        yield from (part for item in value.values() for part in _parts(field.value, item))
