"""A draft as its form sees it: values to show, and the attributes of controls that change them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property
from typing import Any, Self, TypeAlias

from pyrules import RulesError
from pyrules.engine import Character, Record, Table
from pyrules.frontend import Outcome, summed, whole

from ..drafts.draft import Draft
from ..drafts.values import cleaned, rows_of, value_at
from ..state import drafting, editing
from .events import tap, typed
from .html import Attributes, dom_id

Key: TypeAlias = str | int | tuple[str | int, ...]  # A field's key, or a path to something inside it.


class FormValues:
    """The fields of the record `kind`, which live at `root` in the draft's action."""

    def __init__(self, table: Table, draft: Draft) -> None:
        self.table, self.draft, self.do = table, draft, draft.action["do"]
        self.kind: type[Record] = draft.kind(table)
        self.root: tuple[str | int, ...] = ()
        self.preview = draft.preview(table)
        self.outcome = self.preview if isinstance(self.preview, Outcome) else None
        self.who = next(iter(table.named(draft.who, Character)), None)
        self._values = draft.values(table)

    def at(self, key: Key, kind: type[Record]) -> Self:
        """The form of a record inside this one."""
        inner = copy(self)
        inner.kind, inner.root = kind, self.path(key)
        inner.__dict__.pop("record", None)
        return inner

    @cached_property
    def record(self) -> Any:
        """The record as filled in so far, without whatever cannot be read yet."""
        given: dict[str, Any] = {"name": ""} if "name" in self.kind.fields else {}
        for key, field in self.kind.fields.items():
            with suppress(RulesError):
                if (raw := cleaned(field, self.value(key))) is not None:
                    given[key] = field.read(raw, stored=True)
        return self.kind(given)

    def path(self, key: Key) -> tuple[str | int, ...]:
        """Where `key` is in the whole action."""
        return (*self.root, *(key if isinstance(key, tuple) else (key,)))

    def id(self, key: Key) -> str:
        """The element id of the control for `key`."""
        return dom_id("field", "/".join(map(str, self.path(key))))

    def value(self, key: Key, default: Any = None) -> Any:
        """The value as typed, so a number may be text."""
        value = value_at(self._values, self.path(key))
        return default if value is None else value

    def listed(self, key: Key) -> Sequence[Any]:
        """The value as a list."""
        return rows_of(self.value(key))

    def number(self, key: Key) -> int | None:
        """What the typed text stands for, if it is a number."""
        raw, (*root, last) = self.value(key), self.path(key)
        with suppress(RulesError):
            edited = self.who if self.do == "edit" and root == ["set"] else None
            return whole(summed(edited, str(last), raw) if edited else raw)
        return None

    def sets(self, key: Key, value: Any) -> Attributes:
        """A tap sets one field."""
        return tap(editing.change, self.path(key), value)

    def updates(self, changes: Mapping[str, Any], variant: str | None = None) -> Attributes:
        """A tap sets several fields, and perhaps switches to another `variant` of the form."""
        return tap(editing.update, self.root, changes, variant)

    def toggles(self, key: Key, item: Any) -> Attributes:
        """A tap puts `item` into a list, or takes it out."""
        return tap(editing.toggle, self.path(key), item)

    def becomes(self, do: str, *kept: str, **parameters: Any) -> Attributes:
        """A tap swaps this action for another, which keeps the named parameters."""
        return tap(drafting.swap, {"do": do, **parameters}, kept)

    def binds(self, key: Key) -> Attributes:
        """An input writes to this field as it is typed in."""
        # The draft holds exactly what was typed, so it may always overwrite the input.
        return typed(editing.change, self.path(key)) | {"id": self.id(key), "data-force": True}
