"""Fights a table's party against its foes again and again, and counts what happens."""

from bisect import bisect
from collections.abc import Generator, Iterator, Mapping
from random import Random
from typing import Any

from pyrules.engine import Table, Tactics, Targets
from pyrules.errors import RulesError, quoted
from pyrules.simulation.fight import HEALTH, Fight
from pyrules.simulation.stalemate import is_stalemate
from pyrules.simulation.tally import Tally
from pyrules.simulation.turns import OwnTurns, turns_of, warnings_about

MAX_RUNS = 100_000
MAX_ROUNDS = 100
QUIET_ROUNDS = 4  # After so many in which nobody is hurt, a stalemate is looked for.
SLOG_RUNS = 25  # If so many all end far from any result, the rest are not played: such fights are slow.
TOO_SLOW = f"Both sides still stand after {MAX_ROUNDS} rounds: too little damage gets through."
BOTH_FALL = "If the last of both sides fall together, the party has lost."


def tactics_for(table: Table, levers: Mapping[str, Any]) -> Tactics:
    """The game's tactics with the GM's levers set. Raises RulesError if the game has none."""
    if table.game.tactics is None:
        raise RulesError(f"{table.game.title} states no tactics, so its fights cannot be simulated.")
    try:
        tactics = table.game.tactics().edited(levers)
    except RulesError as error:
        raise RulesError(f"Tactics: {error}") from None
    for key, field in tactics.fields.items():
        for id_ in tactics.get(key) if isinstance(field, Targets) else ():
            if id_ not in table.characters or table.characters[id_].foe:
                raise RulesError(f"Tactics: “{key}” names {quoted(id_)}, who is not in the party.")
    return tactics


class Simulation:
    """One table's fight. Raises RulesError if it cannot be fought."""

    def __init__(self, table: Table, levers: Mapping[str, Any] = {}, seed: int | str | None = None) -> None:
        self.table, self.tactics = table, tactics_for(table, levers)
        for foe, side in ((False, "party"), (True, "foes")):
            members = [one for one in table.characters.values() if one.foe == foe]
            if not members:
                raise RulesError(f"A fight needs a party and foes, and this table has no {side}.")
            if all(map(self.tactics.is_down, members)):
                raise RulesError(f"There is no fight left: none of the {side} is standing.")
        self.warnings = warnings_about(table, self.tactics)
        anyway = warnings_about(table, tactics_for(table, {})) if levers else self.warnings
        self.lever_warnings = [text for text in self.warnings if text not in anyway]
        self.assumptions = [*self.tactics.assumptions, BOTH_FALL]
        self.tally = Tally(table.characters)
        self._slogs = 0
        self._random = Random(seed.encode(errors="replace") if isinstance(seed, str) else seed).random

    def steps(self, runs: int) -> Iterator[None]:
        """Fight until the tally has `runs` fights. It yields after each turn, so that it can be paused.

        All that it remembers goes when the iterator does.
        """
        tactics, random = self.tactics, self._random
        read_offers = tactics.read_offers if isinstance(tactics, OwnTurns) else len
        fight = Fight(self.table, tactics, lambda odds: bisect(odds, random()), read_offers)
        heroes, full = fight.party, _health_of_sides(fight)
        while self.tally.runs < runs and not self._slogs == self.tally.runs == SLOG_RUNS:
            fight.restart()
            rounds, undecided = yield from self._fight(fight)
            self._count(fight, rounds, undecided)
            self.tally.someone_down += any(one.fell for one in heroes)
            if undecided == TOO_SLOW and (left := _health_of_sides(fight)) != full:
                self._slogs += all(2 * now > before for now, before in zip(left, full, strict=True))

    def report(self) -> dict[str, Any]:
        """The result so far, as plain data."""
        names = {id_: one.name for id_, one in self.table.characters.items()}
        return self.tally.report(names) | {"tactics": self.assumptions, "warnings": self.warnings}

    def _fight(self, fight: Fight) -> Generator[None, None, tuple[int, str]]:
        """Gives the rounds that it took, and the reason if it is undecided."""
        clock, quiet = self.table.game.clock is not None, 0
        for number in range(1, MAX_ROUNDS + 1):
            turns, fight.hurt = turns_of(fight, clock=clock), False
            for turn, argument in turns:
                turn(fight, argument)
                yield
                if not (fight.party and fight.foes):
                    return number, ""
            quiet = 0 if fight.hurt else quiet + 1
            if quiet and not quiet % QUIET_ROUNDS and (yield from is_stalemate(fight, turns)):
                foe = min(fight.foes, key=HEALTH).character.name
                return (
                    MAX_ROUNDS,
                    f"No roll lets the party hurt {foe}, and none lets the foes hurt the party.",
                )
        return MAX_ROUNDS, TOO_SLOW

    def _count(self, fight: Fight, rounds: int, undecided: str) -> None:
        tally = self.tally
        tally.runs += 1
        tally.rounds[rounds] += 1
        if undecided:
            tally.undecided[undecided] += 1
        elif fight.party:
            tally.party_wins += 1
        else:
            tally.foes_win += 1
        for one in fight.fighters:
            tally.down[one.id] += one.fell
            tally.health[one.id][one.state.health] += 1


def _health_of_sides(fight: Fight) -> list[int]:
    return [sum(map(HEALTH, side)) for side in (fight.party, fight.foes)]
