"""What the fights so far add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

_Z = 1.96  # Standard deviations for 95% confidence.


def margin(times: int, runs: int) -> float:
    """How far the true chance may be from `times / runs`, by the 95% Wilson score interval."""
    share, pull = times / runs, _Z**2 / runs
    centre = (share + pull / 2) / (1 + pull)
    half = _Z * ((share * (1 - share) + pull / 4) / runs) ** 0.5 / (1 + pull)
    return float(abs(centre - share) + half)


class Spread(NamedTuple):
    """Some counted numbers in brief. At least eight in ten lie from `low` to `high`."""

    mean: float
    low: int
    median: int
    high: int

    @classmethod
    def of(cls, counts: Mapping[int, int]) -> "Spread":
        """The spread of numbers, given how often each came up."""
        values, total = sorted(counts), sum(counts.values())
        so_far = list(zip(values, accumulate(counts[value] for value in values), strict=True))
        low, median, high = (next(v for v, n in so_far if 10 * n >= tenths * total) for tenths in (1, 5, 9))
        return cls(sum(value * times for value, times in counts.items()) / total, low, median, high)


class Tally:
    """Counts of fights. `someone_down` leaves out those of the party who were down before the fight."""

    def __init__(self, ids: Iterable[str]) -> None:
        self.runs = self.party_wins = self.foes_win = self.someone_down = 0
        self.undecided = Counter[str]()  # By the reason.
        self.rounds = Counter[int]()
        self.down = dict.fromkeys(ids, 0)
        self.health = {id_: Counter[int]() for id_ in self.down}

    def report(self, names: Mapping[str, str]) -> dict[str, Any]:
        """The counts as shares, in plain data. `names` has each character's, by id."""
        runs, undecided = self.runs, self.undecided.total()
        counts = (self.party_wins, self.foes_win, undecided, self.someone_down, *self.down.values())
        return {
            "runs": runs,
            "party_wins": self.party_wins / runs,
            "foes_win": self.foes_win / runs,
            "undecided": undecided / runs,
            "why_undecided": [reason for reason, _ in self.undecided.most_common()],
            "someone_down": self.someone_down / runs,
            "margin": round(max(margin(times, runs) for times in counts), 4),
            "rounds": Spread.of(self.rounds)._asdict(),
            "characters": {
                id_: {
                    "name": names[id_],
                    "down": times / runs,
                    "health": Spread.of(self.health[id_])._asdict(),
                }
                for id_, times in self.down.items()
            },
        }
