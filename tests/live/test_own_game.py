"""A game of the GM's own reaches the players' phones, and so does each change to it."""

import json

from pyrules.games.own_game.starting_points import CAIRN
from tests.live.group import Group
from web.app.screens import links
from web.app.state.navigation import undo

LUCK = {"id": "luck", "name": "Luck", "default": 7}


def playing_cairn():
    group = Group()
    gm = group.gm
    assert gm.call(links.read, json.dumps(CAIRN)) is None
    gm.tap("Start a table")
    gm.do("add", set={"name": "Bea", "armor": 1, "damage": "d6"})
    gm.do("add", set={"name": "Troll", "foe": True, "max_hp": 2, "max_str": 15, "damage": "d10"})
    return group, gm, group.start().join("Play Bea")


def test_a_fight_is_played_across_two_phones():
    group, gm, bea = playing_cairn()
    assert bea.app.table.game.title == "Cairn"
    gm.begin("attack", who=gm.get("Troll").id, target=[gm.get("Bea").id])
    gm.tap("Send to Bea")
    group.settle()
    bea.tap("d10 shows 7", "Apply", "Roll: STR save", "d20 shows 3", "Apply")
    bea.tap("Deal damage", "Troll", "d6 shows 5", "Apply")
    group.settle()
    assert [gm.get(name).get("str") for name in ("Bea", "Troll")] == [7, 12]
    assert (gm.get("Bea").asked, gm.get("Troll").asked) == ((), ("critical_save",))
    assert bea.get("Troll").get("max_str") != 15


def test_the_gms_change_and_its_undo_reach_the_player():
    group, gm, bea = playing_cairn()
    bea.tap("Take damage", "3", "Apply")
    group.settle()
    for default in (7, 9):
        gm.do("change_game", definition=CAIRN | {"stats": [*CAIRN["stats"], LUCK | {"default": default}]})
        group.settle()
        assert ("Luck" in bea.text, bea.app.dialogs) == (True, [])
        assert [one.get("Bea").get(key) for one in (gm, bea) for key in ("luck", "hp")] == [7, 1, 7, 1]
    assert [gm.call(undo), gm.call(undo)] == [None, None]
    group.settle()
    bea.reload()
    assert "Luck" not in bea.text.replace("Change Cairn", "")
    assert bea.call(undo) is None
    group.settle()
    assert gm.get("Bea").get("hp") == 3


def test_a_players_change_waits_for_the_gm():
    group, gm, bea = playing_cairn()
    bea.do("change_game", definition=CAIRN | {"minimum_damage": 1})
    group.settle()
    assert not any("minimum_damage" in one.app.table.game.definition for one in (gm, bea))
    gm.tap("Apply")
    group.settle()
    assert all(one.app.table.game.definition["minimum_damage"] == 1 for one in (gm, bea))
