"""Typed moves and spells are swapped for the book's, with nothing lost and nothing counted twice."""

import pytest

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.playbooks import CASTERS, PLAYBOOKS, moves_of, spells_of
from pyrules.games.dungeon_world.recognition import matches, swap


def hero(class_, **fields):
    return Creature.create({"name": "Ava", "class": class_, **fields})


def named(*names):
    return [{"name": name} for name in names]


def swapped(before, **options):
    return before.edited(swap(before, **options).changes)


@pytest.mark.parametrize("class_", PLAYBOOKS)
def test_every_move_is_known_however_it_is_typed(class_):
    names = [move.name for move in moves_of(class_)]
    after = swapped(hero(class_, moves=named(*(name.upper().replace("’", "'") + " " for name in names))))
    assert (list(after.class_moves), after.moves, after.notes) == (names, (), "")


@pytest.mark.parametrize("class_", CASTERS)
def test_every_spell_is_known_and_cantrips_need_no_listing(class_):
    spells = spells_of(class_)
    after = swapped(hero(class_, level=10, spells=named(*(spell.name.lower() for spell in spells))))
    listed = tuple(spell.name for spell in spells if spell.level)
    assert (after.spells, after.prepared) == ((), listed)
    assert after.spellbook == (listed if class_ == "wizard" else ())


@pytest.mark.parametrize(
    ("class_", "typed", "listed"),
    [
        ("fighter", "Bend Bars, Lift Gates (Str)", "Bend Bars, Lift Gates"),
        ("fighter", "Armoured", "Armored"),
        ("fighter", "Backstab", "Backstab"),
        ("paladin", "Divine Protection (Cleric)", "cleric: Divine Protection"),
        ("bard", "Eldritch Tome", "Eldritch Tones"),
        ("fighter", "Divine Protection", None),
        ("fighter", "Merciless Laughter", None),
        ("barbarian", "Merciless", None),
    ],
)
def test_names(class_, typed, listed):
    assert swapped(hero(class_, moves=named(typed))).class_moves == ((listed,) if listed else ())


def test_an_effect_that_was_typed_counts_once():
    bonuses = [{"name": "Merciless", "damage": "+1d4"}, {"name": "Blessing", "damage": "+1"}]
    before = hero("fighter", damage="d10 + 1d4", moves=[{"name": "Iron Hide", "armor": 1}], bonuses=bonuses)
    after = swapped(before)
    assert (after.armor, after.damage, after.notes) == (1, "d10", "")
    assert [bonus.name for bonus in after.bonuses] == ["Blessing"]
    assert set(after.class_moves) == {"Iron Hide", "Merciless"}


def test_only_what_the_book_does_not_say_goes_to_the_notes():
    spell = {"name": "Magic Missile", "text": "Darts fly; deal 2d4 DAMAGE.\nMine are green.", "damage": "3d4"}
    before = hero("wizard", spells=[spell], notes="Owes Bo.")
    after = swapped(before, book_text=lambda _: "Darts fly. Deal **2d4** damage.")
    assert after.notes == "Owes Bo.\nMagic Missile: Mine are green.\nDamage: 3d4"
    assert "Darts fly; deal" in swapped(before).notes


def test_a_level_of_ones_own_is_kept():
    assert swapped(hero("wizard", spells=[{"name": "Fireball", "level": 2}])).notes == "Fireball: Level: 2"


def test_what_a_name_adds_is_kept():
    assert "(Old Tooth)" in swapped(hero("fighter", moves=named("Signature Weapon (Old Tooth)"))).notes


def test_what_could_not_be_kept_stays_typed():
    full = hero("fighter", moves=[{"name": "Merciless", "text": "Mine."}], notes="x" * 19_999)
    too_high = hero("cleric", spells=[{"name": "Plague", "prepared": False}])
    no_caster = hero("thief", spells=named("Invisibility"))
    rebuilt = hero("fighter", moves=[{"name": "Heirloom", "dice": "d6+d8"}])
    assert [swap(one).changes for one in (full, too_high, no_caster, rebuilt)] == [{}] * 4


def test_one_entry_can_be_swapped_alone():
    before = hero("wizard", race="Elf", spells=[{"name": "Alarm", "prepared": False}, {"name": "Sleep"}])
    assert [match.entry.name for match in matches(before)] == ["Elf", "Alarm", "Sleep"]
    after = swapped(before, only=matches(before)[1:2])
    assert (after.spellbook, after.prepared, after.class_moves) == (("Alarm",), (), ())
    assert [spell.name for spell in after.spells] == ["Sleep"]
