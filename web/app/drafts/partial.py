"""A command at a table that this device knows only in part, as when playing together."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from pyrules import RulesError
from pyrules.dice import DiceSource, RandomDice
from pyrules.engine import REQUIRED, Character, Hit, MapOf, Table, names
from pyrules.frontend import Command, Faces, Outcome, action_type, read_action, resolve, targets_of, who_of

from .concealed import rough_state

TABLE = ""  # Stands for the table itself where a character's id could.
AIMED = ("take", "deal", "heal")  # The roles of actions whose result depends on their target's numbers.


def without(table: Table, action: Mapping[str, Any], ids: Collection[str]) -> dict[str, Any]:
    """The action with these characters left out, wherever it can do without them."""
    fields, rest = action_type(table.game, action.get("do")).fields, dict(action)
    for key, named in targets_of(table.game, action).items():
        left = [id_ for id_ in named if id_ not in ids]
        if left and left != named:
            rest[key] = left
        elif not left and key != "who" and fields[key].default is not REQUIRED:
            del rest[key]
    for key, value in action.items():
        if isinstance(fields.get(key), MapOf) and isinstance(value, Mapping):
            rest[key] = {name: item for name, item in value.items() if name not in ids}
        elif key in ("advantage", "disadvantage") and isinstance(value, list):
            rest[key] = [one for one in value if not (isinstance(one, Mapping) and one.get("who") in ids)]
    return rest


class PartialCommand(Command):
    """It is worked out without the numbers of concealed foes, and says nothing about their stand-ins.

    One that answers a request is worked out with the request's `context` in place of this device's copies.
    """

    @classmethod
    def of(cls, command: Command, request: str = "", context: Mapping[str, Any] = {}) -> "PartialCommand":
        """The same command. The rest is kept apart from its fields, so that the log does not take it in."""
        return cls(command.given, {"request": request, "context": context})

    @property
    def request(self) -> str:
        """The id of the request that it answers, if any."""
        return str(self.unknown["request"])

    @cached_property
    def _seen(self) -> list[tuple[Table, Table, Command]]:
        return []

    def seen(self, table: Table) -> tuple[Table, Command]:
        if not (self._seen and self._seen[0][0] is table):
            context = self.unknown["context"]
            known = with_context(table, context)
            unknown = [
                id_ for id_, one in table.characters.items() if rough_state(one) and id_ not in context
            ]
            action = _as_worked_out(known, self.action, unknown) if unknown else self.action
            self._seen[:] = [(table, known, Command({**self.given, "action": action}))]
        return self._seen[0][1:]

    def resolve(self, table: Table, dice: DiceSource | None = None) -> Outcome:
        known, command = self.seen(table)
        stand_ins = {id_ for id_, one in known.characters.items() if rough_state(one)}
        try:
            outcome = command.resolve(known, dice)
        except RulesError:
            who = who_of(command.action)
            if self.request or not (who and stand_ins.issuperset(who)):
                raise
            # Only the GM's device can tell whether the rules refuse it, but it must be well formed.
            title = read_action(known, command.action).label
            target = targets_of(known.game, command.action).get("target")
            if target and action_type(known.game, command.action["do"]).role == "deal":
                title = " attacks ".join(names(known.named(ids, Character)) for ids in (who, target))
            return Outcome(known, title, "", (), (), {}, {}, (), (), None)
        touched = any(topic.who in stand_ins for topic in outcome.amounts) or any(
            _pools(outcome.table.characters.get(id_)) != _pools(known.characters[id_]) for id_ in stand_ins
        )
        return outcome._replace(
            steps=[step for step in outcome.steps if step.who not in stand_ins],
            headline="" if touched else outcome.headline,
            grade=None if touched else outcome.grade,
            thrown=[one for one in outcome.thrown if not (one.pool.who and one.pool.who.id in stand_ins)],
        )

    def rolled(self, table: Table, dice: DiceSource) -> Faces:
        known, command = self.seen(table)
        return command.rolled(known, dice)


def _as_worked_out(table: Table, action: Mapping[str, Any], unknown: Collection[str]) -> Mapping[str, Any]:
    """A hit on a stand-in is worked out as one on nobody, which gives its plain amount and odds.

    The stand-in stays where a trial shows that the target matters to the others, as for a bonus against it.
    """
    kind, rest = action_type(table.game, action.get("do")), without(table, action, unknown)
    if rest == action or rest.get("who") != action.get("who"):
        return rest
    if not (issubclass(kind, Hit) or kind.role in AIMED):
        return action
    with suppress(RulesError):
        aimed, plain = (resolve(table, one, RandomDice(1)) for one in (action, rest))
        rolls_for_it = any(roll.who in unknown for roll in aimed.faces)
        if (
            aimed.complete
            and not rolls_for_it
            and _felt(table, aimed, unknown) != _felt(table, plain, unknown)
        ):
            return action
    return rest


def _felt(table: Table, outcome: Outcome, unknown: Collection[str]) -> object:
    after = outcome.table.characters
    changed = [
        one.dump()
        for id_, one in after.items()
        if id_ not in unknown and one is not table.characters.get(id_)
    ]
    return changed, list(map(str, outcome.rolls))


def _pools(character: Character | None) -> object:
    return character and (character.is_out(), [character.get(meter.key) for meter in character.meters])


def with_context(table: Table, context: Mapping[str, Any]) -> Table:
    """The table with other devices' characters, and the turn, as they were when a request was made."""
    if not context:
        return table
    others = {id_: table.game.character.load(data) for id_, data in context.items() if id_ != TABLE}
    setup = table.setup.but(**type(table.setup).load(context.get(TABLE, {})).given)
    return table._replace(setup=setup, characters={**table.characters, **others})
