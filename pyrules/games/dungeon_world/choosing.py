"""The base of actions on which a move can offer a choice."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine import REQUIRED, Action, ListOf, Text
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import Gain, Modifier
from pyrules.games.dungeon_world.evaluator import Found, Occasion, check_choices, choices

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
        """The choices that the player has in this action."""
        return choices(self.in_play(everyone))

    def check_choices(self, everyone: Everyone) -> None:
        """Refuse a choice that no move offers here."""
        if self.using or self.without:
            check_choices((*self.using, *self.without), self.offered(everyone))

    def occasion(self, everyone: Everyone, *names: str, **details: Any) -> Occasion:
        """What is happening, with the player's choices."""
        others = [one for one in everyone.values() if one.reaches_others]
        return Occasion(names, others=others, using=self.using, without=self.without, **details)
