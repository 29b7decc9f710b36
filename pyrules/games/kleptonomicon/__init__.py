"""The Kleptonomicon: typed damage against Shield, Health and Vitality, with falls and traps."""

from collections.abc import Iterator, Mapping
from typing import Any

from pyrules.engine import Game, Prompt, Table, Tactics
from pyrules.engine.action import who_of
from pyrules.engine.turns import may_end_turn
from pyrules.games.kleptonomicon.attacks import UseAbility
from pyrules.games.kleptonomicon.character import Adventurer
from pyrules.games.kleptonomicon.conditions import AddCondition, RemoveCondition
from pyrules.games.kleptonomicon.damage import DealDamage, Memory, TakeDamage
from pyrules.games.kleptonomicon.falls import BeCaught, Catch, EndFall, Fall, ShortenFall, fall_prompt
from pyrules.games.kleptonomicon.recovery import EndEpisode, GainShield, Heal, HealOther, Rest
from pyrules.games.kleptonomicon.rescues import BeRescued, Rescue, may_rescue, trap_prompt
from pyrules.games.kleptonomicon.rulings import RULINGS
from pyrules.games.kleptonomicon.scores import RollTest
from pyrules.games.kleptonomicon.traps import CloseTrap, ReorderRescue, Trigger, Ultimatum
from pyrules.games.kleptonomicon.turns import CLOCK, EndTurn

SAMPLE = {
    "Pim Larkspur": {
        "shield": 2,
        "edge": 2,
        "rogue": 3,
        "artifice": 1,
        "deception": 2,
        "max_recoveries": 2,
        "resist": ["caustic"],
        "attacks": [{"name": "Stiletto", "amount": "d10", "major": "solid", "minor": "sharp"}],
    },
    "Oda Brannock": {
        "max_health": 16,
        "health": 11,
        "max_vitality": 6,
        "grit": 2,
        "might": 2,
        "fighter": 3,
        "sincerity": 1,
        "max_recoveries": 3,
        "resist": ["solid"],
        "weak": {"shock": 2},
        "attacks": [{"name": "Maul", "amount": "d10+2", "major": "solid", "minor": "blunt"}],
    },
    "Wick": {
        "shield": 1,
        "edge": 1,
        "tuning": 2,
        "mage": 3,
        "insight": 2,
        "max_recoveries": 2,
        "immune": ["fluid/fire"],
        "conditions": {"slowed": 1},
        "abilities": [
            {"name": "Cinder dart", "stat": "mage", "major": "fluid", "minor": "fire"}
            | {"low": 1, "mixed": 3, "high": 5, "critical": 8}
        ],
        "attacks": [{"name": "Candle flare", "amount": "d10", "major": "fluid", "minor": "fire"}],
    },
    "Vault wraith": {
        "foe": True,
        "max_health": 20,
        "max_vitality": 3,
        "resist": ["solid"],
        "weak": {"fire": 2},
        "attacks": [{"name": "Cold grasp", "amount": "d10+3", "major": "ethereal", "minor": "ice"}],
        "notes": "Guards the stair. The drop beside it is 24u.",
    },
}


def prompts(table: Table, character: Adventurer) -> Iterator[Prompt]:
    """What can be done about a fall or a trap that the character is in."""
    found = [fall_prompt(character, table.ruling)] if character.falling else []
    found += [trap_prompt(table, character)] if character.trap else []
    for prompt in found:
        can_end = may_end_turn(table, character.id)
        yield prompt._replace(
            offers=[one for one in prompt.offers if can_end or one.action["do"] != "end_turn"]
        )


def prefill(table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
    """Most damage is Solid, and an attack uses the first Ability.

    A Turn to end is the current one, and help is for the only one who needs it.
    """
    do = action["do"]
    if do in ("catch", "rescue"):
        everyone = table.named(table.characters, Adventurer)
        helpers = [one for one in everyone if one.id == action.get("who")]
        needy = [
            one.id
            for helper in helpers
            for one in everyone
            if one is not helper
            and (one.falling if do == "catch" else may_rescue(table.characters, helper, one))
        ]
        return {"target": needy[0], **action} if len(needy) == 1 else action
    if do == "attack" and action.keys().isdisjoint(("ability", "weapon")):
        known = [one.name for who in table.named(who_of(action), Adventurer) for one in who.abilities]
        return {"ability": known[0], **action} if known else action
    if do == "end_turn":
        return {"round": table.setup.round, "turn": table.setup.turn, **action}
    return {"major": "solid", **action} if do == "take_damage" else action


def _tactics() -> Tactics:
    from pyrules.games.kleptonomicon.tactics import EncounterTactics  # Not needed at start.

    return EncounterTactics()


GAME = Game(
    id="kleptonomicon",
    title="The Kleptonomicon",
    credit="The Kleptonomicon belongs to its authors (kleptonomicon.com). This sheet is not official.",
    character=Adventurer,
    actions=(
        *(TakeDamage, DealDamage, Heal, HealOther, GainShield, RollTest, Rest, AddCondition, RemoveCondition),
        *(Fall, Catch, BeCaught, ShortenFall, EndFall),
        *(Trigger, ReorderRescue, Rescue, BeRescued, Ultimatum, CloseTrap),
        *(EndTurn, EndEpisode, UseAbility),
    ),
    rulings=RULINGS,
    sample=SAMPLE,
    foe={"foe": True},
    state=Memory,
    prompts=prompts,
    prefill=prefill,
    clock=CLOCK,
    tactics=_tactics,
)
