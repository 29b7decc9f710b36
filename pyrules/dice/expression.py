"""Dice expressions as values: what is rolled, what is kept, and how that is printed."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyrules.errors import RulesError

MAX_DICE = 100
MAX_MIXED_DICE = 10
MAX_SIDES = 100
MAX_CONSTANT = 99_999

Keep = Literal["all", "best", "worst"]


class Term(NamedTuple):
    """Dice of one size: summed, or cut to the best or the worst single die."""

    number: int
    sides: int
    keep: Keep = "all"
    sign: int = 1

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die."""
        return (self.sides,) * self.number

    @property
    def kept(self) -> int:
        """How many of the dice count."""
        return self.number if self.keep == "all" else 1

    @property
    def most(self) -> int:
        """The highest sum that the dice which count can show."""
        return self.kept * self.sides

    def value(self, faces: Sequence[int]) -> int:
        """What these faces add to the total."""
        return self.sign * (
            sum(faces) if self.keep == "all" else max(faces) if self.keep == "best" else min(faces)
        )

    def __str__(self) -> str:
        dice = f"{self.number if self.number > 1 else ''}d{self.sides}"
        return dice if self.keep == "all" else f"{self.keep[0]}[{dice}]"


class Pool(NamedTuple):
    """The best or worst few of some dice, where a `Term` cannot say it: `4d6kh3`, or `{d8,d6}kh`."""

    dice: tuple[int, ...]
    keep: Keep
    kept: int
    sign: int = 1

    @property
    def number(self) -> int:
        """How many dice are rolled."""
        return len(self.dice)

    @property
    def sides(self) -> int:
        """The sides of the largest die."""
        return max(self.dice)

    @property
    def is_mixed(self) -> bool:
        """Whether the dice are of different sizes."""
        return len(set(self.dice)) > 1

    @property
    def most(self) -> int:
        """The highest sum that the dice which count can show."""
        return abs(self.value(self.dice))

    def value(self, faces: Sequence[int]) -> int:
        """What these faces add to the total."""
        return self.sign * sum(sorted(faces, reverse=self.keep == "best")[: self.kept])

    def __str__(self) -> str:
        listed = "{" + ",".join(f"d{sides}" for sides in self.dice) + "}"
        dice = listed if self.is_mixed else f"{self.number}d{self.sides}"
        return f"{dice}k{'h' if self.keep == 'best' else 'l'}{self.kept if self.kept > 1 else ''}"


def keeping(dice: tuple[int, ...], keep: Keep, kept: int) -> "Expression":
    """The best or worst `kept` of these dice, in its simplest form."""
    pool = Pool(dice, keep, kept)
    if not 1 <= kept <= pool.number:
        raise RulesError(f"Of {pool.number} dice, 1 to {pool.number} can be kept, and this keeps {kept}.")
    if pool.is_mixed and pool.number > MAX_MIXED_DICE:
        raise RulesError(f"A choice among dice of different sizes can have {MAX_MIXED_DICE} dice at most.")
    if pool.is_mixed or 1 < kept < pool.number:
        return Expression((pool,))
    return Expression((Term(pool.number, pool.sides, keep if kept == 1 else "all"),))


class Expression(NamedTuple):
    """Dice and a constant, added together. Within the limits, its printed form parses back to it."""

    terms: tuple[Term | Pool, ...] = ()
    constant: int = 0

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, in the order of rolling."""
        return tuple(sides for term in self.terms for sides in term.dice)

    @property
    def minimum(self) -> int:
        """The lowest possible total."""
        return self.constant + sum(term.kept if term.sign > 0 else -term.most for term in self.terms)

    @property
    def maximum(self) -> int:
        """The highest possible total."""
        return self.constant + sum(term.most if term.sign > 0 else -term.kept for term in self.terms)

    def plus(self, other: "Expression | int") -> "Expression":
        """This with more dice or a number added."""
        if isinstance(other, int):
            return Expression(self.terms, self.constant + other)
        return Expression(self.terms + other.terms, self.constant + other.constant)

    def negated(self) -> "Expression":
        """This with every sign turned round."""
        return Expression(tuple(t._replace(sign=-t.sign) for t in self.terms), -self.constant)

    def within_limits(self) -> "Expression":
        """This, or a RulesError if it has too many dice."""
        count = sum(term.number for term in self.terms)
        if count > MAX_DICE:
            raise RulesError(f"One roll can have {MAX_DICE} dice at most, and this has {count}.")
        return self

    def __str__(self) -> str:
        dice = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return (dice + (_in_parts(self.constant) if self.constant or not dice else "")).removeprefix("+")


def _in_parts(constant: int) -> str:
    """Numbers can add up to more than any one of them may be, so such a sum is printed as a sum."""
    if not MAX_CONSTANT < abs(constant) <= MAX_DICE * MAX_CONSTANT:
        return f"{constant:+}"
    sign, (whole, rest) = "+" if constant > 0 else "-", divmod(abs(constant) - 1, MAX_CONSTANT)
    return f"{sign}{MAX_CONSTANT}" * whole + f"{sign}{rest + 1}"
