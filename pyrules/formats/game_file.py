"""A game of your own as a file: its definition, as JSON."""

import json
import re

from pyrules.engine import Game
from pyrules.formats.text import read_json
from pyrules.games import OWN_GAME, load_game

_FORMAT = re.compile(r"""format["”'’]\s*:\s*["“'‘]\s*(scarsheet-[a-z]*)""", re.IGNORECASE)


def is_game_file(text: str) -> bool:
    """Whether this is meant to be a definition. A save that holds one names its own format first."""
    found = _FORMAT.search(text)
    return found[1].lower() == "scarsheet-game" if found else bool(re.search(r'"pools"\s*:\s*\[', text))


def read_game_file(text: str) -> Game:
    """The game that a file defines. Raises RulesError, naming the fault, for a wrong one."""
    return load_game(OWN_GAME).defined_by(read_json(text))


def write_game_file(game: Game) -> str:
    """A game's definition, laid out for reading."""
    return json.dumps(game.definition, ensure_ascii=False, indent=1) + "\n"
