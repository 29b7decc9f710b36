"""Plays a fight many times through a game's own actions. Nothing imports it before it is asked for."""

from pyrules.simulation.estimate import MAX_RUNS, Simulation
from pyrules.simulation.search import NumberSearch
from pyrules.simulation.tally import Spread, Tally, margin
from pyrules.simulation.what_if import with_foes

__all__ = ["MAX_RUNS", "NumberSearch", "Simulation", "Spread", "Tally", "margin", "with_foes"]
