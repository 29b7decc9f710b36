"""What a player would most likely pick for an action."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Table
from pyrules.engine.action import who_of
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.creation import class_fields
from pyrules.games.dungeon_world.end_of_session import party_of
from pyrules.games.dungeon_world.gear import ration_of
from pyrules.games.dungeon_world.spellcasting import caster_classes, prepared_as
from pyrules.games.dungeon_world.starting import known_answers


def prefill(table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
    """An attack uses the weapon in hand, and someone who camps alone eats a ration if they have one."""
    chosen = table.named(who_of(action), Creature)
    if action["do"] == "attack":
        return _armed(action, chosen)
    if action["do"] == "make_camp" and len(chosen) == 1:
        return {"ration": ration_of(chosen[0]) is not None, **action}
    if action["do"] == "end_of_session" and not chosen:
        return {**action, "who": [one.id for one in party_of(table)]}
    if action["do"] == "prepare_spells" and len(chosen) == 1 and (classes := caster_classes(chosen[0])):
        class_ = action.get("caster") or classes[0]
        return {"caster": class_, "spells": prepared_as(chosen[0], class_), **action}
    if action["do"] in ("adopt_playbook", "set_picks") and len(chosen) == 1:
        return {**known_answers(chosen[0], action), **action}
    if action["do"] == "add" and "set" not in action:
        return {**action, "set": class_fields(Creature.class_.default)}
    return action


def _armed(action: Mapping[str, Any], chosen: list[Creature]) -> Mapping[str, Any]:
    """Only monsters attack together, so adventurers who are named with them are their targets."""
    heroes = [one for one in chosen if is_adventurer(one)]
    if 0 < len(heroes) < len(chosen):
        monsters = [one.id for one in chosen if one not in heroes]
        return {**action, "who": monsters, "target": [one.id for one in heroes]}
    weapon = len(heroes) == 1 and heroes[0].in_hand()
    return {"weapon": weapon.name, **action} if weapon else action
