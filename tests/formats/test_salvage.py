from contextlib import suppress

import pytest

from pyrules import RulesError
from pyrules.formats.salvage import game_in, salvage
from pyrules.games import load_game
from tests.formats.saves import played

TEXT = played().text()


def recovered(text):
    return [(one["name"], one["hp"]) for one in salvage(text, load_game(game_in(text)), "new").characters]


def test_damage_to_the_history_or_to_one_character_spares_the_rest():
    assert recovered(TEXT[:-20]) == [("Ava", 3), ("Zoë 🎲", 8)]
    assert recovered(TEXT.replace('"hp":3', '"hp":"lots"')) == [("Zoë 🎲", 8)]
    assert recovered(TEXT.replace('"hp":3', '"hp":NaN')) == [("Zoë 🎲", 8)]


def test_a_save_cut_anywhere_gives_whole_characters_or_none():
    found = set()
    for end in range(len(TEXT)):
        with suppress(RulesError):
            found.add(tuple(recovered(TEXT[:end])))
    assert found == {(("Ava", 3),), (("Ava", 3), ("Zoë 🎲", 8))}


def test_nothing_readable_is_said_so():
    with pytest.raises(RulesError, match="No character"):
        recovered('{"game":"roll-1","characters":[' + "[" * 100_000)
