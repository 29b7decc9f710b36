"""What holds for the rulings of all five games."""

import re

import pytest

from pyrules.engine import Table
from pyrules.games import load_game
from tests.rules.test_vocabulary import GAMES, page_of


@pytest.mark.parametrize("game", list(map(load_game, GAMES)), ids=GAMES)
def test_a_table_that_was_saved_with_fixed_answers_has_the_defaults(game):
    saved = Table.new(game).dump() | {"rulings": {ruling.id: "fixed" for ruling in game.rulings}}
    table = Table.load(game, saved)
    assert [table.ruling(one.id) for one in game.rulings] == [one.default for one in game.rulings]


@pytest.mark.parametrize("game", list(map(load_game, GAMES)), ids=GAMES)
def test_the_docs_list_every_answer(game):
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", page_of(game.id).partition("## Rulings")[2], re.MULTILINE))
    for ruling in game.rulings:
        if len(ruling.answers) > 1:
            assert all(f"`{key}`" in rows[ruling.id] for key in ruling.answers), ruling.id
