"""The moves that every adventurer has. The results are reminders, not the book's text."""

from typing import Any

from pyrules.engine import Text
from pyrules.games.dungeon_world.effects import AIDING, CASTING, INTERFERING, SPENDING, MoveEffect
from pyrules.games.dungeon_world.naming import name_key
from pyrules.games.dungeon_world.playbooks.rows import BookMove, gain, holds, modifier, row


class BasicMove(BookMove):
    """A basic or special move. Its `roll` is empty where the player picks the stat."""

    adds = Text("What the player enters as the roll’s bonus")


def _move(
    name: str, roll: str, strong: str = "", weak: str = "", *effects: MoveEffect, **fields: Any
) -> BasicMove:
    return BasicMove(row(name, *effects, roll=roll, strong=strong, weak=weak, **fields))


HACK_AND_SLASH = _move(
    "Hack and Slash",
    "str",
    "deal damage unharmed, or add 1d6 and take their attack",
    "deal damage, and take their attack",
)
VOLLEY = _move("Volley", "dex", "deal damage", "deal damage, at a price of your choice")
DEFY_DANGER = _move("Defy Danger", "", "you get through", "the GM offers less, a price or a hard choice")
HOLD_BUYS = (
    "A hold takes the attack for your charge, halves it, gives an ally +1 forward against the attacker, "
    "or deals the attacker your level in damage"
)
_OPEN, _STRIKE = "+1 forward to an ally", "Deal your level in damage"
DEFEND = _move(
    "Defend",
    "con",
    "hold 3",
    "hold 1",
    *holds(3, 1),
    gain("note", HOLD_BUYS, result="7+"),
    gain("forward", "+1", after=SPENDING, option=_OPEN, whom="ally", ruling="forward_against"),
    gain("deal", "level", after=SPENDING, option=_STRIKE),
    options=("Take the attack yourself", "Halve the attack", _OPEN, _STRIKE),
)
DISCERN = _move(
    "Discern Realities",
    "wis",
    "ask 3 questions; +1 forward when you act on the answers",
    "ask 1 question; +1 forward when you act on the answer",
    gain("insight", "+1", result="7+", option="any"),
    choose=(3, 1),
)
AID = _move(
    "Aid or Interfere",
    "plain",
    "they take +1 or -2",
    "they take +1 or -2, and you are exposed",
    gain("forward", "+1", after=AIDING, result="7+", whom="target"),
    gain("forward", "-2", after=INTERFERING, result="7+", whom="target"),
    adds="your bonds with them",
)
JOURNEY = _move(
    "Undertake a Perilous Journey",
    "wis",
    "a quartermaster saves a ration, a trailblazer saves time, a scout sees trouble first",
    "your job goes as planned, and no better",
)
SUPPLY = _move("Supply", "cha", "you find it at a fair price", "it costs more, or is not quite right")
CAROUSE = _move(
    "Carouse",
    "plain",
    "choose 3",
    "choose 1",
    miss="choose 1, and the party goes wrong",
    adds="1 for each 100 coins spent beyond the first 100",
    choose=(3, 1, 1),
)
_TERMS = ("Generous pay", "A stated goal", "A share of the loot", "A useful reputation")
_REFUSAL = "Turn the applicants away"
_WEEKS, _MONTH = "A week or two", "A month or more"
CAST_A_SPELL = _move(CASTING, "", "the spell works", "the spell works, at a price")

BASIC_MOVES = (
    HACK_AND_SLASH,
    VOLLEY,
    DEFY_DANGER,
    DEFEND,
    _move("Spout Lore", "int", "you know something useful", "you know something interesting"),
    DISCERN,
    _move("Parley", "cha", "your promise is enough", "they want proof of your promise first"),
    AID,
)
# A typed move of one of these names comes before the book's, so that it stays what was typed.
YIELDING = (
    _move(
        "Bolster",
        "none",
        "",
        "",
        gain("hold", "+1", option=_WEEKS),
        gain("hold", "+3", option=_MONTH),
        modifier("roll", "+1", choice="spend 1 preparation", price="hold"),
        options=(_WEEKS, _MONTH),
        choose=(1,),
    ),
    _move(
        "Order Hirelings",
        "plain",
        "they obey",
        "they obey, and make demands later",
        adds="the hireling’s loyalty",
    ),
)
SPECIAL_MOVES = (
    JOURNEY,
    _move(
        "Take Watch",
        "wis",
        "the camp is ready, and all take +1 forward",
        "the camp wakes unprepared, with weapons and armor only",
        gain("forward", "+1", result="10+", whom="target"),
        miss="the intruder takes you by surprise",
        usual_targets="party",
    ),
    SUPPLY,
    CAROUSE,
    _move(
        "Recruit",
        "plain",
        "you have your pick",
        "you settle for less, or go without",
        *(modifier("roll", "+1", "Recruit", option=term) for term in _TERMS),
        gain("forward", "-1", "Recruit", result="9-", option=_REFUSAL),
        miss="someone unfit and well connected asks to come",
        options=(*_TERMS, _REFUSAL),
        choose=(5, 5, 5),
    ),
    _move("Outstanding Warrants", "cha", "you are recognized", "you are recognized, with a complication"),
    *YIELDING,
)
_BY_KEY = {name_key(move.name): move for move in (*BASIC_MOVES, *SPECIAL_MOVES)}


def basic_move(name: str) -> BasicMove | None:
    """The basic or special move of this name, however it is spaced or capitalised, or None."""
    return None if "(" in name else _BY_KEY.get(name_key(name))
