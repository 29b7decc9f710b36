"""Building a game of your own, playing it, changing it, and passing it on."""

import json
import random
import re

import pytest

from pyrules import play
from pyrules.dice import RandomDice
from pyrules.formats.backup import Backup, of_characters
from pyrules.formats.link import write_fragment
from pyrules.frontend import scenario_of
from pyrules.games.own_game.starting_points import CAIRN, FIFTH_EDITION
from tests.page.browserless import Session, last_download, tap
from tests.page.player import HOSTILE, TEXTS, WEIGHTS, handler_of, random_call
from tests.rules.own_game.support import BARROW
from web.app.screens.data import open_file
from web.app.state import drafting, editing, navigation
from web.app.state.app import App
from web.app.storage import backups


def taps(session, *labels):
    for label in labels:
        assert tap(session, label) is None, label


def write(session, text, *path):
    """Type into the control that the form has for this part of the definition."""
    call = ["state.editing:change", ["definition", *path]]
    assert call in [one for kind, one, _ in session.controls() if kind == "input"], path
    assert session.call(*call, text) is None


def table_of(definition, **characters):
    session = Session()
    assert session.call(open_file.read, json.dumps(definition)) is None
    taps(session, "Start a table")
    for name, fields in characters.items():
        assert session.call(drafting.perform, {"do": "add", "set": {"name": name, **fields}}) is None
    return session


def test_a_game_is_built_from_scratch_across_a_reload_and_played():
    session = Session()
    taps(session, "or make your own", "Start from scratch")
    assert "Sample sheet" in session.top
    write(session, "Barrow Crawl", "name")
    write(session, "Body", "pools", 0, "name")
    taps(session, "Add a pool")
    write(session, "Guard", "pools", 1, "name")
    write(session, "4", "pools", 1, "max")
    taps(session, "Move up")
    write(session, "3", "armor", "at_most")
    write(session, "fire, cold,", "damage_types")
    session.call("games.own_game.trial:_note", "damage", "7 fire")
    taps(session, "Hit Sam")
    session = session.reloaded()
    assert "Guard 4 → 0, with 3 left over" in session.top
    write(session, "5", "pools", 0, "max")
    assert "Guard 5 → 0, with 2 left over" in session.top
    taps(session, "Apply", "New character")
    session.call(editing.change, ["set", "name"], "Ava")
    session.call(editing.change, ["set", "armor"], "5")
    taps(session, "Create", "Take damage", "9", "Apply")
    ava = session.reloaded().app.character
    assert (session.app.table.setup.name, ava.get("pool_1"), ava.get("hp")) == ("Barrow Crawl", 0, 9)


def test_removing_a_pool_takes_its_rules_along_and_undo_brings_its_values_back():
    session = table_of(BARROW, Ava={"guard": 1})
    taps(session, "Menu", "Change the game", "Remove Guard", "Remove Wits", "Add a pool")
    write(session, "Luck", "pools", 1, "name")
    assert "no longer show Guard, Wits" in session.top
    taps(session, "Apply")
    session = session.reloaded()
    assert ("Guard" in session.page, session.app.character.get("pool_1")) == (False, 10)
    session.call(navigation.undo)
    assert session.app.character.get("guard") == 1


def test_an_edit_that_was_put_off_survives_the_loss_of_its_field():
    session = table_of(BARROW, Ava={})
    session.call(drafting.begin, {"do": "edit", "who": session.app.character.id}, {"only": ["wits"]})
    session.call(editing.change, ["set", "wits"], "3")
    session.call(App.close)
    taps(session, "Menu", "Change the game", "Remove Wits", "Apply", "Resume")
    assert "This cannot be shown" not in session.top


def test_the_fifth_edition_asks_for_death_saves():
    session = table_of(FIFTH_EDITION, Ava={})
    taps(session, "Take damage", "1", "2", "Apply", "Roll: Death save", "d20 shows 1", "Apply")
    taps(session, "Take damage", "1", "From a critical hit", "Apply")
    assert session.app.character.is_out()


def test_an_attack_is_the_usual_one_until_another_die_is_picked():
    orc = {"foe": True, "resists": ["fire"], "max_hp": 20}
    session = table_of(FIFTH_EDITION, Ava={"damage": "d8+3", "damage_type": "fire"}, Orc=orc)
    session.call(navigation.go, "sheet", next(iter(session.app.table.characters)))
    taps(session, "Deal damage", "Orc", "d8 shows 5")
    assert session.outcome.headline == "4 damage"
    taps(session, "d4", "d4 shows 3")
    assert session.outcome.headline == "3 damage"
    taps(session, "Usual")
    assert session.outcome.headline == "4 damage"


def test_the_game_travels_as_a_file_a_link_a_backup_and_a_log():
    session = table_of(CAIRN, Bea={"armor": 1})
    taps(session, "Take damage", "6", "Apply", "Later", "Menu", "Save the game as a file")
    table, save = session.app.table, session.app.store.open_table.save
    assert table_of(json.loads(last_download())).app.table.game.definition == table.game.definition
    assert play(scenario_of(table, save.history))["table"] == table.dump()
    for text in (
        backups.backup_text(session.app.store),
        "#" + write_fragment(Backup([save.raw()])),
        "#" + write_fragment(of_characters(save, list(table.characters), 0)),
    ):
        other = table_of(BARROW)
        assert other.call(open_file.read, text) is None
        other.call(*next(call for _, call, tag in other.controls() if "primary" in tag))
        assert (other.app.table.game.title, other.app.character.get("str")) == ("Cairn", 8)
        assert "Roll: STR save" in other.page


def test_a_file_can_change_the_open_table_and_a_wrong_one_is_refused():
    session = table_of(BARROW, Ava={"body": 3})
    assert "no pool “soul”" in session.call(
        open_file.read, json.dumps(BARROW | {"rests": [{"name": "Nap", "restores": {"soul": 1}}]})
    )
    session.call(open_file.read, json.dumps(BARROW | {"minimum_damage": 1}, sort_keys=True))
    taps(session, "Use at this table")
    assert (session.app.table.game.definition["minimum_damage"], session.app.character.get("body")) == (1, 3)


def test_a_table_from_a_newer_release_is_set_aside_whole():
    session = table_of(BARROW, Ava={})
    key = f"scarsheet:table:{session.app.table.id}"
    save = json.loads(session.device.data[key])
    save["table"]["definition"]["version"] = 2
    session.device.data[key] = text = json.dumps(save)
    session = session.reloaded()
    assert ([one.fault for one in session.app.store.saved.summaries()], session.device.data[key]) == (
        ["newer"],
        text,
    )


def test_the_characters_of_a_damaged_save_are_recovered_with_their_game():
    session = table_of(BARROW, Ava={"body": 3})
    id_ = session.app.table.id
    session.device.data[f"scarsheet:table:{id_}"] = session.device.data[f"scarsheet:table:{id_}"][:-30]
    session = session.reloaded()
    assert session.call(open_file.recover, id_) is None
    session.call(*next(call for _, call, tag in session.controls() if "primary" in tag))
    assert session.app.character.get("body") == 3


def with_hostile_words(value, key=""):
    if isinstance(value, dict):
        return {key: with_hostile_words(item, key) for key, item in value.items()}
    if isinstance(value, list):
        return [with_hostile_words(item, key) for item in value]
    worded = key in ("name", "say", "damage_types", "status", "down", "during") and value != "dead"
    return f"<img>'\x01{value}" if worded else value


@pytest.mark.slow
@pytest.mark.parametrize("building", [False, True])
@pytest.mark.parametrize("game", [BARROW, CAIRN, FIFTH_EDITION], ids=lambda game: game["name"])
def test_random_taps(game, building, capsys, monkeypatch):
    chance, dice, trail = random.Random(1), RandomDice(1), []
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    session = table_of(
        with_hostile_words(game), Ava={"damage": "d8", "armor": 1}, Orc={"foe": True, "damage": 4}
    )
    weights = WEIGHTS | {"_try": 8, "_remove": 3}
    for _ in range(250):
        if building and not session.app.dialogs:
            session.call(drafting.begin, {"do": "change_game"})
        call = random_call(
            session, chance, lambda call: weights.get(handler_of(call), 1), [*TEXTS, HOSTILE[:9], "dead"]
        )
        trail.append(call)
        assert "damaged" not in (session.call(*call) or "").replace("emptied, damaged", ""), trail[-5:]
        assert capsys.readouterr().err == "", trail[-5:]
        assert "<img" not in session.top + session.page, trail[-5:]
        islands = re.findall("\x01(.*?)\x02", session.page + (session.top if session.app.dialogs else ""))
        assert len(islands) == len(set(islands)), trail[-5:]
    table = session.app.table.dump()
    assert session.reloaded().app.table.dump() == table
    assert (
        play(json.loads(json.dumps(scenario_of(session.app.table, session.app.store.history))))["table"]
        == table
    )


def test_cancel_asks_before_it_discards_much_work_and_leaves_no_table_behind():
    session = Session()
    taps(session, "or make your own", "Start from scratch")
    write(session, "Barrow Crawl", "name")
    taps(session, "Add a pool")
    write(session, "Guard", "pools", 1, "name")
    write(session, "4", "pools", 1, "max")
    taps(session, "Cancel", "Keep editing")
    assert "Guard" in session.top
    taps(session, "Cancel", "Discard")
    assert (session.app.dialogs, session.reloaded().app.store.tables()) == ([], [])


@pytest.mark.parametrize("way_out", ["Cancel", "Close"])
def test_a_look_at_a_starting_point_leaves_nothing(way_out):
    session = Session()
    taps(session, "or make your own", "Cairn", way_out)
    assert (session.app.store.table, session.app.dialogs) == (None, [])
    assert not [key for key in session.device.data if ":table:" in key or ":desk:" in key]
