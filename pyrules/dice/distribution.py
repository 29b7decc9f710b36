"""Exact odds, counted in whole numbers and divided once at the end."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from pyrules.dice.notation import MAX_CONSTANT, Expression, Term, parse
from pyrules.errors import RulesError, quoted


class Distribution(NamedTuple):
    """In how many ways each total comes up, from the lowest total on."""

    lowest: int
    ways: list[int]

    def totals(self) -> Iterator[tuple[int, int]]:
        return enumerate(self.ways, self.lowest)


def odds(expression: str | int) -> dict[int, Fraction]:
    """The exact chance of each total of a dice expression, lowest total first."""
    if not isinstance(expression, str) and not (type(expression) is int and abs(expression) <= MAX_CONSTANT):
        raise RulesError(f"Odds need dice such as 2d6+1, not {quoted(expression)}.")
    counted = distribution(parse(str(expression)))
    everything = sum(counted.ways)
    # A plain sum is symmetric, so reducing each distinct count once halves the work.
    chances = {ways: Fraction(ways, everything) for ways in set(counted.ways)}
    return {total: chances[ways] for total, ways in counted.totals()}


def distribution(expression: Expression) -> Distribution:
    sums = sorted((term for term in expression.terms if term.keep == "all"), key=lambda term: -term.number)
    kept = [_single_die(term)[:: term.sign] for term in expression.terms if term.keep != "all"]
    # Convolving is the slow step, so it comes while the lists are still short.
    ways = reduce(_convolved, kept, [1]) if kept or not sums else _sum_of(sums.pop(0))
    for term in sums:
        for _ in range(term.number):
            ways = _with_die(ways, term.sides)
    return Distribution(expression.minimum, ways)


def mean(expression: Expression) -> Fraction:
    return sum((term.sign * _mean_of(term) for term in expression.terms), Fraction(expression.constant))


def _mean_of(term: Term) -> Fraction:
    if term.keep == "all":
        return Fraction(term.number * (term.sides + 1), 2)
    ways = _single_die(term)
    return Fraction(sum(face * count for face, count in enumerate(ways, 1)), sum(ways))


def _sum_of(term: Term) -> list[int]:
    """The coefficients of P = ((1 - x^s) / (1 - x))^n, one step each.

    (1 - x)(1 - x^s) P' = n (1 - s x^(s-1) + (s - 1) x^s) P gives each from three earlier ones.
    """
    n, s = term.number, term.sides
    size = n * (s - 1) + 1
    ways = [0] * s + [1]  # Padded, so that an index before the start reads 0.
    for k in range(1, (size + 1) // 2):
        scaled = (
            (k - 1 + n) * ways[-1] + (k - s - n * s) * ways[-s] + (n * (s - 1) - k + s + 1) * ways[-s - 1]
        )
        ways.append(scaled // k)
    half = ways[s:]
    return half + half[: size // 2][::-1]


def _with_die(ways: list[int], sides: int) -> list[int]:
    running = list(accumulate(ways + [0] * (sides - 1)))
    return running[:sides] + list(map(sub, running[sides:], running))


def _single_die(term: Term) -> list[int]:
    best = [face**term.number - (face - 1) ** term.number for face in range(1, term.sides + 1)]
    return best if term.keep == "best" else best[::-1]


def _convolved(left: list[int], right: list[int]) -> list[int]:
    ways = [0] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right, i):
            ways[j] += a * b
    return ways
