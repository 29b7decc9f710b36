"""The GM's tools, by their controls: dice, notes, the monster questions, treasure and hirelings."""

import re
from pathlib import Path

import pytest

from pyrules.formats.backup import read_backup
from pyrules.formats.link import read_link
from pyrules.games import load_game
from pyrules.games.dungeon_world.character import Creature
from tests.live.group import Group, playing
from web.app.games import view_of
from web.app.screens.data.share import Shared
from web.app.state.navigation import go

GAMES = ("dungeon-world", "kleptonomicon", "go-action-fun-time", "maso", "roll-1")


def gm_of(game="dungeon-world"):
    return Group(game).gm


def write(phone, tag_part, text):
    call = next(call for kind, call, tag in phone.controls() if kind == "input" and tag_part in tag)
    assert phone.call(*call, text) is None


def press(phone, label):
    """The control whose text starts with this, however it is marked up."""
    for _, call, tag in phone.controls():
        if re.sub(r"<[^>]*>", "", phone.top.partition(tag)[2][:400]).startswith(label):
            assert phone.call(*call) is None
            return
    raise LookupError(label)


def with_notes(gm):
    gm.do("prepare_fight", name="Crypt", notes="SECRET trapdoor")
    gm.tap("Menu", "The GM’s notes", "Write notes for the table")
    write(gm, "notes", "SECRET traitor")
    gm.tap("Apply", "Close", "Close")


@pytest.mark.parametrize("game", GAMES)
def test_the_roller_shows_odds_takes_real_dice_and_logs(game):
    gm = gm_of(game)
    gm.tap("Menu", "Roll dice", "2", "d6")
    assert "Total: 2 to 12, 7 on average" in gm.text
    gm.tap("d6 shows 6", "d6 shows 3", "Apply")
    entry = gm.reloaded().app.store.history.done[-1]
    assert (entry.title, entry.headline) == (f"{gm.app.character.name} rolls 2d6", "9")


def test_notes_that_are_half_written_outlast_a_reload_and_can_be_emptied():
    gm = gm_of()
    with_notes(gm)
    gm.tap("Menu", "The GM’s notes", "Edit notes for Crypt")
    write(gm, "notes", "Half a")
    gm.tap("Close")
    gm.reload()
    gm.tap("Menu", "The GM’s notes", "Edit notes for Crypt", "Apply", "Edit notes for the table")
    write(gm, "notes", "")
    gm.tap("Apply")
    assert (gm.app.table.setup.notes, gm.app.table.setup.prepared[0].notes) == ("", "Half a")


def test_starting_a_fight_shows_its_notes_first():
    gm = gm_of()
    with_notes(gm)
    gm.tap("Table", "Add foes", "Crypt")
    assert gm.top.index("trapdoor") < gm.top.index("traitor")


def test_a_tables_link_holds_the_notes_only_when_asked():
    gm = gm_of()
    with_notes(gm)
    gm.tap("Menu", "Share this table")
    for count in (0, 2, 0):
        shared = gm.app.dialog_state(Shared)
        assert [one.text().count("SECRET") for one in (shared.backup, read_link(shared.link))] == [count] * 2
        gm.tap("Include the GM’s notes")


def test_the_notes_are_in_no_message_and_players_can_roll():
    group, gm, player = playing("dungeon-world", gm_of().app.character.name)
    with_notes(gm)
    for do, parameters in (
        ("start_fight", {"name": "Crypt"}),
        ("set_notes", {"fight": "Crypt", "notes": "SECRET"}),
    ):
        gm.do(do, **parameters)
        group.settle()
    gm.call("state.navigation:undo")
    late = group.join()
    player.tap("Menu")
    assert "GM’s notes" not in player.text
    player.tap("Roll dice", "d4", "d4 shows 3", "Apply")
    group.beat()
    said = str(group.relay.published)
    assert f"{player.app.character.name} rolls d4" in said
    assert "SECRET" in gm.app.table.setup.notes
    assert "SECRET" not in said + str(player.app.table.dump()) + late.text


def test_the_bestiary_is_filtered_by_setting_and_tag():
    gm = gm_of()
    gm.tap("Table", "Add foes")
    write(gm, "'Tag'", "Horde")
    assert "From the book (39)" in gm.text
    write(gm, "'Setting'", "Cavern Dwellers")
    assert "Cave Rat" in gm.text
    assert not re.search("Ankheg|Skeleton", gm.text)


def test_the_stat_block_follows_the_answers():
    gm = gm_of()
    gm.tap("Table", "Add foes", "One more", "Monster questions")
    for answer in ("Just one", "Like a cart", "Cuts metal", "Rips metal apart", "Trickery"):
        press(gm, answer)
    assert "Attack (d10+1, 3 piercing) 16 HP, 0 armor" in gm.text
    assert "Write a move about its dirty tricks" in gm.text
    assert "the party wins" in gm.text
    assert "Also set" not in gm.text
    write(gm, "name", "Rakshasa")
    gm.reload()
    gm.tap("Apply")
    assert (gm.get("Rakshasa 2").hp, gm.app.table.setup.kept[0]["name"]) == (16, "Rakshasa")


@pytest.mark.parametrize("later", [False, True])
def test_treasure_goes_to_one_character_once(later):
    gm = gm_of()
    hero = gm.app.character
    gm.do("add", set={"name": "Ogre", "kind": "monster", "damage": "d8+5", "hp": 0})
    gm.call(go, "sheet", gm.get("Ogre").id)
    gm.tap("Roll its treasure", "Divine", "d8 shows 7", "d4 shows 2")
    gm.tap(*(["Apply", f"Give to {hero.name}", "Apply"] if later else [f"Give to {hero.name}"]))
    assert (gm.get(hero.name).coins - hero.coins, gm.get(hero.name).gear[-1].name) == (200, "Token of a god")
    assert "Give to" not in gm.text
    gm.call("state.navigation:undo")
    assert (gm.get(hero.name).coins, "Give to" in gm.text) == (hero.coins, True)


def test_treasure_reaches_a_players_phone():
    name = gm_of().app.character.name
    group, gm, player = playing("dungeon-world", name)
    coins = player.get(name).coins
    gm.do("add", set={"name": "Ogre", "kind": "monster", "damage": "d8+5", "hp": 0})
    gm.call(go, "sheet", gm.get("Ogre").id)
    gm.tap("Roll its treasure", "d8 shows 7", "d4 shows 2", f"Give to {name}")
    group.settle()
    player.tap("Apply")
    assert "Give to" not in gm.text
    assert player.get(name).coins == coins + 200


def test_a_hireling_is_hired_ordered_and_offered_on_the_forms():
    gm = gm_of()
    gm.tap("New hireling", "Loyalty plus 1", "Warrior plus 1", "Protector plus 1", "Priest plus 1", "Money")
    write(gm, "name", "Bors")
    gm.tap("Apply", "Bors: Paid", "Order: Bors", "d6 shows 3", "d6 shows 3")
    assert "Bors’s loyalty +1, cost not paid -1" in gm.text
    gm.tap("Apply", "Deal damage")
    press(gm, "Warrior Bors +1")
    assert "Warrior Bors +1" in gm.outcome.steps[0].text
    gm.tap("Cancel", "Take damage", "9")
    press(gm, "Protector Bors +1")
    gm.tap("Apply")
    assert "Protector 1 (-1)" in gm.text
    hurt = gm.app.character.hp
    gm.tap("First Aid: Bors", "Apply")
    assert gm.app.character.hp == hurt + 2


def test_notes_and_hirelings_open_as_they_were_first_saved():
    frozen = Path(__file__).parents[1] / "formats/frozen/notes-and-hirelings-1.json"
    table = read_backup(frozen.read_text("utf-8")).tables[0].open(load_game("dungeon-world")).table
    assert (table.setup.notes, table.setup.prepared[0].notes) == ("The mayor lies.", "A trapdoor")
    (bors,) = table.characters["Ava"].hirelings
    assert (bors.cost, bors.protector, bors.worn) == ("Money", 2, 1)
    assert [amount for _, amount in bors.loyalty_parts()] == [2, 1, -1]


def test_a_wide_screen_shows_a_foes_attack_to_the_gm_alone():
    _, gm, player = playing("go-action-fun-time", gm_of("go-action-fun-time").app.character.name)
    for phone in (gm, player):
        phone.app.device.wide = True
        phone.draw()
    assert ("Attacks with 5d6+4" in gm.text, "Attacks with" in player.text) == (True, False)


def test_a_monster_without_figures_shows_no_attack():
    assert view_of("dungeon-world").attack(Creature.create({"name": "Acolyte", "kind": "monster"})) == ""
