"""Go Action Fun Time: damage is the Difference over the Divisor, and it is counted in dice."""

from pyrules.engine import Clock, Game, Tactics
from pyrules.engine.turns import EndRound
from pyrules.games.go_action_fun_time.character import CastMember
from pyrules.games.go_action_fun_time.combat import Attack, RollDice, TakeHit
from pyrules.games.go_action_fun_time.healing import Heal, NewEpisode, PassDays, PassMinutes, Wake, prompts
from pyrules.games.go_action_fun_time.rulings import RULINGS

SAMPLE = {
    "Captain Marigold": {
        "st": 1,
        "dx": 2,
        "en": 1,
        "willpower": 1,
        "talents": {"Daredevil": 1},
        "skills": {"Fencing": 3, "Piloting": 2},
    },
    "Tock the Robot": {
        "core_dice": 3,
        "max_core_dice": 4,
        "st": 2,
        "max_st": 3,
        "dx": -1,
        "en": 2,
        "maturity": -2,
        "size": 1,
        "stats": [{"name": "Logic", "realm": "mental", "value": 3}],
        "skills": {"Wrestling": 2},
        "plot_points": 17,
    },
    "Pip Quasar": {"st": -1, "dx": 1, "willpower": 2, "maturity": -1, "skills": {"Gadgets": 3, "Dodging": 2}},
    "Baron Umbra": {
        "role": "guest",
        "foe": True,
        "core_dice": 5,
        "en": 1,
        "attack_bonus": 4,
        "defence_bonus": 2,
    },
    "Moon Goon": {"role": "extra", "attack_bonus": 1},
}


def _tactics() -> Tactics:
    from pyrules.games.go_action_fun_time.tactics import BrawlTactics  # Not needed at start.

    return BrawlTactics()


GAME = Game(
    id="go-action-fun-time",
    title="Go Action Fun Time",
    credit="Go Action Fun Time belongs to its authors (sites.google.com/site/goactionfuntime)."
    " This sheet is not official.",
    character=CastMember,
    actions=(TakeHit, Attack, PassDays, Heal, RollDice, Wake, PassMinutes, NewEpisode, EndRound),
    rulings=RULINGS,
    sample=SAMPLE,
    foe={"role": "extra"},
    prompts=prompts,
    clock=Clock(),
    tactics=_tactics,
)
