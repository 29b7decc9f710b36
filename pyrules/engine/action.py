"""The base of all actions."""

from typing import Any, ClassVar, Literal

from pyrules.engine.character import Character
from pyrules.engine.compound import Maybe
from pyrules.engine.fields import Number
from pyrules.engine.play import Play
from pyrules.engine.record import Record

Role = Literal["take", "deal", "heal", "condition", "other", "follow_up"]


class Action(Record):
    """Its fields are its parameters.

    `role` places it on the page: the first "take", "deal" and "heal" sit under the thumb, and these
    and any "condition" apply to a selection. A "follow_up" is reached only through an offer.
    """

    do: ClassVar[str]
    label: ClassVar[str]
    role: ClassVar[Role] = "other"

    def run(self, play: Play[Any]) -> None:
        raise NotImplementedError


class Hit(Action):
    """An action whose damage the GM can overrule."""

    final = Maybe(Number("Final damage"), hidden=True)

    def after_defences(self, play: Play[Any], damage: int, victim: Character | None) -> int:
        """The damage that counts. Call it once for each victim, after their defences."""
        if self.final is not None:
            play.step(f"Overruled: {self.final} damage instead of {damage}", victim)
            damage = self.final
        play.chart("Damage", damage, victim)
        return damage
