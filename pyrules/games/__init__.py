"""The registry: the only module that names the games. A game is imported when it is asked for."""

from importlib import import_module

from pyrules.engine import Game
from pyrules.errors import RulesError, quoted

ENTRY_POINT_GROUP = "scarsheet.games"
BUILT_IN = {
    "dungeon-world": "Dungeon World",
    "kleptonomicon": "The Kleptonomicon",
    "go-action-fun-time": "Go Action Fun Time",
    "maso": "M.A.S.O",
    "roll-1": "Roll 1",
}
OWN_GAME = "own-game"  # The id of every game that a table defines for itself.
_loaded: dict[str, Game] = {}


class MissingGameError(RulesError):
    """The game is neither built in nor installed."""


def load_game(id_: str, *, search: bool = True) -> Game:
    """A built-in game, or an add-on. Without `search`, only an add-on that was found before."""
    if id_ not in _loaded:
        if id_ in BUILT_IN or id_ == OWN_GAME:
            _loaded[id_] = import_module(f"{__name__}.{id_.replace('-', '_')}").GAME
        elif search:
            _loaded[id_] = _add_on(id_)
        else:
            raise _missing(id_, [])
    return _loaded[id_]


def _add_on(id_: str) -> Game:
    # By name, so that the site's start-up library need not hold this slow and large module.
    points = import_module("importlib.metadata").entry_points(group=ENTRY_POINT_GROUP)
    if id_ not in points.names:
        raise _missing(id_, sorted(points.names))
    try:
        game = points[id_].load()
    except Exception as error:
        raise RulesError(f"The add-on for {quoted(id_)} could not be loaded: {error}") from error
    if not isinstance(game, Game) or game.id != id_:
        raise RulesError(f"The entry point {quoted(id_)} must be a Game with that same id.")
    return game


def _missing(id_: str, add_ons: list[str]) -> MissingGameError:
    return MissingGameError(
        f"There is no game {quoted(id_)}. The games are: {', '.join([*BUILT_IN, *add_ons])}."
    )
