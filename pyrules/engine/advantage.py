"""The house rule of advantage and disadvantage: a roll is made twice, and the better or the worse counts.

It is imported only for an action that asks for it.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import accumulate, product
from math import prod

from pyrules.dice import Distribution, Expression, Roll, distribution
from pyrules.dice.distribution import convolved
from pyrules.engine.action import Action, RollName
from pyrules.engine.faces import PURPOSE_LENGTH, Pool, Roller, WantedDie
from pyrules.engine.outcome import Throw
from pyrules.engine.thrown import Thrown

_KINDS = {"advantage": 1, "disadvantage": -1}
_KEPT = {
    ("higher", "advantage"): "higher",
    ("higher", "disadvantage"): "lower",
    ("lower", "advantage"): "better",
    ("lower", "disadvantage"): "worse",
}
_SECOND = ", second roll"


class HouseRule:
    """Which rolls of one action are made twice."""

    def __init__(self, action: Action) -> None:
        self._asked = [(kind, name) for kind in _KINDS for name in action.get(kind)]
        self._unused = list(self._asked)
        self._first: RollName | None = None

    def throw_of(self, pool: Pool) -> tuple[Throw, str]:
        """How a pool is thrown, and the step that says so, if it has one."""
        rolled = pool.name()
        if rolled is None:
            return Throw(pool.dice, 0), ""
        self._first = self._first or rolled
        asked = [one for one in self._asked if self._means(one[1], rolled)]
        self._unused = [one for one in self._unused if one not in asked]
        kinds = {kind for kind, _ in asked}
        if len(kinds) != 1:
            cancel = f"House rule: advantage and disadvantage on {pool.purpose} cancel out"
            return Throw(pool.dice, 0), cancel if kinds else ""
        (kind,) = kinds
        side = _KINDS[kind] * (1 if pool.better == "higher" else -1)
        text = f"House rule, {kind} on {pool.purpose}: the {_KEPT[pool.better, kind]} of two rolls"
        return Throw(pool.dice, -side if _is_subtracted(pool.dice) else side), text

    def _means(self, asked: RollName, rolled: RollName) -> bool:
        if not asked.name:
            return rolled == self._first
        return asked.name.casefold() == rolled.name.casefold() and asked.who in ("", rolled.who)

    def left_over(self, made: Sequence[RollName]) -> list[str]:
        """A step for each roll that was named and never made."""
        known = ", ".join(dict.fromkeys(one.name for one in made))
        return [
            f"House rule: {kind} has no roll{f' “{asked.name}”' * bool(asked.name)} to count on"
            + f". The rolls are: {known}" * bool(known and not asked.who)
            for kind, asked in self._unused
        ]


def _is_subtracted(dice: Expression) -> bool:
    """Such as a defence that comes off an attack: its roller wants high faces, and so a low total."""
    return all(term.sign < 0 for term in dice.terms)


def throw_twice(
    roller: Roller, pools: Sequence[Pool], throws: Sequence[Throw]
) -> tuple[Roll, list[list[Thrown]]] | WantedDie:
    """The roll that the kept dice make, and for each pool its one or two rolls.

    A second roll has faces of its own, so the first keeps its faces whichever way the rule is set.
    """
    every: list[Pool] = []
    for pool, throw in zip(pools, throws, strict=True):
        again = pool._replace(purpose=pool.purpose[: PURPOSE_LENGTH - len(_SECOND)] + _SECOND)
        every += [pool, again] if throw.keeps else [pool]
    thrown = roller.throw(_sum([pool.dice for pool in every]), every)
    if isinstance(thrown, WantedDie):
        return thrown
    faces, kept, shown = iter(thrown.faces), [], []
    for pool, (dice, keeps) in zip(pools, throws, strict=True):
        rolls = [Roll.of(dice, [next(faces) for _ in dice.dice]) for _ in range(2 if keeps else 1)]
        kept.append(rolls[-1] if (rolls[-1].total - rolls[0].total) * keeps > 0 else rolls[0])
        shown.append([Thrown(pool, one, None if one is kept[-1] else ()) for one in rolls])
    if len(kept) == 1:  # The same object, by which `Play.count_only` finds it.
        return kept[0], shown
    return Roll.of(_sum([dice for dice, _ in throws]), [face for one in kept for face in one.faces]), shown


def _sum(dice: Sequence[Expression]) -> Expression:
    return reduce(Expression.plus, dice)


def _pairs_per_way(throw: Throw) -> tuple[Distribution, list[int]]:
    """For each total, in how many pairs of rolls one way of rolling it is the one that is kept."""
    counted = distribution(throw.dice)
    if not throw.keeps:
        return counted, [1] * len(counted.ways)
    ways = counted.ways[:: throw.keeps]
    # It beats a worse roll from either place, and an equal one only from the first.
    pairs = [2 * so_far - own for so_far, own in zip(accumulate(ways), ways, strict=True)]
    return counted, pairs[:: throw.keeps]


def kept_totals(throws: Sequence[Throw]) -> Distribution:
    """In how many ways the kept dice come to each total."""
    parts = [
        [ways * pairs for ways, pairs in zip(counted.ways, per_way, strict=True)]
        for counted, per_way in map(_pairs_per_way, throws)
    ]
    return Distribution(sum(dice.minimum for dice, _ in throws), reduce(convolved, parts))


def kept_mean(throws: Sequence[Throw]) -> Fraction:
    """The exact average of the kept dice."""
    each = [kept_totals([throw]) for throw in throws]
    return sum(
        (Fraction(sum(total * ways for total, ways in one.totals()), sum(one.ways)) for one in each),
        Fraction(),
    )


def kept_faces(throws: Sequence[Throw]) -> Iterator[tuple[Fraction, tuple[int, ...]]]:
    """Each set of faces that can be kept, with its chance."""
    each = []
    for throw in throws:
        counted, per_way = _pairs_per_way(throw)
        everything = prod(throw.dice.dice) ** (2 if throw.keeps else 1)
        rolls = (Roll.of(throw.dice, faces) for faces in product(*(range(1, n + 1) for n in throw.dice.dice)))
        each.append([(Fraction(per_way[one.total - counted.lowest], everything), one.faces) for one in rolls])
    for parts in product(*each):
        yield prod((chance for chance, _ in parts), start=Fraction(1)), sum((faces for _, faces in parts), ())
