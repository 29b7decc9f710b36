"""The vocabulary in which a game describes its sheet and actions.

A field is declared once, on a `Record`. Validation, saving and the page's forms all come from it.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, Generic, Self, TypedDict, TypeVar, Unpack, overload

from pyrules.dice import parse, plain
from pyrules.errors import MissingError, RulesError, quoted

T = TypeVar("T")
REQUIRED: Any = object()
MAX_NUMBER = 99_999


class Options(TypedDict, total=False):
    """The keyword arguments that every field takes."""

    default: Any  # A value, a function of the record, or REQUIRED.
    hint: str
    section: str  # The heading that it stands under in forms.
    rare: bool  # Folded away in forms.
    hidden: bool  # In no form: the rules keep it, or ask for it when they need it.
    when: Callable[[Any], bool]  # Shown only for records that pass.


class Field(Generic[T]):
    """The base of all fields: one named value of a record, with how to read, save and show it."""

    empty: Any = None

    def __init__(self, label: str, **options: Unpack[Options]) -> None:
        self.label = label
        self.default = options.get("default", self.empty)
        self.hint = options.get("hint", "")
        self.section = options.get("section", "")
        self.rare = options.get("rare", False)
        self.hidden = options.get("hidden", False)
        self.when = options.get("when")

    def __set_name__(self, owner: type, name: str) -> None:
        self.attribute = name
        self.key = name.removesuffix("_")  # `class_` is saved as "class".

    @overload
    def __get__(self, record: None, owner: type) -> Self: ...
    @overload
    def __get__(self, record: object, owner: type) -> T: ...
    def __get__(self, record: Any, owner: type) -> Any:
        if record is None:
            return self
        if self.key in record.given:
            value = record.given[self.key]
        else:
            value = self.default(record) if callable(self.default) else self.default
        record.__dict__[self.attribute] = value  # Records never change, so later reads skip this call.
        return value

    def read(self, raw: object, *, stored: bool = False) -> T:
        """Check plain data and turn it into a value. Only `stored` data may hold unknown keys."""
        raise NotImplementedError

    def revise(self, raw: object, earlier: Sequence[T]) -> T:
        """Read an edited value. Unknown keys that the `earlier` values had are allowed in it."""
        return self.read(raw)

    def dump(self, value: T) -> Any:
        """The value as plain data, for saving."""
        return value

    def show(self, value: T) -> str:
        """The value in words, for a player."""
        return str(value)

    def refuse(self, wanted: str, raw: object) -> RulesError:
        """The error for a value that is not what this field wants."""
        given = "empty" if raw in ("", None) else quoted(raw)
        return RulesError(f"{self.label} must be {wanted}, not {given}.")


class Derived(Field[T]):
    """Worked out from other fields: reported, but never set or saved."""

    def read(self, raw: object, *, stored: bool = False) -> T:
        raise RulesError(f"{self.label} is worked out from other fields, so it cannot be set.")


def derived(label: str, **options: Unpack[Options]) -> Callable[[Callable[[Any], T]], Derived[T]]:
    """Declare a method as a field whose value is worked out from the others."""

    def declare(compute: Callable[[Any], T]) -> Derived[T]:
        field: Derived[T] = Derived(label, **options)
        field.default = compute
        return field

    return declare


class Number(Field[int]):
    """A whole number from `low` to `high`."""

    empty = 0

    def __init__(
        self, label: str, *, low: int = 0, high: int = MAX_NUMBER, **options: Unpack[Options]
    ) -> None:
        super().__init__(label, **options)
        self.low, self.high = low, high

    def read(self, raw: object, *, stored: bool = False) -> int:
        number = whole(raw)
        # A sum that the rules carried past the limit must still open.
        if number is None or not (self.low <= number <= self.high or (stored and abs(number) < 2**53)):
            raise self.refuse(f"a whole number from {self.low} to {self.high}", raw)
        return number


def whole(raw: object) -> int | None:
    """The whole number that a value or its text holds, or None."""
    if isinstance(raw, str) and len(raw) < 20:
        digits = re.fullmatch(r" *([+-]?) *([0-9]+|[1-9][0-9]{0,2}(?:,[0-9]{3})+) *", plain(raw))
        return int(digits[1] + digits[2].replace(",", "")) if digits else None
    if isinstance(raw, float) and raw.is_integer():
        return int(raw)
    return raw if type(raw) is int else None


def is_signed(raw: object) -> bool:
    """Whether a value is text that starts with a plus or a minus."""
    return isinstance(raw, str) and plain(raw.strip()[:1]) in ("+", "-")


class Stat(Number):
    """A number that the sheet shows as a tile."""


class Counter(Number):
    """A number that the player steps up and down during play."""


class Meter(Number):
    """A pool that starts full and never passes the field named by `of`."""

    def __init__(self, label: str, *, of: str, low: int = 0, **options: Unpack[Options]) -> None:
        super().__init__(label, low=low, **options)
        self.of = of
        self.default = options.get("default", self.maximum)

    def maximum(self, record: object) -> int:
        """This pool's maximum on a record."""
        return int(getattr(record, self.of))


class Pips(Meter):
    """A pool small enough to show as dots."""


class Toggle(Field[bool]):
    """True or false."""

    empty = False

    def read(self, raw: object, *, stored: bool = False) -> bool:
        if not isinstance(raw, bool):
            raise self.refuse("true or false", raw)
        return raw

    def show(self, value: bool) -> str:
        return "yes" if value else "no"


class Text(Field[str]):
    """One line of text, of at most `limit` characters."""

    empty = ""

    def __init__(self, label: str, *, limit: int = 200, **options: Unpack[Options]) -> None:
        super().__init__(label, **options)
        self.limit = limit

    def read(self, raw: object, *, stored: bool = False) -> str:
        if not isinstance(raw, str):
            raise self.refuse("text", raw)
        if stored:
            return raw
        if len(raw) > self.limit:
            raise RulesError(
                f"{self.label} can be {self.limit} characters long at most, and this has {len(raw)}."
            )
        if self.default is REQUIRED and not raw.strip():
            raise MissingError(self.label)
        return raw.strip().encode(errors="replace").decode()  # Half a surrogate pair cannot be written out.

    def show(self, value: str) -> str:
        return quoted(value) if value else "empty"


class Prose(Text):
    """Text of several lines."""

    def __init__(self, label: str, *, limit: int = 20_000, **options: Unpack[Options]) -> None:
        super().__init__(label, limit=limit, **options)


class Dice(Text):
    """A number or dice, kept as typed. `check` raises RulesError for text that the game cannot read."""

    def __init__(
        self, label: str, *, check: Callable[[str], object] = parse, **options: Unpack[Options]
    ) -> None:
        super().__init__(label, **options)
        self.check = check

    def read(self, raw: object, *, stored: bool = False) -> str:
        if isinstance(raw, int | float):
            raw = str(Number(self.label).read(raw))
        text = super().read(raw, stored=stored)
        if text and not stored:
            self.check(text)
        return text


class Choice(Field[str]):
    """One of a few values, each with a label. The default is the first.

    `groups` puts the values of a long list under headings.
    """

    groups: Mapping[str, Collection[str]] = {}

    def __init__(
        self,
        label: str,
        choices: Mapping[str, str] | Iterable[str],
        *,
        groups: Mapping[str, Collection[str]] = {},
        **options: Unpack[Options],
    ) -> None:
        if not isinstance(choices, Mapping):
            choices = {value: value.replace("_", " ").capitalize() for value in choices}
        self.choices: dict[str, str] = dict(choices)
        self.groups = groups
        self.empty = next(iter(self.choices))
        super().__init__(label, **options)

    def read(self, raw: object, *, stored: bool = False) -> str:
        if isinstance(raw, str):
            for value in (raw, raw.strip().lower().replace(" ", "_")):
                if value in self.choices:
                    return value
        raise self.refuse(f"one of {', '.join(self.choices)}", raw)

    def show(self, value: str) -> str:
        return self.choices[value]


class Target(Field[str]):
    """A character of the table, by id. In a scenario a character's id is its name."""

    empty = REQUIRED

    def read(self, raw: object, *, stored: bool = False) -> str:
        if not isinstance(raw, str) or not 0 < len(raw) <= 200:
            raise self.refuse("one character", raw)
        return raw
