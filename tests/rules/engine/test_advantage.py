"""The house rule of advantage and disadvantage, on any game's rolls."""

import random
from bisect import bisect
from collections import Counter
from fractions import Fraction

import pytest

import pyrules
from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Action, Play, Target, Toggle
from pyrules.engine.command import Command
from pyrules.engine.forecast import forecast
from pyrules.engine.resolve import read_action, resolve
from pyrules.games.own_game.starting_points import CAIRN
from pyrules.scenario import perform, table_of, table_with
from pyrules.simulation.trial import Trial
from tests.rules.engine import tiny
from tests.rules.support import after, chances, spread, steps

TINY = table_with(tiny.GAME, {"Ava": {"max_hp": 50}})
KINDS = ("advantage", "disadvantage")
CAST = {"Ava": {"core_dice": 1, "role": "extra"}, "Bo": {"core_dice": 1, "role": "extra"}}


def punch(damage, **more):
    return {"do": "punch", "who": "Ava", "damage": damage, **more}


def lost(action):
    return 50 - perform(TINY, action, RandomDice(0)).table.characters["Ava"].hp


@pytest.mark.parametrize(
    ("asked", "damage"),
    [
        ({"advantage": True}, 10),
        ({"disadvantage": True}, 8),
        ({"advantage": "damage"}, 10),
        ({"advantage": [{"name": "Damage"}], "disadvantage": False}, 10),
    ],
)
def test_the_whole_roll_is_made_twice(asked, damage):
    assert lost(punch("2d6+1", dice=[6, 1, 4, 5], **asked)) == damage


def test_true_means_only_the_first_roll_and_a_name_means_its_own():
    assert lost(punch("d6", then="d4", advantage=True, dice=[1, 6, 2])) == 8
    assert lost(punch("d6", then="d4", disadvantage="More", dice=[6, 3, 1])) == 7


def test_the_steps_call_it_a_house_rule():
    hit = {"do": "take_damage", "who": "Ava", "damage": "d8", "advantage": True}
    said = steps("dungeon-world", {"Ava": {}}, hit | {"dice": [2, 7]})
    assert "House rule, advantage on Damage: the higher of two rolls" in said
    assert "Damage, rolled twice: (2) and (7)" in said
    assert "cancel out" in steps("dungeon-world", {"Ava": {}}, hit | {"disadvantage": "Damage", "dice": [2]})
    mistyped = steps("dungeon-world", {"Ava": {}}, hit | {"advantage": "Dmg", "dice": [2]})
    assert "no roll “Dmg” to count on. The rolls are: Damage" in mistyped


@pytest.mark.parametrize("odd", [3, "", {"who": "Ava"}, {"name": "Damage", "x": 1}, [[]], [False]])
def test_anything_else_is_refused(odd):
    with pytest.raises(RulesError, match=r"Advantage must be|roll’s name"):
        resolve(TINY, punch("d6", advantage=odd), None)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("damage", ["d8+1", "2d4", "b[2d4]", "d6-d4+3", "7-d4", "3d3kh2"])
def test_the_odds_are_those_of_every_face(kind, damage):
    action = punch(damage, **{kind: True})
    exact = spread(TINY, action, lambda table: 50 - table.characters["Ava"].hp)
    odds = forecast(TINY, action)
    assert odds.charts[0].spread == exact
    assert odds.mean == sum(amount * chance for amount, chance in exact.items())


@pytest.mark.parametrize("kind", KINDS)
def test_the_odds_of_a_rule_that_reads_the_faces(kind):
    action, pick = {"do": "doubles", "who": "Ava", kind: True}, max if kind == "advantage" else min
    rolls = [(a, b) for a in range(1, 7) for b in range(1, 7)]
    kept = [pick(first, second, key=sum) for first in rolls for second in rolls]
    assert chances(TINY, action)["roll doubles"] == Fraction(sum(a == b for a, b in kept), 36**2)
    assert perform(TINY, action | {"dice": [2, 2, 1, 3]}, None).rolls[0].faces == (2, 2)


def test_a_roll_with_too_many_totals_has_its_mean_and_can_be_rolled():
    odds = forecast(TINY, punch("100d10", advantage=True))
    assert (odds.charts, round(odds.mean), odds.roll.dice_count) == ((), 566, 200)
    assert len(resolve(TINY, punch("100d10", advantage=True), RandomDice(0)).rolls[0].faces) == 100
    assert forecast(TINY, punch("20d100kh10+20d100kh10", advantage=True)) is None


def test_each_side_of_a_contest_has_its_own():
    table = table_of({"game": "go-action-fun-time", "characters": CAST})
    attack = {"do": "attack", "who": "Ava", "target": "Bo"}
    misses = []
    for asked in ({"advantage": "Defence"}, {}, {"advantage": "Attack", "disadvantage": "Defence"}):
        dead = spread(table, attack | asked, lambda after: after.characters["Bo"].is_out())
        assert chances(table, attack | asked)["kill Bo"] == dead[True]
        misses.append(dead[False])
    assert misses == sorted(set(misses), reverse=True)
    assert "against defence 5" in steps(
        "go-action-fun-time", CAST, attack | {"advantage": "Defence", "dice": [6, 2, 5]}
    )


def test_where_low_is_good_advantage_keeps_the_lower():
    table = table_of({"game": "roll-1", "characters": {"Ava": {"physical": 1}, "Bo": {"physical": 1}}})
    defend = {"do": "defend", "who": ["Ava", "Bo"], "damage": 2, "trait": "physical"}
    odds = chances(table, defend | {"advantage": {"name": "Pool", "who": "Bo"}})
    assert odds["roll a 1 and succeed (Ava)"] == Fraction(1, 6)
    assert odds["roll a 1 and succeed (Bo)"] == Fraction(11, 36)
    cairn = table_of({"game": CAIRN, "characters": {"Ava": {"dex": 10}}})
    save = {"do": "check", "who": "Ava", "stat": "dex", "advantage": True}
    assert chances(cairn, save)["succeed"] == Fraction(3, 4)


def test_a_roll_that_has_its_games_own_goes_without():
    test = {"do": "test", "who": "Ava", "stat": "grit", "advantage": True, "dice": [4]}
    assert "advantage has no roll to count on" in steps("kleptonomicon", {"Ava": {}}, test)
    hit = {"do": "take_damage", "who": "Ava", "amount": "d4", "major": "solid", "dice": [1, 3]}
    assert (
        after("kleptonomicon", {"Ava": {"health": 9, "max_health": 9}}, hit | {"advantage": True})["Ava"][
            "health"
        ]
        == 6
    )


def test_an_add_on_keeps_its_own_advantage():
    class Leap(Action):
        do, label = "leap", "Leap"
        who = Target("Who")
        advantage = Toggle("Advantage")

        def run(self, play: Play):
            play.headline = str(play.roll("b[2d6]" if self.advantage else "d6", "Leap").total)

    table = TINY._replace(game=tiny.GAME._replace(actions=(Leap,)))
    assert (
        perform(table, {"do": "leap", "who": "Ava", "advantage": True, "dice": [1, 5]}, None).headline == "5"
    )
    assert list(Leap.fields) == ["who", "advantage"]


def test_the_first_roll_keeps_its_faces_and_the_log_replays_both():
    plain = Command({"action": punch("d20")})
    plain = plain.but(faces=plain.rolled(TINY, RandomDice(1)))
    twice = plain.but(action=punch("d20", advantage=True))
    assert twice.resolve(TINY).pending.die.after == plain.resolve(TINY).rolls[0].faces
    twice = Command.create(twice.but(faces=twice.rolled(TINY, RandomDice(2))).dump())
    totals = [
        twice.but(action=punch("d20", **asked)).resolve(TINY).rolls[0].total
        for asked in ({}, {"disadvantage": True}, {"advantage": True})
    ]
    assert totals == [3, 3, 20]


def test_a_simulated_action_draws_from_the_same_odds():
    action, chance, seen = read_action(TINY, punch("d4", advantage=True)), random.Random(1), Counter()
    for _ in range(2000):
        trial = Trial(TINY, [], lambda odds: bisect(odds, chance.random()))
        trial.carry_out(action)
        seen[50 - trial.characters["Ava"].hp] += 1
    for total, share in pyrules.odds("b[2d4]").items():
        assert seen[total] / 2000 == pytest.approx(share, abs=0.04)
