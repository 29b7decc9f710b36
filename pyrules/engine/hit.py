"""The base of actions that deal damage."""

from typing import Any

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.compound import Maybe
from pyrules.engine.fields import Number
from pyrules.engine.play import Play

DAMAGE = "Damage"  # What the damage after defences is charted as.


class Hit(Action):
    """An action whose damage the GM can overrule."""

    final = Maybe(Number("Final damage"), hidden=True)

    def after_defences(self, play: Play[Any], damage: int, victim: Character | None) -> int:
        """The damage that counts. Call it once for each victim, after their defences."""
        if self.final is not None:
            play.step(f"Overruled: {self.final} damage instead of {damage}", victim)
            damage = self.final
        play.chart(DAMAGE, damage, victim)
        return damage
