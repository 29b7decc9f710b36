"""What a game assumes about how its characters fight, so that a fight can be simulated."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar

from pyrules.engine.action import Action
from pyrules.engine.record import Record


class Tactics(Record):
    """Each fighter in turn makes their usual attack on the standing enemy with the least health.

    A game subclasses it, and gives `assumptions` and `attack`. Any `Toggle` or `Targets` that it declares is
    a lever for the GM. The methods must depend on nothing but those and their arguments, since their
    answers are remembered. docs/add-ons.md has an example.
    """

    assumptions: ClassVar[Sequence[str]] = ()  # The tactics in a few plain sentences.
    ignores: ClassVar[Collection[str]] = ()  # Fields that change in a fight and never matter to it.
    wounds: ClassVar[Collection[str]] = ()  # Numbers that matter only to someone who is being hit.

    def attack(self, attacker: Any, target: Any) -> Mapping[str, Any] | Action | None:
        """The usual attack as an action, with any defence. None if the attacker has none."""
        raise NotImplementedError

    def health(self, character: Any) -> int:
        """How much they can still take: by default, the sum of their pools."""
        return sum(character.get(meter.key) for meter in character.meters)

    def is_down(self, character: Any) -> bool:
        """Whether they are out of the fight."""
        return bool(character.is_out())

    def fights_on(self, character: Any, ruling: Callable[[str], str]) -> bool:
        """Whether the table's rulings let them attack although they are down, while an ally stands."""
        return False

    def affects_others(self, character: Any) -> bool:
        """Whether they can matter to an attack between two others. If not, it is made without them."""
        return False

    def feels_time(self, character: Any) -> bool:
        """Whether the game's clock can matter to them. If not, a round ends without them."""
        return True
