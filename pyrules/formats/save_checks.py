"""Checks of the shape of a save or a backup, which need no game."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine.table import check_size
from pyrules.errors import NewerVersionError as NewerVersionError
from pyrules.errors import RulesError, quoted
from pyrules.formats.long_record import LAST_DATE


def read_header(data: object, format_: str, version: int, what: str) -> dict[str, Any]:
    """An object of this format, in a version that can be read."""
    if not isinstance(data, dict) or str(data.get("format")).strip().lower() != format_:
        raise RulesError(f"This is not {what}: its “format” should be “{format_}”.")
    found = data.get("version")
    if type(found) is not int or found < 1:
        raise RulesError(f"The “version” of {what} must be a whole number from 1, not {_shown(found)}.")
    if found > version:
        raise NewerVersionError(
            f"This is from a newer Scarsheet (format {quoted(found)}). Update the app to open it."
        )
    return data


def expect(value: Any, kind: type, what: str) -> Any:
    """`value`, or a RulesError that names `what` if it is not of this kind."""
    if type(value) is not kind:
        wanted = {dict: "an object", list: "a list", str: "text", int: "a whole number"}[kind]
        raise RulesError(f"{what} must be {wanted}, not {_shown(value)}.")
    return value


def read_time(data: Mapping[str, Any]) -> int:
    """The “time” of a save or a backup."""
    time: int = expect(data.get("time", 0), int, "A “time”")
    if not 0 <= time < LAST_DATE:
        raise RulesError(f"A “time” is in seconds since 1970, and cannot be {quoted(time)}.")
    return time


def _shown(value: object) -> str:
    return "empty or missing" if value is None else quoted(value)


def check_stamp(data: Mapping[str, Any]) -> None:
    """Check the “time” and “revision” of a save or of a character."""
    read_time(data)
    if not 0 <= expect(data.get("revision", 0), int, "A “revision”") < 2**53:
        raise RulesError(f"A “revision” cannot be {quoted(data['revision'])}.")


def check_outline(table: Mapping[str, Any]) -> None:
    """Check the parts of a table that every game has."""
    for key in ("id", "game"):
        _check_id(table.get(key), f"The table's “{key}”")
    expect(table.get("name", ""), str, "The table's name")
    check_size(len(expect(table.get("characters"), list, "The table's “characters”")))
    for character in table["characters"]:
        _check_id(expect(character, dict, "A character").get("id"), "A character's “id”")
        expect(character.get("name"), str, "A character's “name”")


def _check_id(value: object, what: str) -> None:
    id_ = expect(value, str, what)
    if not 0 < len(id_) <= 200 or id_ != id_.strip():
        raise RulesError(f"{what} must have 1 to 200 characters, and no space at either end.")
