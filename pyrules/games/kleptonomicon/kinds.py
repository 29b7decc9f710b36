"""Damage types, and the fields that hold an amount of typed damage."""

from pyrules.dice import parse
from pyrules.engine import REQUIRED, Choice, Dice, Maybe, Record, Text
from pyrules.errors import RulesError, quoted

MAJORS = {
    "solid": "Armor slows it down",
    "fluid": "Seeps in through gaps and cloth",
    "ethereal": "Passes what is merely physical",
    "true": "Nothing blocks or changes it",
}
MINORS = ("blunt", "sharp", "shock", "fire", "ice", "caustic", "planar")
_KINDS = (*MAJORS, *MINORS, *(f"{major}/{minor}" for major in MAJORS for minor in MINORS))


class Kind(Choice):
    """What a Defense covers: a major type, a minor type or a pair. True is accepted, but not offered."""

    def __init__(self) -> None:
        super().__init__("A damage type", {kind: kind.title() for kind in _KINDS if "true" not in kind})

    def read(self, raw: object, *, stored: bool = False) -> str:
        words = raw.lower().replace("/", " ").split() if isinstance(raw, str) and len(raw) < 50 else []
        kind = "/".join(sorted(words, key=lambda word: word not in MAJORS))
        if kind not in _KINDS:
            raise self.refuse(f"one of {', '.join((*MAJORS, *MINORS))}, or a pair such as fluid/ice", raw)
        return kind

    def show(self, value: str) -> str:
        return value.title()


def check_amount(text: str) -> None:
    """Refuse text that is not a number or dice, or that is negative."""
    expression = parse(text)
    if expression.minimum < 0 and not any(term.sign > 0 for term in expression.terms):
        raise RulesError(f"An amount cannot be negative, and {quoted(text)} is.")


class Typed(Record):
    """A damage type: a major one, and optionally a minor one."""

    major = Choice("Major type", tuple(MAJORS))
    minor = Maybe(Choice("Minor type", MINORS))

    @property
    def kind(self) -> str:
        """The type in words, such as "Solid/Sharp"."""
        return (f"{self.major}/{self.minor}" if self.minor else self.major).title()

    def matches(self, kind: str) -> bool:
        """Whether a Defense against `kind` covers this type."""
        return kind in (self.major, self.minor, f"{self.major}/{self.minor}")


class _Named(Record):
    name = Text("Weapon or Ability", limit=60, default=REQUIRED)
    amount = Dice("Damage", check=check_amount, default=REQUIRED)


class Attack(Typed, _Named):
    """A named attack on a sheet, with its damage and type."""

    def __str__(self) -> str:
        return f"{self.name}: {self.amount} {self.kind}"
