"""A level's move and spell, and those that are owed."""

import random

import pytest

from pyrules import RulesError
from pyrules.engine.resolve import resolve
from pyrules.games.dungeon_world import advances, advancing
from pyrules.games.dungeon_world.owed import moves_owed, owed_in_words
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS, moves_of
from pyrules.games.dungeon_world.spellcasting import budget, caster_classes, known_spells, spell_cost
from pyrules.scenario import table_of

BOOK = ["Alarm", "Charm Person", "Magic Missile"]
SWORD = {"name": "Sword", "tags": "signature, close, 2 weight", "text": "Enhancements: Sharp"}


def table(class_, level=1, *moves, **fields):
    hero = {"class": class_, "level": level, "xp": 200, "class_moves": list(moves), **fields}
    return table_of({"game": "dungeon-world", "characters": {"Ava": hero}})


def levels(before, **parameters):
    return resolve(before, {"do": "level_up", "who": "Ava", "stat": "str", **parameters}, None)


def hero_after(before, **parameters):
    return levels(before, **parameters).table.characters["Ava"]


def takes(before, **parameters):
    return resolve(before, {"do": "take_owed", "who": "Ava", **parameters}, None).table


def test_a_replaced_move_goes_and_hands_over_its_hold_and_its_pin():
    old = "Divine Intervention"
    hero = hero_after(table("cleric", 5, old, holds={old: 1}, pinned=[old]), move="divine invincibility")
    assert hero.class_moves == hero.pinned == ("Divine Invincibility",)
    assert hero.holds == {"Divine Invincibility": 1}


def test_a_replacing_move_stands_in_for_what_another_requires():
    (hero,) = table("fighter", 7, "Bloodthirsty").characters.values()
    needy = moves_of("fighter")[-1].but(requires="Merciless", replaces="")
    assert advances._why_not(hero, needy, 7) == ""
    assert "Merciless" in advances._why_not(hero.but(class_moves=()), needy, 7)


@pytest.mark.parametrize(
    ("before", "parameters", "reason"),
    [
        (
            ("fighter", 4, "Merciless"),
            {"move": "Bloodthirsty"},
            "Bloodthirsty .* opens at level 6. The nearest",
        ),
        (("fighter", 5), {"move": "Bloodthirsty"}, "it replaces Merciless, which Ava lacks"),
        (("fighter", 5), {"move": "Evil Eye"}, "it requires Seeing Red"),
        (("fighter", 2, "Merciless"), {"move": "Merciless"}, "has it already"),
        (("fighter", 6, "Bloodthirsty"), {"move": "Merciless"}, "Bloodthirsty has replaced it"),
        (("fighter",), {"move": "Cheap Shot"}, "Cheap Shot cannot be taken: it is the thief’s"),
        (("fighter",), {"move": "Armored"}, "it is a starting move"),
        (("fighter",), {"move": "Mercyless"}, "“Mercyless”.*Merciless"),
        (("fighter",), {"move": "Multiclass Dabbler"}, "The move that Multiclass Dabbler brings"),
        (("fighter",), {"move": "Multiclass Dabbler", "borrow": "Cheap Shot"}, "opens at level 3"),
        (("fighter", 3), {"move": "Multiclass Dabbler", "borrow": "Merciless"}, "does not offer it"),
        (("fighter", 3), {"move": "Multiclass Dabbler", "borrow": "thief: Human"}, "does not offer it"),
        (("fighter", 3), {"move": "Multiclass Dabbler", "borrow": "Hunter’s Brother"}, "does not offer it"),
        (("fighter", 3, "Armored"), {"move": "Multiclass Dabbler", "borrow": "paladin: Armored"}, "already"),
        (
            ("cleric", 6),
            {"move": "Multiclass Dabbler", "borrow": "Divine Favor"},
            "casts cleric spells already",
        ),
        (("druid",), {"move": "Hunter’s Brother", "borrow": "Backstab"}, "does not offer it"),
        (("fighter",), {"move": "Merciless", "borrow": "Backstab"}, "brings no further move"),
        (("fighter",), {"move": "Merciless", "picks": "Sharp"}, "nothing to pick"),
        (("fighter",), {"borrow": "Backstab"}, "can only come with a new move"),
        (("ranger", 2, "Elf"), {"move": "Half-Elven"}, "only be the first advancement"),
        (("fighter",), {"spell": "Alarm"}, "no spellbook"),
        (("wizard",), {"spell": "Fireball"}, "Fireball .* level 3 spell, above level 2. The nearest"),
        (("wizard",), {"spell": "Light"}, "has it already"),
        (("wizard",), {"spell": "Bless"}, "not a wizard’s spell"),
        (("wizard",), {"spell": ["Alarm", "Alarm"]}, "has it already"),
        (("wizard",), {"move": "Expanded Spellbook", "picks": "Alarm", "spell": "Alarm"}, "has it already"),
    ],
)
def test_a_refusal_gives_its_reason(before, parameters, reason):
    with pytest.raises(RulesError, match=reason):
        levels(table(*before), **parameters)


def test_the_books_own_example_of_a_borrowed_commune():
    third = levels(table("fighter", 2), move="Multiclass Dabbler", borrow="Commune").table
    hero = third.characters["Ava"]
    assert [(move.class_, move.name) for move in hero.held_moves[1:]] == [
        ("cleric", "Commune"),
        ("cleric", "Cast a Spell"),
    ]
    assert (budget(hero, "cleric"), budget(hero_after(third), "cleric")) == (2, 3)


def test_a_borrowed_spellbook_starts_with_three_spells_and_weighs_one():
    hero = hero_after(table("bard"), move="Multiclass Dabbler", borrow="Prepare Spells", spell=BOOK[:2])
    assert (caster_classes(hero), hero.weight, owed_in_words(hero)) == (["wizard"], 1, "1 spell")
    assert {move.name for move in hero.held_moves} >= {"Spellbook", "Prepare Spells", "Cast a Spell"}


def test_divine_favor_makes_a_level_1_cleric():
    hero = hero_after(table("paladin", 3), move="Divine Favor")
    assert (hero.class_moves, hero.casting_since) == (
        ("Divine Favor", "Commune", "Cast a Spell"),
        {"cleric": 4},
    )


def test_half_elven_brings_the_other_races_move():
    assert hero_after(table("ranger", 1, "Human"), move="Half-Elven").class_moves == (
        "Human",
        "Half-Elven",
        "Elf",
    )


def test_hunters_brother_is_not_a_level_lower():
    assert (
        "Viper’s Strike"
        in hero_after(table("druid"), move="Hunter's Brother", borrow="Viper's Strike").class_moves
    )


def test_a_special_trick_counts_only_with_the_companion():
    hero = hero_after(table("ranger", 5), move="Special Trick", borrow="Iron Hide")
    assert (hero.armor, hero.but(situations=("with_companion",)).armor) == (0, 1)


def test_improved_weapon_changes_the_weapon():
    before = table("fighter", gear=[SWORD])
    assert hero_after(before, move="Improved Weapon", picks=["Reach", "versatile"]).gear[0].read.has("reach")
    for picks, reason in (([], "Enhancement"), (["Versatile"], "Further range"), (["Sharp"], "Sharp")):
        with pytest.raises(RulesError, match=reason):
            levels(before, move="Improved Weapon", picks=picks)


def test_well_trained_adds_a_training():
    before = table("ranger", companion={"name": "Ash", "trainings": ["Hunt"]})
    assert hero_after(before, move="Well-Trained", picks="guard").companion.trainings == ("Hunt", "Guard")


def test_picks_count_at_once_or_are_offered_next():
    before = table("wizard", spellbook=BOOK)
    hero = hero_after(before, move="Expanded Spellbook", picks="Bless", spell="Telepathy")
    assert {"Bless", "Telepathy"} <= {spell.name for spell in known_spells(hero, "wizard")}
    hero = hero_after(before, move="Prodigy", picks="Alarm")
    assert spell_cost(hero, *hero.book_spells(["Alarm"])) == 0
    assert [offer.action["do"] for offer in levels(before, move="Prodigy").offers] == ["set_picks"]


def test_what_is_left_out_is_owed_and_is_taken_as_at_its_own_level():
    after = levels(levels(table("wizard", 1, "Ritual", spellbook=BOOK)).table).table
    assert "2 moves and 2 spells" in after.prompts(after.characters["Ava"])[-1].text
    with pytest.raises(RulesError, match="above level 2"):
        takes(after, spell="Fireball")
    after = takes(takes(after, move="Logical", spell=["Fireball", "Telepathy"]), move="Arcane Ward")
    assert owed_in_words(after.characters["Ava"]) == ""
    with pytest.raises(RulesError, match="is not owed"):
        takes(after, move="Prodigy")
    with pytest.raises(RulesError, match="opens at level 6"):
        takes(table("fighter", 7), move="Superior Warrior")


def test_typed_moves_are_not_nagged_about_and_count_as_chosen():
    typed = [{"name": "Bend Bars, Lift Gates"}, {"name": "Merciless"}, {"name": "Giant’s Blood"}]
    before = table("fighter", 4, xp=0, moves=typed)
    assert (list(before.prompts(before.characters["Ava"])), moves_owed(before.characters["Ava"])) == ([], 1)


@pytest.mark.parametrize("class_", PLAYBOOKS)
def test_whatever_is_listed_as_open_can_be_taken_and_leaves_nothing_owed(class_):
    chance, starting = random.Random(0), [move.name for move in moves_of(class_) if move.kind == "starting"]
    for _ in range(5):
        now = table(class_, 1, "Human", *starting, spellbook=BOOK * (class_ == "wizard"))
        for level in range(2, 11):
            hero = now.characters["Ava"].but(level=level)
            move = chance.choice([one for one, why in advances.own_moves(hero, level).items() if not why])
            further = [one for one, why in advances.further_moves(hero, move, level).items() if not why]
            borrow = hero.listed(chance.choice(further)) if further else ""
            hero = advancing.with_moves(hero, level, advancing.chosen_moves(hero, level, move.name, borrow))
            slots = advances.spell_levels(hero, new_level=True)
            spells = [
                one.name for one, why in advances.new_spells(hero, max(slots, default=0)).items() if not why
            ]
            chosen = chance.sample(spells, len(slots))
            stat = ("str", "dex")[level % 2]
            now = levels(now, stat=stat, move=move.name, borrow=borrow, spell=chosen).table
            assert owed_in_words(now.characters["Ava"]) == ""
