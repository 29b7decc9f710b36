"""The book's moves and spells in an export are kept by name."""

import json

import pytest

from pyrules.formats.importers import read
from pyrules.games.dungeon_world import GAME
from tests.formats.importers.exports import actor, imported, item, paper


def moves(*names):
    return [item(name, "move", description="") for name in names]


def test_foundry_moves_the_race_and_spells_are_recognised_and_listed():
    spells = [
        item("Bless", "spell", spellLevel=1, prepared=True, description="<p>Our version lasts a day.</p>"),
        item("Light", "spell", spellLevel=0, prepared=True),
        item("Salt Ward", "spell", spellLevel=1, prepared=True),
    ]
    (one,) = read(json.dumps(actor(*moves("Cast A Spell", "Turn Undead", "Ale Lore"), *spells))).characters
    hero = GAME.character.create(one.fields)
    assert (hero.class_moves, hero.prepared) == (("Dwarf", "Cast a Spell", "Turn Undead"), ("Bless",))
    assert [entry.name for entry in (*hero.moves, *hero.spells)] == ["Ale Lore", "Salt Ward"]
    assert "Bless: Our version lasts a day." in hero.notes
    lines = {"Book moves: Dwarf; Cast a Spell; Turn Undead", "Book spells: Bless; Light", "Moves: Ale Lore"}
    assert lines <= set(one.understood)


def test_dungeon_paper_fills_the_spellbook_and_drops_only_the_books_text():
    spells = [
        {
            "name": "Magic Missile",
            "level": 1,
            "prepared": True,
            "description": "Deal 2d4 damage.",
            "dice": ["2d4"],
        },
        {"name": "Alarm", "level": 1, "prepared": False, "description": "It barks."},
    ]
    export = paper(spells=spells, race={"name": "Elf", "description": "Deal 2d4 damage"})
    export["characters"][0]["class"] |= {"key": "wizard", "name": "Wizard"}
    (one,) = read(json.dumps(export), lambda _: "Deal 2d4 damage to one target.").characters
    hero = GAME.character.create(one.fields)
    assert (hero.spellbook, hero.prepared) == (("Magic Missile", "Alarm"), ("Magic Missile",))
    assert (hero.class_moves, hero.race, hero.notes) == (("Elf",), "Elf", "Alarm: It barks.")


@pytest.mark.parametrize("theirs", [2, 3])
def test_armor_from_a_move_counts_once_whether_or_not_the_tool_had_it(theirs):
    hero, _ = imported(actor(*moves("Iron Hide"), class_="The Fighter", ac={"value": theirs}))
    assert (hero.armor, hero.bonuses) == (3, ())


def test_armor_that_a_move_gives_only_sometimes_is_not_made_lasting():
    hero, doubts = imported(actor(*moves("Holy Protection"), class_="The Paladin", ac={"value": 3}))
    assert (hero.armor, hero.edited({"situations": ["quest"]}).armor) == (2, 3)
    assert "Holy Protection" in doubts


def test_dice_from_a_move_leave_the_damage_line():
    damage = {"value": "d10", "misc": "+1d8", "piercing": ""}
    hero, _ = imported(actor(*moves("Merciless", "Bloodthirsty"), class_="The Fighter", damage=damage))
    assert hero.damage == "d10"


def test_foundrys_layout_of_results_and_rolls_is_no_change_to_the_text():
    move = item(
        "Merciless",
        "move",
        description="<p>When you<b> hit</b>, deal +1d4.</p><p>Additional damage roll: [[/roll 1d4]]</p>",
        moveResults={"success": {"value": "<p>Hold 2.</p>"}},
    )
    export = json.dumps(actor(move, class_="The Fighter"))
    (one,) = read(export, lambda _: "When you hit, deal +1d4. On a 10+, hold 2.").characters
    assert "Merciless" in one.fields["class_moves"]
    assert "Merciless" not in one.fields["notes"]
