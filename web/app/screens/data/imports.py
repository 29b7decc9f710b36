"""Other tools' characters, as arrivals."""

from pyrules.formats import importers
from pyrules.games import load_game

from .arrivals import Arrival, Arriving


def imported(text: str) -> Arriving:
    found = importers.read(text)
    game = load_game(found.game)
    arrivals = [
        Arrival(game.character.create(one.fields), 0, one.understood, one.not_understood)
        for one in found.characters
    ]
    return Arriving(found.format, "file", game, arrivals)
