"""A character from a playbook is the one that its chapter describes, and no other can be made."""

from random import Random

import pytest

from pyrules import RulesError
from pyrules.games.dungeon_world.new_hero import new_hero, surprise
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS
from tests.rules.support import after

SCORES = {"str": 16, "dex": 15, "con": 13, "int": 12, "wis": 9, "cha": 8}
WOLF = {
    "species": "Wolf",
    "base": "Ferocity +2, Cunning +1, 1 Armor, Instinct +1",
    "strengths": ["Fast", "Keen senses"],
    "trainings": ["Hunt"],
    "weaknesses": ["Savage"],
}
SPEAR = {"base": "Spear", "range": "Reach", "enhancements": ["Sharp", "Versatile"], "versatile": "Close"}
CHOICES = {
    "bard": {
        "race": "Elf",
        "picks": {"Bardic Lore": ["The Planar Spheres"]},
        "gear": ["Lute", "Leather Armor", "Worn Bow + Bundle of Arrows + Short Sword", "3 Coins"],
    },
    "cleric": {
        "race": "Human",
        "picks": {"Human": ["Magic Missile"], "Deity": ["Old Mother", "Civilization", "Offering"]},
        "prepared": ["Magic Missile", "Bless"],
        "gear": ["Shield", "Staff + Bandages", "Adventuring Gear + Dungeon Rations"],
    },
    "druid": {
        "race": "Halfling",
        "picks": {"Born of the Soil": ["The Open Sea", "Gills"]},
        "gear": ["Wooden Shield", "Shillelagh", "3 Antitoxins"],
    },
    "fighter": {"race": "Dwarf", "signature": SPEAR, "gear": ["Scale Armor", "Shield", "22 Coins"]},
    "paladin": {"gear": ["Long Sword + Shield", "Dungeon Rations + Healing Potion"]},
    "ranger": {
        "race": "Human",
        "companion": WOLF,
        "gear": ["Hunter’s Bow + Spear", "Adventuring Gear + Bundle of Arrows"],
    },
    "thief": {
        "race": "Halfling",
        "alignment": "Evil",
        "picks": {"Poisoner": ["serpent's tears"]},
        "gear": ["Rapier", "3 Throwing Daggers", "Healing Potion"],
    },
    "wizard": {
        "race": "Elf",
        "spellbook": ["Magic Missile", "Alarm", "Telepathy"],
        "prepared": ["Alarm", "Magic Missile"],
        "gear": ["Bag of Books + 3 Healing Potions", "Dagger", "Healing Potion"],
    },
}


def made(class_, **changes):
    action = {"do": "create_character", "class": class_, "name": "Ava", "alignment": "Good", **SCORES}
    return after("dungeon-world", {}, action | CHOICES[class_] | changes)["Ava"]


@pytest.mark.parametrize(
    ("class_", "figures", "moves", "gear"),
    [  # HP, armor, weight and coins, each added up from the chapter.
        (
            "bard",
            (19, 1, 6, 3),
            5,
            "Lute, Leather Armor, Worn Bow, Bundle of Arrows, Short Sword, Dungeon Rations",
        ),
        (
            "cleric",
            (21, 1, 6, 0),
            6,
            "Shield, Staff, Bandages, Adventuring Gear, 2 Dungeon Rations, Holy Symbol",
        ),
        ("druid", (19, 1, 3, 0), 6, "Wooden Shield, Shillelagh, 3 Antitoxin, Token of the Land"),
        ("fighter", (23, 3, 8, 22), 4, "Signature Spear, Scale Armor, Shield, Dungeon Rations"),
        (
            "paladin",
            (23, 3, 8, 0),
            5,
            "Long Sword, Shield, 2 Dungeon Rations, Healing Potion, Scale Armor, Mark of Faith",
        ),
        (
            "ranger",
            (21, 1, 7, 0),
            5,
            "Hunter’s Bow, Spear, Adventuring Gear, 2 Bundle of Arrows, Dungeon Rations, Leather Armor",
        ),
        (
            "thief",
            (19, 1, 3, 10),
            6,
            "Rapier, 3 Throwing Dagger, Healing Potion, Dungeon Rations, Leather Armor, Serpent’s Tears",
        ),
        ("wizard", (17, 0, 5, 0), 6, "Bag of Books, 4 Healing Potion, Dagger, Spellbook, Dungeon Rations"),
    ],
)
def test_each_playbook_gives_its_figures_moves_and_gear(class_, figures, moves, gear):
    hero = made(class_)
    assert tuple(hero[key] for key in ("hp", "armor", "weight", "coins")) == figures
    assert (len(hero["class_moves"]), hero["class_moves"][0]) == (moves, hero["race"])
    counted = [f"{item.get('quantity', '')} {item['name']}".strip() for item in hero["gear"]]
    assert ", ".join(counted) == gear


def test_a_classs_own_choices_are_on_the_sheet():
    assert made("fighter")["gear"][0]["tags"] == "signature, reach, 2 piercing, close, 2 weight"
    assert made("thief")["gear"][-1] == {"name": "Serpent’s Tears", "tags": "touch, 3 uses, 0 weight"}
    assert made("cleric")["move_choices"] == CHOICES["cleric"]["picks"]
    assert made("cleric")["prepared"] == ["Magic Missile", "Bless"]
    assert made("wizard")["spellbook"] == ["Magic Missile", "Alarm", "Telepathy"]
    figures = {"ferocity": 2, "cunning": 1, "armor": 1, "instinct": 1}
    lists = {key: value for key, value in WOLF.items() if key != "base"}
    assert made("ranger")["companion"] == {"name": "Wolf", **figures, **lists}


@pytest.mark.parametrize(
    ("class_", "changes", "words"),
    [
        ("bard", {"class": "barbarian"}, "“barbarian” is not a choice for Class.*bard"),
        ("bard", {"race": "Dwarf"}, "“Dwarf” is not a choice for Race.*Elf"),
        ("paladin", {"race": "Elf"}, "“Elf” is not a choice for Race.*Human"),
        ("paladin", {"alignment": "Evil"}, "“Evil” is not a choice for Alignment.*Lawful"),
        ("bard", {"dex": 16}, "Dexterity cannot start at 16.*: 15"),
        ("bard", {"cha": 18}, "Charisma cannot start at 18.*: 8"),
        ("druid", {"gear": ["Hide Armor", "Wooden Shield"]}, "Defenses takes 1 choice.*“Wooden Shield”"),
        ("fighter", {"gear": ["Scale Armor", "Shield", "Shield"]}, "all different.*“Shield”"),
        ("fighter", {"signature": SPEAR | {"versatile": "Reach"}}, "“Reach” is not.*further range"),
        ("fighter", {"companion": WOLF}, "“Wolf” answers nothing"),
        ("cleric", {"picks": {"Deity": ["Zorica", "Civilisation"]}}, "“Civilisation”.*are: Civilization"),
        ("cleric", {"prepared": ["Bless", "Cure Moderate Wounds"]}, "“Cure Moderate Wounds” is not"),
        ("cleric", {"prepared": ["Bless", "Sanctuary", "Cause Fear"]}, "takes 2 choices.*“Cause Fear”"),
        ("wizard", {"prepared": ["Invisibility"]}, "“Invisibility” is not a choice for Prepared"),
        ("wizard", {"spellbook": ["Fireball"]}, "“Fireball” is not a choice for Spellbook"),
        ("ranger", {"companion": WOLF | {"trainings": ["Hunt", "Scout"]}}, "takes 1 choice.*“Scout”"),
        ("thief", {"picks": {}, "name": "", "str": None}, "Still to choose: Name, Scores, Poison"),
    ],
)
def test_an_illegal_choice_is_refused_by_name(class_, changes, words):
    with pytest.raises(RulesError, match=words):
        made(class_, **changes)


@pytest.mark.parametrize("class_", PLAYBOOKS)
def test_a_surprise_is_legal_and_keeps_what_was_chosen(class_):
    heroes = [
        new_hero(surprise({"class": class_, "name": "Ava", "cha": 16}, Random(seed))) for seed in range(12)
    ]
    for hero in heroes:
        assert (hero.class_, hero.cha, bool(hero.weapons)) == (class_, 16, True)
        assert not hero.overload
        assert len(hero.prepared) == 2 * (class_ in ("cleric", "wizard"))
    assert len({str(hero.dump()) for hero in heroes}) > 3


def test_a_surprise_is_of_a_class_that_nobody_plays():
    assert surprise({}, Random(1), set(PLAYBOOKS) - {"druid"})["class"] == "druid"


def picked(class_, move, *, holding=(), **answers):
    hero = {
        key: value for key, value in made(class_).items() if key not in ("id", "armor", "weight", "max_load")
    }
    hero["class_moves"] += holding
    return after("dungeon-world", {"Ava": hero}, {"do": "set_picks", "who": "Ava", "move": move, **answers})[
        "Ava"
    ]


def test_swapping_a_borrowed_spell_unprepares_the_old_one():
    cleric = picked("cleric", "Human", picks=["alarm"])
    assert (cleric["move_choices"]["Human"], cleric["prepared"]) == (["Alarm"], ["Bless"])


def test_a_quest_takes_up_to_two_boons_and_can_be_given_up():
    boon = "Divine mark"
    assert picked("paladin", "Quest", picks=[boon, "Slay the lich"])["move_choices"] == {
        "Quest": [boon, "Slay the lich"]
    }
    assert picked("paladin", "Quest")["move_choices"] == {}


def test_a_well_trained_companion_has_one_more_training():
    trained = WOLF | {"trainings": ["Hunt", "Scout"]}
    ranger = picked("ranger", "Well-Trained", holding=["Well-Trained"], companion=trained)
    assert ranger["companion"]["trainings"] == ["Hunt", "Scout"]


def test_a_signature_weapon_from_another_class_is_a_carried_one_or_a_new_one():
    move = "Signature Weapon"
    assert (
        picked("thief", move, holding=[move], weapon="Rapier")["gear"][0]["tags"]
        == "close, precise, signature, 1 weight"
    )
    assert picked("thief", move, holding=[move], signature=SPEAR)["gear"][0]["name"] == "Signature Spear"


@pytest.mark.parametrize(
    ("move", "picks", "words"),
    [
        ("Born of the Soil", ["The Opn Sea", "Antlers"], "“The Opn Sea”.*The Open Sea"),
        ("The Druid Sleep", ["The Open Sea"], "“The Open Sea” is not a choice for A second land"),
        ("Poisoner", ["Bloodweed"], "does not have Poisoner"),
        ("Spirit Tongue", [], "nothing to pick"),
    ],
)
def test_an_illegal_pick_is_refused_by_name(move, picks, words):
    with pytest.raises(RulesError, match=words):
        picked("druid", move, holding=["The Druid Sleep"], picks=picks)


def adopted(hero, **parameters):
    return after("dungeon-world", {"Ava": hero}, {"do": "adopt_playbook", "who": "Ava", **parameters})["Ava"]


def test_adopting_a_playbook_swaps_the_books_entries_and_keeps_all_else():
    typed = {
        "class": "wizard",
        "level": 3,
        "hp": 5,
        "race": "High elf",
        "gear": [{"name": "Staff", "tags": "close"}],
        "moves": [{"name": "Ritual", "text": "Only by moonlight."}, {"name": "Juggle"}],
        "spells": [{"name": "Magic Missile", "text": "Bolts."}, {"name": "Ava’s Spark", "damage": "d4"}],
    }
    before, hero = (
        after("dungeon-world", {"Ava": typed})["Ava"],
        adopted(typed, race="elf", copied=["Magic Missile"]),
    )
    assert set(hero["class_moves"]) == set(made("wizard")["class_moves"])
    assert hero["spellbook"] == hero["prepared"] == ["Magic Missile"]
    assert (hero["moves"], hero["spells"]) == (typed["moves"][1:], typed["spells"][1:])
    assert hero["notes"] == "Ritual: Only by moonlight."
    changed = {key for key in hero if hero[key] != before[key]}
    assert changed == {"class_moves", "spellbook", "prepared", "moves", "spells", "notes"}


def test_a_typed_move_that_works_in_its_own_way_is_not_doubled_by_the_books():
    own = {"name": "Halfling", "modifiers": [{"changes": "damage", "by": "+3"}]}
    hero = adopted({"class": "thief", "moves": [own]}, race="Halfling")
    assert (len(hero["moves"]), "Halfling" in hero["class_moves"]) == (1, False)


@pytest.mark.parametrize(
    ("hero", "words"),
    [
        ({"class": "barbarian"}, "no class that has a playbook"),
        ({"class": "bard"}, "“Dwarf” is not a race.*Elf"),
    ],
)
def test_a_class_or_a_race_without_a_playbook_is_refused(hero, words):
    with pytest.raises(RulesError, match=words):
        adopted(hero, race="Dwarf")
