"""What a game is written with. The names here are public; the modules that hold them are not."""

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.compound import Choices, Group, ListOf, MapOf, Maybe, Targets
from pyrules.engine.faces import Pool
from pyrules.engine.fields import (
    REQUIRED,
    Choice,
    Counter,
    Dice,
    Meter,
    Number,
    Pips,
    Prose,
    Stat,
    Target,
    Text,
    Toggle,
    derived,
)
from pyrules.engine.game import Clock, Game, Listing, Offer, Prompt, Ruling
from pyrules.engine.hit import Hit
from pyrules.engine.play import Play
from pyrules.engine.record import Record
from pyrules.engine.table import Table
from pyrules.engine.tactics import Tactics
from pyrules.engine.turns import end_round, end_turn
from pyrules.engine.wording import counted, names

__all__ = [
    "REQUIRED",
    "Action",
    "Character",
    "Choice",
    "Choices",
    "Clock",
    "Counter",
    "Dice",
    "Game",
    "Group",
    "Hit",
    "ListOf",
    "Listing",
    "MapOf",
    "Maybe",
    "Meter",
    "Number",
    "Offer",
    "Pips",
    "Play",
    "Pool",
    "Prompt",
    "Prose",
    "Record",
    "Ruling",
    "Stat",
    "Table",
    "Tactics",
    "Target",
    "Targets",
    "Text",
    "Toggle",
    "counted",
    "derived",
    "end_round",
    "end_turn",
    "names",
]
