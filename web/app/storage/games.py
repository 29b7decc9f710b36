"""Which games this site can open."""

from pyrules.engine import Game
from pyrules.frontend import quoted
from pyrules.games import BUILT_IN, OWN_GAME, MissingGameError, load_game


async def find_game(id_: str) -> Game:
    """A built-in game, or an add-on, which is installed on first use."""
    try:
        return load_game(id_, search=False)
    except MissingGameError:
        if title_of(id_) is None:
            raise MissingGameError(needs(id_)) from None
    from ..platform import packages

    await packages.install_game(id_)
    return load_game(id_)


def title_of(id_: str) -> str | None:
    """A game's title, or None if this site does not have the game."""
    if id_ in BUILT_IN:
        return BUILT_IN[id_]
    if id_ == OWN_GAME:
        return "Your own game"
    from ..platform import packages

    return packages.addons().get(id_)


def needs(id_: str) -> str:
    """What to say of a table whose add-on is missing."""
    return (
        f"It needs the add-on game {quoted(id_)}, which this site does not have. "
        "It is kept whole, and will open on a site that has the game."
    )
