"""The damage rules of tabletop games, with their arithmetic and exact odds."""

from pyrules.dice import odds
from pyrules.errors import RulesError
from pyrules.scenario import play, simulate

__all__ = ["RulesError", "odds", "play", "simulate"]
