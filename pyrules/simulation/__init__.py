"""Plays a fight many times through a game's own actions. Nothing imports it before it is asked for."""

from pyrules.simulation.estimate import MAX_RUNS, Simulation
from pyrules.simulation.search import MOST_FOES, NumberSearch
from pyrules.simulation.tally import Spread, Tally, margin
from pyrules.simulation.what_if import FoeKind, kinds_of, with_foes

__all__ = [
    "MAX_RUNS",
    "MOST_FOES",
    "FoeKind",
    "NumberSearch",
    "Simulation",
    "Spread",
    "Tally",
    "kinds_of",
    "margin",
    "with_foes",
]
