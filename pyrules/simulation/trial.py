"""One run of an action whose rolls are drawn from their exact odds, so that each can be remembered."""

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from typing import Any

from pyrules.dice import Expression, Roll, distribution
from pyrules.engine import Character, Play, Pool, Table
from pyrules.engine.forecast import MAX_TOTALS
from pyrules.engine.outcome import Throw

Odds = Sequence[float]  # For each result of a roll, the chance of it or an earlier one.
Draw = Callable[[Odds], int]  # Picks a result, by its index.


@lru_cache(maxsize=256)
def _totals(expression: Expression) -> tuple[Sequence[int], Odds]:
    totals, ways = zip(*distribution(expression).totals(), strict=True)
    everything = sum(ways)
    return totals, [so_far / everything for so_far in accumulate(ways)]


@lru_cache(maxsize=100)
def _faces(sides: int) -> Odds:
    return [face / sides for face in range(1, sides + 1)]


class Trial(Play[Any]):
    """Repeats the results that were `drawn` already, and draws the rest. Questions get their first answer."""

    def __init__(self, table: Table, drawn: list[int], draw: Draw) -> None:
        super().__init__(table, None, assuming=True)
        self.drawn, self._draw = drawn, draw
        self.odds: list[Odds] = []  # Those of each result in `drawn`.

    def roll_together(
        self, pools: Sequence[Pool], label: str, *, by_faces: bool = False, called: str = ""
    ) -> Roll:
        expression = reduce(Expression.plus, (pool.dice for pool in pools)).within_limits()
        if not expression.terms:
            return Roll.of(expression, ())
        if throws := self._throws(pools):
            kept = [self._kept(throw, by_faces) for throw in throws]
            faces = [face for one in kept for face in one.faces] if by_faces else []
            roll = Roll(expression, tuple(faces), sum(one.total for one in kept))
        else:
            roll = self._drawn_roll(expression, by_faces)
        self.rolls.append(roll)
        return roll

    def _kept(self, throw: Throw, by_faces: bool) -> Roll:
        rolls = [self._drawn_roll(throw.dice, by_faces) for _ in range(2 if throw.keeps else 1)]
        return max(rolls, key=lambda roll: roll.total * throw.keeps)

    def _drawn_roll(self, expression: Expression, by_faces: bool) -> Roll:
        if by_faces or expression.maximum - expression.minimum > MAX_TOTALS:  # Such odds are slow.
            return Roll.of(expression, [self._next(_faces(sides)) + 1 for sides in expression.dice])
        totals, odds = _totals(expression)
        return Roll(expression, (), totals[self._next(odds)])

    def step(self, text: str, who: Character | None = None, *, ruling: str = "") -> None:
        """Nobody reads the arithmetic."""

    def chance(self, phrase: str, happened: bool, *, who: Character | None = None, never: str = "") -> None:
        """Nobody reads the odds."""

    def chart(self, label: str, amount: int, who: Character | None = None) -> None:
        """Nobody draws the charts."""

    def _next(self, odds: Odds) -> int:
        if len(self.odds) == len(self.drawn):
            self.drawn.append(self._draw(odds))
        self.odds.append(odds)
        return self.drawn[len(self.odds) - 1]
