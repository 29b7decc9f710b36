"""Dungeon World: damage dice against armor, moves on 2d6, and Last Breath at 0 HP."""

from pyrules.engine import Game, Tactics
from pyrules.games.dungeon_world.book import bestiary
from pyrules.games.dungeon_world.buying import Buy
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.death import Bargain, Die, LastBreath
from pyrules.games.dungeon_world.downtime import MakeCamp, Recover
from pyrules.games.dungeon_world.end_of_session import EndOfSession
from pyrules.games.dungeon_world.fighting import Attack, Hazard, Memory, TakeDamage
from pyrules.games.dungeon_world.gear import Coins, UseItem
from pyrules.games.dungeon_world.gm_actions import MakeMonster, TakeTreasure, Treasure
from pyrules.games.dungeon_world.healing import Condition, GiveHealing, Heal
from pyrules.games.dungeon_world.hirelings import FirstAid
from pyrules.games.dungeon_world.hold import SpendHold
from pyrules.games.dungeon_world.level_up import LevelUp, TakeOwed
from pyrules.games.dungeon_world.lists import SetEntry
from pyrules.games.dungeon_world.moves import MakeMove
from pyrules.games.dungeon_world.prefill import prefill
from pyrules.games.dungeon_world.prompts import prompts
from pyrules.games.dungeon_world.rulings import RULINGS
from pyrules.games.dungeon_world.sample import SAMPLE
from pyrules.games.dungeon_world.spell_actions import EndSpell, PrepareSpells, RollCount
from pyrules.games.dungeon_world.starting import AdoptPlaybook, CreateCharacter, SetPicks

CREDIT = (
    "Dungeon World is by Sage LaTorra and Adam Koebel (github.com/Sagelt/Dungeon-World), and is used under "
    "the Creative Commons Attribution 3.0 licence, CC BY 3.0 (creativecommons.org/licenses/by/3.0/). "
    "Changes: the rules are restated as code and short reminders, and tag lists are split at commas. "
    "The words of its moves, spells, playbooks, monsters and items come from dungeonworld-data "
    "(github.com/Vindexus/DungeonWorldData, © 2017 Colin Kierans, MIT licence), with slips of spelling and "
    "layout mended. Where it is wrong or silent, a marked summary stands in. This sheet is not official. "
    "This work includes material taken from the System Reference Document 5.1 (“SRD 5.1”) by Wizards of the "
    "Coast LLC and available at https://dnd.wizards.com/resources/systems-reference-document. The SRD 5.1 is "
    "licensed under the Creative Commons Attribution 4.0 International License available at "
    "https://creativecommons.org/licenses/by/4.0/legalcode."
)


def _tactics() -> Tactics:
    from pyrules.games.dungeon_world.tactics import DungeonTactics  # Not needed at start.

    return DungeonTactics()


GAME = Game(
    id="dungeon-world",
    title="Dungeon World",
    credit=CREDIT,
    character=Creature,
    actions=(
        *(TakeDamage, Attack, Hazard, MakeMove, Condition),
        *(Heal, GiveHealing, UseItem, Coins, MakeCamp, Recover, LevelUp, SetEntry),
        *(Buy, EndOfSession, TakeOwed, SpendHold, PrepareSpells, EndSpell, RollCount),
        *(CreateCharacter, AdoptPlaybook, SetPicks),
        *(MakeMonster, Treasure, TakeTreasure, FirstAid),
        *(LastBreath, Bargain, Die),
    ),
    rulings=RULINGS,
    sample=SAMPLE,
    foe={"kind": "monster", "max_hp": 6, "damage": "d6"},
    state=Memory,
    prompts=prompts,
    bestiary=bestiary,
    prefill=prefill,
    tactics=_tactics,
)
