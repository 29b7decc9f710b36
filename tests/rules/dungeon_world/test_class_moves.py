"""Each class's moves, played as its chapter describes them. `A` is the hero, `B` a friend and `M` a foe."""

import re
from collections import Counter
from pathlib import Path

import pytest

from pyrules import RulesError
from pyrules.games import load_game
from pyrules.games.dungeon_world.playbooks import CASTERS, PLAYBOOKS, class_move, moves_of, spells_of
from pyrules.scenario import table_with
from tests.rules.dungeon_world.scenes import (
    ARROWS,
    BOW,
    DAGGER,
    SWORD,
    WOLF,
    attack,
    healing,
    hit,
    move,
    played,
)

CLASS_MOVES = [move for class_ in PLAYBOOKS for move in moves_of(class_)]


def test_every_move_is_automatic_offered_or_shown_as_the_docs_count_them():
    page = " ".join((Path(__file__).parents[3] / "docs/games/dungeon-world.md").read_text("utf-8").split())
    stated = re.search(
        r"the (\d+) class moves, (\d+) are automatic, (\d+) are offered .*? and (\d+) change", page
    )
    counts = Counter(move.handling for move in CLASS_MOVES)
    assert set(counts) == {"automatic", "offered", "shown"}
    assert list(map(int, stated.groups())) == [
        len(CLASS_MOVES),
        *map(counts.get, ("automatic", "offered", "shown")),
    ]


def test_every_row_could_have_been_typed():
    for row in (*CLASS_MOVES, *(spell for class_ in CASTERS for spell in spells_of(class_))):
        for effect in (*row.modifiers, *row.gains):
            assert type(effect).create(effect.dump()).dump() == effect.dump(), row.name


def test_what_a_move_requires_or_replaces_is_an_earlier_move_of_its_class():
    for row in CLASS_MOVES:
        for name in filter(None, (row.requires, row.replaces)):
            assert moves_of(row.class_).index(class_move(name, row.class_)) < moves_of(row.class_).index(row)


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "armor"),
    [
        ("fighter", "Iron Hide; Steel Hide", {}, 2),
        ("cleric", "Divine Armor", {}, 3),
        ("cleric", "Divine Protection", {"gear": [{"name": "Shield", "tags": "+1 armor"}]}, 1),
        (
            "cleric",
            "Divine Protection",
            {"gear": [{"name": "Mail", "tags": "1 armor", "equipped": False}]},
            2,
        ),
        ("paladin", "Divine Protection", {}, 0),
        ("paladin", "Divine Protection", {"situations": ["quest"]}, 2),
        ("paladin", "cleric: Divine Protection", {}, 2),
        ("druid", "Barkskin", {}, 1),
        ("druid", "Barkskin", {"situations": ["Airborne"]}, 0),
        (
            "druid",
            "Formshaper",
            {"situations": ["animal_form"], "move_choices": {"Formshaper": "+1 armor"}},
            1,
        ),
        ("thief", "Underdog", {}, 0),
        ("thief", "Underdog", {"situations": ["outnumbered"]}, 1),
        ("thief", "Serious Underdog", {}, 1),
        ("thief", "Underdog; Serious Underdog", {"situations": ["outnumbered"]}, 2),
        ("wizard", "Arcane Ward", {}, 0),
        ("wizard", "Arcane Ward", {"prepared": ["Alarm"]}, 2),
        ("wizard", "Arcane Armor", {"spells": [{"name": "Own spell"}]}, 4),
    ],
)
def test_armor(hero, moves, fields, armor):
    after = played(hero, moves, hit(5), **fields)
    assert (after["A"]["armor"], after["A"]["max_hp"] - after["A"]["hp"]) == (armor, 5 - armor)


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "blow", "damage"),
    [
        ("fighter", "Merciless; Bloodthirsty", {}, attack(1, 8), 9),
        ("paladin", "Holy Smite", {"situations": ["quest"]}, attack(1, 8), 9),
        ("paladin", "Exterminatus", {"situations": ["sworn"]}, attack(1, 4, 4, using="Exterminatus"), 9),
        ("paladin", "Exterminatus", {"situations": ["sworn"]}, attack(10), 6),
        ("druid", "Red of Tooth and Claw", {"situations": ["animal_form"]}, attack(8), 8),
        ("druid", "Blood and Thunder", {"situations": ["animal_form"]}, attack(10), 10),
        ("ranger", "Command", {"companion": WOLF}, attack(1, using="Command"), 3),
        ("ranger", "Command; Unnatural Ally", {"companion": WOLF}, attack(1, using="Command"), 5),
        ("ranger", "Viper's Fangs", {}, attack(1, 8, using="viper's fangs"), 9),
        ("thief", "Halfling", {"gear": [BOW]}, attack(1, weapon="Bow"), 3),
        ("thief", "Cheap Shot", {"gear": [DAGGER]}, attack(1, 6, weapon="Dagger", move="Backstab"), 7),
        ("thief", "Dirty Fighter", {"gear": [DAGGER]}, attack(1, 8, weapon="Dagger", move="Backstab"), 9),
        ("thief", "Dirty Fighter", {"gear": [DAGGER]}, attack(1, 4, weapon="Dagger"), 5),
        ("wizard", "Spell Augmentation", {"sustained": ["Cage"]}, attack(1, shunt="Cage"), 6),
        ("fighter", "Human", {}, attack(1, 9, using="Human"), 9),
    ],
)
def test_damage_with_a_step_that_names_the_move(hero, moves, fields, blow, damage):
    after = played(hero, moves, blow, **fields)
    assert after["M"]["hp"] == 50 - damage
    named = class_move(moves.split("; ")[0 if "Command" in moves else -1], hero).name
    assert named in after["steps"]


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "blow"),
    [
        (
            "druid",
            "Red of Tooth and Claw",
            {"situations": ["animal_form"]},
            attack(6, without="Red of Tooth and Claw"),
        ),
        ("ranger", "Command", {"companion": WOLF}, attack(6)),
        ("thief", "Halfling", {"gear": [DAGGER]}, attack(6, weapon="Dagger")),
        ("thief", "Cheap Shot", {"gear": [SWORD]}, attack(6, weapon="Sword", move="Backstab")),
        ("thief", "Cheap Shot", {"gear": [DAGGER]}, attack(6, weapon="Dagger")),
    ],
)
def test_a_move_adds_nothing_where_it_does_not_apply(hero, moves, fields, blow):
    assert played(hero, moves, blow, **fields)["M"]["hp"] == 44


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "roll", "total"),
    [
        ("fighter", "Halfling", {}, move("Defy Danger", 4, 4, stat="dex"), 8),
        ("fighter", "Halfling", {}, move("Defy Danger", 4, 4, stat="dex", using="Halfling"), 9),
        ("fighter", "Dwarf", {"con": 18}, move("Parley", 4, 4, using="Dwarf"), 11),
        ("fighter", "Armored", {"gear": [{"name": "Plate", "tags": "clumsy"}]}, move("Parley", 4, 4), 8),
        (
            "fighter",
            "Elf",
            {"dex": 18, "gear": [{"name": "Long Sword", "tags": "close"}], "move_choices": {"Elf": "Sword"}},
            move("Hack and Slash", 4, 4),
            11,
        ),
        (
            "ranger",
            "Command; Hunt and Track",
            {"companion": WOLF},
            move("Hunt and Track", 4, 4, using="Command"),
            9,
        ),
        ("ranger", "Strider", {}, move("Undertake a Perilous Journey", 1, 1, 5, 4), 9),
        ("ranger", "A Safe Place", {}, move("Take Watch", 4, 4, who="B"), 9),
        ("ranger", "A Safe Place", {}, move("Take Watch", 4, 4, who="B", without="A: A Safe Place"), 8),
        (
            "ranger",
            "Command",
            {"companion": WOLF},
            move("Aid or Interfere", 4, 4, who="B", target="A", interfere=True, using="Command"),
            9,
        ),
        ("wizard", "Logical", {"int": 18}, move("Discern Realities", 4, 4, using="Logical"), 11),
        ("paladin", "Voice of Authority", {}, move("Order Hirelings", 4, 4, bonus=1), 10),
        (
            "druid",
            "Formcrafter",
            {"situations": ["animal_form"], "move_choices": {"Formcrafter": ["+1 STR", "-1 CHA"]}},
            move("Parley", 4, 4),
            7,
        ),
        (
            "bard",
            "",
            {"bonds": ["B owes me.", "I sang of b.", "Bob is kind."]},
            move("Aid or Interfere", 4, 4, target="B"),
            10,
        ),
        ("bard", "", {"coins": 300}, move("Carouse", 4, 4, coins=300), 10),
        ("bard", "", {}, move("Recruit", 4, 4, options=["generous pay", "A stated goal"]), 10),
    ],
)
def test_rolls(hero, moves, fields, roll, total):
    assert played(hero, moves, roll, **fields)[roll["who"]]["last_roll"] == total


@pytest.mark.parametrize(
    ("hero", "moves", "roll", "holds"),
    [
        ("druid", "Shapeshifter", move("Shapeshifter", 1, 1), {"Shapeshifter": 1}),
        ("druid", "Shapeshifter; Embracing No Form", move("Shapeshifter", 6, 6, 4), {"Shapeshifter": 7}),
        ("thief", "Trap Expert", move("Trap Expert", 1, 1), {}),
        ("thief", "Trap Expert; Cautious", move("Trap Expert", 1, 1), {"Trap Expert": 1}),
        ("thief", "Trap Expert; Extremely Cautious", move("Trap Expert", 6, 6), {"Trap Expert": 4}),
        ("fighter", "Evil Eye", move("Evil Eye", 6, 6), {"Evil Eye": 2}),
        ("druid", "Balance", attack(3), {"Balance": 1}),
        ("cleric", "Divine Invincibility", {"do": "prepare_spells", "who": "A"}, {"Divine Invincibility": 2}),
        ("bard", "", move("Bolster", options="A month or more"), {"Bolster": 3}),
    ],
)
def test_hold(hero, moves, roll, holds):
    assert played(hero, moves, roll)["A"]["holds"] == holds


@pytest.mark.parametrize(
    ("moves", "dice", "hold"), [("Staunch Defender", (1, 1), 1), ("Staunch Defender", (5, 5), 4)]
)
def test_a_staunch_defender_holds_one_more(moves, dice, hold):
    assert played("paladin", moves, move("Defend", *dice))["A"]["hold"] == hold


def test_a_shape_ends_with_its_hold_and_shedding_it_negates_a_hit():
    shift, spend = move("Shapeshifter", 4, 4), {"do": "spend_hold", "who": "A", "name": "shapeshifter"}
    assert played("druid", "Shapeshifter", shift, spend)["A"]["situations"] == ["animal_form"]
    assert played("druid", "Shapeshifter", shift, spend, spend)["A"]["situations"] == []
    druid = played("druid", "Shapeshifter; Shed", shift, hit(9, using="Shed"))["A"]
    assert (druid["hp"], druid["holds"], druid["situations"]) == (druid["max_hp"], {}, [])


def test_preparation_is_spent_on_one_roll():
    after = played("bard", "", move("Parley", 4, 4, using="Bolster"), holds={"Bolster": 1})["A"]
    assert (after["last_roll"], after["holds"]) == (9, {})


def test_a_clerics_hold_negates_a_friends_hit_once():
    saved = hit(9, who="B", using="A: Divine Intervention")
    after = played("cleric", "Divine Intervention", saved, holds={"Divine Intervention": 1})
    assert (after["B"]["hp"], after["A"]["holds"]) == (1, {})
    with pytest.raises(RulesError, match="“Divine Intervention” offers no choice here"):
        played("cleric", "Divine Intervention", saved, saved, holds={"Divine Intervention": 1})


def test_one_hold_saves_only_one_of_two_victims():
    both = hit(1, who=["A", "B"], using="Divine Intervention")
    after = played("cleric", "Divine Intervention", both, holds={"Divine Intervention": 1}, hp=5)
    assert (after["A"]["hp"], after["B"]["hp"]) == (5, 0)


def test_a_companion_that_took_a_blow_has_no_ferocity_until_a_rest():
    moves, blow = "Command; Man’s Best Friend", hit(9, using="Man’s Best Friend")
    bite, camp = attack(1, using="Command"), {"do": "make_camp", "who": "A"}
    assert played("ranger", moves, blow, bite, companion=WOLF)["M"]["hp"] == 49
    assert played("ranger", moves, blow, camp, bite, companion=WOLF)["M"]["hp"] == 47
    with pytest.raises(RulesError, match="offers no choice"):
        played("ranger", moves, blow, blow, companion=WOLF)


def test_the_reroll_comes_back_when_the_fight_ends():
    again = hit("d6", 6, 1, who="B", using="Human")
    assert played("fighter", "Human", again, {"do": "end_fight"}, again, B={"hp": 9})["B"]["hp"] == 7
    with pytest.raises(RulesError, match="offers no choice"):
        played("fighter", "Human", again, again, B={"hp": 9})


def test_armor_mastery_destroys_what_is_left_with_no_armor():
    gear = [{"name": "Shield", "tags": "+1 armor, 2 weight"}]
    after = played("fighter", "Armored Perfection", hit(9, cancel_armor="Shield"), gear=gear)["A"]
    assert (after["hp"], after["armor"], after["weight"], after["forward"]) == (20, 0, 0, 1)


def test_a_debility_makes_an_indomitable_paladin_keener():
    after = played("paladin", "Bloody Aegis; Indomitable", hit(9, cancel_debility="sick"))
    assert (after["A"]["hp"], after["A"]["forward"]) == (20, 1)
    assert "Cancelled by Bloody Aegis" in after["steps"]


def test_scent_of_blood_is_for_the_attack_after_this_one():
    slash = attack(1, move="Hack and Slash")
    after = played("fighter", "Scent of Blood", move("Hack and Slash", 6, 6), slash, attack(1, 4), attack(1))
    assert (after["M"]["hp"], after["A"]["bonuses"]) == (43, [])
    missed = move("Hack and Slash", 1, 1, target="M")
    assert played("fighter", "Scent of Blood", missed, attack(1, target="B"), attack(1, 4))["M"]["hp"] == 45


def test_tandem_strike_sets_up_an_ally():
    slash = move("Hack and Slash", 6, 6, target="M", ally="B")
    after = played("paladin", "Tandem Strike", slash, attack(1, 4, who="B"))
    assert (after["M"]["hp"], after["B"]["forward"]) == (45, 1)


def test_a_duelists_armor_counts_for_one_hit():
    after = played("bard", "Duelist’s Block", move("Hack and Slash", 1, 1), hit(3), hit(3))["A"]
    assert after["max_hp"] - after["hp"] == 4


@pytest.mark.parametrize(
    ("hero", "moves", "fields", "action", "healed"),
    [
        ("cleric", "Devoted Healer", {"level": 3}, healing("1d8", 2), 5),
        ("paladin", "Hospitaller; Perfect Hospitaller", {}, healing("1d4", 2, 8, 7), 17),
        ("bard", "Healing Song", {}, healing("1d8", 2, 8, move="Arcane Art"), 10),
        ("bard", "Healing Song", {}, healing("1d8", 2), 2),
        ("cleric", "", {"lingering": ["Sanctuary"]}, healing("1d8", 2, 4), 6),
        ("druid", "Halfling", {}, {"do": "make_camp", "who": "B", "dice": [6]}, 26),
    ],
)
def test_healing(hero, moves, fields, action, healed):
    assert played(hero, moves, action, **fields)["B"]["hp"] == 1 + healed


def test_a_healer_among_the_patients_gets_nothing_that_is_for_others():
    after = played("paladin", "Hospitaller", healing("1d4", 2, 8, target=["A", "B"]), hp=1)
    assert (after["A"]["hp"], after["B"]["hp"]) == (3, 11)


def test_lay_on_hands_passes_on_what_was_really_healed():
    armor = [{"name": "Scale", "tags": "2 armor"}]
    after = played("paladin", "Lay on Hands", healing("1d8", 8, transfer=True), B={"hp": 35}, gear=armor)
    assert (after["B"]["hp"], after["A"]["hp"]) == (40, 15)


def test_invigorate_adds_to_the_patients_next_damage():
    assert played("cleric", "Invigorate", healing(1), attack(1, who="B"), attack(1, who="B"))["M"]["hp"] == 46


def test_the_scales_help_a_friends_last_breath():
    breath = {"do": "last_breath", "who": "B", "dice": [5, 4]}
    assert played("cleric", "The Scales of Life and Death", breath, B={"hp": 0})["B"]["status"] == "stable"


def test_arcane_art_grants_its_dice_and_a_chord_doubles_one():
    harm = "+1d4 to their next damage"
    art = move("Arcane Art", 6, 6, target="B", options=[harm, "Heal 1d8"], double=harm)
    after = played("bard", "Arcane Art; Vicious Blast; Eldritch Chord", art, attack(1, 4, 4, 4, 4, who="B"))
    assert after["M"]["hp"] == 33
    with pytest.raises(RulesError, match="lets you choose 1, and not 2"):
        played("bard", "Arcane Art", art)


def test_aid_and_interference_give_forward():
    aid = move("Aid or Interfere", 4, 4, target="B")
    after = played("bard", "A Little Help From My Friends", aid)
    assert (after["A"]["forward"], after["B"]["forward"]) == (1, 1)
    after = played("bard", "A Little Help From My Friends", aid | {"interfere": True})
    assert (after["A"]["forward"], after["B"]["forward"]) == (0, -2)
    art = move("Arcane Art", 6, 6, target="B", options="Aid gives them +2")
    after = played("bard", "Arcane Art", art, move("Parley", 4, 4, who="B"), aid)["B"]
    assert (after["last_roll"], after["forward"], after["bonuses"]) == (8, 2, [])


def test_backstabs_choices():
    stab = move("Backstab", 6, 6, target="M", options=["+1 forward, to you or an ally", "Their armor -1"])
    after = played("thief", "Backstab", {"do": "edit", "who": "M", "set": {"base_armor": 3}}, stab, stab)
    assert (after["M"]["armor"], after["A"]["forward"]) == (1, 1)
    with pytest.raises(
        RulesError, match=r"no option “Stay out of mele”\. The nearest are: Stay out of melee"
    ):
        played("thief", "Backstab", stab | {"options": "Stay out of mele"})


def test_poisons_are_brewed_and_work_on_their_victim():
    picked, use = (
        {"Poisoner": "Bloodweed"},
        {"do": "use_item", "who": "A", "item": "Bloodweed", "target": "M"},
    )
    after = played(
        "thief", "Poisoner", move("Poisoner"), use, attack(6, 4, who="M", target="A"), move_choices=picked
    )
    assert (after["A"]["gear"][0]["quantity"], after["A"]["hp"]) == (2, 14)
    tears = {"do": "edit", "who": "M", "set": {"situations": ["serpents_tears"]}}
    assert played("thief", "", tears, attack(2, 7))["M"]["hp"] == 43


def test_blot_out_the_sun_takes_one_ammo_for_each_further_target():
    volley = move("Volley", 1, 1, target=["M", "B"])
    assert played("ranger", "Blot Out the Sun", volley, gear=[BOW, ARROWS])["A"]["gear"][1]["uses"] == 2
    with pytest.raises(RulesError, match="has too little ammo"):
        played("ranger", "Blot Out the Sun", volley, gear=[BOW, {**ARROWS, "uses": 0}])


def test_blot_out_the_sun_is_for_a_volley_and_not_for_a_called_shot():
    shot = move("Called Shot", 6, 6, extra_ammo=1)
    with pytest.raises(RulesError, match="has no move that spends ammo"):
        played("ranger", "Called Shot; Blot Out the Sun", shot, gear=[BOW, ARROWS])


def test_blot_out_the_sun_spends_ammo_first():
    after = played("ranger", "Blot Out the Sun", move("Volley", 1, 1, extra_ammo=2), gear=[BOW, ARROWS])
    assert after["A"]["gear"][1]["uses"] == 1
    with pytest.raises(RulesError, match="has no move that spends ammo"):
        played("ranger", "", move("Volley", 1, 1, extra_ammo=2), gear=[BOW, ARROWS])


def test_some_need_no_ration():
    food, camp = [{"name": "Rations", "tags": "5 uses"}], {"do": "make_camp", "who": "A", "ration": True}
    assert played("druid", "By Nature Sustained", camp, gear=food)["A"]["gear"] == food
    assert played("ranger", "Human", camp | {"using": "Human"}, gear=food)["A"]["gear"] == food
    assert played("ranger", "Human", camp, gear=food)["A"]["gear"][0]["uses"] == 4


def test_answers_give_forward_only_when_they_are_acted_on():
    asked, other = move("Discern Realities", 4, 4, options="What is about to happen?"), move("Parley", 4, 4)
    assert played("bard", "", asked, other)["A"]["last_roll"] == 8
    after = played("bard", "", asked, other | {"bonuses": "Discern Realities"})["A"]
    assert (after["last_roll"], after["bonuses"]) == (9, [])


def test_a_borrowed_trick_needs_the_companion():
    fields = {"move_choices": {"Special Trick": "Iron Hide"}}
    assert played("ranger", "Special Trick; Iron Hide", **fields)["A"]["armor"] == 0
    assert (
        played("ranger", "Special Trick; Iron Hide", situations=["with_companion"], **fields)["A"]["armor"]
        == 1
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"class_moves": ["Mercyless"]}, "no class move called “Mercyless”. The nearest are: Merciless"),
        (
            {"class_moves": ["Divine Protection"]},
            "“cleric: Divine Protection” or “paladin: Divine Protection”",
        ),
        ({"prepared": ["Firebal"]}, "no spell called “Firebal”. The nearest are: Fireball"),
        ({"situations": ["qest"]}, "situation “qest”. The nearest are: quest"),
    ],
)
def test_an_unknown_name_is_refused_with_the_nearest(fields, message):
    with pytest.raises(RulesError, match=message):
        played("fighter", "", {"do": "edit", "who": "A", "set": fields})


def test_names_take_the_books_spelling_and_keep_their_meaning_in_another_class():
    after = played(
        "ranger",
        "man's best friend; HUNT & TRACK (Wis); elf",
        {"do": "edit", "who": "A", "set": {"class": "bard"}},
    )
    assert after["A"]["class_moves"] == ["Man’s Best Friend", "Hunt and Track", "ranger: Elf"]


@pytest.mark.parametrize(
    ("name", "targets"), [("Take Watch", ["A", "B"]), ("Charge!", ["B"]), ("Ever Onward", ["B"])]
)
def test_a_move_for_the_party_starts_with_them_as_its_targets(name, targets):
    paladin = {"class": "paladin", "class_moves": [name] * (name != "Take Watch")}
    table = table_with(load_game("dungeon-world"), {"A": paladin, "B": {}, "M": {"kind": "monster"}})
    assert table.prefilled({"do": "move", "who": "A", "name": name})["target"] == targets
