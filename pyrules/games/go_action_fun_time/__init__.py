"""Go Action Fun Time: damage is the Difference over the Divisor, and it is counted in dice."""

from pyrules.engine import Clock, Game, Ruling, Tactics
from pyrules.engine.turns import EndRound
from pyrules.games.go_action_fun_time.character import CastMember
from pyrules.games.go_action_fun_time.combat import Attack, RollDice, TakeHit
from pyrules.games.go_action_fun_time.healing import Heal, NewEpisode, PassDays, PassMinutes, Wake, prompts

RULINGS = (
    Ruling(
        "rounding",
        "How does the Difference divided by the Divisor round?",
        {"down": "Down", "up": "Up", "nearest": "To the nearest, and a half goes up"},
    ),
    Ruling.fixed("divisor_floor", "How low can the Divisor go?", "It is at least 1."),
    Ruling.fixed(
        "death",
        "What happens at 0 core dice?",
        "The character is dead. One whom the GM brings back has at least 1 die.",
    ),
    Ruling.fixed(
        "grace_period", "Does damage shorten the Grace Period?", "Yes: it uses current dice and stats."
    ),
    Ruling.fixed(
        "permanent_loss", "Is a mortal blow's permanent loss part of its damage?", "No, it comes on top."
    ),
    Ruling.fixed(
        "realms",
        "Which stats can take mental or emotional damage?",
        "Willpower takes mental damage and Maturity emotional, with any stats added to that realm.",
    ),
    Ruling.fixed(
        "difference",
        "How is the Difference rolled?",
        "Each side sums its core dice and adjustments, and the defence comes off the attack.",
    ),
    Ruling.fixed(
        "unconscious",
        "Can an unconscious character roll?",
        "Only to defend. Type in another defence if the GM says otherwise.",
    ),
    Ruling.fixed(
        "second_blow", "What if an unconscious character is knocked out again?", "The longer time counts."
    ),
    Ruling.fixed(
        "healing_pace",
        "How many days does a die take to heal?",
        "As many as the core dice missing after the last hit, at least 1."
        " It does not shrink, as they return or with a new hit, until everything has healed.",
    ),
    Ruling.fixed(
        "healing_order",
        "What heals first?",
        "One point at a time: core dice, then stats in the sheet's order, and energy damage last in each."
        " A new hit restarts the days toward the next point.",
    ),
    Ruling.fixed(
        "episode",
        "Which stat point returns between episodes?",
        "The player's choice, or else one of the stat that has lost most.",
    ),
    Ruling.fixed("granted_healing", "Can anything but time heal?", "Whatever the GM grants."),
)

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
