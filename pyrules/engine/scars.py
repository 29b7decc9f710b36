"""Giving a scar to each member of the party whom an action brings down."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine.action import Action
from pyrules.engine.character import Character, keeps
from pyrules.engine.hit import DAMAGE
from pyrules.engine.identity import Scar
from pyrules.engine.outcome import Topic
from pyrules.engine.play import Play
from pyrules.engine.turns import EndsTurn
from pyrules.engine.wording import names

MOST_SCARS = 12  # The oldest give way, so that a sheet's link and its live messages stay short.


def mark_scars(
    play: Play[Any], before: Mapping[str, Character], action: Action, named: Mapping[str, Sequence[str]]
) -> None:
    """`before` is everyone as they were, and `named` the ids in the action's parameters."""
    for id_, was in before.items():
        now = play.characters.get(id_, was)
        if now is was or now.foe or not (now.is_down_or_out() and keeps(type(now), "scar_history")):
            continue
        scars, state = now.get("scar_history"), next(iter(now.badges()), "")[: Scar.state.limit]
        if not was.is_down_or_out():
            cause = _cause(play, before, action, named, now)[: Scar.cause.limit]
            play.put(now.but(scar_history=(*scars, Scar({"cause": cause, "state": state}))[-MOST_SCARS:]))
        elif scars and now.is_out() and not was.is_out():  # They never got up from the last one.
            play.put(now.but(scar_history=(*scars[:-1], scars[-1].but(state=state))))


def _cause(
    play: Play[Any],
    before: Mapping[str, Character],
    action: Action,
    named: Mapping[str, Sequence[str]],
    victim: Character,
) -> str:
    """Where a foe had a part it is only their name, since a live table keeps a foe's numbers secret."""
    # Those who are listed beside the victim were hit too.
    ids = dict.fromkeys(id_ for listed in named.values() if victim.id not in listed for id_ in listed)
    if foes := [before[id_] for id_ in ids if before[id_].foe]:
        return names(foes)
    if action.role == "deal" and (friends := [one for one in named.get("who", ()) if one in ids]):
        return names(before[id_] for id_ in friends)
    if isinstance(action, EndsTurn):
        return "The end of a turn"
    damage = play.amounts.get(Topic(DAMAGE, victim.id))
    usual = next((one for one in play.game.actions if one.role == "take"), None)
    return f"A hit for {damage} damage" if damage and type(action) is usual else action.label
