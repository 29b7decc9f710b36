"""In every game, a result names whom it changed, an edit hurts nobody, and play stays within the limits."""

import pytest

from pyrules import RulesError, play
from pyrules.engine.limits import check_table
from pyrules.games import load_game
from pyrules.scenario import table_with
from tests.rules.engine.tiny import played
from tests.rules.support import after

DW, KLEPT, GAFT, MASO, ROLL_1 = "dungeon-world", "kleptonomicon", "go-action-fun-time", "maso", "roll-1"
POTION = {"gear": [{"name": "Healing potion"}], "debilities": ["weak"], "hp": 1}
BOTH = ["Ava", "Bo"]


def result(game, characters, action):
    return play({"game": game, "characters": characters, "actions": [action]})["log"][0]["result"]


@pytest.mark.parametrize(
    ("game", "fields", "action", "said"),
    [
        (DW, {}, {"do": "give_healing", "amount": 5}, "heal 5 HP"),
        (DW, POTION, {"do": "use_item", "item": "Healing potion", "give": True}, "heal 10 HP"),
        (
            DW,
            POTION,
            {"do": "use_item", "item": "Healing potion", "give": True, "cure": "weak"},
            "remove Weak",
        ),
        (KLEPT, {}, {"do": "heal_other", "amount": 5}, "regain 5 Health"),
        (KLEPT, {}, {"do": "rescue", "how": "push"}, "pushed clear"),
        (KLEPT, {}, {"do": "rescue"}, "an Advantage on the Save"),
        (MASO, {"kit": 20}, {"do": "use_kit", "hp": 2, "clear": "bleeding"}, "heal 2 HP and clear Bleeding"),
        (ROLL_1, {}, {"do": "heal", "success": True}, "heal 2 HP"),
    ],
)
def test_help_for_nobody_is_a_number_to_read_out(game, fields, action, said):
    assert result(game, {"Ava": fields}, action | {"who": "Ava"}) == f"Read out: {said}"


@pytest.mark.parametrize(
    ("game", "hurt", "action", "said"),
    [
        (DW, {"hp": 18}, {"do": "heal", "amount": 5}, "Ava: Heals 2; Bo: Heals 0"),
        (DW, {"hp": 18}, {"do": "make_camp"}, "Ava: Heals 2; Bo: Heals 0"),
        (DW, {"base_armor": 1}, {"do": "take_damage", "damage": 3}, "Ava: 2 damage; Bo: 3 damage"),
        (KLEPT, {"health": 10}, {"do": "heal", "amount": 5}, "Ava: Health +2; Bo: Health +0"),
        (KLEPT, {}, {"do": "take_damage", "amount": 3, "major": "solid"}, "Ava and Bo: 3 damage"),
        (
            GAFT,
            {"core_dice": 3, "max_core_dice": 4},
            {"do": "heal", "amount": 2},
            "Ava: Heals 1; Bo: Heals 0",
        ),
        (GAFT, {"en": 3}, {"do": "take_hit", "difference": 4}, "Ava: No damage; Bo: 1 die of damage"),
        (MASO, {"hp": 8}, {"do": "heal", "amount": 5, "clear": "pain"}, "Ava: Heals 2; Bo: Heals 0"),
        (MASO, {"armour": 1}, {"do": "take_hit", "damage": 3}, "Ava: 2 damage; Bo: 3 damage"),
        (ROLL_1, {"hp": 6}, {"do": "be_healed", "amount": 5}, "Ava: Heals 2; Bo: Heals 0"),
        (ROLL_1, {"hp": 1}, {"do": "harm", "damage": 3}, "Ava: 3 damage: knocked out; Bo: 3 damage"),
    ],
)
def test_a_result_names_whom_it_changed(game, hurt, action, said):
    assert result(game, {"Ava": hurt, "Bo": {}}, action | {"who": BOTH}) == said


@pytest.mark.parametrize(
    ("game", "fields", "change", "expected"),
    [
        (DW, {}, {"con": 16}, {"hp": 26, "max_hp": 26}),
        (DW, {"hp": 15}, {"con": 16}, {"hp": 21}),
        (DW, {"hp": 15}, {"con": 16, "hp": 15}, {"hp": 15}),
        (DW, {"hp": 15}, {"con": 8}, {"hp": 15}),
        (DW, {"hp": 0}, {"con": 16}, {"hp": 0, "status": "dying"}),
        (KLEPT, {"health": 10}, {"max_health": 16, "max_recoveries": 2}, {"health": 14, "recoveries": 2}),
        (KLEPT, {"vitality": 0}, {"max_vitality": 9}, {"vitality": 0, "status": "dead"}),
        (GAFT, {"st": 1, "max_st": 2}, {"max_st": 4}, {"st": 3}),
        (GAFT, {"st": 0, "max_st": 2}, {"max_st": 4}, {"st": 2}),
        (GAFT, {}, {"role": "guest"}, {"core_dice": 4, "max_core_dice": 4, "plot_points": 24}),
        (
            GAFT,
            {"role": "guest"},
            {"role": "regular", "max_core_dice": 5},
            {"core_dice": 5, "plot_points": 0},
        ),
        (GAFT, {"core_dice": 0, "max_core_dice": 4}, {"status": "ok"}, {"core_dice": 1, "status": "ok"}),
        (MASO, {}, {"body": 3}, {"hp": 15, "max_hp": 15}),
        (ROLL_1, {"hp": 5}, {"max_hp": 10}, {"hp": 7}),
        (ROLL_1, {"hp": 0}, {"max_hp": 10}, {"hp": 0, "status": "knocked_out"}),
    ],
)
def test_an_edit_adds_no_damage_and_revives_nobody_by_the_way(game, fields, change, expected):
    edited = after(game, {"Ava": fields}, {"do": "edit", "who": "Ava", "set": change})["Ava"]
    assert {key: edited[key] for key in expected} == expected


ARROWS = {"do": "set_entry", "who": "Ava", "list": "gear", "set": {"name": "Arrows", "quantity": 9999}}
STACKS = {"do": "add_condition", "who": "Ava", "name": "slowed", "stacks": 99}


@pytest.mark.parametrize(
    ("game", "action", "times", "field"), [(DW, ARROWS, 11, "Quantity"), (KLEPT, STACKS, 21, "Stacks")]
)
def test_play_stops_before_a_table_that_could_not_be_restored(game, action, times, field):
    table = played(table_with(load_game(game), {"Ava": {}}), *[action] * (times - 1))
    check_table(table)
    with pytest.raises(RulesError, match=f"“Ava”: {field} must be a whole number"):
        played(table, action)


def test_a_table_that_is_past_a_limit_can_be_played_and_repaired_but_not_made_worse():
    table = table_with(load_game(KLEPT), {"Ava": {}})
    table = table._replace(characters={"Ava": table.characters["Ava"].but(conditions={"slowed": 3000})})
    hit, less = {"do": "take_damage", "who": "Ava", "amount": 1, "major": "solid"}, {"do": "remove_condition"}
    table = played(table, hit, STACKS | {"name": "stunned"}, STACKS | less)
    assert table.characters["Ava"].conditions == {"slowed": 2901, "stunned": 99}
    with pytest.raises(RulesError, match=r"Stacks must be .*3000"):
        played(table, STACKS)
    check_table(played(table, less | {"who": "Ava", "name": "slowed"}))
