"""A typed move's effects count as a book move's do, however their names and amounts are written."""

import pytest

from pyrules import RulesError
from tests.rules.dungeon_world.scenes import (
    ARROWS,
    BOW,
    SWORD,
    WOLF,
    attack,
    healing,
    hit,
    move,
    offers,
    played,
)

BREATH = {"do": "last_breath", "who": "A"}
BUY = {"do": "buy", "who": "A", "items": [{"name": "Shield"}]}
CAMP = {"do": "make_camp", "who": "A"}


def typed(*actions, hero="barbarian", moves="", state=(), **fields):
    """The scene of someone who has typed a move called Knack."""
    return played(hero, moves, *actions, moves=[{"name": "Knack", **fields}], **dict(state))


def changes(kind, by="", **more):
    return [{"changes": kind, "by": by, **more}]


def test_dice_that_are_added_to_last_breath_are_rolled():
    modifiers = changes("roll", "+1d4", on=["Last Breath"])
    after = typed(BREATH | {"dice": [3, 3, 4]}, state={"hp": 0}, modifiers=modifiers)
    assert after["A"]["status"] == "stable"


@pytest.mark.parametrize("by", ["-2", "- 2", "−2", "-1-level"])
def test_a_whole_number_counts_however_it_is_written(by):
    assert typed(BUY, state={"coins": 20}, modifiers=changes("price", by))["A"]["coins"] == 7


@pytest.mark.parametrize(
    ("kind", "action", "state", "told"),
    [
        ("cap", move("Defend", 6, 6), {}, "12 counts as 2"),
        ("decoy", hit("3", 2), {}, "hits the illusion"),
        ("options", move("Carouse", 4, 4, options=["a", "b", "c"]), {}, "choose 3"),
        ("upkeep", move("Light", 4, 4, price="attention"), {"sustained": ["Bless"] * 3}, "Knack +2"),
    ],
)
def test_a_whole_number_may_be_a_sum_with_the_level(kind, action, state, told):
    assert told in typed(action, hero="cleric", state=state, modifiers=changes(kind, "level+1"))["steps"]


@pytest.mark.parametrize(("by", "hp"), [("+level", 46), ("+ferocity", 45)])
def test_a_companion_can_grow_by_a_named_amount(by, hp):
    blow, state = attack(1, using="Command"), {"companion": WOLF}
    after = typed(blow, hero="ranger", moves="Command", state=state, modifiers=changes("ferocity", by))
    assert after["M"]["hp"] == hp


@pytest.mark.parametrize(
    ("kind", "by", "action", "state"),
    [
        ("roll", "+1", BREATH | {"dice": [3, 3]}, {"hp": 0}),
        ("price", "-1", BUY, {"coins": 20}),
        ("stat", "wis", move("Defend", 3, 3), {}),
        ("cap", "9", move("Defend", 6, 6), {}),
        ("options", "+1", move("Carouse", 4, 4, options=["a", "b"]), {}),
        ("die", "d12", attack(12), {}),
        ("decoy", "4", hit("3", 5), {}),
        ("healed", "+1", healing(1, target=["A", "B"]), {"hp": 1}),
        ("camp", "+1", CAMP | {"who": ["A", "B"]}, {"hp": 1}),
        ("ration", "", CAMP, {}),
        ("exposed", "", hit("d6", 1, 2), {}),
        ("double_option", "", move("Carouse", 4, 4, options=["a"], double="a"), {}),
        ("more_targets", "", move("Volley", 1, 1, extra_ammo=1), {"gear": [BOW, ARROWS]}),
        ("throw", "", move("Volley", 6, 6, weapon="Sword"), {"gear": [SWORD]}),
        (
            "boost",
            "doubled",
            move("Zap", 6, 6, boost="effects", price="penalty"),
            {"spells": [{"name": "Zap"}]},
        ),
        ("dent", "", hit("3", cancel_armor="Mail"), {"gear": [{"name": "Mail", "tags": "2 armor"}]}),
        ("grit", "", hit("3", cancel_debility="weak"), {}),
        ("deflect", "", hit("3", deflect="Bless"), {"sustained": ["Bless"]}),
        ("shunt", "", attack(1, shunt="Bless"), {"sustained": ["Bless"]}),
    ],
)
def test_a_modifier_takes_its_price_when_it_counts(kind, by, action, state):
    only = {"on": ["Last Breath"]} if kind == "roll" else {}
    modifiers = changes(kind, by, price="hold", whom="party", **only)
    assert typed(action, state={"holds": {"Knack": 1}, **state}, modifiers=modifiers)["A"]["holds"] == {}


def test_a_situation_ends_with_the_hold_that_kept_it_up():
    gains = [{"gives": "hold", "by": "1"}, {"gives": "situation", "by": "Blood rage"}]
    spend = {"do": "spend_hold", "who": "A", "name": "Knack"}
    assert typed(move("Knack"), gains=gains)["A"]["situations"] == ["blood_rage"]
    assert typed(move("Knack"), spend, gains=gains)["A"]["situations"] == []


def test_all_hold_is_the_shapeshifters_unless_another_move_pays():
    state = {"holds": {"Knack": 2, "Shapeshifter": 3}}
    left = [
        typed(hit("3"), state=state, modifiers=changes("negate", price="all_hold", **payer))["A"]["holds"]
        for payer in ({}, {"paid_by": "Knack"})
    ]
    assert left == [{"Knack": 2}, {"Shapeshifter": 3}]


def test_a_name_is_not_read_as_an_amount():
    after = typed(move("Knack"), gains=[{"gives": "situation", "by": "Killer instinct"}])
    assert after["A"]["situations"] == ["killer_instinct"]
    gains = [{"gives": "summon", "by": "Cunning fox"}, {"gives": "count", "by": "level+1d4 cunning foxes"}]
    summon, count = offers({"moves": [{"name": "Knack", "gains": gains}]}, move("Knack"))
    assert (summon["set"]["name"], count["amount"], count["of"]) == ("Cunning fox", "d4+1", "cunning foxes")


@pytest.mark.parametrize(
    ("name", "held"),
    [("defend", (1, {})), ("trap expert", (0, {"Trap Expert": 1})), ("knack", (0, {"Knack": 1}))],
)
def test_hold_goes_to_a_move_that_is_named_in_lower_case(name, held):
    gains = [{"gives": "hold", "by": "+1", "on": [name]}]
    after = typed(move("Knack"), hero="thief", moves="Trap Expert", gains=gains)["A"]
    assert (after["hold"], after["holds"]) == held


def test_empower_doubles_damage_that_adds_to_your_own():
    cleric = {"class": "cleric", "class_moves": ["Empower"], "spells": [{"name": "Wrath", "damage": "+1d6"}]}
    (blow,) = offers(cleric, move("Wrath", 6, 6, boost="effects", price="attention"))
    assert blow["extra"] == "+2d6"


@pytest.mark.parametrize(
    ("dice", "faces", "total"), [("d6+d8", (6, 8), 14), ("best two of 3d6", (1, 5, 6), 11)]
)
def test_a_typed_move_rolls_its_own_dice(dice, faces, total):
    assert (
        played("barbarian", "", move("Own", *faces), moves=[{"name": "Own", "dice": dice}])["A"]["last_roll"]
        == total
    )


def test_a_typed_move_has_the_books_effects():
    appetite = {"changes": "dice", "by": "d6+d8", "choice": "pursuing an appetite"}
    rage = {"changes": "damage", "by": "+level", "situation": "Raging"}
    roar = {"name": "Roar", "roll": "cha", "gains": [{"gives": "situation", "by": "Raging", "result": "7+"}]}
    typed = [{"name": "Appetites", "modifiers": [appetite, rage]}, roar]
    after = played("barbarian", "", move("Roar", 1, 8, using="Appetites"), attack(1), level=4, moves=typed)
    assert (after["A"]["situations"], after["M"]["hp"]) == (["raging"], 45)


def test_a_typed_effect_with_an_unreadable_amount_is_refused():
    with pytest.raises(RulesError, match="whole number"):
        played("bard", "", moves=[{"name": "Own", "modifiers": [{"changes": "armor", "by": "1d4"}]}])
