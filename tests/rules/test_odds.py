from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pyrules import RulesError, odds
from pyrules.dice import Roll, mean, parse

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


@st.composite
def pools(draw, most_dice, most_sides):
    sizes = st.integers(1, most_sides)
    same = st.tuples(sizes, st.integers(2, most_dice)).map(lambda pair: [pair[0]] * pair[1])
    dice = draw(same | st.lists(sizes, min_size=2, max_size=min(most_dice, 6)))
    return dice, draw(st.sampled_from("hl")), draw(st.integers(1, len(dice)))


def pool_written(dice, end, kept):
    listed = f"{len(dice)}d{dice[0]}" if len(set(dice)) == 1 else "{d" + ",d".join(map(str, dice)) + "}"
    return f"{listed}k{end}{kept}"


def pool_by_icepool(dice, end, kept):
    pool = icepool.Pool([icepool.d(sides) for sides in dice])
    return (pool.highest if end == "h" else pool.lowest)(kept).sum()


def chances_of(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@given(pools(5, 5))
def test_keeping_equals_brute_force(pool):
    dice, end, kept = pool
    throws = list(product(*(range(1, sides + 1) for sides in dice)))
    totals = [sum(sorted(faces, reverse=end == "h")[:kept]) for faces in throws]
    assert odds(pool_written(*pool)) == {one: Fraction(n, len(totals)) for one, n in Counter(totals).items()}
    assert [Roll.of(parse(pool_written(*pool)), faces).total for faces in throws] == totals


@given(pools(12, 12), pools(4, 8))
@example(([6] * 90, "h", 50), ([100] * 3, "l", 2))
@example(([100] * 80, "l", 2), ([20, 12, 10, 8, 6, 4, 4, 3, 2, 1], "h", 7))
@settings(deadline=None)
def test_keeping_equals_icepool(added, taken):
    text = f"{pool_written(*added)}-{pool_written(*taken)}+d4"
    die = pool_by_icepool(*added) - pool_by_icepool(*taken) + icepool.d4
    assert odds(text) == chances_of(die)
    assert (mean(parse(text)), parse(text).minimum, parse(text).maximum) == (die.mean(), min(die), max(die))


def test_the_largest_keep_is_the_sum_less_the_worst_die():
    chances = odds("100d100dl1")
    assert sum(chances.values()) == 1
    assert sum(total * chance for total, chance in chances.items()) == 5050 - mean(parse("w[100d100]"))


def test_several_large_keeps_are_refused_with_the_limit():
    with pytest.raises(RulesError, match="1500 at most"):
        odds("50d100kh49+50d100kh49")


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
