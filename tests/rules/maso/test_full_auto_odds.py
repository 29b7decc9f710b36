"""Full auto works out its own odds, which must be those of running the attack on every roll."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from pyrules.dice import Roll, parse
from pyrules.engine.forecast import forecast
from pyrules.games.maso import full_auto_odds
from pyrules.scenario import table_of

SMG = {"name": "SMG", "kind": "smg", "damage": "2d6"}
FIRE = {"do": "attack", "who": "Ava", "weapon": "SMG", "fire": "full_auto", "target": ["Bo"]}


def fight(rulings=None, **victim):
    return table_of(
        {"game": "maso", "characters": {"Ava": {"weapons": [SMG]}, "Bo": victim}, "rulings": rulings or {}}
    )


def figures(odds):
    return odds.charts, {one.topic: one.probability for one in odds.chances}


@pytest.mark.parametrize("seed", range(40))
def test_the_odds_equal_running_every_roll(seed, monkeypatch):
    pick = Random(seed).choice
    rulings = {
        "armour": pick(["wears", "blocks"]),
        "overflow": pick(["carries", "lost"]),
        "full_auto": pick(["each", "each", "summed"]),
    }
    victim = {"max_hp": pick([2, 4, 7]), "armour": pick([0, 2]), "max_injuries": pick([1, 2, 3])}
    victim |= pick([{}, {}, {"injuries": ["unspecified"]}, {"status": "downed"}, {"status": "defying"}])
    action = FIRE | {"sure_hit": True, "over": 2, "damage": "d6-1", "penetration": pick([0, 1])}
    action |= pick([{}, {}, {"reset_penalty": 2}, {"final": 3}, {"target": []}])
    table = fight(rulings, **victim)
    foreseen = forecast(table, action)
    monkeypatch.setattr(full_auto_odds, "MOST_TOTALS", 0)
    run = forecast(table, action)
    assert run.charts
    assert figures(foreseen) == figures(run)


def test_the_odds_before_the_roll_to_hit_count_every_damage_roll():
    table, action = fight(), FIRE | {"modifier": 15, "against": 15}
    nerves = table.characters["Ava"].nerves
    totals = Counter(a + b + c for a in range(1, 7) for b in range(1, 7) for c in range(1, 7))
    hits = sum(Fraction(ways, 216) * max(0, total + nerves + 5 - 14) for total, ways in totals.items())
    odds = forecast(table, action)
    assert sum(amount * share for amount, share in odds.charts[0].spread.items()) == 7 * hits
    assert odds.assumptions == []


def test_the_odds_after_the_roll_to_hit_count_those_that_remain():
    rolled = [Roll.of(parse("2d6"), (6, 6))]
    odds = forecast(fight(), FIRE | {"sure_hit": True, "over": 5}, rolled)
    assert (min(odds.charts[0].spread), max(odds.charts[0].spread)) == (22, 72)
