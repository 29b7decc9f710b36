"""The moves that every adventurer has. The results are reminders, not the book's text."""

from typing import NamedTuple


class BasicMove(NamedTuple):
    """`stat` is empty where the player picks it, and "plain" where none is added."""

    name: str
    stat: str
    strong: str = ""
    weak: str = ""


HACK_AND_SLASH = BasicMove(
    "Hack and Slash",
    "str",
    "deal damage unharmed, or add 1d6 and take their attack",
    "deal damage, and take their attack",
)
VOLLEY = BasicMove("Volley", "dex", "deal damage", "deal damage, at a price of your choice")
DEFY_DANGER = BasicMove("Defy Danger", "", "you get through", "the GM names a price or a hard choice")
DEFEND = BasicMove("Defend", "con", "hold 3", "hold 1")
JOURNEY = BasicMove("Undertake a Perilous Journey", "wis", "you do your job well", "you do your job")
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
    BasicMove("Aid or Interfere", "plain", "they take +1 or -2", "they take +1 or -2, and you are exposed"),
)
SPECIAL_MOVES = (
    JOURNEY,
    BasicMove(
        "Take Watch", "wis", "the camp is ready, and all take +1 forward", "the camp wakes just in time"
    ),
    BasicMove("Supply", "cha", "you find it at a fair price", "it costs more, or is not quite right"),
    BasicMove("Carouse", "plain", "choose 3", "choose 1"),
    BasicMove("Recruit", "plain", "you have your pick", "you settle for less, or go without"),
    BasicMove("Outstanding Warrants", "cha", "you are recognized", "you are recognized, with a complication"),
)


def basic_move(name: str) -> BasicMove | None:
    wanted = " ".join(name.lower().replace("_", " ").replace("&", "and").split())
    return next((move for move in (*BASIC_MOVES, *SPECIAL_MOVES) if move.name.lower() == wanted), None)
