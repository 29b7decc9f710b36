"""The moves that every adventurer has. The results are reminders, not the book's text."""

from typing import NamedTuple


class BasicMove(NamedTuple):
    """`stat` is empty where the player picks it, and "plain" where none is added.

    `adds` is what the player enters as the roll's bonus, and `miss` what a 6- brings besides XP.
    """

    name: str
    stat: str
    strong: str = ""
    weak: str = ""
    miss: str = ""
    adds: str = ""


HACK_AND_SLASH = BasicMove(
    "Hack and Slash",
    "str",
    "deal damage unharmed, or add 1d6 and take their attack",
    "deal damage, and take their attack",
)
VOLLEY = BasicMove("Volley", "dex", "deal damage", "deal damage, at a price of your choice")
DEFY_DANGER = BasicMove("Defy Danger", "", "you get through", "the GM offers less, a price or a hard choice")
DEFEND = BasicMove("Defend", "con", "hold 3", "hold 1")
HOLD_BUYS = (
    "A hold takes the attack for your charge, halves it, gives an ally +1 forward against the attacker, "
    "or deals the attacker your level in damage"
)
JOURNEY = BasicMove(
    "Undertake a Perilous Journey",
    "wis",
    "a quartermaster saves a ration, a trailblazer saves time, a scout sees trouble first",
    "your job goes as planned, and no better",
)
CAST_A_SPELL = BasicMove("Cast a Spell", "", "the spell works", "the spell works, at a price")

BASIC_MOVES = (
    HACK_AND_SLASH,
    VOLLEY,
    DEFY_DANGER,
    DEFEND,
    BasicMove("Spout Lore", "int", "you know something useful", "you know something interesting"),
    BasicMove(
        "Discern Realities",
        "wis",
        "ask 3 questions; +1 forward when you act on the answers",
        "ask 1 question; +1 forward when you act on the answer",
    ),
    BasicMove("Parley", "cha", "your promise is enough", "they want proof of your promise first"),
    BasicMove(
        "Aid or Interfere",
        "plain",
        "they take +1 or -2",
        "they take +1 or -2, and you are exposed",
        adds="your bonds with them",
    ),
)
SPECIAL_MOVES = (
    JOURNEY,
    BasicMove(
        "Take Watch",
        "wis",
        "the camp is ready, and all take +1 forward",
        "the camp wakes unprepared, with weapons and armor only",
        "the intruder takes you by surprise",
    ),
    BasicMove("Supply", "cha", "you find it at a fair price", "it costs more, or is not quite right"),
    BasicMove(
        "Carouse",
        "plain",
        "choose 3",
        "choose 1",
        "choose 1, and the party goes wrong",
        "1 for each 100 coins spent beyond the first 100",
    ),
    BasicMove(
        "Recruit",
        "plain",
        "you have your pick",
        "you settle for less, or go without",
        "someone unfit and well connected asks to come",
        "1 each for generous pay, a stated goal, a share of the loot and a useful reputation",
    ),
    BasicMove("Outstanding Warrants", "cha", "you are recognized", "you are recognized, with a complication"),
)


def basic_move(name: str) -> BasicMove | None:
    """The basic or special move of this name, however it is spaced or capitalised, or None."""
    wanted = " ".join(name.lower().replace("_", " ").replace("&", "and").split())
    return next((move for move in (*BASIC_MOVES, *SPECIAL_MOVES) if move.name.lower() == wanted), None)
