"""Damage types, and the fields that hold an amount of typed damage."""

from collections.abc import Mapping
from typing import Any

from pyrules.dice import Expression, parse
from pyrules.dice.reader import read_with_tags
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
_PHRASES = rf"(?:(?P<major>{'|'.join(MAJORS)})|(?P<minor>{'|'.join(MINORS)}))(?![a-z])"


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
    _check_not_negative(parse(text), text)


def read_damage(text: str) -> tuple[Expression, dict[str, str]]:
    """The dice of damage such as "8 fluid/ice", and the `major` and `minor` types that it names."""
    advice = f"The damage types are {', '.join((*MAJORS, *MINORS))}."
    dice, tags = read_with_tags(text, _PHRASES, advice)
    _check_not_negative(dice, text)
    if tags and "+" in text[tags[0].end : tags[-1].start]:
        raise tags[-1].refused("A hit has one type for all of its damage. Enter these as two hits.")
    types: dict[str, str] = {}
    for tag in tags:
        if types.setdefault(tag.kind, tag.word) != tag.word:
            raise tag.refused(f"A hit has one {tag.kind} type, and this is already {types[tag.kind]}.")
    return dice, types


def _check_not_negative(expression: Expression, text: str) -> None:
    if expression.minimum < 0 and not any(term.sign > 0 for term in expression.terms):
        raise RulesError(f"An amount cannot be negative, and {quoted(text)} is.")


class Typed(Record):
    """A damage type: a major one, and optionally a minor one."""

    major = Choice("Major type", tuple(MAJORS))
    minor = Maybe(Choice("Minor type", MINORS))

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """Move the types that an `amount` such as "8 fire" names to their fields."""
        text = data.get("amount")
        dice, types = read_damage(text) if isinstance(text, str) and text.strip() else (None, {})
        for key, written in types.items():
            field = cls.fields[key]
            if data.get(key) and (given := field.read(data[key])) != written:
                raise RulesError(f"The damage says {written}, but {field.label} is {given}. Change one.")
        return {**data, "amount": str(dice), **types} if types else data

    @property
    def kind(self) -> str:
        """The type in words, such as "Solid/Sharp"."""
        return (f"{self.major}/{self.minor}" if self.minor else self.major).title()

    def matches(self, kind: str) -> bool:
        """Whether a Defense against `kind` covers this type."""
        return kind in (self.major, self.minor, f"{self.major}/{self.minor}")


class _Named(Record):
    name = Text("Weapon or Ability", limit=60, default=REQUIRED)
    amount = Dice("Damage", check=read_damage, default=REQUIRED)


class Attack(Typed, _Named):
    """A named attack on a sheet, with its damage and type."""

    def __str__(self) -> str:
        return f"{self.name}: {self.amount} {self.kind}"
