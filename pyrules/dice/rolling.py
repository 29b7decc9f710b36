"""Rolls, and where their faces come from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from pyrules.dice.expression import Expression, Pool, Term
from pyrules.errors import RulesError, quoted


class Roll(NamedTuple):
    """An expression's result. `faces` is empty while odds are worked out from the total alone."""

    expression: Expression
    faces: tuple[int, ...]
    total: int

    @classmethod
    def of(cls, expression: Expression, faces: Sequence[int]) -> "Roll":
        """The result when the expression's dice show these faces."""
        total = expression.constant + sum(term.value(own) for term, own in _by_term(expression, faces))
        return cls(expression, tuple(faces), total)

    def __str__(self) -> str:
        """The sum in words: `d8 (5) + 1 = 6`."""
        if not self.faces:
            return str(self.total)
        parts = [
            f"{'+' if term.sign > 0 else '-'} {term} ({', '.join(map(str, own))})"
            for term, own in _by_term(self.expression, self.faces)
        ]
        if constant := self.expression.constant:
            parts.append(f"{'+' if constant > 0 else '-'} {abs(constant)}")
        return f"{' '.join(parts).removeprefix('+ ')} = {self.total}"


def _by_term(expression: Expression, faces: Sequence[int]) -> Iterator[tuple[Term | Pool, Sequence[int]]]:
    start = 0
    for term in expression.terms:
        yield term, faces[start : start + term.number]
        start += term.number


class DiceSource(Protocol):
    """Where an action's rolls come from."""

    def roll(self, expression: Expression) -> Roll | None:
        """The result, or None when these dice are still to be rolled."""


class RandomDice:
    """Fair dice. A seed makes them repeat, on every version of Python."""

    def __init__(self, seed: int | str | None = None) -> None:
        from random import Random  # Not needed before the first roll.

        self._random = Random(seed.encode(errors="replace") if isinstance(seed, str) else seed)

    def face(self, sides: int) -> int:
        """Roll one die."""
        # Only random() is promised to repeat across Python versions.
        return int(self._random.random() * sides) + 1

    def roll(self, expression: Expression) -> Roll:
        """Roll every die of the expression."""
        return Roll.of(expression, [self.face(sides) for sides in expression.dice])


class TypedDice:
    """Faces read off real dice. Too few, too many or an impossible one is refused."""

    def __init__(self, faces: Sequence[object]) -> None:
        self._faces = faces
        self._used = 0

    def roll(self, expression: Expression) -> Roll:
        """Give the expression's dice the next faces, in order."""
        return Roll.of(expression, [self._face(sides) for sides in expression.dice])

    def check_all_used(self) -> None:
        """Raise a RulesError if faces are left over."""
        if self._used < len(self._faces):
            raise RulesError(f"Too many dice: this uses {self._used}, and {len(self._faces)} were given.")

    def _face(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise RulesError(f"Too few dice: die {self._used + 1}, a d{sides}, has no face.")
        face = self._faces[self._used]
        if isinstance(face, str):
            raise RulesError(f"A die's face is a number, and {quoted(face)} is text. Leave out the quotes.")
        face = int(face) if isinstance(face, float) and face.is_integer() else face
        if type(face) is not int or not 1 <= face <= sides:
            raise RulesError(f"A d{sides} shows 1 to {sides}, not {quoted(face)}.")
        self._used += 1
        return face
