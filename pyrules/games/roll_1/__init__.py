"""Roll 1: a pool of d6s succeeds on any 1, and its size is what counts."""

from pyrules.engine import Game, Tactics
from pyrules.games.roll_1.actions import Attack, BeHealed, Defend, Harm, Heal, LongRest, NewScene, prompts
from pyrules.games.roll_1.character import Participant
from pyrules.games.roll_1.prefill import prefill
from pyrules.games.roll_1.rulings import RULINGS

SAMPLE = {
    "Juno Park": {
        "physical": 4,
        "social": 1,
        "skills": {"Boxing": 2, "Driving": 1},
        "items": {"Brass knuckles": 1, "Leather jacket": 1},
        "max_hp": 10,
        "boost": 2,
    },
    "Dr. Imre Voss": {
        "physical": 1,
        "mental": 4,
        "skills": {"First aid": 2, "Chemistry": 1},
        "items": {"Medical bag": 1},
        "hp": 5,
        "boost": 1,
    },
    "Sable": {"social": 3, "skills": {"Debate": 2, "Lockpicking": 1}, "items": {"Forged badge": 1}},
    "Vault door": {
        "kind": "opponent",
        "max_hp": 12,
        "threat": 2,
        "notes": "Its alarm shocks whoever fumbles.",
    },
}


def _tactics() -> Tactics:
    from pyrules.games.roll_1.tactics import PoolTactics  # Not needed at start.

    return PoolTactics()


GAME = Game(
    id="roll-1",
    title="Roll 1",
    credit="Roll 1 belongs to its authors (roll1rpg.com). This sheet is not official.",
    character=Participant,
    actions=(Defend, Attack, Heal, Harm, BeHealed, NewScene, LongRest),
    rulings=RULINGS,
    sample=SAMPLE,
    foe={"kind": "opponent"},
    prompts=prompts,
    prefill=prefill,
    tactics=_tactics,
)
