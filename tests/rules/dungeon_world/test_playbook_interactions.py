"""Where moves meet each other, levels and edits, and where the book leaves a ruling to the table."""

import pytest

from pyrules import RulesError, play
from pyrules.dice import TypedDice
from pyrules.engine.resolve import resolve
from pyrules.games import load_game
from pyrules.scenario import table_with
from tests.rules import support
from tests.rules.dungeon_world.scenes import (
    DAGGER,
    WOLF,
    attack,
    end,
    healing,
    hit,
    move,
    offers,
    played,
    prepare,
)

RICH = {"xp": 99}
CHOSEN = {"class_moves": ["Chosen One"], "move_choices": {"Chosen One": "Bless"}}


def level(name=None, **more):
    return {"do": "level_up", "who": "A", "stat": "str", **({"move": name} if name else {}), **more}


def table(fields, friend=None):
    others = {"B": {"hp": 1, **(friend or {})}, "M": {"kind": "monster", "max_hp": 9}}
    return table_with(load_game("dungeon-world"), {"A": fields, **others})


def undiced(action):
    return {key: value for key, value in action.items() if key != "dice"}


def test_a_borrowed_move_counts_levels_from_the_first_move_of_its_class():
    first, second = (
        level("Multiclass Dabbler", borrow="Turn Undead"),
        level("Multiclass Initiate", borrow="Devoted Healer"),
    )
    assert played("bard", "", first, level(), second, healing(0), level=4, **RICH)["B"]["hp"] == 1 + 3
    assert played("bard", "Devoted Healer", healing(0), level=4)["B"]["hp"] == 1 + 4


def test_spells_from_a_move_that_was_edited_in_rise_with_each_level():
    after = played("paladin", "Divine Favor", level(), level(), prepare("Darkness", "Bless"), level=2, **RICH)
    assert after["A"]["prepared"] == ["Darkness", "Bless"]


def test_the_two_divine_protections_are_different_moves():
    after = played(
        "paladin", "Holy Protection; cleric: Divine Protection", level("Divine Protection"), level=6, **RICH
    )
    assert after["A"]["class_moves"] == ["cleric: Divine Protection", "Divine Protection"]
    with pytest.raises(RulesError, match="it replaces Divine Protection, which A lacks"):
        played("cleric", "paladin: Divine Protection", level("Divine Armor"), level=6, **RICH)


def test_cantrips_and_borrowed_spells_in_a_spellbook_pay_no_levels_debt():
    fields = {"spellbook": ["Light", "Bless", "Alarm", "Sleep"], "move_choices": {"Human": "Bless"}}
    assert "1 move and 2 spells" in played("wizard", "Human", level(), **fields, **RICH)["steps"]


def test_picks_that_are_edited_in_count_however_they_are_spelt():
    fields = {"situations": ["animal_form"], "move_choices": {"formcrafter": ["+1 str", "-1 cha"]}}
    after = played("druid", "Formcrafter", move("Parley", 4, 4), **fields)["A"]
    assert (after["last_roll"], after["move_choices"]) == (7, {"Formcrafter": ["+1 STR", "-1 CHA"]})
    fields = {"sustained": ["bless"], "spell_targets": {"bless": "B"}}
    assert played("cleric", "", move("Parley", 4, 4, who="B"), **fields)["B"]["last_roll"] == 9


@pytest.mark.parametrize(
    ("picks", "message"),
    [
        ({"Chosen Won": "Bless"}, "The nearest are: Chosen One"),
        ({"Chosen One": "Bles"}, "The nearest are: Bless"),
        ({"Formshaper": "armour"}, "not a choice for Formshaper"),
    ],
)
def test_an_unknown_pick_is_refused(picks, message):
    with pytest.raises(RulesError, match=message):
        played("cleric", "", move_choices=picks)


def test_a_dwarfs_rote_for_stone_leaves_the_whole_spell_to_prepare():
    words = "Words of the Unspeaking"
    assert played("cleric", "Dwarf", prepare(words), move(words, 6, 6))["A"]["prepared"] == []
    assert played("cleric", "Dwarf", prepare(words), level=5)["A"]["prepared"] == [words]


def test_an_empowered_spell_stays_doubled_for_its_own_targets_until_it_ends():
    doubled = move("Bless", 6, 6, target="B", boost="effects", price="attention")
    rolls = move("Parley", 4, 4), move("Parley", 4, 4, who="B")
    after = played("cleric", "Empower", doubled, move("Bless", 6, 6, target="A"), *rolls, prepared=["Bless"])
    assert (after["A"]["last_roll"], after["B"]["last_roll"]) == (9, 10)
    assert played("cleric", "Empower", doubled, end("Bless"), prepared=["Bless"])["A"]["empowered"] == []


@pytest.mark.parametrize(
    ("hero", "moves", "spell", "blow", "damage"),
    [
        ("cleric", "Empower", "Magic Weapon", attack(1, 4, 4), 9),
        ("wizard", "Empowered Magic", "Cloudkill", attack(1, using="Cloudkill"), 7),
    ],
)
def test_an_empowered_spell_adds_more_damage(hero, moves, spell, blow, damage):
    cast = move(spell, 6, 6, boost="effects", price="attention")
    assert played(hero, moves, cast, blow, prepared=[spell])["M"]["hp"] == 50 - damage


def test_a_doubled_harm_hurts_its_caster_twice_over():
    cleric = {"class": "cleric", "class_moves": ["Greater Empower"], "prepared": ["Harm"]}
    assert offers(cleric, move("Harm", 6, 6, boost="effects"))[1]["damage"] == ["2d6, ignores armor"]


@pytest.mark.parametrize("strike", [attack(1, who="B"), move("Volley", 1, 1, who="B")])
def test_invisibility_ends_when_its_target_attacks(strike):
    cast, fields = move("Invisibility", 6, 6, target="B"), {"prepared": ["Invisibility"]}
    assert played("wizard", "", cast, attack(1), **fields)["A"]["sustained"] == ["Invisibility"]
    assert played("wizard", "", cast, strike, **fields)["A"]["sustained"] == []


@pytest.mark.parametrize("spell", ["Telepathy", "Cage"])
def test_some_spells_have_one_target_at_a_time(spell):
    casts = [move(spell, 6, 6, target=target) for target in "BM"]
    after = played("wizard", "", *casts, prepared=[spell])["A"]
    assert (after["sustained"], after["spell_targets"]) == ([spell], {spell: ["M"]})


def test_a_cage_outlasts_a_spell_that_fails():
    assert played("wizard", "", move("Light", 1, 1), sustained=["Cage"])["A"]["sustained"] == ["Cage"]


def test_each_summoned_creature_has_its_penalty_and_its_traits_are_offered():
    cast, fields = move("Summon Monster", 6, 6), {"level": 5, "prepared": ["Summon Monster"]}
    assert played("wizard", "", cast, cast, move("Light", 6, 6), **fields)["A"]["last_roll"] == 10
    count, frail, strong = offers({"class": "wizard", **fields}, cast)
    assert (count["amount"], frail["set"]["max_hp"], strong["set"]["max_hp"]) == ("d6", 1, 11)


def test_sleep_offers_its_count():
    (count,) = offers({"class": "wizard", "prepared": ["Sleep"]}, move("Sleep", 6, 6))
    assert resolve(table({}), count, TypedDice([3])).headline == "Enemies: 3"


def test_a_hazard_does_not_fall_for_a_mirror_image():
    fall = {"do": "hazard", "who": "A", "severity": "blood", "dice": [5]}
    assert played("wizard", "", fall, lingering=["Mirror Image"])["A"]["hp"] == 9


def test_a_cantrip_can_be_staked_and_lost():
    counter = move("Counterspell", 4, 4, stake="light")
    assert played("wizard", "Counterspell", counter, prepared=["Light"])["A"]["forgotten"] == ["Light"]


def test_spells_from_a_special_trick_need_the_companion():
    trick, together = level("Special Trick", borrow="Commune"), {"situations": ["with_companion"]}
    assert (
        played("ranger", "", trick, move("Light", 6, 6), level=5, **RICH, **together)["A"]["last_roll"] == 12
    )
    with pytest.raises(RulesError, match="only while working with their companion"):
        played("ranger", "", trick, move("Light", 6, 6), level=5, **RICH)


def test_the_scent_of_one_foe_outlasts_a_blow_at_another():
    at_m, at_b = (attack(1, move="Hack and Slash", target=target) for target in "MB")
    fields = {"B": {"hp": 9}}
    assert played("fighter", "Scent of Blood", at_m, at_b, attack(1, 4), **fields)["M"]["hp"] == 44
    unaimed = played("fighter", "Scent of Blood", at_m, at_b, attack(1, 4, target=[]), **fields)
    assert [bonus["against"] for bonus in unaimed["A"]["bonuses"]] == ["M"]


def test_a_bonus_from_a_move_is_rolled_after_typed_ones():
    art = move("Arcane Art", 6, 6, target="A", options="+1d4 to their next damage")
    typed = {"do": "set_entry", "who": "A", "list": "bonuses", "set": {"name": "Rage", "damage": "+1d12"}}
    assert played("bard", "Arcane Art", art, typed, attack(1, 12, 4))["M"]["hp"] == 33


def test_a_halflings_volley_needs_no_listed_weapon():
    assert played("thief", "Halfling", attack(1, move="Volley"))["M"]["hp"] == 47


def test_two_rangers_set_one_watch():
    friend = {"class": "ranger", "class_moves": ["A Safer Place"]}
    assert played("ranger", "A Safe Place", move("Take Watch", 4, 4), B=friend)["A"]["last_roll"] == 9


def test_a_word_in_a_bond_is_not_taken_for_a_name():
    fields = {"bonds": ["I will keep Bo safe.", "Will owes me."], "B": {"name": "Will"}}
    assert played("cleric", "", move("Aid or Interfere", 4, 4, target="B"), **fields)["A"]["last_roll"] == 9


def test_a_typed_cast_a_spell_takes_the_penalty_to_cast():
    fields = {"moves": [{"name": "Cast a Spell", "roll": "int"}], "casting": -1}
    assert played("wizard", "", move("Cast a Spell", 4, 4), **fields)["A"]["last_roll"] == 7


@pytest.mark.parametrize(("answer", "hp"), [("no", 5), ("yes", 8)])
def test_the_table_rules_whether_bandages_are_the_healers_healing(answer, hp):
    cleric = {
        "class": "cleric",
        "level": 3,
        "class_moves": ["Devoted Healer"],
        "gear": [{"name": "Bandages"}],
    }
    scenario = {
        "game": "dungeon-world",
        "rulings": {"remedies": answer},
        "characters": {"A": cleric, "B": {"hp": 1}},
        "actions": [{"do": "use_item", "who": "A", "item": "Bandages", "target": "B"}],
    }
    assert play(scenario)["characters"]["B"]["hp"] == hp


def test_a_bag_of_books_offers_its_bonus_for_one_roll():
    gear, use = [{"name": "Bag of Books", "tags": "5 uses"}], {"do": "use_item", "who": "A", "dice": []}
    (take,) = offers({"gear": gear}, use | {"item": "Bag of Books"})
    after = played("wizard", "", dict(take), move("Parley", 4, 4), move("Spout Lore", 4, 4))["A"]
    assert (after["last_roll"], after["bonuses"]) == (9, [])


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "action"),
    [
        ("fighter", "Armored", {"gear": [{"name": "Plate", "tags": "clumsy"}]}, move("Parley", 4, 4)),
        (
            "fighter",
            "Elf",
            {"gear": [DAGGER], "move_choices": {"Elf": "dagger"}},
            move("Hack and Slash", 4, 4),
        ),
        ("thief", "Strong Arm, True Aim", {"gear": [DAGGER]}, move("Volley", 6, 6, weapon="Dagger")),
        ("bard", "Arcane Art; Eldritch Tones", {}, move("Arcane Art", 6, 6, options="Heal 1d8")),
        ("ranger", "Command; Unnatural Ally", {"companion": WOLF}, attack(1, using="Command")),
        ("cleric", "First Aid", {}, prepare()),
    ],
)
def test_a_step_names_the_move(hero, moves, fields, action):
    assert moves.split("; ")[-1] in played(hero, moves, action, **fields)["steps"]


@pytest.mark.parametrize(
    ("ruling", "hero", "fields", "action"),
    [
        (
            "presence",
            "cleric",
            "The Scales of Life and Death",
            {"do": "last_breath", "who": "B", "dice": [4, 4]},
        ),
        ("camp_healing", "druid", "Halfling", {"do": "make_camp", "who": "A", "dice": [4]}),
        ("always_hold", "paladin", "Impervious Defender", move("Defend", 6, 6)),
        ("on_a_miss", "bard", "Duelist’s Parry", move("Hack and Slash", 1, 1)),
        ("forward_against", "bard", "Bamboozle", move("Parley", 6, 6)),
        ("insight", "wizard", "Quick Study", move("Quick Study")),
        ("stated_damage", "fighter", "Merciless", attack(1, instead="3")),
        ("dealing", "druid", "Balance", attack(1)),
        ("sunder", "thief", "Backstab", move("Backstab", 6, 6, target="M", options="Their armor -1")),
        ("melding", "druid", "Shapeshifter", move("Shapeshifter", 6, 6)),
        ("borrowed_level", "bard", "Devoted Healer", healing(1)),
        ("lost_cantrip", "wizard", {}, move("Light", 4, 4, price="forget")),
        ("level_zero", "cleric", CHOSEN, prepare("Bless") | {"dice": []}),
        ("recast", "wizard", {"sustained": ["Unseen Servant"]}, move("Unseen Servant", 6, 6)),
        (
            "divine_presence",
            "cleric",
            {"sustained": ["Divine Presence"]},
            attack(1, 1, using="Divine Presence"),
        ),
        ("zombie", "cleric", {"prepared": ["Animate Dead"]}, move("Animate Dead", 6, 6)),
        (
            "dirty_fighter",
            "thief",
            {"class_moves": ["Dirty Fighter"], "gear": [DAGGER]},
            attack(1, 1, weapon="Dagger"),
        ),
        (
            "renewed",
            "cleric",
            {
                "class_moves": ["Invigorate"],
                "bonuses": [{"name": "Invigorate", "damage": "+2", "fleeting": True}],
            },
            healing(1, target="A"),
        ),
    ],
)
def test_a_step_carries_its_ruling(ruling, hero, fields, action):
    fields = {"class_moves": [fields]} if isinstance(fields, str) else fields
    outcome = resolve(table({"class": hero, **fields}, {"hp": 0}), undiced(action), TypedDice(action["dice"]))
    assert ruling in [step.ruling for step in outcome.steps]


@pytest.mark.parametrize(
    ("fields", "blow"),
    [
        ({"class_moves": ["Human"]}, hit("d6", using="Human")),
        ({"situations": ["serpents_tears"]}, hit("d6")),
        ({"lingering": ["Mirror Image"]}, hit("d6")),
        ({"class_moves": ["Penitent"]}, hit("d6", using="Penitent")),
        ({"sustained": ["Cloudkill"], "base_armor": 2}, hit("d6", using="Cloudkill")),
    ],
)
def test_the_odds_of_a_hit_that_a_move_rolls_into_are_those_of_every_face(fields, blow):
    start = table({"hp": 5, **fields})
    statuses = support.spread(start, undiced(blow), lambda after: after.characters["A"].status)
    assert support.chances(start, undiced(blow))["drop A to Last Breath"] == statuses["dying"]
