"""Exact odds, counted in whole numbers and divided once at the end."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import accumulate
from math import comb
from operator import sub
from typing import NamedTuple

from pyrules.dice.expression import MAX_CONSTANT, Expression, Pool, Term
from pyrules.dice.reader import parse
from pyrules.errors import RulesError, quoted

MAX_KEPT_TOTAL = 1500  # Joining the odds of two keeps takes time that grows with the square of this.


class Distribution(NamedTuple):
    """In how many ways each total comes up, from the lowest total on."""

    lowest: int
    ways: list[int]

    def totals(self) -> Iterator[tuple[int, int]]:
        """Each total, with its number of ways."""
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
    """In how many ways each total of an expression comes up."""
    sums = sorted((term for term in expression.terms if term.keep == "all"), key=lambda term: -term.number)
    keeps = [term for term in expression.terms if term.keep != "all"]
    most = sum(term.most for term in keeps)
    if keeps[1:] and most > MAX_KEPT_TOTAL and any(term.kept > 1 for term in keeps):
        raise RulesError(
            f"For exact odds, the dice that several keeps count can reach {MAX_KEPT_TOTAL} at most, "
            f"and these reach {most}."
        )
    kept = [_kept(term)[:: term.sign] for term in keeps]
    # Convolving is the slow step, so it comes while the lists are still short.
    ways = reduce(convolved, kept, [1]) if kept or not sums else _sum_of(sums.pop(0))
    for term in sums:
        for _ in range(term.number):
            ways = _with_die(ways, term.sides)
    return Distribution(expression.minimum, ways)


def mean(expression: Expression) -> Fraction:
    """The exact average total of an expression."""
    return sum((term.sign * _mean_of(term) for term in expression.terms), Fraction(expression.constant))


def _mean_of(term: Term | Pool) -> Fraction:
    n, s = term.number, term.sides
    if term.keep == "all":
        return Fraction(n * (s + 1), 2)
    if isinstance(term, Term) or term.is_mixed:
        ways = _kept(term)
        return Fraction(sum(total * count for total, count in enumerate(ways, term.kept)), sum(ways))
    # Each face adds 1 for every kept die that reaches it, and `j` dice reach it in so many ways.
    weights = [min(j, term.kept) * comb(n, j) for j in range(n + 1)]
    reached = sum(weights[j] * (s - low) ** j * low ** (n - j) for low in range(s) for j in range(n + 1))
    best = Fraction(reached, s**n)
    return best if term.keep == "best" else term.kept * (s + 1) - best


def _sum_of(term: Term | Pool) -> list[int]:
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


def _kept(term: Term | Pool) -> list[int]:
    if isinstance(term, Pool) and term.is_mixed:
        return _mixed(term)
    best = _best(term.number, term.sides, term.kept)
    return best if term.keep == "best" else best[::-1]


def _best(n: int, s: int, k: int) -> list[int]:
    """The best k of n dice, split by the lowest kept face t and by how many dice, a, are above it.

    Those a dice add (x (1 - x^(s-t)) / (1 - x))^a. Dividing by 1 - x is a running sum, so with a
    counting down, one running sum for each a serves every t.
    """
    ways, dropped = [0] * (k * (s - 1) + 1), n - k
    # For each t, in how many ways the other n - a dice are t at most, with no more below it than are dropped.
    others = [t**dropped for t in range(1, s + 1)]
    for a in reversed(range(k)):
        ways = list(accumulate(ways))
        all_dropped = comb(n - a - 1, dropped)
        signed = [(-1) ** i * comb(a, i) * comb(n, a) for i in range(a + 1)]
        for t in range(1, s + 1):
            others[t - 1] = count = t * others[t - 1] - all_dropped * (t - 1) ** (dropped + 1)
            if t < s or not a:
                for place, factor in zip(range(k * (t - 1) + a, len(ways), s - t or 1), signed, strict=False):
                    ways[place] += factor * count
    return ways


def _mixed(pool: Pool) -> list[int]:
    """Deal out the faces from the highest down. `placed[j]` counts, by sum, the ways that j dice have one."""
    first = 0 if pool.keep == "best" else pool.number - pool.kept
    counted = [min(max(j - first, 0), pool.kept) for j in range(pool.number + 1)]
    placed: list[dict[int, int]] = [{0: 1}, *({} for _ in pool.dice)]
    for face in range(pool.sides, 0, -1):
        able = sum(sides >= face for sides in pool.dice)
        for j in reversed(range(able)):
            for more in range(1, able - j + 1):
                added, choices = face * (counted[j + more] - counted[j]), comb(able - j, more)
                after = placed[j + more]
                for total, count in placed[j].items():
                    after[total + added] = after.get(total + added, 0) + count * choices
    return [placed[-1][total] for total in range(pool.kept, pool.most + 1)]


def convolved(left: list[int], right: list[int]) -> list[int]:
    """The ways of the sum of two rolls, from the ways of each."""
    ways = [0] * (len(left) + len(right) - 1)
    for i, a in enumerate(left):
        for j, b in enumerate(right, i):
            ways[j] += a * b
    return ways
