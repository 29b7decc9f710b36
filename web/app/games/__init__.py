"""How each game looks. A built-in game has a package here, which is imported when the game is opened."""

from functools import cache
from importlib import import_module

from pyrules.games import BUILT_IN, OWN_GAME

from .view import View


@cache
def view_of(game_id: str) -> View:
    """A built-in game's own view, or for an add-on the one that is drawn from its description."""
    has_own = game_id in BUILT_IN or game_id == OWN_GAME
    return import_module(f"{__name__}.{game_id.replace('-', '_')}").VIEW if has_own else View()
