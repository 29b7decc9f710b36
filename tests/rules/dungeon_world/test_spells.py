"""Preparing, casting, keeping up and ending the book's spells."""

import pytest

from pyrules import RulesError
from tests.rules.dungeon_world.scenes import attack, end, healing, hit, move, offers, played, prepare


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "spells", "prepared"),
    [
        ("cleric", "", {}, ["bless", "Bless", "Light"], ["Bless", "Bless"]),
        ("cleric", "First Aid", {}, ["Bless", "Sanctuary", "Cure Light Wounds"], ["Bless", "Sanctuary"]),
        (
            "cleric",
            "Chosen One",
            {"level": 2, "move_choices": {"Chosen One": "Darkness"}},
            ["Darkness", "Bless"],
            None,
        ),
        ("cleric", "Human", {"move_choices": {"Human": "Magic Missile"}}, ["Magic Missile"], None),
        ("wizard", "", {"level": 2, "spellbook": ["Fireball"]}, ["Fireball"], None),
        (
            "paladin",
            "Divine Favor",
            {"level": 6, "casting_since": {"cleric": 4}},
            ["Darkness", "Bless"],
            None,
        ),
    ],
)
def test_preparing(hero, moves, fields, spells, prepared):
    assert played(hero, moves, prepare(*spells), **fields)["A"]["prepared"] == (prepared or spells)


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "spells", "message"),
    [
        ("cleric", "", {"level": 2}, ["Darkness"], "Darkness is a level 3 spell, and A casts at level 2"),
        ("cleric", "", {}, ["Alarm"], "Alarm is not a cleric spell"),
        ("cleric", "", {}, ["Bless"] * 3, "come to 3 levels, and A can prepare 2"),
        (
            "wizard",
            "",
            {"spellbook": ["Alarm"]},
            ["Telepathy"],
            "not in A’s spellbook. The nearest is: Alarm",
        ),
        ("paladin", "Divine Favor", {"level": 6, "casting_since": {"cleric": 5}}, ["Darkness"], "at level 2"),
        ("fighter", "", {}, [], "no move called Commune or Prepare Spells"),
    ],
)
def test_preparing_is_refused(hero, moves, fields, spells, message):
    with pytest.raises(RulesError, match=message):
        played(hero, moves, prepare(*spells), **fields)


def test_someone_with_both_kinds_prepares_one_kind_at_a_time():
    fields = {"spellbook": ["Alarm"], "int": 18}
    after = played(
        "cleric", "Prepare Spells", prepare("Bless"), prepare("Alarm"), move("Alarm", 4, 4), **fields
    )
    assert (after["A"]["prepared"], after["A"]["last_roll"]) == (["Bless", "Alarm"], 11)


def test_a_forgotten_spell_cannot_be_cast_until_it_is_prepared_again():
    lose = move("Bless", 4, 4, price="forget")
    assert played("cleric", "", lose, prepared=["Bless", "Bless"])["A"]["prepared"] == ["Bless"]
    for name in ("Bless", "Light"):
        with pytest.raises(RulesError, match=f"has not prepared {name}"):
            played("cleric", "", lose | {"name": name}, move(name, 6, 6), prepared=["Bless"])
    assert (
        played("cleric", "", lose | {"name": "Light"}, prepare(), move("Light", 6, 6))["A"]["last_roll"] == 12
    )


def test_bless_lasts_on_its_target_until_it_ends():
    bless, roll = move("Bless", 6, 6, target="B"), move("Parley", 4, 4, who="B")
    assert played("cleric", "", bless, roll, prepared=["Bless"])["B"]["last_roll"] == 9
    for ending in (end("bless"), {"do": "end_fight"}):
        actions = [bless, ending, roll]
        after = played("cleric", "", *actions, prepared=["Bless"])
        assert (after["B"]["last_roll"], after["A"]["sustained"]) == (8, [])


@pytest.mark.parametrize(("moves", "total"), [("", 9), ("Serenity", 10), ("Serenity; Providence", 11)])
def test_ongoing_spells_hinder_casting(moves, total):
    sustained = ["Bless", "Darkness", "Magic Weapon", "Telepathy"]
    after = played("cleric", moves, move("Light", 6, 6, price="attention"), sustained=sustained)
    assert after["A"]["last_roll"] == total


def test_magic_weapon_is_on_one_weapon_and_counts_once():
    gear = [{"name": "Mace", "tags": "close"}, {"name": "Club", "tags": "close"}]
    cast = move("Magic Weapon", 6, 6, weapon="Club")
    blows = attack(1, weapon="Mace"), attack(1, 4, weapon="Club")
    after = played("cleric", "", cast, cast, *blows, gear=gear, prepared=["Magic Weapon"])
    assert (after["M"]["hp"], after["A"]["sustained"]) == (44, ["Magic Weapon"])


def test_no_spell_is_cast_while_someone_is_invisible():
    with pytest.raises(RulesError, match="cannot cast while Invisibility is ongoing"):
        played("wizard", "", move("Light", 6, 6), sustained=["Invisibility"])


def test_a_cage_ends_at_the_next_spell_and_not_at_its_own():
    cage = move("Cage", 6, 6)
    assert played("wizard", "", cage, prepared=["Cage"])["A"]["sustained"] == ["Cage"]
    assert played("wizard", "", cage, move("Light", 6, 6), prepared=["Cage"])["A"]["sustained"] == []


def test_damage_to_its_target_wears_a_domination_out():
    cast = move("Dominate", 6, 6, 2, target="M")
    assert played("wizard", "", cast, attack(1), prepared=["Dominate"])["A"]["holds"] == {"Dominate": 1}
    assert played("wizard", "", cast, attack(1), attack(1), prepared=["Dominate"])["A"]["sustained"] == []


@pytest.mark.parametrize(("face", "hp", "lingering"), [(3, 9, ["Mirror Image"]), (4, 14, [])])
def test_a_mirror_image_takes_an_attack_on_4_or_more(face, hp, lingering):
    after = played("wizard", "", move("Mirror Image", 6, 6), hit(5, face), prepared=["Mirror Image"])["A"]
    assert (after["hp"], after["lingering"], after["sustained"]) == (hp, lingering, [])


def test_spell_defense_takes_the_spells_level_off():
    after = played("wizard", "Spell Defense", hit(7, deflect="Cage"), sustained=["Cage"])["A"]
    assert (after["hp"], after["sustained"]) == (12, [])


def test_a_cloud_and_a_presence_add_to_damage_where_they_are_ticked():
    assert played("wizard", "", attack(1, 6, using="Cloudkill"), sustained=["Cloudkill"])["M"]["hp"] == 43
    blow = attack(1, 10, who="B", using="Divine Presence")
    assert played("cleric", "", blow, sustained=["Divine Presence"])["M"]["hp"] == 39


def test_a_martyrs_pain_goes_into_the_next_spell():
    cure = "Cure Light Wounds"
    actions = hit(1, 4, using="Martyr"), move(cure, 5, 4), healing("1d8", 1, move=cure)
    after = played("cleric", "Martyr", *actions, level=6, prepared=[cure])
    assert (after["A"]["hp"], after["A"]["last_roll"], after["B"]["hp"], after["A"]["bonuses"]) == (
        13,
        10,
        8,
        [],
    )


def test_a_counter_at_a_cost_forgets_the_staked_spell():
    counter = move("Counterspell", 4, 4, stake="Alarm")
    assert played("wizard", "Counterspell", counter, prepared=["Alarm", "Sleep"])["A"]["prepared"] == [
        "Sleep"
    ]


@pytest.mark.parametrize(
    ("moves", "cast", "damage"),
    [
        ([], move("Fireball", 6, 6), "2d6 ignores armor"),
        (
            ["Empowered Magic"],
            move("Fireball", 5, 5, boost="effects", price="attention"),
            "12, ignores armor",
        ),
        (["Greater Empowered Magic"], move("Fireball", 6, 6, boost="effects"), "4d6, ignores armor"),
    ],
)
def test_a_spell_offers_its_damage(moves, cast, damage):
    wizard = {"class": "wizard", "class_moves": moves, "prepared": ["Fireball"]}
    assert [offer["instead"] for offer in offers(wizard, cast)] == [damage]


def test_empowering_below_12_has_a_price():
    with pytest.raises(RulesError, match="What is the price"):
        played("wizard", "Greater Empowered Magic", move("Light", 5, 6, boost="targets"))


def test_harm_hurts_its_caster_too_and_heal_gives_their_maximum():
    cleric = {"class": "cleric", "prepared": ["Harm", "Heal"]}
    assert [offer["do"] for offer in offers(cleric, move("Harm", 6, 6))] == ["attack", "take_damage"]
    assert [offer["amount"] for offer in offers(cleric, move("Heal", 6, 6))] == ["18"]


def test_a_mimic_has_no_wizard_moves_until_damage_ends_it():
    wizard = played("wizard", "Arcane Ward", hit(5), prepared=["Alarm"], sustained=["Mimic"])["A"]
    assert (wizard["hp"], wizard["sustained"], wizard["armor"]) == (9, [], 2)


@pytest.mark.parametrize(
    ("hero", "moves", "stake"),
    [("wizard", "Elf; Counterspell", "Detect Magic"), ("cleric", "Counterspell", "Guidance")],
)
def test_whatever_is_ready_can_be_staked(hero, moves, stake):
    assert played(hero, moves, move("Counterspell", 4, 4, stake=stake))["A"]["forgotten"] == [stake]


def test_mimic_takes_only_a_wizards_casting():
    sheet = {"sustained": ["Mimic"], "prepared": ["Cure Light Wounds", "Alarm"]}
    moves = "Cast a Spell; Prepare Spells; wizard: Cast a Spell"
    assert played("cleric", moves, move("Cure Light Wounds", 6, 6), **sheet)["A"]["last_roll"] == 12
    with pytest.raises(RulesError, match="cannot cast while Mimic"):
        played("cleric", moves, move("Alarm", 6, 6), **sheet)
