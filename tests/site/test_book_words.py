"""The built site has words for everything that the rules name."""

import gzip
import json

from pyrules.games.dungeon_world.basic_moves import BASIC_MOVES, SPECIAL_MOVES
from pyrules.games.dungeon_world.book import bestiary
from pyrules.games.dungeon_world.playbooks import CASTERS, PLAYBOOKS, moves_of, spells_of
from web.site.builder import build


def test_every_move_spell_and_monster_has_words_and_every_roll_its_results(tmp_path):
    (asset,) = build(tmp_path, single_file=False).glob("assets/dungeon-world.*.bin")
    book = json.loads(gzip.decompress(asset.read_bytes()))
    for class_ in PLAYBOOKS:
        assert set(book["moves"][class_]) == {move.name for move in moves_of(class_)}
    for class_ in CASTERS:
        assert set(book["spells"][class_]) == {spell.name for spell in spells_of(class_)}
    assert all(
        words["blocks"]
        for part in ("moves", "spells")
        for one in book[part].values()
        for words in one.values()
    )
    assert set(book["monsters"]) == {listing.name for listing in bestiary()}
    assert all(monster["instinct"] and monster["moves"] for monster in book["monsters"].values())

    rolled = [("", move.name) for move in (*BASIC_MOVES, *SPECIAL_MOVES) if move.strong]
    rolled += [(one, move.name) for one in PLAYBOOKS for move in moves_of(one) if move.roll != "none"]
    for class_, name in [*rolled, *((one, "Cast a Spell") for one in CASTERS)]:
        results = book["moves"][class_][name]["results"]
        assert results["10+"] != results["7-9"], name
        assert results["12+"].startswith(results["10+"]), name
        assert "On a 7–9" not in results["10+"] + results.get("6-", ""), name
        assert "On a 10+" not in results["7-9"] + results.get("6-", ""), name
        assert "On a miss" not in results["10+"] + results["7-9"], name
