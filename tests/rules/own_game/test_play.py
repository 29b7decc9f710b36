import random
from fractions import Fraction

import pytest

from pyrules import RulesError, play
from pyrules.engine.forecast import forecast
from pyrules.games.own_game.starting_points import CAIRN, FIFTH_EDITION
from pyrules.scenario import table_of
from tests.rules.own_game.support import BARROW, fields, hit, roll
from tests.rules.support import after, chances, spread, steps, walk


@pytest.mark.parametrize(
    ("sheet", "action", "lost"),
    [
        ({"armor": 5}, hit(7), 4),
        ({"armor": 5}, hit(7, piercing=1), 5),
        ({"armor": 1}, hit(7, piercing=4), 7),
        ({"armor": "d6"}, hit("d8", 7, 2), 5),
        ({"armor": "d6"}, hit("d8", 7, 6), 4),
        ({"armor": "d6"}, hit("d8", 7, ignores_armor=True), 7),
        ({"armor": 3}, hit(2), 0),
        ({}, hit("d4-3", 1), 0),
        ({"armor": 2, "resists": ["fire"]}, hit(7, type="fire"), 2),
        ({"resists": ["fire"]}, hit(7, type="cold"), 7),
        ({"resists": "Fire"}, hit("7 FIRE"), 3),
        ({"weak_to": ["fire"]}, hit("3 fire damage"), 6),
        ({"resists": ["fire"], "weak_to": ["fire"]}, hit(7, type="fire"), 6),
        ({"immune": ["fire"], "weak_to": ["fire"]}, hit(7, type="fire"), 0),
        ({"armor": 3}, hit(2, final=6), 6),
        ({}, hit(99), 14),
        ({"status": "dead"}, hit(5), 0),
    ],
)
def test_what_a_hit_takes(sheet, action, lost):
    assert fields(after(BARROW, {"A": sheet}, action), "guard", "body") == (
        max(4 - lost, 0),
        min(14 - lost, 10),
    )


@pytest.mark.parametrize(("action", "guard"), [(hit(1), 3), (hit(0), 4), (hit(1, type="fire"), 4)])
def test_the_minimum_comes_before_the_damage_type(action, guard):
    sheet = {"armor": 3, "resists": ["fire"]}
    assert after(BARROW | {"minimum_damage": 1}, {"A": sheet}, action)["A"]["guard"] == guard


def test_the_arithmetic_tells_each_number():
    assert steps(BARROW, {"A": {"armor": 4, "weak_to": "cold"}}, hit("d8", 7, piercing=1, type="cold")).split(
        "\n"
    ) == [
        "Damage: d8 (7) = 7 cold",
        "Armor 4, of which 3 counts, less 1 piercing: 7 - 2 leaves 5",
        "Weak to cold: 5 is doubled to 10",
        "Guard 4 → 0, with 6 left over",
        "Body 10 → 4",
        "Status: winded",
        "It bleeds",
    ]


def test_a_pool_that_was_empty_is_not_emptied_again():
    assert after(BARROW, {"A": {"guard": 0}}, hit(1))["A"]["status"] == "ok"


def test_an_attack_is_the_characters_unless_damage_is_given():
    party = {"A": {"resists": "fire"}, "B": {"damage": "d6", "damage_type": "fire"}, "C": {"armor": 1}}
    attack = {"do": "attack", "who": "B", "target": ["A", "C"]}
    result = after(BARROW, party, attack | {"dice": [4]})
    assert (result["A"]["guard"], result["C"]["guard"]) == (2, 1)
    assert after(BARROW, party, attack | {"damage": 4})["A"]["guard"] == 0
    log = play({"game": BARROW, "characters": party, "actions": [{"do": "attack", "who": "B", "dice": [4]}]})[
        "log"
    ]
    assert log[0]["result"] == "Read out: 4 fire damage"


@pytest.mark.parametrize(
    ("dice", "expected"), [((2, 3), ("dead", 0)), ((3, 3), ("fallen", 0)), ((4, 5), ("ok", 2))]
)
def test_a_roll_that_a_trigger_asks_for_is_made_once(dice, expected):
    assert fields(after(BARROW, {"A": {}}, hit(14), roll(*dice)), "status", "body") == expected
    with pytest.raises(RulesError, match="not asking"):
        after(BARROW, {"A": {}}, hit(14), roll(*dice), roll(*dice))


def test_a_roll_can_be_skipped():
    assert fields(after(BARROW, {"A": {}}, hit(14), roll(skip=True)), "status", "asked") == ("fallen", [])


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ({"do": "heal", "amount": 3}, (0, 3, "ok")),
        ({"do": "heal", "amount": 99, "pool": "guard"}, (4, 0, "fallen")),
        ({"do": "heal", "amount": 0}, (0, 0, "fallen")),
        ({"do": "rest", "name": "night", "dice": [6, 2]}, (4, 2, "ok")),
        ({"do": "rest", "name": "Week"}, (1, 5, "ok")),
        ({"do": "edit", "set": {"body": 1}}, (0, 1, "ok")),
    ],
)
def test_regaining_a_pool_ends_the_status_that_emptying_it_set(action, expected):
    assert (
        fields(after(BARROW, {"A": {}}, hit(14), {"who": "A", **action}), "guard", "body", "status")
        == expected
    )


@pytest.mark.parametrize(
    "action",
    [
        {"do": "heal", "amount": 1},
        {"do": "rest", "name": "Week"},
        {"do": "attack", "damage": 1},
        {"do": "check"},
    ],
)
def test_the_dead_do_nothing(action):
    with pytest.raises(RulesError, match="A is dead"):
        after(BARROW, {"A": {"status": "dead", "body": 0}}, {"who": "A", **action})


def test_a_check_is_read_on_bands():
    def result(*dice, **options):
        action = {"do": "check", "who": "A", "stat": "wits", "dice": dice, **options}
        return play({"game": BARROW, "characters": {"A": {}}, "actions": [action]})["log"][0]["result"]

    assert [result(3, 3), result(3, 3, bonus=3), result(1, 1)] == ["7: Yes, but", "10: Yes", "Total 3"]
    odds = chances(table_of({"game": BARROW, "characters": {"A": {}}}), {"do": "check", "who": "A"})
    assert odds == {"get 10 or more (Yes)": Fraction(6, 36), "get 7 to 9 (Yes, but)": Fraction(15, 36)}


def test_the_odds_are_those_of_every_face():
    table = table_of({"game": BARROW, "characters": {"A": {"armor": "d4", "guard": 1, "body": 3}}})
    action = {"do": "take_damage", "who": "A", "damage": "d8"}
    statuses = spread(table, action, lambda result: result.characters["A"].status)
    odds = chances(table, action)
    assert (odds["leave A fallen"], odds["leave A winded"]) == (statuses["fallen"], statuses["winded"])
    assert odds["make A roll: Fate"] == statuses["fallen"] == Fraction(11, 32)
    assert forecast(table, action).charts


@pytest.mark.parametrize("seed", range(3))
def test_any_play_saves_undoes_and_replays_while_the_game_changes(seed):
    chance, games = random.Random(seed), [BARROW, CAIRN, FIFTH_EDITION]

    def action():
        who = {"who": chance.choice("AB")}
        return chance.choice(
            [
                *[{"do": "take_damage", "damage": "d6", "critical": chance.random() < 0.2, **who}] * 3,
                {"do": "heal", "amount": "d6", **who},
                {"do": "roll", **who},
                {"do": "rest", "name": chance.choice(["Night", "Long rest", "Short rest"]), **who},
                {"do": "edit", "set": {"status": "ok"}, **who},
                {"do": "change_game", "definition": chance.choice(games)},
            ]
        )

    played = walk(
        {"game": games[seed], "characters": {"A": {"armor": 1}, "B": {}}}, [action() for _ in range(70)], seed
    )
    assert {"take_damage", "change_game", "heal"} <= {action["do"] for action, _, _ in played}
