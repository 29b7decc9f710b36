"""The characters that are still whole inside a damaged save."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pyrules.engine import Game
from pyrules.errors import RulesError
from pyrules.formats.save import RawSave, name_in, verify
from pyrules.formats.text import MAX_NESTING, nests_deeper, read_json

_LIST = re.compile(r'"characters" *: *\[')
_NEXT = re.compile(r"\s*,?\s*")


def game_in(text: str) -> str:
    """The game's id, as far as it can be made out in a damaged save."""
    game = re.search(r'"game" *: *"([^"\\]{1,200})"', text)
    return game[1] if game else ""


def salvage(text: str, game: Game, id_: str) -> RawSave:
    """A new table of the characters that can still be read in a damaged save."""
    own = {"definition": _definition(text)} if game.define else {}
    name = f"{name_in(text)[:80] or game.title} (recovered)"
    empty = RawSave.of({"id": id_, "game": game.id, **own, "name": name, "characters": []})
    whole = {}
    for character in _listed(text):
        with suppress(RulesError):
            verify(RawSave.read(empty.with_table(characters=[character]).data), game)
            whole[character["id"]] = character
    if not whole:
        raise RulesError("No character in it can be read. Download it and keep the file.")
    return RawSave.read(empty.with_table(characters=list(whole.values())).data)


def _definition(text: str) -> Any:
    start = re.search(r'"definition" *: *', text)
    if start and not nests_deeper(text[start.end() :], MAX_NESTING):
        with suppress(ValueError):
            return read_json(text[start.end() : json.JSONDecoder().raw_decode(text, start.end())[1]])
    raise RulesError("Its game cannot be made out. Download it and keep the file.")


def _listed(text: str) -> Iterator[Any]:
    """The characters as plain data, up to the first whose JSON is broken."""
    start = _LIST.search(text)
    if start is None or nests_deeper(text[start.end() :], MAX_NESTING):
        return
    at = start.end()
    with suppress(ValueError):
        while gap := _NEXT.match(text, at):
            _, at = json.JSONDecoder().raw_decode(text, gap.end())
            with suppress(RulesError):
                yield read_json(text[gap.end() : at])
