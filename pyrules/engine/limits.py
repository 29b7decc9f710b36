"""Checks that a table holds only what play could have made, so that it can be drawn, saved and shared."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pyrules.engine.character import Character
from pyrules.engine.compound import MAX_ITEMS, Group, ListOf, MapOf, Maybe
from pyrules.engine.fields import Field, Number, Text
from pyrules.engine.record import Record
from pyrules.engine.table import Table
from pyrules.errors import RulesError, quoted

_LEEWAY = 5  # The rules may carry a text or a list past its limit, but not so far as to hang the page.


def check_case(data: object, known: Collection[str]) -> None:
    """Unknown keys are kept, so one in the wrong case would leave its field at the default unnoticed."""
    for key in data if isinstance(data, Mapping) else ():
        if key not in known and key.strip().lower() in known:
            wanted = key.strip().lower()
            raise RulesError(f"The letter case or spacing of {quoted(key)} changed: it must be “{wanted}”.")


def check_table(table: Table, before: Table | None = None) -> None:
    """Raise RulesError for values far past their limits. What it shares with `before` is not checked."""
    if before is None or table.setup is not before.setup:
        _check_record(table.setup)
        _check_record(table.state)
        for foe in (*table.setup.kept, *(foe for fight in table.setup.prepared for foe in fight.foes)):
            _check_character(table, table.game.character.load(foe))
    for id_, character in table.characters.items():
        if before is None or character is not before.characters.get(id_):
            _check_character(table, character)


def _check_character(table: Table, character: Character) -> None:
    try:
        _check_record(character)
        character.report(), character.summary(), character.badges(), character.read_out()
        if character.id in table.characters:
            table.prompts(character)
    except RulesError as error:
        raise RulesError(f"Character {quoted(character.name)}: {error}") from None
    except (LookupError, ArithmeticError, ValueError, StopIteration) as error:
        raise RulesError(
            f"Character {quoted(character.name)} has values that do not fit together."
        ) from error


def _check_record(record: Record) -> None:
    check_case(record.unknown, record.fields)
    for key, given in record.given.items():
        for field, value in _parts(record.fields[key], given):
            _check_value(field, value)


def _check_value(field: Field[Any], value: Any) -> None:
    match field:
        case Group():
            _check_record(value)
        case Number() if abs(value) > 10 * max(field.high, -field.low) + 1000:
            raise field.refuse(f"a whole number from {field.low} to {field.high}", value)
        case Text() if len(value) > _LEEWAY * field.limit:
            raise RulesError(f"{field.label} is far longer than {field.limit} characters.")
        case ListOf() | MapOf() if len(value) > _LEEWAY * MAX_ITEMS:
            raise RulesError(f"{field.label} has far more entries than {MAX_ITEMS}.")


def _parts(field: Field[Any], value: Any) -> Iterator[tuple[Field[Any], Any]]:
    """A value, and then each value inside it."""
    yield field, value
    if isinstance(field, Maybe) and value is not None:
        yield from _parts(field.inner, value)
    elif isinstance(field, ListOf):
        yield from (part for item in value for part in _parts(field.item, item))
    elif isinstance(field, MapOf):
        yield from (part for item in value.values() for part in _parts(field.value, item))
