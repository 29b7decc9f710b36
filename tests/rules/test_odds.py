from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyrules import RulesError, odds
from pyrules.dice import mean, parse

KEEP = {"{}": sum, "b[{}]": max, "w[{}]": min}


def rolls(most_dice, most_sides, most_terms):
    term = st.tuples(
        st.sampled_from([1, -1]),
        st.integers(1, most_dice),
        st.integers(1, most_sides),
        st.sampled_from(list(KEEP)),
    )
    return st.tuples(st.lists(term, max_size=most_terms), st.integers(-9, 9))


def written(terms, constant):
    return f"{constant}" + "".join(
        ("+" if sign > 0 else "-") + keep.format(f"{number}d{sides}") for sign, number, sides, keep in terms
    )


def by_icepool(terms, constant):
    total = icepool.Die([constant])
    for sign, number, sides, keep in terms:
        die = icepool.d(sides)
        pooled = {sum: die.__rmatmul__, max: die.highest, min: die.lowest}[KEEP[keep]](number)
        total += sign * pooled
    return {outcome: Fraction(ways, total.denominator()) for outcome, ways in total.items()}


def by_brute_force(terms, constant):
    values = [
        [sign * KEEP[keep](faces) for faces in product(range(1, sides + 1), repeat=number)]
        for sign, number, sides, keep in terms
    ]
    counts = Counter(constant + sum(parts) for parts in product(*values))
    return {total: Fraction(ways, counts.total()) for total, ways in counts.items()}


@given(rolls(2, 5, 3) | rolls(5, 6, 1))
def test_equal_to_brute_force(roll):
    assert odds(written(*roll)) == by_brute_force(*roll)


@given(rolls(8, 12, 3))
def test_equal_to_icepool(roll):
    assert odds(written(*roll)) == by_icepool(*roll)


@pytest.mark.parametrize(
    ("number", "sides", "keep"),
    [(40, 6, "{}"), (100, 10, "{}"), (100, 2, "{}"), (100, 1, "{}"), (3, 100, "{}"), (100, 100, "b[{}]")],
)
def test_large_rolls_equal_icepool(number, sides, keep):
    roll = [(1, number, sides, keep)], 0
    assert odds(written(*roll)) == by_icepool(*roll)


@given(rolls(20, 20, 4))
def test_totals_are_in_order_and_agree_with_range_and_mean(roll):
    chances, expression = odds(written(*roll)), parse(written(*roll))
    assert list(chances) == list(range(expression.minimum, expression.maximum + 1))
    assert sum(chances.values()) == 1
    assert sum(total * chance for total, chance in chances.items()) == mean(expression)


def test_known_answers():
    assert odds("2d6")[7] == Fraction(1, 6)
    assert odds("b[2d10]+2")[12] == Fraction(19, 100)
    assert odds(4) == {4: Fraction(1)}


def test_the_largest_roll():
    chances = odds("100d100")
    assert len(chances) == 9901
    assert (chances[100], chances[9999]) == (Fraction(1, 100**100), Fraction(100, 100**100))


@pytest.mark.parametrize("wrong", [None, 2.5, True, ["d6"], b"d6", "d", pytest.param(10**5000, id="huge")])
def test_anything_else_is_refused(wrong):
    with pytest.raises(RulesError):
        odds(wrong)
