"""Dice: notation, rolling and exact odds."""

from pyrules.dice.distribution import Distribution, distribution, mean, odds
from pyrules.dice.expression import MAX_DICE, MAX_SIDES, Expression, Term
from pyrules.dice.notation import MAX_LENGTH, plain, scan
from pyrules.dice.reader import parse
from pyrules.dice.rolling import DiceSource, RandomDice, Roll, TypedDice

__all__ = [
    "MAX_DICE",
    "MAX_LENGTH",
    "MAX_SIDES",
    "DiceSource",
    "Distribution",
    "Expression",
    "RandomDice",
    "Roll",
    "Term",
    "TypedDice",
    "distribution",
    "mean",
    "odds",
    "parse",
    "plain",
    "scan",
]
