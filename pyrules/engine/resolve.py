"""The one way from an action to its outcome."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pyrules.dice import DiceSource
from pyrules.engine import counters, fights, gm_tools, receive, roster, turns
from pyrules.engine.action import Action, who_of
from pyrules.engine.character import Character, belongings
from pyrules.engine.compound import ListOf, Maybe
from pyrules.engine.faces import NO_FACES, Faces
from pyrules.engine.fields import Field, Target
from pyrules.engine.game import Game
from pyrules.engine.limits import check_table
from pyrules.engine.outcome import Outcome
from pyrules.engine.play import Play, Waiting
from pyrules.engine.scars import mark_scars
from pyrules.engine.table import Table
from pyrules.engine.weapons import check_damage
from pyrules.errors import RulesError, quoted


def actions_of(game: Game) -> Mapping[str, type[Action]]:
    """A game's own actions and the shared ones, by their `do`."""
    return _with_shared(tuple(game.actions), bool(game.clock))  # type: ignore[arg-type]  # Classes are hashable.


@lru_cache(maxsize=16)
def _with_shared(own: tuple[type[Action], ...], has_turns: bool) -> Mapping[str, type[Action]]:
    shared = (*roster.ACTIONS, *fights.ACTIONS, *receive.ACTIONS, *(turns.ACTIONS if has_turns else ()))
    actions = {action.do: action for action in (*own, *shared)}
    for action in (*counters.ACTIONS, *gm_tools.ACTIONS):  # An add-on may have an action of the same name.
        actions[f"shared_{action.do}" if action.do in actions else action.do] = action
    return actions


def name_in(game: Game, action: type[Action]) -> str:
    """The `do` that a shared action has in this game."""
    return next(do for do, one in actions_of(game).items() if one is action)


def action_type(game: Game, do: object) -> type[Action]:
    """The class of the action with this `do`."""
    actions = actions_of(game)
    if not isinstance(do, str) or do not in actions:
        problem = "An action needs “do”" if do is None else f"{game.title} has no action {quoted(do)}"
        raise RulesError(f"{problem}. The actions are: {', '.join(actions)}.")
    return actions[do]


def check_belongings(game: Game, character: Character, before: Character | None = None) -> None:
    """Refuse a new `refills` that is no action of the game, and new damage that its attack cannot read."""
    if character is before:
        return
    known = {one.refills for one in belongings(before, "counters")} if before else set()
    for counter in belongings(character, "counters"):
        if counter.refills and counter.refills not in known:
            action_type(game, counter.refills)
    known = {one.damage for one in belongings(before, "inventory")} if before else set()
    for item in belongings(character, "inventory"):
        if item.damage and item.damage not in known:
            check_damage(game, item)


def read_action(table: Table, data: Mapping[str, Any]) -> Action:
    """Check an action's plain data, and turn it into an `Action`."""
    action = action_type(table.game, data.get("do")).create(
        {key: value for key, value in data.items() if key != "do"}
    )
    for key, value in action.given.items():
        for id_ in _targets(action.fields[key], value):
            if id_ not in table.characters:
                raise RulesError(f"There is no character {quoted(id_)} at this table.")
    return action


def targets_of(game: Game, action: Mapping[str, Any]) -> dict[str, list[str]]:
    """The ids that an action's plain data names, by parameter."""
    fields = action_type(game, action["do"]).fields if action else {}
    named = {
        key: value for key, value in action.items() if value and key in fields and _targets(fields[key], "?")
    }
    return {key: [value] if isinstance(value, str) else list(value) for key, value in named.items()}


def _targets(field: Field[Any], value: Any) -> tuple[str, ...]:
    if isinstance(field, Maybe):
        return _targets(field.inner, value)
    if isinstance(field, ListOf) and isinstance(field.item, Target):
        return tuple(value)
    return (value,) if isinstance(field, Target) else ()


def resolve(
    table: Table,
    action: Mapping[str, Any],
    dice: DiceSource | None,
    *,
    stamp: str = "",
    faces: Faces = NO_FACES,
) -> Outcome:
    """Work out an action, without changing `table`. Raises RulesError if it is malformed or forbidden.

    A die with no face in `faces` is asked of `dice`, and without that the outcome waits for it.
    New characters take their ids from `stamp`, or else from their names.
    """
    read = read_action(table, action)
    play: Play[Any] = Play(table, dice, stamp, faces=faces)
    after = table
    with suppress(Waiting):
        play.carry_out(read)
        counters.refill(play, read.do, read.concerned_ids(play))
        if isinstance(read, roster.Editing):
            for id_, character in play.characters.items():
                check_belongings(table.game, character, table.characters.get(id_))
        elif not isinstance(read, receive.Receive):
            named = {key: _targets(read.fields[key], value) for key, value in read.given.items() if value}
            mark_scars(play, table.characters, read, named)
        after = play.table()
        check_table(after, table, played=True)
        if not play.steps:
            play.step("Nothing changes")
    grades = {grade for grade, who in play.grades if not who or who in who_of(action)}
    return Outcome(
        table=after,
        title=play.title or read.label,
        headline=play.headline,
        steps=play.steps,
        rolls=play.rolls,
        faces=play.faces,
        amounts=play.amounts,
        offers=play.offers,
        questions=play.questions,
        pending=play.pending,
        roll_names=play.roll_names,
        thrown=play.thrown,
        grade=grades.pop() if len(grades) == 1 else None,
    )
