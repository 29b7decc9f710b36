"""Frozen values whose fields describe themselves."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Self

from pyrules.engine.fields import REQUIRED, Derived, Field, Meter
from pyrules.errors import MissingError, RulesError, quoted


class Record:
    """Holds only what was `given`; every other field takes its default when it is read.

    Records compare by identity, which makes "has this changed?" free. Compare `dump()` for content.
    """

    fields: ClassVar[Mapping[str, Field[Any]]] = {}
    meters: ClassVar[tuple[Meter, ...]] = ()
    given: Mapping[str, Any]
    unknown: Mapping[str, Any]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        members = (member for base in reversed(cls.__mro__) for member in vars(base).values())
        cls.fields = {member.key: member for member in members if isinstance(member, Field)}
        cls.meters = tuple(field for field in cls.fields.values() if isinstance(field, Meter))

    def __init__(
        self, given: Mapping[str, Any] | None = None, unknown: Mapping[str, Any] | None = None
    ) -> None:
        """Takes values unchecked. Use `create` or `load` for data from outside."""
        self.__dict__.update(given=given or {}, unknown=unknown or {})

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} is frozen: use but({name}=...)")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.dump()})"

    @classmethod
    def create(cls, data: Mapping[str, Any]) -> Self:
        """A new record from what a person wrote. Unknown keys are refused, and pools start full."""
        return cls()._changed(cls.completed(data), before=None)

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        """A record as it was saved. Unknown keys are kept."""
        known = {key for key in data if key in cls.fields and not isinstance(cls.fields[key], Derived)}
        given = {key: cls.fields[key].read(raw, stored=True) for key, raw in data.items() if key in known}
        cls._check_required(given)
        return cls(given, {key: raw for key, raw in data.items() if key not in known})

    def edited(self, changes: Mapping[str, Any]) -> Self:
        """A copy with a person's changes, which are checked. None gives a field its default back."""
        return self._changed(changes, before=self)

    def but(self, **changes: Any) -> Self:
        """A copy with the rules' changes, which are not checked."""
        given = dict(self.given)
        for name, value in changes.items():
            given[self.fields[name.removesuffix("_")].key] = value
        return type(self)(given, self.unknown)

    def get(self, key: str) -> Any:
        """The value of the field with this key."""
        return getattr(self, self.fields[key].attribute)

    def dump(self) -> dict[str, Any]:
        """The fields that were set, as plain data for saving."""
        return {key: self.fields[key].dump(value) for key, value in self.given.items()} | dict(self.unknown)

    def report(self) -> dict[str, Any]:
        """Every field, with defaults and derived values."""
        return {key: field.dump(self.get(key)) for key, field in self.fields.items()}

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """Override to fill in a new record's plain data before it is read."""
        return data

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        """Override to keep fields in step, or to refuse, after a person creates or edits a record."""
        return self

    def _changed(self, changes: Mapping[str, Any], before: Self | None) -> Self:
        given = dict(self.given)
        for key, raw in changes.items():
            if key not in self.fields:
                known = ", ".join(key for key, field in self.fields.items() if not isinstance(field, Derived))
                raise RulesError(f"There is no field {quoted(key)} here. The fields are: {known or 'none'}.")
            if raw is None:
                given.pop(key, None)
            else:
                given[key] = self.fields[key].revise(raw, [given[key]] if key in given else [])
        self._check_required(given)
        return type(self)(given, self.unknown)._with_pools(changes).settled(before, changes.keys())

    @classmethod
    def _check_required(cls, given: Mapping[str, Any]) -> None:
        for key, field in cls.fields.items():
            if field.default is REQUIRED and key not in given:
                raise MissingError(field.label, key)

    def _with_pools(self, changed: Collection[str]) -> Self:
        """Pin each pool, so that it no longer follows its maximum up."""
        pools = {}
        for meter in self.meters:
            value, maximum = self.get(meter.key), meter.maximum(self)
            if value > maximum and meter.key in changed:
                raise RulesError(f"{meter.label} cannot be {value}: its maximum is {maximum}.")
            pools[meter.key] = min(value, maximum)
        return self.but(**pools) if pools else self
