"""What a player would most likely pick for an action."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Table
from pyrules.engine.action import who_of
from pyrules.games.roll_1.character import Participant, is_player


def players(table: Table) -> list[Participant]:
    """The table's players, without its opponents."""
    return list(filter(is_player, table.named(table.characters, Participant)))


def rollers(table: Table) -> list[Participant]:
    """The players who are able to roll."""
    return [one for one in players(table) if not one.is_out()]


def prefill(table: Table, action: Mapping[str, Any]) -> Mapping[str, Any]:
    """Only players roll: an opponent is harmed instead of defending, and attacked instead of attacking."""
    do, who, able = action["do"], table.named(who_of(action), Participant), rollers(table)
    if do == "heal" and who and who == players(table) and who[0].hp < who[0].max_hp:
        return {"target": [who[0].id], **action}
    if do not in ("attack", "defend"):
        return action
    if all(one in able for one in who):
        return {"trait": "physical", **action}
    ids = [one.id for one in who]
    if do == "attack" and able:
        return {"do": "attack", "trait": "physical", "target": ids}
    return {"do": "harm", "who": ids}
