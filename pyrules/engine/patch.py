"""What changed between two tables, as little plain data.

A patch maps a part (a character's id, or "" for the rest of the table) to its changed keys. Each key
has an operation: `[]` removes it, `[value]` sets it, and `[start, removed, items]` splices a list.
"""

from collections.abc import Mapping
from typing import Any

from pyrules.engine.table import Table

Patch = Mapping[str, Mapping[str, list[Any]]]
_HEAD = ""


def patch_between(old: Table, new: Table) -> Patch:
    """The patch that turns `old` into `new`."""
    patch = {}
    same_roster = list(old.characters) == list(new.characters)
    if not (same_roster and old.game is new.game and old.setup is new.setup and old.state is new.state):
        patch[_HEAD] = _difference(_head(old), _head(new))
    for id_, character in new.characters.items():
        before = old.characters.get(id_)
        if before is not character:
            patch[id_] = _difference(before.dump() if before else {}, character.dump())
    return {part: operations for part, operations in patch.items() if operations}


def patched(table: Table, patch: Patch) -> Table:
    """Characters that the patch does not touch stay the very same objects."""
    head = _applied(_head(table), patch.get(_HEAD, {}))
    rest = Table.load(table.game, head | {"characters": []}) if _HEAD in patch else table
    characters = {}
    for id_ in head["characters"]:
        character = table.characters.get(id_)
        if character is None or id_ in patch:
            character = rest.game.character.load(_applied(character.dump() if character else {}, patch[id_]))
        elif rest.game is not table.game:
            character = rest.game.character.load(character.dump())
        characters[id_] = character
    return rest._replace(characters=characters)


def _head(table: Table) -> dict[str, Any]:
    return table.head() | {"characters": list(table.characters)}


def _difference(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, list[Any]]:
    operations: dict[str, list[Any]] = {key: [] for key in old if key not in new}
    for key, value in new.items():
        if key not in old:
            operations[key] = [value]
        elif not _same(old[key], value):
            both_lists = isinstance(old[key], list) and isinstance(value, list)
            operations[key] = _splice(old[key], value) if both_lists else [value]
    return operations


def _same(old: object, new: object) -> bool:
    # The order of a player's skills is theirs too, and == on dicts ignores it.
    return old == new and not (isinstance(old, dict) and isinstance(new, dict) and list(old) != list(new))


def _splice(old: list[Any], new: list[Any]) -> list[Any]:
    shared = min(len(old), len(new))
    start = next((i for i in range(shared) if old[i] != new[i]), shared)
    tail = next((i for i in range(shared - start) if old[-1 - i] != new[-1 - i]), shared - start)
    return [start, len(old) - start - tail, new[start : len(new) - tail]]


def _applied(data: dict[str, Any], operations: Mapping[str, list[Any]]) -> dict[str, Any]:
    for key, operation in operations.items():
        match operation:
            case []:
                del data[key]
            case [value]:
                data[key] = value
            case _:
                start, removed, items = operation
                data[key] = data[key][:start] + items + data[key][start + removed :]
    return data
