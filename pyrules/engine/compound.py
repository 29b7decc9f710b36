"""Fields that are made of other fields."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar, Unpack

from pyrules.engine.fields import REQUIRED, Choice, Field, Options, Target, Text
from pyrules.engine.record import Record
from pyrules.errors import MissingError, RulesError, quoted

T = TypeVar("T")
R = TypeVar("R", bound=Record)
MAX_ITEMS = 500


def _check_count(label: str, count: int) -> None:
    if count > MAX_ITEMS:
        raise RulesError(f"{label} can hold {MAX_ITEMS} entries at most, and this has {count}.")


class Maybe(Field[T | None]):
    """A field that may be left out, and is then None."""

    def __init__(self, inner: Field[T], **options: Unpack[Options]) -> None:
        super().__init__(inner.label, **options)
        self.inner = inner

    def read(self, raw: object, *, stored: bool = False) -> T | None:
        return None if raw is None else self.inner.read(raw, stored=stored)

    def dump(self, value: T | None) -> Any:
        return None if value is None else self.inner.dump(value)

    def show(self, value: T | None) -> str:
        return "none" if value is None else self.inner.show(value)


class ListOf(Field[tuple[T, ...]]):
    """Several values. A single one may be given without the list. With `once`, a repeat counts once."""

    empty = ()

    def __init__(self, label: str, item: Field[T], *, once: bool = False, **options: Unpack[Options]) -> None:
        super().__init__(label, **options)
        self.item, self.once = item, once

    def read(self, raw: object, *, stored: bool = False) -> tuple[T, ...]:
        return self._each(raw, lambda item: self.item.read(item, stored=stored), limited=not stored)

    def revise(self, raw: object, earlier: Sequence[tuple[T, ...]]) -> tuple[T, ...]:
        items = [item for value in earlier for item in value]
        return self._each(raw, lambda item: self.item.revise(item, items), limited=True)

    def _each(self, raw: object, read: Callable[[object], T], *, limited: bool) -> tuple[T, ...]:
        items = raw if isinstance(raw, list | tuple) else [raw]
        if limited:
            _check_count(self.label, len(items))
        if not items and self.default is REQUIRED:
            raise MissingError(self.label)
        values = map(read, items)
        return tuple(dict.fromkeys(values) if self.once else values)

    def dump(self, value: tuple[T, ...]) -> list[Any]:
        return [self.item.dump(item) for item in value]

    def show(self, value: tuple[T, ...]) -> str:
        return ", ".join(map(self.item.show, value)) or "none"


class Choices(ListOf[str]):
    """Any of a few values, each held once."""

    def __init__(
        self, label: str, choices: Mapping[str, str] | Iterable[str], **options: Unpack[Options]
    ) -> None:
        super().__init__(label, Choice(label, choices), once=True, **options)


class Targets(ListOf[str]):
    """One character or several, by id. It is required unless it has a default."""

    empty = REQUIRED

    def __init__(self, label: str, **options: Unpack[Options]) -> None:
        super().__init__(label, Target(label), once=True, **options)


class MapOf(Field[Mapping[str, T]]):
    """Names with a value each, such as skills and their dice."""

    empty = MappingProxyType[str, Any]({})

    def __init__(
        self, label: str, value: Field[T], *, names: Field[str] | None = None, **options: Unpack[Options]
    ) -> None:
        super().__init__(label, **options)
        self.value = value
        self.names = names or Text(f"A name in {label}", limit=100, default=REQUIRED)

    def read(self, raw: object, *, stored: bool = False) -> Mapping[str, T]:
        if not isinstance(raw, Mapping):
            raise self.refuse("names with a value each", raw)
        if not stored:
            _check_count(self.label, len(raw))
        values: dict[str, T] = {}
        for given, value in raw.items():
            name = self.names.read(given, stored=stored)
            if name in values:
                raise RulesError(f"{self.label} has {quoted(name)} twice.")
            values[name] = self.value.read(value, stored=stored)
        return MappingProxyType(values)

    def dump(self, value: Mapping[str, T]) -> dict[str, Any]:
        return {name: self.value.dump(item) for name, item in value.items()}

    def show(self, value: Mapping[str, T]) -> str:
        return ", ".join(f"{name} {self.value.show(item)}" for name, item in value.items()) or "none"


class Group(Field[R]):
    """A record inside a record, such as one item of gear."""

    def __init__(self, label: str, record: type[R], **options: Unpack[Options]) -> None:
        super().__init__(label, **options)
        self.record = record

    def read(self, raw: object, *, stored: bool = False) -> R:
        if not isinstance(raw, Mapping):
            raise self.refuse(f"an object with the fields {', '.join(self.record.fields)}", raw)
        return self.record.load(raw) if stored else self.record.create(raw)

    def revise(self, raw: object, earlier: Sequence[R]) -> R:
        if not isinstance(raw, Mapping):
            return self.read(raw)
        unknown = {key: raw[key] for record in earlier for key in record.unknown if key in raw}
        record = self.read({key: value for key, value in raw.items() if key not in unknown})
        return self.record(record.given, unknown)

    def dump(self, value: R) -> dict[str, Any]:
        return value.dump()

    def show(self, value: R) -> str:
        return str(getattr(value, "name", self.label))


def named_apart(records: Iterable[R]) -> tuple[R, ...]:
    """Number records that share a `name`, since actions find them by it. A second Dagger is Dagger (2)."""
    apart: dict[str, R] = {}
    for record in records:
        name, number = record.get("name"), 1
        while name in apart:
            number += 1
            room = getattr(record.fields["name"], "limit", 100) - len(" (999)")
            name = f"{record.get('name')[:room]} ({number})"
        apart[name] = record if number == 1 else record.but(name=name)
    return tuple(apart.values())


class Data(Field[Mapping[str, Any]]):
    """An object that is checked later, by the record that it is meant for."""

    empty = MapOf.empty

    def read(self, raw: object, *, stored: bool = False) -> Mapping[str, Any]:
        if not isinstance(raw, Mapping):
            raise self.refuse("an object of fields and values", raw)
        return raw

    def dump(self, value: Mapping[str, Any]) -> dict[str, Any]:
        return dict(value)
