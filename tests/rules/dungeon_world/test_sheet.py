"""Moves, gear, rest and levels."""

import pytest

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import modifier_of
from pyrules.scenario import perform, table_of
from tests.rules import support
from tests.rules.dungeon_world.test_damage import GAME, ava

RAPIER = {"name": "Rapier", "tags": "close, precise, 1 piercing"}
BOW = {"name": "Bow", "tags": "near, +1 damage"}
ARROWS = {"name": "Arrows", "tags": "3 ammo, 1 weight"}


def move(*dice, **options):
    return {"do": "move", "who": "Ava", "dice": list(dice), **options}


def offers(fields, action):
    outcome = perform(table_of({"game": GAME, "characters": {"Ava": fields}}), action, RandomDice(0))
    return {offer.label: offer.action for offer in outcome.offers}


def test_every_scores_modifier():
    expected = [-3] * 3 + [-2] * 2 + [-1] * 3 + [0] * 4 + [1] * 3 + [2] * 2 + [3]
    assert [modifier_of(score) for score in range(1, 19)] == expected


def test_every_modifier_is_counted_and_shown():
    plate = {"name": "Plate", "tags": "3 armor, clumsy, 14 weight"}
    hero = {"str": 16, "debilities": ["weak"], "forward": 1, "ongoing": 2, "gear": [plate]}
    roll = move(3, 4, stat="str", bonus=1)
    shown = "STR +2, weak -1, forward +1, ongoing +2, clumsy Plate -1, encumbered -1, bonus +1"
    assert shown in support.steps(GAME, {"Ava": hero}, roll)
    assert [ava(hero, *[roll] * times)["last_roll"] for times in (1, 2)] == [10, 9]
    assert ava(hero | {"armored": True}, roll)["last_roll"] == 11
    assert ava(hero, {"do": "attack", "dice": [5]})["forward"] == 1


def test_only_a_miss_marks_xp():
    assert [ava({}, move(3, face, stat="wis"))["xp"] for face in (3, 4)] == [1, 0]


def test_weight_against_load():
    assert [ava({"coins": coins})["weight"] for coins in (99, 100, 250)] == [0, 1, 2]
    rolls = [ava({"coins": coins}, move(4, 4, stat="dex"))["last_roll"] for coins in (1200, 1300, 1400)]
    assert rolls == [8, 7, 7]
    with pytest.raises(RulesError, match="Drop something"):
        ava({"coins": 1500}, move(4, 4, stat="dex"))


def test_hack_and_slash_leads_to_the_weapon_in_hand():
    hero = {"str": 8, "dex": 16, "gear": [BOW, RAPIER]}
    plain, exposed = offers(hero, move(4, 4, name="Hack and Slash")).values()
    assert plain == {"do": "attack", "who": "Ava", "weapon": "Rapier"}
    assert exposed == plain | {"extra": "+1d6", "exposed": True}
    assert list(offers(hero, move(3, 3, name="hack_and_slash"))) == ["Deal damage", "Take their attack"]
    assert not offers(hero, move(1, 1, name="Hack and Slash"))


def test_volley_offers_its_choices():
    hero = {"gear": [RAPIER, BOW, ARROWS]}
    danger, weaker, ammo = offers(hero, move(4, 4, name="Volley")).values()
    assert (danger["weapon"], weaker["extra"]) == ("Bow", "-1d6")
    assert ava(hero, ammo)["gear"][2]["uses"] == 2
    thrower = {"gear": [{"name": "Spear", "tags": "thrown, near"}, ARROWS]}
    assert len(offers(thrower, move(4, 4, name="Volley"))) == 2


def test_defend_holds():
    assert [ava({}, move(face, 4, name="Defend"))["hold"] for face in (6, 3, 2)] == [3, 1, 0]


def test_own_moves_and_spells():
    hero = {
        "class": "cleric",
        "wis": 16,
        "moves": [{"name": "Backstab", "roll": "dex", "damage": "+1d6"}, {"name": "Song", "healing": "d8"}],
        "spells": [{"name": "Cure", "healing": "1d8"}],
    }
    assert offers(hero, move(6, 6, name="Backstab"))["Deal damage +1d6"]["extra"] == "+1d6"
    assert list(offers(hero, move(name="Song"))) == ["Heal d8"]
    assert list(offers(hero, move(4, 4, name="Cure"))) == ["Heal 1d8"]
    assert ava(hero, move(3, 3, name="Cure", price="penalty"), move(6, 6, name="Cure"))["last_roll"] == 13
    with pytest.raises(RulesError, match="not prepared"):
        ava(hero, move(3, 3, name="Cure", price="forget"), move(6, 6, name="Cure"))


def test_injuries_come_up_whenever_the_character_rolls():
    party = {"Ava": {"injuries": ["broken sword arm"]}}
    for action in (move(3, 3, stat="str"), {"do": "attack", "who": "Ava"}):
        assert "broken sword arm. Acting may need Defy Danger" in support.steps(GAME, party, action)


@pytest.mark.parametrize(
    ("name", "hp"), [("Bandages", 5), ("Poultices and Herbs", 8), ("Healing Potion", 11)]
)
def test_healing_items(name, hp):
    hero, use = {"hp": 1, "gear": [{"name": name}]}, {"do": "use_item", "item": name}
    assert ava(hero, use)["hp"] == hp
    with pytest.raises(RulesError, match="left"):
        ava(hero, use, use)


def test_a_potion_can_remove_a_debility_instead():
    hero = {"hp": 1, "debilities": ["sick", "weak"], "gear": [{"name": "Healing Potion"}]}
    result = ava(hero, {"do": "use_item", "item": "Healing Potion", "cure": "sick"})
    assert (result["hp"], result["max_hp"], result["debilities"]) == (1, 20, ["weak"])


def test_an_empty_bundle_weighs_nothing_and_the_next_is_opened():
    hero, use = {"gear": [ARROWS | {"quantity": 2}]}, {"do": "use_item", "item": "Arrows"}
    assert [ava(hero, *[use] * times)["weight"] for times in (2, 3, 5, 6)] == [2, 1, 1, 0]


def test_namesakes_in_the_gear_are_told_apart():
    assert [item["name"] for item in ava({"gear": [BOW, BOW]})["gear"]] == ["Bow", "Bow (2)"]


def test_camp_offers_a_ration():
    hero = {"gear": [{"name": "Dungeon Rations", "tags": "5 uses"}]}
    assert list(offers(hero, {"do": "make_camp", "who": "Ava"})) == ["Ava eats a ration"]
    assert ava(hero, {"do": "make_camp", "ration": True})["gear"][0]["uses"] == 4


@pytest.mark.parametrize(
    ("options", "left"),
    [
        ({"days": 2}, ["weak", "sick"]),
        ({"days": 3, "first": "sick"}, ["weak"]),
        ({"days": 2, "healer": True}, ["sick"]),
        ({"days": 6}, []),
    ],
)
def test_recover(options, left):
    result = ava({"hp": 1, "debilities": ["weak", "sick"]}, {"do": "recover", **options})
    assert (result["hp"], result["debilities"]) == (20, left)


@pytest.mark.parametrize("given", [{}, {"max_hp": 25}])
def test_a_level_of_constitution_raises_both_hp(given):
    result = ava({"con": 15, "hp": 12, "xp": 10, **given}, {"do": "level_up", "stat": "con"})
    assert [result[key] for key in ("level", "xp", "hp", "max_hp")] == [2, 2, 13, 26]


@pytest.mark.parametrize(
    ("hero", "message"), [({"xp": 7}, "costs 8 XP"), ({"xp": 8, "str": 18}, "18 already")]
)
def test_a_level_is_refused(hero, message):
    with pytest.raises(RulesError, match=message):
        ava(hero, {"do": "level_up", "stat": "str"})


def test_a_custom_class():
    result = ava({"class": "custom", "base_hp": 7, "base_load": 5, "damage": "d12", "str": 13})
    assert [result[key] for key in ("max_hp", "max_load", "damage")] == [17, 6, "d12"]


def test_editing_hp_keeps_the_status_in_step():
    down, up = ({"do": "edit", "set": {"hp": hp}} for hp in (0, 3))
    assert (ava({}, down)["status"], ava({}, down, up)["status"]) == ("dying", "ok")


def entry(**parameters):
    return {"do": "set_entry", "list": "gear", **parameters}


def test_entries_are_added_stacked_changed_and_removed():
    add = entry(set=ARROWS)
    assert ava({}, add, add)["gear"] == [ARROWS | {"quantity": 2}]
    assert ava({}, add, entry(set=ARROWS | {"tags": "4 ammo"}))["gear"][1]["name"] == "Arrows (2)"
    assert ava({}, add, entry(name="arrows", set={"quantity": 5}))["weight"] == 5
    assert ava({}, add, entry(name="Arrows", remove=True))["gear"] == []
    with pytest.raises(RulesError, match="has no “Bow”"):
        ava({}, entry(name="Bow", remove=True))


def test_uses_count_without_a_tag_too():
    hero, use = {"gear": [{"name": "Wand", "uses": 2}]}, {"do": "use_item", "item": "Wand"}
    assert ava(hero, use)["gear"] == [{"name": "Wand", "uses": 1}]
    with pytest.raises(RulesError, match="no Wand left"):
        ava(hero, use, use, use)


@pytest.mark.parametrize(
    ("name", "face", "reminder"),
    [
        ("Defend", 4, "your level in damage"),
        ("Take Watch", 4, "wakes unprepared"),
        ("Carouse", 1, "Choose 1"),
        ("Aid or Interfere", 5, "Enter as the bonus: your bonds"),
    ],
)
def test_a_move_says_what_comes_of_it(name, face, reminder):
    roll = {"do": "move", "who": "Ava", "name": name, "dice": [face, face]}
    assert reminder in support.steps("dungeon-world", {"Ava": {}}, roll)


@pytest.mark.parametrize(("typed", "coins"), [("+50", 170), ("−20", 100), ("50", 50), ("+1,000", 1120)])
def test_an_edit_with_a_sign_changes_a_number_that_cannot_be_negative(typed, coins):
    after = ava(
        {"coins": 120, "forward": 1}, {"do": "edit", "who": "Ava", "set": {"coins": typed, "forward": "+2"}}
    )
    assert (after["coins"], after["forward"]) == (coins, 2)


def test_coins_are_gained_and_spent_but_not_owed():
    gain = {"do": "coins", "who": "Ava", "amount": 120}
    assert ava({"coins": 5}, gain, gain | {"amount": 25, "spend": True})["coins"] == 100
    with pytest.raises(RulesError, match="only 5 coins"):
        ava({"coins": 5}, gain | {"spend": True})


@pytest.mark.parametrize(
    ("quivers", "said"), [([ARROWS | {"quantity": 0}], True), ([ARROWS], False), ([], False)]
)
def test_volley_says_when_the_ammo_is_gone(quivers, said):
    words = support.steps(GAME, {"Ava": {"gear": [BOW, *quivers]}}, move(6, 6, name="Volley"))
    assert ("No ammo" in words) == said


def gear(**changes):
    return {"do": "set_entry", "who": "Ava", "list": "gear", **changes}


def test_ammo_entered_after_the_last_arrow_can_be_used():
    (arrows,) = ava({"gear": [ARROWS | {"quantity": 0}]}, gear(name="Arrows", set={"uses": 2}))["gear"]
    assert (arrows["quantity"], arrows["uses"]) == (1, 2)


def test_bought_gear_stacks_on_the_same_without_a_price():
    (arrows,) = ava({"gear": [ARROWS]}, gear(set=ARROWS | {"tags": "3 ammo, 1 coin, 1 weight"}))["gear"]
    assert arrows["quantity"] == 2


def test_healing_may_be_written_among_the_tags():
    salve = {"name": "Salve", "tags": "3 uses, heals 5"}
    assert ava({"hp": 1, "gear": [salve]}, {"do": "use_item", "who": "Ava", "item": "Salve"})["hp"] == 6


def test_a_stored_tag_that_cannot_be_read_leaves_the_others_counting():
    hero = Creature.load(
        {"name": "Ava", "gear": [{"name": "Odd", "tags": "2 armor, +1 damage - better, 3 weight"}]}
    )
    assert (hero.armor, hero.weight) == (2, 3)
