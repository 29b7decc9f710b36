"""What a player would most likely pick for an action."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Table
from pyrules.engine.action import who_of
from pyrules.games.roll_1.character import Participant, is_player
from pyrules.games.roll_1.pool import can_roll


def players(table: Table) -> list[Participant]:
    """The table's players, without its opponents."""
    return list(filter(is_player, table.named(table.characters, Participant)))


def rollers(table: Table) -> list[Participant]:
    """The players who are able to roll."""
    return [one for one in players(table) if can_roll(one, table.ruling)]


def prefill(table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
    """Only players roll: an opponent is harmed instead of defending, and attacked instead of attacking."""
    do, who, able = action["do"], table.named(who_of(action), Participant), rollers(table)
    if do == "heal" and who and who == players(table) and who[0].hp < who[0].max_hp:
        return {"target": [who[0].id], **action}
    if do == "heal" and not who and len(able) == 1:
        return {"who": able[0].id, **action}
    if do == "be_healed" and table.ruling("heal_limit") == "per_healer":
        return {"healer": "Someone", **action}  # Only a healer with a name can be held to one attempt.
    if do == "defend":
        return _defence(action, who, [one.id for one in who if not can_roll(one, table.ruling, defends=True)])
    return _attack(action, who, able) if do == "attack" else action


def _defence(action: Mapping[str, Any], who: list[Participant], unable: list[str]) -> Mapping[str, Any]:
    if who and len(unable) == len(who):
        return {"do": "harm", "who": unable} | {
            key: action[key] for key in ("damage", "final") if key in action
        }
    return {"trait": "physical", **action} | ({"undefended": unable} if unable else {})


def _attack(action: Mapping[str, Any], who: list[Participant], able: list[Participant]) -> Mapping[str, Any]:
    """A knocked-out player stays the attacker, and the rules then say why they cannot roll."""
    opponents = [one.id for one in who if not is_player(one)]
    if not opponents:
        return {"trait": "physical", **action}
    if not able:
        return {"do": "harm", "who": opponents}
    attackers = [one.id for one in who if one in able] or [one.id for one in able]
    named = {"who": attackers[0]} if len(attackers) == 1 else {}
    return {"do": "attack", "trait": action.get("trait", "physical"), "target": opponents, **named}
