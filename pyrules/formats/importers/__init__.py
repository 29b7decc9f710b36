"""Characters from stat blocks and from other tools' exports. See docs/guide/importing.md."""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from pyrules.engine.table import MAX_CHARACTERS, check_size
from pyrules.errors import RulesError
from pyrules.formats.importers import dungeon_paper, foundry, spreadsheets
from pyrules.formats.importers.marks import TOO_MUCH
from pyrules.formats.importers.node import Node
from pyrules.formats.importers.sheet import ImportedCharacter, Sheet
from pyrules.formats.importers.tidying import without_markup
from pyrules.formats.text import decode, read_json
from pyrules.games.dungeon_world import GAME
from pyrules.games.dungeon_world.recognition import BookText

__all__ = ["Imported", "ImportedCharacter", "read"]

MAX_OBJECTS = 50_000
MAX_PACK_LINES = 2000
MAX_SIGNS = 10 * MAX_CHARACTERS
_SIGNS = ("hp", "hit point", "hitpoint", "health", "instinct", "solitary", "group", "horde")
_FORMATS = (
    "Dungeon World stat blocks, tables with the headings Name and HP, Foundry actors and Dungeon Paper "
    "exports can be imported."
)
_JSON = re.compile(r"""(?:\s*+//.*+){0,9}\s*+(?:\{|\[\s*+(?:[\[\]{"'“]|$))""")
_FENCE = re.compile(r"(?m)^```[A-Za-z]*$")  # A chat puts these round pasted text.


class Imported(NamedTuple):
    """What was read: the format in words, the game's id, and the characters."""

    format: str
    game: str
    characters: Sequence[ImportedCharacter]


def read(text: str | bytes, book_text: BookText | None = None) -> Imported:
    """Recognise the format and read it, or raise a RulesError that names the cause.

    `book_text` gives the words of a book move or spell. A text that only repeats them is not kept.
    """
    text = _FENCE.sub("", decode(text))
    if not text.strip():
        raise RulesError(f"There is nothing to read: it is empty. {_FORMATS}")
    if text.startswith(("%PDF", "{\\rtf")):
        raise RulesError("This is a document, not plain text. Open it, copy the stat blocks and paste them.")
    if _JSON.match(text):
        format_, sheets = _from_json(text, book_text)
    else:
        format_, sheets = "Dungeon World stat blocks", _from_text(text)
    if not sheets:
        raise RulesError(
            "No stat block was found. One has a name, an attack and its figures, as in "
            f"“Goblin Horde, Small / Spear (d6 damage) 3 HP 1 Armor”. {_FORMATS}"
        )
    return Imported(format_, GAME.id, [sheet.finished() for sheet in sheets])


def _from_text(text: str) -> list[Sheet]:
    """Counting the words that every monster has settles at once what holds none, or far too many."""
    lower = text.lower()
    signs = [lower.count(sign) for sign in _SIGNS]
    if max(signs) > MAX_SIGNS:
        raise RulesError(TOO_MUCH)
    return spreadsheets.read(without_markup(text)) if any(signs) else []


def _from_json(text: str, book_text: BookText | None) -> tuple[str, list[Sheet]]:
    if text.count("{") > MAX_OBJECTS:
        raise RulesError(f"This is too large: an export can hold {MAX_OBJECTS} objects at most.")
    data = _read_documents(text)
    root = Node(data)
    if dungeon_paper.is_export(root):
        return "Dungeon Paper export", dungeon_paper.read_export(root, book_text)
    if isinstance(data, list):
        check_size(len(data))
    listed = root.each() or [root]
    if all(map(foundry.is_document, listed)):
        return "Foundry actor", [foundry.read(actor, book_text) for actor in listed]
    if all(map(dungeon_paper.is_character, listed)):
        return "Dungeon Paper export", [dungeon_paper.read(character, book_text) for character in listed]
    if root["format"].text().lower().startswith("scarsheet"):
        raise RulesError("This is one of Scarsheet's own files. Restore it as a backup instead.")
    if root.has("game"):
        raise RulesError("This is a scenario. Play it with: python -m pyrules play FILE")
    raise RulesError(f"This JSON holds no character in a format that is known. {_FORMATS}")


def _read_documents(text: str) -> object:
    """One JSON value, or the list of them that a Foundry pack holds, one to a line."""
    documents = re.split(r"(?<=\})(?=\s*+(?<=\n)\{)", text)
    if not (documents[1:] and text.lstrip().startswith("{")):
        return read_json(text)
    if len(documents) > MAX_PACK_LINES:
        raise RulesError(f"This is too large: a Foundry pack can hold {MAX_PACK_LINES} lines at most.")
    lines = accumulate((document.count("\n") for document in documents), initial=0)
    # The blank lines give an error its line in the whole file.
    return foundry.live_documents(
        [read_json("\n" * n + one) for n, one in zip(lines, documents, strict=False)]
    )
