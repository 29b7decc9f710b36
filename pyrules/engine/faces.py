"""Die faces, each kept under the roll that it belongs to, so that changing an action cannot move one."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from pyrules.dice import MAX_SIDES, DiceSource, Expression, Roll, Term
from pyrules.engine.action import RollName
from pyrules.engine.character import Character
from pyrules.engine.compound import Group, ListOf
from pyrules.engine.fields import Field, Number, Text
from pyrules.engine.record import Record


class RollId(NamedTuple):
    """Which roll of an action this is: the roller's id, what it is for, and how many like it came before."""

    who: str
    purpose: str
    repeat: int = 0


class Face(NamedTuple):
    """What one die showed."""

    sides: int
    value: int


Faces = Mapping[RollId, Sequence[Face]]
PURPOSE_LENGTH = 100  # A purpose may be an add-on's label, and must read back from a save as it was.
NO_FACES: Faces = MappingProxyType({})
Better = Literal["higher", "lower", "neither"]


class Pool(NamedTuple):
    """The dice that one character rolls for one purpose. `who` is None for dice that are nobody's own."""

    dice: Expression
    purpose: str
    who: Character | None = None
    better: Better = "higher"  # What advantage keeps. With "neither", the house rule does not apply.

    def name(self) -> RollName | None:
        """What the house rule of advantage knows this roll by, if it can apply."""
        if self.better == "neither" or not self.dice.terms:
            return None
        return RollName(self.purpose[:PURPOSE_LENGTH].strip(), self.who.id if self.who else "")


class WantedDie(NamedTuple):
    """The first die that has no face yet, and the faces that come before it in the same throw."""

    roll: RollId
    sides: int
    after: tuple[int, ...] = ()


class Roller:
    """Gives each roll of one action the faces `held` for it, and asks `source` for those that are missing."""

    def __init__(self, source: DiceSource | None, held: Faces = NO_FACES) -> None:
        self._source = source
        self.held = dict(held)  # It grows by each face that the source gives.
        self.used: dict[RollId, list[Face]] = {}

    def throw(self, expression: Expression, pools: Sequence[Pool]) -> Roll | WantedDie:
        """Throw `expression`, which is the sum of `pools`."""
        dice = [die for pool in pools if pool.dice.terms for die in self._held_for(pool)]
        missing = [sides for _, sides, value in dice if not value]
        whole = len(missing) == len(dice)
        rest = expression if whole else Expression(tuple(Term(1, sides) for sides in missing))
        rolled = self._source.roll(rest) if self._source and missing else None
        if missing and rolled is None:
            values = [value for *_, value in dice]
            first = values.index(0)
            return WantedDie(*dice[first][:2], tuple(values[:first]))
        if rolled and not rolled.faces:  # The odds try totals, which have no faces to keep.
            return rolled
        fresh = iter(rolled.faces if rolled else ())
        values = [value or next(fresh) for *_, value in dice]
        for (id_, sides, was_held), value in zip(dice, values, strict=True):
            self.used[id_].append(Face(sides, value))
            if not was_held:
                self.held[id_] = (*self.held.get(id_, ()), Face(sides, value))
        return rolled if rolled and whole else Roll.of(expression, values)

    def _held_for(self, pool: Pool) -> list[tuple[RollId, int, int]]:
        """Each die's roll, sides and value, or 0 for no value. Within one roll, dice are matched by size."""
        id_ = RollId(pool.who.id if pool.who else "", pool.purpose[:PURPOSE_LENGTH].strip())
        while id_ in self.used:
            id_ = id_._replace(repeat=id_.repeat + 1)
        self.used[id_] = []
        spare: dict[int, list[int]] = {}
        for sides, value in reversed(self.held.get(id_, ())):
            spare.setdefault(sides, []).append(value)
        return [(id_, sides, spare[sides].pop() if spare.get(sides) else 0) for sides in pool.dice.dice]


def with_face(faces: Faces, die: WantedDie, value: int) -> Faces:
    """`faces` with the wanted die showing `value`."""
    return {**faces, die.roll: (*faces.get(die.roll, ()), Face(die.sides, value))}


class FaceField(Field[Face]):
    """A face as plain data: `[sides, value]`."""

    def read(self, raw: object, *, stored: bool = False) -> Face:
        if not isinstance(raw, list | tuple) or len(raw) != 2:
            raise self.refuse("its sides and what it shows, such as [6, 4]", raw)
        sides = Number("A die's sides", low=1, high=MAX_SIDES).read(raw[0])
        return Face(sides, Number(f"The face of a d{sides}", low=1, high=sides).read(raw[1]))

    def dump(self, value: Face) -> list[int]:
        return list(value)


class _StoredRoll(Record):
    who = Text("Who rolls")
    for_ = Text("What it is for")
    repeat = Number("Repeat")
    dice = ListOf("Dice", FaceField("A die"))


class FacesField(Field[Faces]):
    """Faces by roll as plain data: `[{"who": ID, "for": "damage", "dice": [[8, 5]]}]`."""

    empty = NO_FACES

    def read(self, raw: object, *, stored: bool = False) -> Faces:
        rolls = ListOf(self.label, Group("A roll", _StoredRoll)).read(raw, stored=stored)
        return {RollId(roll.who, roll.for_, roll.repeat): roll.dice for roll in rolls}

    def dump(self, value: Faces) -> list[dict[str, Any]]:
        return [
            {key: part for key, part in zip(("who", "for", "repeat"), id_, strict=True) if part}
            | {"dice": [list(face) for face in faces]}
            for id_, faces in value.items()
        ]
