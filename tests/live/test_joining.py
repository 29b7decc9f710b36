"""Starting a live table, and the four ways to join one."""

import pytest

from pyrules.games import BUILT_IN
from tests.live.group import Group, playing
from web.app.platform.relay import Relay
from web.app.screens import links
from web.app.screens.home import open_sample


def test_nothing_is_dialled_before_start():
    group = Group()
    group.gm.tap("Menu", "Play together")
    assert group.relay.connections == []
    group.gm.tap("Start")
    group.settle()
    assert "Invitation link" in group.gm.text
    assert group.link in group.gm.top
    assert "Live" in group.gm.text


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_player_claims_one_of_the_party(game):
    group = Group(game).start()
    first = next(iter(group.gm.app.table.characters.values()))
    player = group.join(f"Play {first.name}")
    assert player.app.character.dump() == first.dump()
    assert (player.app.ui.tab, player.names()) == ("sheet", group.gm.names())
    assert player.app.owns(first.id)
    assert not group.gm.app.owns(first.id)
    assert f"{first.name} Connected" in group.gm.text


def test_a_player_brings_their_character():
    group = Group().start()
    phone = group.phone()
    phone.call(open_sample, "dungeon-world")
    phone.do("edit", who=phone.get("Wren").id, set={"name": "Ava", "coins": 77})
    group.join("Bring Ava", phone=phone)
    assert group.gm.get("Ava").coins == 77
    assert phone.app.character.name == "Ava"
    assert phone.app.owns(phone.get("Ava").id)


def test_a_player_makes_a_character_and_undo_takes_it_off_every_table(book_words):
    group, gm, wren = playing("dungeon-world", "Wren")
    phone = group.join("Make a character")
    phone.tap("Thief", "Surprise me with the rest")
    phone.call("state.editing:change", ["name"], "Cyr")
    phone.tap("Create")
    gm.do("add", set={"name": "Ogre", "kind": "monster"})
    group.settle()
    assert "Cyr" in gm.names()
    assert wren.names() == gm.names() == phone.names()
    phone.call("state.navigation:undo")
    gm.call("state.navigation:undo")
    group.settle()
    assert wren.names() == gm.names() == phone.names() == ["Brannoc", "Wren", "Isaude", "Barrow Hound"]
    phone.call("state.navigation:redo")
    group.settle()
    assert wren.names()[-1] == "Cyr"


def test_a_watcher_sees_the_party_and_has_no_buttons_to_play_with():
    group, gm, wren = playing("dungeon-world", "Wren")
    watcher = group.join("Just watch")
    wren.do("take_damage", who=wren.get("Wren").id, damage="6")
    group.settle()
    assert "Wren HP 16 / 21" in watcher.text
    assert "Barrow Hound Unhurt" in watcher.text
    assert "Hit on Wren 5 damage" in watcher.text
    assert "Take damage" not in watcher.text
    gm.tap("Live. Playing together")
    assert "A watcher Connected" in gm.text


def test_another_relay_is_named_before_it_is_dialled():
    group = Group()
    group.relay.relays = [Relay("Far away", "wss://relay.example/mqtt", "Somebody else's.")]
    group.start()
    phone = group.phone()
    phone.call(links.read, group.link)
    assert "This table plays through Far away" in phone.text
    assert len(group.relay.connections) == 1
    phone.tap("Just watch")
    group.settle()
    assert "Brannoc" in phone.text


def test_opening_the_link_again_returns_to_the_same_table():
    group, _, wren = playing("dungeon-world", "Wren")
    table = wren.app.table.id
    wren.call(open_sample, "roll-1")
    group.settle()
    assert "Wren Away, as of" in group.gm.text
    group.join(phone=wren)
    assert (wren.app.table.id, wren.app.dialogs) == (table, [])
    assert "Wren Connected" in group.gm.text


def test_of_two_who_claim_one_character_only_one_gets_them():
    group = Group().start()
    first, second = group.join(), group.join()
    first.tap("Play Wren")
    second.tap("Play Wren")
    group.settle()
    id_ = group.gm.get("Wren").id
    assert [first.app.owns(id_), second.app.owns(id_)] == [True, False]
    assert "You have no character" in second.text


def test_leaving_hands_the_character_back_and_ending_frees_every_table():
    group, gm, wren, isaude = playing("dungeon-world", "Wren", "Isaude")
    wren.do("edit", who=wren.get("Wren").id, set={"coins": 50})
    wren.tap("Live. Playing together", "Leave this table", "Leave")
    group.settle()
    assert wren.live is None
    assert gm.app.owns(gm.get("Wren").id)
    assert gm.get("Wren").coins == wren.get("Wren").coins == 50
    gm.tap("Live. Playing together", "End for everyone", "End")
    group.settle()
    assert gm.live is isaude.live is None
    assert "The GM has ended playing together" in isaude.text
    assert isaude.names() == ["Brannoc", "Wren", "Isaude"]
    assert [len(text) < 100 for _, text in group.relay.retained.values()] == [True]
    assert not any("scarsheet:live" in key for phone in group.phones for key in phone.device.data)


def test_the_gm_who_opens_their_own_invitation_stays_the_gm():
    group, gm = playing()
    group.join(phone=gm)
    assert (gm.live.peer.is_host, gm.app.dialogs) == (True, [])
    assert "your own table’s invitation" in gm.text
