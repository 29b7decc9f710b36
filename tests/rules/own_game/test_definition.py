import copy
import re
from contextlib import suppress
from pathlib import Path

import pytest

from pyrules import RulesError, play
from pyrules.engine import Action, Character
from pyrules.engine.character import IDENTITY
from pyrules.engine.history import History
from pyrules.games.own_game import GAME, define
from pyrules.games.own_game.definition import RESERVED, Definition
from pyrules.games.own_game.starting_points import FIFTH_EDITION
from pyrules.scenario import table_of
from tests.rules.own_game.support import BARROW, fields, hit
from tests.rules.support import after, submitted

POOL = {"id": "hp", "name": "HP"}
ODD = (True, -1, 1.5, 10**30, "", "?", "dead", "x" * 999, [], [[]], [None], {}, {"x": None}, None)


def test_a_name_and_a_pool_are_enough():
    assert fields(after({"name": "Tiny", "pools": [POOL]}, {"A": {}}, hit(3)), "hp", "max_hp", "armor") == (
        7,
        10,
        0,
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2, "spells": []}, "newer Scarsheet"),
        ({"version": "one"}, "“version” must be"),
        ({"format": "scarsheet-table"}, "“format” must be"),
        ({"name": " "}, "Name of the game is needed"),
        ({"pools": []}, "Pools is needed"),
        ({"spells": []}, "no field “spells”"),
        ({"stats": [{"id": "body", "name": "B"}]}, "“body” is there twice"),
        ({"stats": [{"id": "wits", "name": "body"}]}, "“body” is there twice"),
        *(
            ({"stats": [{"id": id_, "name": "S"}]}, f"“{id_}” is one of")
            for id_ in ("counters", "inventory", "max_body")
        ),
        ({"stats": [{"id": "__class__", "name": "S"}]}, "Stat 1: Id must be small letters"),
        ({"stats": [{"id": "wits"}]}, "Stat 1: Name is needed"),
        ({"stats": [{"id": f"s{n}", "name": f"S{n}"} for n in range(10_000)]}, "24 at most"),
        ({"damage_types": ["fire", "Fire"]}, "“Fire” is there twice"),
        (
            {"triggers": [{"when": "emptied", "pool": "soul"}], "down": []},
            "Trigger 1: there is no pool “soul”",
        ),
        ({"triggers": [{"when": "emptied", "pool": "body", "mark": "x"}]}, "no tally “x”"),
        ({"triggers": [{"when": "later", "pool": "body"}]}, "Trigger 1: When must be one of"),
        ({"rolls": []}, "Trigger 3: there is no roll “fate”"),
        ({"stats": []}, "Fate: there is no stat or pool “wits”"),
        ({"down": ["asleep"]}, "no status “asleep”"),
        ({"rests": [{"name": "Nap", "restores": {"soul": 1}}]}, "Nap: there is no pool “soul”"),
        ({"rests": [{"name": "Nap", "restores": {"body": "__import__('os')"}}]}, "Rest 1: "),
        ({"check": {"dice": "9999d6"}}, "dice"),
        ({"check": {"bands": [{"from": 7}, {"from": 7}]}}, "Two bands start from 7"),
        ({"check": {"bands": [{"roll": "fate"}]}}, "no field “roll”"),
    ],
)
def test_a_wrong_definition_is_refused_by_name(changes, message):
    with pytest.raises(RulesError, match=message):
        define(BARROW | changes)


def test_a_definition_is_limited_in_size():
    bands = [{"from": number, "say": "x" * 300} for number in range(20)]
    rolls = [{"id": f"r{number}", "name": "R", "bands": bands} for number in range(4)]
    with pytest.raises(RulesError, match="20,000 characters at most"):
        define({"name": "Long", "pools": [POOL], "rolls": rolls})


def test_every_field_that_is_not_a_definitions_is_reserved():
    assert {*Character.fields, *GAME.character.fields} - {"hp", "max_hp", *IDENTITY} <= RESERVED


@pytest.mark.parametrize("id_", IDENTITY)
def test_a_field_that_came_later_gives_way_to_a_definitions(id_):
    game = define({"name": "Old", "pools": [POOL], "stats": [{"id": id_, "name": "Own"}]})
    assert game.character.create({"name": "A", id_: 3}).report()[id_] == 3


@pytest.mark.parametrize("id_", ["get", "dump", "fields", "given", "rules", "state", "is_out", "class"])
def test_an_id_cannot_hide_a_method(id_):
    game = {
        "name": "G",
        "pools": [{"id": id_, "name": "P"}],
        "triggers": [{"when": "emptied", "pool": id_, "status": "x"}],
    }
    assert fields(
        after(game, {"A": {}}, hit(10), {"do": "heal", "who": "A", "amount": 2}), id_, "status"
    ) == (2, "ok")


def places(value, path=()):
    yield path
    inner = (
        value.items() if isinstance(value, dict) else enumerate(value[:2]) if isinstance(value, list) else ()
    )
    for key, item in inner:
        yield from places(item, (*path, key))


@pytest.mark.slow
@pytest.mark.parametrize("game", [BARROW, FIFTH_EDITION], ids=lambda game: game["name"])
def test_any_value_anywhere_is_played_or_refused(game):
    played = 0
    for *path, last in filter(None, places(game)):
        for odd in ODD:
            changed = part = copy.deepcopy(game)
            for key in path:
                part = part[key]
            part[last] = odd
            with suppress(RulesError):
                actions = [hit(14), {"do": "roll", "who": "A"}, {"do": "check", "who": "A"}]
                play({"game": changed, "characters": {"A": {}}, "actions": actions, "seed": 2})
                played += 1
    assert played > 20


def change(**changes):
    return {"do": "change_game", "definition": BARROW | changes}


def test_a_change_keeps_what_has_lost_its_field_and_shows_it_again():
    sheet = {"wits": 3, "resists": ["fire"], "armor": 1}
    bare = {"do": "change_game", "definition": {"name": "Bare", "pools": BARROW["pools"][1:]}}
    hidden = after(BARROW, {"A": sheet}, hit(6), bare)["A"]
    assert ("wits" in hidden, "guard" in hidden, hidden["body"]) == (False, False, 9)
    edit = {"do": "edit", "who": "A", "set": {"resists": ["fire"], "armor": 0}}
    back = after(BARROW, {"A": sheet}, hit(6), bare, edit, hit(2), change())
    assert fields(back, "wits", "guard", "body", "resists", "status") == (3, 0, 7, ["fire"], "winded")


def test_a_new_default_leaves_the_characters_as_they_are():
    def with_luck(default):
        pools = [pool | {"max": default} for pool in BARROW["pools"]]
        return change(
            stats=[*BARROW["stats"], {"id": "luck", "name": "Luck", "default": default}], pools=pools
        )

    result = after(BARROW, {"A": {}}, with_luck(2), with_luck(5), {"do": "add", "set": {"name": "B"}})
    assert fields(result, "luck", "body", "max_body") == (2, 10, 10)
    assert (result["B"]["luck"], result["B"]["body"]) == (5, 5)


def test_a_temporary_pool_that_gets_a_maximum_keeps_its_value():
    def game(**pool):
        return {"name": "G", "pools": [POOL | pool]}

    result = after(game(temporary=True), {"A": {"hp": 15}}, {"do": "change_game", "definition": game(max=4)})
    assert fields(result, "hp", "max_hp") == (15, 15)


def test_undo_brings_back_the_game_and_its_sheets():
    table = table_of({"game": BARROW, "characters": {"A": {"wits": 3}}})
    changed, history, _ = submitted(table, History(), {"do": "change_game", "definition": FIFTH_EDITION})
    assert (changed.setup.name, changed.characters["A"].get("hp")) == ("Fifth edition", 10)
    back, history = history.undo(changed)
    assert (back.game.title, back.characters["A"].get("wits"), back.dump()) == (
        "Barrow Crawl",
        3,
        table.dump(),
    )
    assert history.redo(back)[0].dump() == changed.dump()


def keys_of(record):
    for key, field in record.fields.items():
        yield key
        inner = getattr(field, "item", None) or getattr(field, "inner", field)
        yield from keys_of(inner.record) if hasattr(inner, "record") else ()
        yield from field.choices if key in ("when", "only") else ()


def test_the_docs_name_the_whole_vocabulary():
    page = (Path(__file__).parents[3] / "docs/own-game.md").read_text("utf-8")
    words = {*keys_of(Definition), *RESERVED}
    words |= {word for action in GAME.actions for word in (action.do, *action.fields.keys() - Action.fields)}
    assert words - set(re.findall(r"`(\w+)`", page)) == set()
