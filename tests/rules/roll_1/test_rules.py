import pytest

from pyrules import RulesError, play
from pyrules.games.roll_1 import GAME
from pyrules.scenario import table_of
from tests.rules.support import after, steps

AVA = {"physical": 3, "mental": 4, "skills": {"Boxing": 2, "Dance": 1}, "items": {"Gloves": 1}, "boost": 2}
PARTY = {"Ava": AVA, "Bo": {"hp": 2, "boost": 3}, "Cyr": {"hp": 0}, "Door": {"kind": "opponent", "hp": 6}}
ATTACK = {"do": "attack", "who": "Ava", "target": "Door", "trait": "physical"}
DEFEND = {"do": "defend", "who": "Ava", "damage": 5, "trait": "physical"}
HEAL = {"do": "heal", "who": "Ava", "target": "Bo", "success": True}


def result(who, keys, *actions, **scenario):
    fields = after("roll-1", PARTY, *actions, **scenario)[who]
    values = tuple(fields[key] for key in keys.split())
    return values if len(values) > 1 else values[0]


def harm(who, damage, **more):
    return {"do": "harm", "who": who, "damage": damage, **more}


def edit(who, **changes):
    return {"do": "edit", "who": who, "set": changes}


def test_defaults():
    fields = after("roll-1", {"New": {}})["New"]
    expected = {
        "kind": "player",
        "physical": 2,
        "mental": 2,
        "social": 2,
        "hp": 8,
        "boost": 0,
        "status": "ok",
    }
    assert fields.items() >= expected.items()


@pytest.mark.parametrize(("dice", "hp"), [([1, 6, 6], 3), ([1, 1, 1], 3), ([2, 3, 6], 6)])
def test_any_1_deals_the_size_of_the_pool(dice, hp):
    assert result("Door", "hp", ATTACK | {"dice": dice}) == hp


def test_a_pool_adds_each_chosen_skill_and_item_once():
    attack = ATTACK | {"skills": ["Boxing", "boxing"], "items": "Gloves", "target": [], "success": True}
    said = steps("roll-1", PARTY, attack)
    assert "Physical 3 + Boxing 2 + Gloves 1 = 6 dice" in said
    assert "loses 6 HP" in said


def test_one_attack_roll_hits_every_target():
    attack = ATTACK | {"target": ["Door", "Bo"], "dice": [1, 2, 3]}
    assert (result("Door", "hp", attack), result("Bo", "hp", attack)) == (3, 0)


@pytest.mark.parametrize(
    ("more", "hp"),
    [
        ({"success": True}, 6),
        ({"success": False}, 3),
        ({"success": True, "damage": 1}, 8),
        ({"success": True, "final": 7}, 1),
    ],
)
def test_a_defence_takes_the_pool_off_the_damage(more, hp):
    assert result("Ava", "hp", DEFEND | more) == hp


def test_several_defenders_each_roll_by_ruling():
    defend = DEFEND | {"who": ["Ava", "Bo"], "damage": 3, "dice": [2, 2, 2, 1, 6]}
    assert (result("Ava", "hp", defend), result("Bo", "hp", defend)) == (5, 1)
    assert "ruling: group_defence" in steps("roll-1", PARTY, defend)


def test_harm_needs_no_roll_and_can_be_labelled():
    played = play(
        {"game": "roll-1", "characters": PARTY, "actions": [harm("Ava", 3, kind="social", dice=[])]}
    )
    assert (played["characters"]["Ava"]["hp"], played["log"][0]["title"]) == (5, "Social harm to Ava")


def test_a_knock_out_takes_boost_points_for_good():
    assert result("Bo", "hp status boost", harm("Bo", 1)) == (1, "ok", 3)
    assert result("Bo", "hp status boost", harm("Bo", 9)) == (0, "knocked_out", 0)
    assert result("Bo", "hp status boost", harm("Bo", 9), HEAL) == (4, "ok", 0)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"hp": 0}, ("knocked_out", 0)),
        ({"hp": 0, "status": "knocked_out"}, ("knocked_out", 0)),
        ({"status": "knocked_out"}, ("knocked_out", 0)),
        ({"hp": 0, "boost": 1}, ("knocked_out", 1)),
        ({"hp": 0, "status": "ok"}, ("ok", 3)),
    ],
)
def test_an_edit_that_knocks_out_takes_boost_points_unless_it_overrules_that(changes, expected):
    assert result("Bo", "status boost", edit("Bo", **changes)) == expected


def test_damage_never_revives():
    assert result("Bo", "hp status", edit("Bo", status="knocked_out"), harm("Bo", 1)) == (1, "knocked_out")


def test_an_edit_can_revive():
    assert result("Cyr", "status") == "knocked_out"
    assert result("Cyr", "status", edit("Cyr", hp=1)) == "ok"


def test_an_opponent_is_shown_as_defeated_and_a_player_is_asked_what_next():
    table = table_of({"game": "roll-1", "characters": PARTY | {"Door": {"kind": "opponent", "hp": 0}}})
    door, cyr = table.characters["Door"], table.characters["Cyr"]
    assert (door.badges(), cyr.badges()) == (["Defeated"], ["Knocked out"])
    assert (len(table.prompts(door)), len(table.prompts(cyr))) == (0, 1)


@pytest.mark.parametrize("action", [ATTACK, DEFEND, HEAL])
@pytest.mark.parametrize(("who", "message"), [("Door", "Only players roll"), ("Cyr", "knocked out")])
def test_only_standing_players_roll(action, who, message):
    with pytest.raises(RulesError, match=message):
        result(who, "hp", action | {"who": who})


@pytest.mark.parametrize(
    ("action", "message"),
    [
        (ATTACK | {"skills": ["Gloves"]}, "no Skill “Gloves”. They have: Boxing, Dance"),
        (ATTACK | {"trait": None}, "Trait is needed"),
        (ATTACK | {"success": True, "dice": [1, 1, 1]}, "Too many dice"),
        (edit("Ava", physical=6), "1 to 5"),
    ],
)
def test_refusals(action, message):
    with pytest.raises(RulesError, match=message):
        result("Ava", "hp", action)


@pytest.mark.parametrize(
    ("more", "hp"),
    [({}, 6), ({"trait": "social"}, 4), ({"skills": ["Boxing", "Dance"]}, 8), ({"success": False}, 2)],
)
def test_healing_restores_the_pool_up_to_the_maximum(more, hp):
    assert result("Bo", "hp", HEAL | more) == hp


def test_anyone_can_be_healed_and_a_player_alone_reads_off_the_number():
    assert result("Door", "hp", HEAL | {"target": "Door"}) == 8
    assert result("Ava", "hp", harm("Ava", 7), HEAL | {"target": "Ava"}) == 5
    assert result("Cyr", "hp status", {"do": "be_healed", "who": "Cyr", "amount": 3}) == (3, "ok")
    assert "regains 4 HP" in steps("roll-1", PARTY, HEAL | {"target": []})


@pytest.mark.parametrize(
    "first", [HEAL, HEAL | {"success": False}, {"do": "be_healed", "who": "Bo", "amount": 0}]
)
@pytest.mark.parametrize("reset", ["new_scene", "long_rest"])
def test_one_attempt_a_scene_even_at_full_hp(first, reset):
    with pytest.raises(RulesError, match="treated this scene"):
        result("Bo", "hp", edit("Bo", hp=8), first, HEAL | {"who": "Bo"})
    assert result("Bo", "treated_by", first, {"do": reset}, HEAL) == ["Ava"]


def test_by_ruling_each_healer_has_one_attempt():
    rulings = {"heal_limit": "per_healer"}
    assert result("Bo", "hp", HEAL, HEAL | {"who": "Bo"}, rulings=rulings) == 8
    with pytest.raises(RulesError, match="Ava has already treated Bo"):
        result("Bo", "hp", HEAL, HEAL, rulings=rulings)


def test_a_long_rest_heals_players_and_no_opponent():
    rested = after("roll-1", PARTY, {"do": "long_rest"})
    assert [(one["hp"], one["status"]) for one in rested.values()] == [(8, "ok")] * 3 + [(6, "ok")]


def test_there_is_no_turn_order():
    with pytest.raises(RulesError, match="no action “set_order”"):
        result("Ava", "hp", {"do": "set_order", "order": ["Ava"]})


def test_the_sample_party_has_players_and_an_opponent():
    assert {one["kind"] for one in after("roll-1", GAME.sample).values()} == {"player", "opponent"}


def test_a_skill_has_no_cap():
    party = {"Ava": {"skills": {"Boxing": 150}}, "Door": {"kind": "opponent", "max_hp": 200}}
    assert after("roll-1", party, ATTACK | {"skills": ["Boxing"], "success": True})["Door"]["hp"] == 48
