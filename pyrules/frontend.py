"""What a user interface needs of the engine, beyond what a game is written with (`pyrules.engine`).

The page reaches the engine only through these two modules. This one is not promised to other programs.
"""

from pyrules.engine.action import RollName, who_of
from pyrules.engine.belongings import Item, NamedCounter
from pyrules.engine.character import IDENTITY, belongings, insignia_of, keeps
from pyrules.engine.command import Command
from pyrules.engine.compound import Data, named_apart
from pyrules.engine.faces import FaceField, Faces, FacesField, with_face
from pyrules.engine.fields import Derived, Field, whole
from pyrules.engine.forecast import Chance, Chart, Forecast, forecast
from pyrules.engine.gm_tools import RollDice, SetNotes
from pyrules.engine.history import Entry, History, logged, submit
from pyrules.engine.hit import DAMAGE
from pyrules.engine.limits import check_table
from pyrules.engine.offers import OpenOffer, dismissed, open_offers
from pyrules.engine.outcome import Outcome, PendingRoll, Question, Step, in_words
from pyrules.engine.receive import supersedes
from pyrules.engine.resolve import action_type, actions_of, name_in, read_action, resolve, targets_of
from pyrules.engine.roster import AddEffect, Editing, summed
from pyrules.engine.table import check_size
from pyrules.engine.turns import EndsTurn, may_end_turn, turn_record
from pyrules.engine.weapons import attack_of, weapon_attack, weapon_parameters
from pyrules.engine.wording import percent
from pyrules.errors import MissingError, RulingError, quoted
from pyrules.scenario import scenario_of, table_with

__all__ = [
    "DAMAGE",
    "IDENTITY",
    "AddEffect",
    "Chance",
    "Chart",
    "Command",
    "Data",
    "Derived",
    "Editing",
    "EndsTurn",
    "Entry",
    "FaceField",
    "Faces",
    "FacesField",
    "Field",
    "Forecast",
    "History",
    "Item",
    "MissingError",
    "NamedCounter",
    "OpenOffer",
    "Outcome",
    "PendingRoll",
    "Question",
    "RollDice",
    "RollName",
    "RulingError",
    "SetNotes",
    "Step",
    "action_type",
    "actions_of",
    "attack_of",
    "belongings",
    "check_size",
    "check_table",
    "dismissed",
    "forecast",
    "in_words",
    "insignia_of",
    "keeps",
    "logged",
    "may_end_turn",
    "name_in",
    "named_apart",
    "open_offers",
    "percent",
    "quoted",
    "read_action",
    "resolve",
    "scenario_of",
    "submit",
    "summed",
    "supersedes",
    "table_with",
    "targets_of",
    "turn_record",
    "weapon_attack",
    "weapon_parameters",
    "who_of",
    "whole",
    "with_face",
]
