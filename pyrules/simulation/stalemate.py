"""Proves that a fight can go nowhere, by trying every roll of every turn."""

from collections.abc import Generator, Sequence

from pyrules.simulation.fight import Fight, Snapshot
from pyrules.simulation.trial import Odds
from pyrules.simulation.turns import Turn

MOST_TRIES = 30_000
MOST_SNAPSHOTS = 64
_PAUSE_EVERY = 50


class _EveryRoll:
    """Counts down through all the results of a turn's rolls, like an odometer."""

    def __init__(self) -> None:
        self._path: list[int] = []
        self._used = 0

    def draw(self, odds: Odds) -> int:
        """The result for the next roll of this try."""
        if self._used == len(self._path):
            self._path.append(len(odds) - 1)
        self._used += 1
        return self._path[self._used - 1]

    def advance(self) -> bool:
        """Move on to the next try. False when there is none."""
        while self._path and not self._path[-1]:
            self._path.pop()
        if self._path:
            self._path[-1] -= 1
        self._used = 0
        return bool(self._path)


def is_stalemate(fight: Fight, turns: Sequence[Turn]) -> Generator[None, None, bool]:
    """Whether nobody's health can ever change again. False also when there is too much to try.

    It yields now and then, so that a page can answer a tap.
    """
    start, draw, fell = fight.snapshot(), fight.draw, [one.fell for one in fight.fighters]
    if start not in fight.stalemates:
        seen = [start]
        stuck = yield from _nothing_hurts(fight, turns, seen)
        fight.stalemates |= dict.fromkeys(seen, stuck)
        fight.draw = draw
        fight.restore(start)
        for one, had_fallen in zip(fight.fighters, fell, strict=True):
            one.fell = had_fallen
    return fight.stalemates[start]


def _nothing_hurts(fight: Fight, turns: Sequence[Turn], seen: list[Snapshot]) -> Generator[None, None, bool]:
    """`seen` grows by each change that harms nobody, such as a bonus for the next roll."""
    rolls, tries = _EveryRoll(), 0
    fight.draw, fight.hurt = rolls.draw, False
    for snapshot in seen:
        for turn, argument in turns:
            while True:
                fight.restore(snapshot)
                turn(fight, argument)
                tries += 1
                if fight.hurt or tries > MOST_TRIES or len(seen) > MOST_SNAPSHOTS:
                    return False
                if (after := fight.snapshot()) not in seen:
                    seen.append(after)
                if not tries % _PAUSE_EVERY:
                    yield
                if not rolls.advance():
                    break
    return True
