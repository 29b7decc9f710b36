"""What a character in any game can keep count of: counters, and the items of a plain inventory."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, Self, TypeVar

from pyrules.engine.compound import ListOf, Maybe, named_apart
from pyrules.engine.fields import REQUIRED, Number, Text, Toggle
from pyrules.engine.record import Record
from pyrules.errors import RulesError

R = TypeVar("R", bound=Record)


class NamedList(ListOf[R]):
    """Records that actions find by name, so that a repeated name is numbered."""

    def revise(self, raw: object, earlier: Sequence[tuple[R, ...]]) -> tuple[R, ...]:
        return named_apart(super().revise(raw, earlier))


class NamedCounter(Record):
    """A number of the player's own, such as luck or stress."""

    name = Text("Name", limit=60, default=REQUIRED)
    value = Number("Now")
    max = Maybe(Number("Maximum"))
    refills = Maybe(Text("Refills after", limit=60))

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**data, "value": 0} if data.get("value") is None else data

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        if self.max is None and self.refills:
            raise RulesError(f"{self.name} needs a maximum to refill to.")
        if self.max is not None and self.value > self.max:
            raise RulesError(f"{self.name} cannot be {self.value}: its maximum is {self.max}.")
        return self


class Item(Record):
    """Something that is carried. A weapon's `damage` and `bonus` go into the game's own attack."""

    name = Text("Name", limit=60, default=REQUIRED)
    quantity = Number("Quantity", default=1)
    weapon = Toggle("Weapon", default=lambda self: bool(self.damage or self.bonus))
    damage = Text("Damage")
    bonus = Number("Bonus to the roll", low=-99, high=99)
    notes = Text("Notes")

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**data, "damage": str(data["damage"])} if type(data.get("damage")) is int else data
