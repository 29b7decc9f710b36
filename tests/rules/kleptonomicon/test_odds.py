from fractions import Fraction

import pytest

from pyrules.dice import RandomDice
from pyrules.engine.forecast import forecast
from pyrules.scenario import perform
from tests.rules.kleptonomicon.helpers import do, table
from tests.rules.support import chances, spread


def test_each_band_of_a_test():
    assert chances(table(Ava={"edge": 2}), do("test", stat="edge")) == {
        "fail critically": Fraction(1, 20),
        "score Low (6 or less)": Fraction(4, 10),
        "score Mixed (7 to 9)": Fraction(3, 10),
        "score High (10 or more)": Fraction(2, 10),
        "succeed critically": Fraction(1, 20),
        "pass": Fraction(11, 20),
    }


def test_an_advantage_makes_both_criticals_likelier():
    odds = chances(table(Ava={}), do("test", stat="edge", advantages=1))
    assert odds["fail critically"] == odds["succeed critically"] == Fraction(19, 200)


@pytest.mark.parametrize("dodge", [False, True])
def test_what_a_hit_does_matches_every_face(dodge):
    start = table(Ava={"shield": 2, "health": 6, "vitality": 1, "conditions": {"slowed": 1}})
    action = do("take_damage", amount="2d4+3", major="solid", dodge=dodge)
    odds = chances(start, action)
    assert odds["kill Ava"] == spread(start, action, lambda end: end.characters["Ava"].is_out())[True]
    assert (
        odds["take the last of Ava’s Health"]
        == spread(start, action, lambda end: end.characters["Ava"].health)[0]
    )


def test_the_gravest_chance_comes_first():
    start = table(Ava={"vitality": 1})
    assert next(iter(chances(start, do("take_damage", amount=12, major="solid", dodge=True)))) == "kill Ava"
    assert next(iter(chances(start, do("test", stat="edge")))) == "pass"


def test_a_closing_trap_charts_the_save_and_the_damage_together():
    trap = do("trap", phase="encounter", damage="d6+2", passed_damage="d2")
    start = perform(table(Ava={"resist": ["solid"]}), trap, RandomDice(0)).table
    lost = spread(start, do("close_trap"), lambda end: 12 - end.characters["Ava"].health)
    assert forecast(start, do("close_trap")).charts[0].spread == lost


def test_who_rescues_first():
    start, action = table(Ava={}, Bo={}, Cyr={"edge": 2}), do("trap", phase="freeplay", allies=["Bo", "Cyr"])
    first = spread(start, action, lambda end: end.characters["Ava"].rescue_order[0])
    assert chances(start, action) == {f"put {name} first": odds for name, odds in first.items()}
