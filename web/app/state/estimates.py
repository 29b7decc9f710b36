"""Simulations as background jobs. The last few are kept, so that going back to one shows it at once."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache
from time import monotonic
from typing import Any, Generic, TypeVar

from pyrules import RulesError
from pyrules.engine import Character, Table
from pyrules.simulation import FoeKind, NumberSearch, Simulation, with_foes

from . import background

RUNS = 2500  # Enough for a margin of 2%.
SLICE = 0.025  # Seconds. A tap waits for one slice at most.
FIRST_PAINT, PAINT_EVERY = 0.07, 0.4  # In seconds of work.
MOST_SECONDS = 30  # A huge fight settles for a wider margin, and spares the battery.
_KEPT = 12
S = TypeVar("S", Simulation, NumberSearch)
_jobs: dict[Hashable, "Estimate[Any]"] = {}


class Estimate(Generic[S]):
    """Runs a simulation or a search. If it cannot be run, `subject` is None and `refusal` says why."""

    def __init__(self, make: Callable[[], S]) -> None:
        self.subject: S | None = None
        self.done, self.refusal = False, ""
        self._steps: Iterator[None] | None = None
        self._spent, self._next_paint = 0.0, FIRST_PAINT
        try:
            self.subject = make()
        except RulesError as error:
            self._refuse(error)

    def work(self) -> bool:
        """Do one slice. Gives whether there is more to show."""
        if self.done or self.subject is None:
            return True
        self._steps, start = self._steps or self.subject.steps(RUNS), monotonic()
        self.done = True  # Also after a fault, which would otherwise come back with every slice.
        try:
            self.done = not any(monotonic() - start > SLICE for _ in self._steps)
        except RulesError as error:
            self._refuse(error)
        self._spent += monotonic() - start
        self.done |= self._spent > MOST_SECONDS
        if self.done or self._spent >= self._next_paint:
            self._next_paint = self._spent + min(self._spent, PAINT_EVERY)
            return True
        return False

    def stop(self) -> None:
        """Let go of all but the counts."""
        self._steps = None

    def _refuse(self, error: RulesError) -> None:
        self.subject, self.done, self.refusal = None, True, str(error)


def estimate(table: Table, foes: Sequence[Character], levers: Mapping[str, Any]) -> Estimate[Simulation]:
    """The table's party against these foes. It sharpens for as long as every paint calls this."""
    return _job(_key(table, foes, levers), lambda: _simulation(table, foes, levers))


def search(
    table: Table,
    kind: FoeKind,
    foes_with: Callable[[int], Sequence[Character]],
    chance: float,
    levers: Mapping[str, Any],
) -> Estimate[NumberSearch]:
    """The same for the number of one kind that gives this chance that someone goes down.

    `foes_with(n)` gives all the foes of the fight that has n of that kind.
    """

    def fight_with(number: int) -> Simulation:
        return _simulation(table, foes_with(number), levers)

    key = (chance, kind.key, _key(table, foes_with(len(kind.members)), levers))
    return _job(key, lambda: NumberSearch(fight_with, chance, fewest=0 if foes_with(0) else 1))


def _simulation(table: Table, foes: Sequence[Character], levers: Mapping[str, Any]) -> Simulation:
    return Simulation(with_foes(table, foes), levers, seed=0)  # The same fight gets the same answer.


def _job(key: Hashable, make: Callable[[], S]) -> Estimate[S]:
    job = _jobs[key] = _jobs.pop(key) if key in _jobs else Estimate(make)
    if len(_jobs) > _KEPT:
        del _jobs[next(iter(_jobs))]
    if not job.done:
        background.ask_for(job)
    return job


def _key(table: Table, foes: Sequence[Character], levers: Mapping[str, Any]) -> Hashable:
    party = tuple(one for one in table.characters.values() if not one.foe)
    return party, table.setup, table.state, tuple(map(_as_text, foes)), repr(levers)


@lru_cache(maxsize=512)
def _as_text(foe: Character) -> str:
    """A form makes a new record each time that it is drawn."""
    return repr(foe)
