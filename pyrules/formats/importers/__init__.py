"""Characters from stat blocks and from other tools' exports. See docs/importing.md."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pyrules.engine.table import check_size
from pyrules.errors import RulesError
from pyrules.formats.importers import dungeon_paper, foundry, stat_blocks
from pyrules.formats.importers.node import Node
from pyrules.formats.importers.sheet import ImportedCharacter, Sheet
from pyrules.formats.text import decode, read_json
from pyrules.games.dungeon_world import GAME

__all__ = ["Imported", "ImportedCharacter", "read"]

MAX_OBJECTS = 50_000
_FORMATS = "Dungeon World stat blocks, Foundry actors and Dungeon Paper exports can be imported."
_JSON = re.compile(r"""(?:\s*+//.*+){0,9}\s*+(?:\{|\[\s*+(?:[\[\]{"'“]|$))""")
_FENCE = re.compile(r"(?m)^```[A-Za-z]*$")  # A chat puts these round pasted text.


class Imported(NamedTuple):
    format: str
    game: str
    characters: Sequence[ImportedCharacter]


def read(text: str | bytes) -> Imported:
    """Recognise the format and read it, or raise a RulesError that names the cause."""
    text = _FENCE.sub("", decode(text))
    if not text.strip():
        raise RulesError(f"There is nothing to read: it is empty. {_FORMATS}")
    if text.startswith(("%PDF", "{\\rtf")):
        raise RulesError("This is a document, not plain text. Open it, copy the stat blocks and paste them.")
    if _JSON.match(text):
        format_, sheets = _from_json(text)
    else:
        format_, sheets = "Dungeon World stat blocks", stat_blocks.read(text)
    if not sheets:
        raise RulesError(
            "No stat block was found. One has a name, an attack and its figures, as in "
            f"“Goblin Horde, Small / Spear (d6 damage) 3 HP 1 Armor”. {_FORMATS}"
        )
    return Imported(format_, GAME.id, [sheet.finished() for sheet in sheets])


def _from_json(text: str) -> tuple[str, list[Sheet]]:
    if text.count("{") > MAX_OBJECTS:
        raise RulesError(f"This is too large: an export can hold {MAX_OBJECTS} objects at most.")
    data = read_json(text)
    root = Node(data)
    if dungeon_paper.is_export(root):
        return "Dungeon Paper export", dungeon_paper.read_export(root)
    if isinstance(data, list):
        check_size(len(data))
    listed = root.each() or [root]
    if all(map(foundry.is_document, listed)):
        return "Foundry actor", [foundry.read(actor) for actor in listed]
    if all(map(dungeon_paper.is_character, listed)):
        return "Dungeon Paper export", [dungeon_paper.read(character) for character in listed]
    if root["format"].text().lower().startswith("scarsheet"):
        raise RulesError("This is one of Scarsheet's own files. Restore it as a backup instead.")
    if root.has("game"):
        raise RulesError("This is a scenario. Play it with: python -m pyrules play FILE")
    raise RulesError(f"This JSON holds no character in a format that is known. {_FORMATS}")
