"""Finds how many of one foe it takes to reach a chance that someone of the party goes down."""

from collections.abc import Callable, Generator, Iterator

from pyrules.simulation.estimate import Simulation
from pyrules.simulation.tally import Tally, margin

MOST_FOES = 50
_FEWEST_RUNS = 40


class NumberSearch:
    """Doubles the number until the chance is reached, and then halves the gap.

    `fight_with(n)` gives the fight that has n of that foe, from `fewest` up. Once it is `done`, `enough` is
    the least number that reaches the chance, or None if even `MOST_FOES` does not.
    """

    def __init__(self, fight_with: Callable[[int], Simulation], chance: float, fewest: int = 1) -> None:
        self._fight_with, self._chance, self._fewest = fight_with, chance, fewest
        self._tried: dict[int, Simulation] = {}
        self.enough: int | None = None
        self.trying, self.done = fewest, False

    def tally(self, number: int) -> Tally | None:
        """The fights with this many, if that was tried."""
        return self._tried[number].tally if number in self._tried else None

    def steps(self, runs: int) -> Iterator[None]:
        """Search, with at most `runs` fights for each number. It yields after each turn."""
        too_few, enough = self._fewest - 1, None
        while (MOST_FOES + 1 if enough is None else enough) - too_few > 1:
            doubled = min(max(2 * too_few, too_few + 1), MOST_FOES)
            number = doubled if enough is None else (too_few + enough) // 2
            if (yield from self._reaches(number, runs)):
                enough = number
            else:
                too_few = number
        self.enough, self.done = enough, True
        for shown in sorted(self._tried.keys() & {too_few, enough or 0}):  # These two get all their fights.
            yield from self._tried[shown].steps(runs)

    def _reaches(self, number: int, runs: int) -> Generator[None, None, bool]:
        """It stops early where the chance is clearly higher or lower."""
        self.trying = number
        tally = self._tried.setdefault(number, self._fight_with(number)).tally
        check = _FEWEST_RUNS
        for _ in self._tried[number].steps(runs):
            if tally.runs >= check:
                check *= 2
                gap = abs(tally.someone_down / tally.runs - self._chance)
                if gap > 1.5 * margin(tally.someone_down, tally.runs):
                    break
            yield
        return tally.someone_down >= self._chance * tally.runs
