"""The weapon or the spell that a character is assumed to fight with in a simulation."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pyrules.dice import mean
from pyrules.games.dungeon_world.basic_moves import HACK_AND_SLASH, VOLLEY
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.effects import is_addition
from pyrules.games.dungeon_world.entries import Item
from pyrules.games.dungeon_world.evaluator import Occasion, is_precise
from pyrules.games.dungeon_world.fighting import usual_attack
from pyrules.games.dungeon_world.follow_ups import out_of_ammo
from pyrules.games.dungeon_world.line import Line, read_line
from pyrules.games.dungeon_world.move_lookup import usual_stat
from pyrules.games.dungeon_world.spellcasting import ready_spells, why_not_cast
from pyrules.games.dungeon_world.words import MELEE, RANGED


class Habits(NamedTuple):
    """How someone fights. A move is given by its parameters, and is empty if they cannot make it."""

    damage: str  # What they deal when they roll no move.
    in_melee: Mapping[str, str]
    from_afar: Mapping[str, str]
    helps_allies: bool  # One of their moves gives something to an ally.


@lru_cache(maxsize=64)
def habits_of(fighter: Creature) -> Habits:
    """Their best attacks, by the mean of the damage."""
    if not fighter.damage:
        return Habits("", {}, {}, False)
    close = [one for one in fighter.weapons if one.read.has(*MELEE) or not one.read.has(*RANGED)]
    weapon = max(close, key=lambda one: _melee_rank(fighter, one), default=None)
    damage = str(usual_attack(fighter, weapon))
    if not is_adventurer(fighter):
        return Habits(damage, {}, {}, False)
    slash = {"name": HACK_AND_SLASH.name, "weapon": weapon.name if weapon else ""}
    helps = any(gain.after and gain.whom != "self" for move in fighter.sources for gain in move.gains)
    return Habits(damage, slash, _from_afar(fighter), helps)


def _rank(line: Line) -> tuple[Fraction | int, ...]:
    return not line.stun, mean(line.dice), line.ignores_armor, line.piercing


def _melee_rank(fighter: Creature, weapon: Item) -> tuple[Fraction | int, ...]:
    stat = "dex" if is_precise(fighter, weapon) else "str"
    return *_rank(usual_attack(fighter, weapon)), fighter.modifier(stat)


def _from_afar(hero: Creature) -> Mapping[str, str]:
    """A thrown weapon is gone after one throw, so it is no way to fight."""
    ways = [
        (usual_attack(hero, bow), {"name": VOLLEY.name, "weapon": bow.name})
        for bow in hero.weapons
        if bow.read.has(*RANGED) and not (bow.read.has("thrown") or out_of_ammo(hero, Occasion(weapon=bow)))
    ]
    spells = (*(one for one in hero.spells if one.prepared), *ready_spells(hero))
    ways += [
        (read_line(spell.damage), {"name": spell.name, "price": "penalty"})
        for spell in spells
        if spell.damage and not (is_addition(spell.damage) or why_not_cast(hero, usual_stat(hero, spell)))
    ]
    return max(ways, key=lambda way: _rank(way[0]))[1] if ways else {}
