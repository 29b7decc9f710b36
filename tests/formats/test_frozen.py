"""Files as version 1 wrote them. They are never regenerated: a failure here calls for a migration."""

import json
from pathlib import Path

import pytest

from pyrules import games, play
from pyrules.dice import RandomDice
from pyrules.engine import Record
from pyrules.formats.backup import Backup, of_characters, read_backup
from pyrules.formats.link import read_link, write_fragment
from pyrules.formats.save import Save, verify
from pyrules.games import BUILT_IN, load_game
from pyrules.scenario import perform, scenario_of, table_of
from tests.formats.frozen import lantern_watch_1
from tests.rules.support import cases, chances, submitted

FROZEN = Path(__file__).parent / "frozen"
TABLES = {raw.game: raw for raw in read_backup((FROZEN / "backup-1.json").read_bytes()).tables}


def unknown_keys(value):
    if isinstance(value, Record):
        return [*value.unknown, *unknown_keys(tuple(value.given.values()))]
    return [key for item in value for key in unknown_keys(item)] if isinstance(value, tuple) else []


@pytest.mark.parametrize("game", ["dungeon-world", "kleptonomicon", "go-action-fun-time", "maso", "roll-1"])
def test_every_field_is_still_understood_and_the_history_still_leads_back(game):
    save = verify(TABLES[game], load_game(game))
    table, history = save.table, save.history
    assert save.raw() == TABLES[game]
    assert unknown_keys((table.setup, table.state, *table.characters.values())) == []
    steps = len(history.done)
    for _ in range(steps):
        table, history = history.undo(table)
    assert (save.table.setup.prepared[0].name, table.setup.prepared) == ("Next week", ())
    assert unknown_keys((table.state, *table.characters.values())) == []
    for _ in range(steps):
        table, history = history.redo(table)
    assert table.dump() == save.table.dump()
    assert next(iter(history.redo(table)[0].characters.values())).notes == 'Line one\n"Two"'


def test_a_single_save_and_a_rescue_download():
    assert read_backup((FROZEN / "table-1.json").read_bytes()).tables == [TABLES["dungeon-world"]]
    assert read_backup((FROZEN / "storage-1.json").read_bytes()).tables == [TABLES["roll-1"]]


def test_links():
    assert read_link((FROZEN / "table-link-1.txt").read_text()).tables == [TABLES["roll-1"].without_history()]
    shared = read_link((FROZEN / "character-link-1.txt").read_text())
    (one,) = verify(shared.tables[0], load_game("dungeon-world")).table.characters.values()
    assert (shared.characters_only, one.name, one.hp, one.max_hp) == (True, "Brannoc", 19, 25)


@pytest.mark.parametrize("game", BUILT_IN)
def test_whatever_the_rules_reach_can_be_restored_and_shared(game):
    for case in (case for case in cases() if case["game"] == game and not case.get("refused")):
        table = table_of(case)._replace(id="case")
        for action in case["actions"]:
            table = perform(table, action, RandomDice(0)).table
            save = Save.new(table, 1000)
            for backup in (
                Backup([save.raw()]),
                *(of_characters(save, [id_], 0) for id_ in table.characters),
            ):
                arrived = verify(read_link(write_fragment(backup)).tables[0], table.game).table
                assert all(
                    one.dump() == table.characters[one.id].dump() for one in arrived.characters.values()
                )


def test_the_example_add_on_as_it_was_released_plays_the_same(monkeypatch):
    monkeypatch.setitem(games._loaded, "lantern-watch", lantern_watch_1.GAME)
    scenario, result, odds = json.loads((FROZEN / "add-on-1.json").read_bytes()).values()
    for fields in result["characters"].values():
        fields |= {"counters": [], "inventory": []}  # A result lists every field, also those added since.
    assert play(scenario) == result
    assert {
        phrase: str(chance) for phrase, chance in chances(table_of(scenario), scenario["actions"][0]).items()
    } == odds


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_scenario_of_an_old_log_starts_where_its_commands_do(game):
    save = verify(TABLES[game], load_game(game))
    table, history, _ = submitted(save.table, save.history, {"do": "end_fight"})
    scenario = scenario_of(table, history)
    assert (scenario["table"], len(scenario["actions"])) == (save.table.dump(), 1)
    assert play(scenario)["table"] == table.dump()
