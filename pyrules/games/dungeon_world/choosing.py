"""The base of actions on which a move can offer a choice."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine import REQUIRED, Action, ListOf, Text
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import Gain, Modifier
from pyrules.games.dungeon_world.evaluator import Found, Occasion
from pyrules.games.dungeon_world.naming import nearest

Everyone = Mapping[str, Creature]
Effects = Sequence[Found[Modifier] | Found[Gain]]


class WithChoices(Action):
    """`using` and `without` name a move, or as "Ava: Command" a certain character's."""

    using = ListOf("Using", Text("Move", limit=400, default=REQUIRED), once=True, hidden=True)
    without = ListOf("Not using", Text("Move", limit=400, default=REQUIRED), once=True, hidden=True)

    def in_play(self, everyone: Everyone) -> Effects:
        """Every effect that counts in this action, or that would if it were chosen."""
        raise NotImplementedError

    def offered(self, everyone: Everyone) -> Effects:
        """The choices that the player has in this action, one for each move."""
        asked: dict[str, Found[Modifier] | Found[Gain]] = {}
        for one in self.in_play(everyone):
            if one.effect.choice:
                asked.setdefault(one.key, one)
        return list(asked.values())

    def check_choices(self, everyone: Everyone) -> None:
        """Refuse a choice that no move offers here."""
        names = (*self.using, *self.without)
        offered = self.offered(everyone) if names else ()
        for name in names:
            if not any(one.is_in([name]) for one in offered):
                move = name.rpartition(": ")[2]
                others = nearest(move, [one.move.name for one in offered])
                raise RulesError(f"{quoted(move)} offers no choice here. {others}".strip())

    def occasion(self, everyone: Everyone, *names: str, **details: Any) -> Occasion:
        """What is happening, with the player's choices."""
        others = [one for one in everyone.values() if one.reaches_others]
        return Occasion(names, others=others, using=self.using, without=self.without, **details)
