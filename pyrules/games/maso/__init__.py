"""M.A.S.O: HP that resets with each Injury, until there is death to defy."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Game, Hit, Play, Table, Tactics
from pyrules.engine.action import who_of
from pyrules.engine.turns import DamagingClock, EndRound
from pyrules.games.maso.care import AddInjury, ClearInjury, Heal, PickInjury, SetCondition, Strain, UseKit
from pyrules.games.maso.character import FIRST_AID_KIT, Combatant
from pyrules.games.maso.damage import Memory, TakeHit, VehicleRound, bleed
from pyrules.games.maso.death import (
    CurseTakesHold,
    DefyDeath,
    Describe,
    Inflict,
    LongTermCare,
    StayDown,
    prompts,
)
from pyrules.games.maso.rolls import Attack, Check
from pyrules.games.maso.rulings import RULINGS
from pyrules.games.maso.shooting import Reload, suppress_further

SAMPLE = {
    "Sgt. Oyelaran": {
        "body": 4,
        "nerves": 3,
        "wits": 1,
        "armour": 4,
        "weapons": [
            {"name": "Battle rifle", "damage": "2d6+2", "penetration": 2, "kind": "rifle", "magazine": 20},
            {"name": "Knife", "damage": "1d6"},
        ],
    },
    "Doc Halloran": {
        "body": 2,
        "nerves": 2,
        "wits": 4,
        "armour": 2,
        "kit": FIRST_AID_KIT,
        "weapons": [{"name": "Pistol", "damage": "1d6+1", "penetration": 1}],
    },
    "Wren Takacs": {
        "body": 3,
        "nerves": 4,
        "wits": 2,
        "armour": 3,
        "hp": 9,
        "injuries": ["fracture_arms"],
        "conditions": ["bleeding"],
        "weapons": [{"name": "Carbine", "damage": "2d6", "penetration": 1}],
    },
    "Dock Raider": {
        "foe": True,
        "body": 2,
        "nerves": 2,
        "armour": 2,
        "weapons": [{"name": "Shotgun", "damage": "3d6"}],
    },
}


def prefill(table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
    """An attack uses the attacker's first weapon. A kit is for its owner if hurt, or else whoever is."""
    for actor in table.named(who_of(action), Combatant)[:1]:
        if action["do"] == "attack" and actor.weapons and not action.get("damage"):
            return {"weapon": actor.weapons[0].name, **action}
        if action["do"] == "use_kit":
            side = [one for one in table.named(table.characters, Combatant) if one.foe == actor.foe]
            hurt = (
                one for one in (actor, *side) if (one.hp < one.max_hp or one.conditions) and not one.is_out()
            )
            return {"target": next(hurt, actor).id, **action}
    return action


def _round_ends(play: Play[Combatant], hit: Hit | None = None) -> None:
    bleed(play, hit)
    suppress_further(play)


def _tactics() -> Tactics:
    from pyrules.games.maso.tactics import FirefightTactics  # Not needed at start.

    return FirefightTactics()


GAME = Game(
    id="maso",
    title="M.A.S.O",
    credit="M.A.S.O (Mixed Arms Space Opera) belongs to its authors (maso.wiki). This sheet is not official.",
    character=Combatant,
    actions=(
        *(TakeHit, Attack, Heal, SetCondition, AddInjury, Check, UseKit, Strain, VehicleRound, EndRound),
        *(PickInjury, ClearInjury, DefyDeath, StayDown, Inflict, Describe, LongTermCare, CurseTakesHold),
        Reload,
    ),
    rulings=RULINGS,
    sample=SAMPLE,
    foe={"foe": True},
    state=Memory,
    prompts=prompts,
    prefill=prefill,
    clock=DamagingClock(round_ends=_round_ends),
    tactics=_tactics,
)
