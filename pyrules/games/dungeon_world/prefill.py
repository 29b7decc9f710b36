"""What a player would most likely pick for an action."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Table
from pyrules.engine.action import who_of
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.basic_moves import CAROUSE
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.creation import class_fields
from pyrules.games.dungeon_world.end_of_session import party_of
from pyrules.games.dungeon_world.gear import ration_of
from pyrules.games.dungeon_world.hirelings import ORDER_HIRELINGS
from pyrules.games.dungeon_world.move_lookup import move_named
from pyrules.games.dungeon_world.moves import PARTY_COINS
from pyrules.games.dungeon_world.playbooks.rows import BookMove
from pyrules.games.dungeon_world.spellcasting import caster_classes, prepared_as
from pyrules.games.dungeon_world.starting import known_answers


def prefill(table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
    """The action with its likely values, such as the weapon in hand for an attack."""
    chosen = table.named(who_of(action), Creature)
    if action["do"] == "attack":
        return _armed(action, chosen)
    if action["do"] == "move" and chosen:
        return _aimed(table, chosen[0], action.get("name", "")) | dict(action)
    if action["do"] == "make_camp" and len(chosen) == 1:
        return {"ration": ration_of(chosen[0]) is not None, **action}
    if action["do"] == "end_of_session" and not chosen:
        return {**action, "who": [one.id for one in party_of(table)]}
    if action["do"] == "prepare_spells" and len(chosen) == 1 and (classes := caster_classes(chosen[0])):
        class_ = action.get("caster") or classes[0]
        return {"caster": class_, "spells": prepared_as(chosen[0].as_ruled(table.ruling), class_), **action}
    if action["do"] in ("adopt_playbook", "set_picks") and len(chosen) == 1:
        return {**known_answers(chosen[0], action), **action}
    if action["do"] == "add" and "set" not in action:
        return {**action, "set": class_fields(Creature.class_.default)}
    return action


def _aimed(table: Table, hero: Creature, name: str) -> dict[str, Any]:
    """Damage goes to the only foe, and forward for the whole camp or charge to the whole party."""
    try:
        move = move_named(hero, name)
    except RulesError:  # The form says why.
        return {}
    here = [one for one in table.characters.values() if not one.is_out()]
    foes = [one.id for one in here if one.foe != hero.foe]
    if move is CAROUSE and hero.coins >= PARTY_COINS:
        return {"coins": PARTY_COINS}
    if move.name == ORDER_HIRELINGS and len(hero.hirelings) == 1:
        return {"hireling": hero.hirelings[0].name}
    if isinstance(move, BookMove) and move.usual_targets != "nobody":
        side = [one for one in here if one.foe == hero.foe]
        party = [one.id for one in side if one is not hero or move.usual_targets == "party"]
        return {"target": party} if party else {}
    deals = any(gain.gives == "deal" and not gain.after for gain in move.all_gains)
    return {"target": foes} if deals and len(foes) == 1 else {}


def _armed(action: Mapping[str, Any], chosen: list[Creature]) -> Mapping[str, Any]:
    """Only monsters attack together, so adventurers who are named with them are their targets."""
    heroes = [one for one in chosen if is_adventurer(one)]
    if 0 < len(heroes) < len(chosen):
        monsters = [one.id for one in chosen if one not in heroes]
        return {**action, "who": monsters, "target": [one.id for one in heroes]}
    weapon = len(heroes) == 1 and heroes[0].in_hand()
    return {"weapon": weapon.name, **action} if weapon else action
