"""A draft as its form sees it: values to show, and the attributes of controls that change them.

It notes which values have a control, so that a form can say what else counts: nothing hidden may.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import cached_property, lru_cache
from typing import Any, Self, TypeAlias

from pyrules import RulesError
from pyrules.engine import Character, Group, Record, Table
from pyrules.frontend import MissingError, Outcome, summed, whole

from ..drafts.draft import Draft
from ..drafts.values import Path, cleaned, rows_of, value_at
from ..state import drafting, editing
from .events import tap, typed
from .held import held_values
from .html import Attributes, dom_id, escape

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
        # The dialog's subtitle names `who`, and the fields in `set` are another record's.
        self._held = dict(
            held_values(table, Group("", self.kind), {**draft.action, "set": None, "who": None}, ())
        )
        if edited := draft.edited_kind(table):
            self._held.update(held_values(table, Group("", edited), draft.action.get("set"), ("set",)))
        self._controls: dict[Path, str] = {}  # The call of the first control that was drawn for a path.

    def at(self, key: Key, kind: type[Record]) -> Self:
        """The form of a record inside this one."""
        inner = copy(self)
        inner.kind, inner.root = kind, self.path(key)
        inner.__dict__.pop("record", None)
        return inner

    @cached_property
    def record(self) -> Any:
        """The record as filled in so far, without whatever cannot be read yet."""
        return self.kind(({"name": ""} if "name" in self.kind.fields else {}) | self._read(stored=True))

    def _read(self, *, stored: bool) -> dict[str, Any]:
        given = {}
        for key, field in self.kind.fields.items():
            with suppress(RulesError):
                if (raw := cleaned(field, self.value(key))) is not None:
                    given[key] = field.read(raw, stored=stored)
        return given

    @cached_property
    def readable(self) -> Outcome | None:
        """The outcome without what cannot be read yet, so that a box does not vanish at a slip in it."""
        if self.outcome or isinstance(self.preview, MissingError):
            return self.outcome
        unread = {str(path[0]) for path in self._held} - self._read(stored=False).keys()
        return self.without(*unread) if unread else None

    def without(self, *keys: str) -> Outcome | None:
        """The outcome if these parameters were left out."""
        preview = self.draft.without(*keys).preview(self.table)
        return preview if isinstance(preview, Outcome) else None

    def path(self, key: Key) -> tuple[str | int, ...]:
        """Where `key` is in the whole action."""
        return (*self.root, *_as_path(key))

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

    def sets(self, key: Key, value: Any, also: Mapping[str, Any] = {}, *, shown: bool = True) -> Attributes:
        """A tap sets one field, and `also` those that depend on it. Its value is `shown` by the control."""
        path = self.path(key)
        if also:
            action = tap(editing.update, path[:-1], {str(path[-1]): value, **also})
        else:
            action = (
                tap(editing.change, path, value) if isinstance(value, list | dict) else _sets(path, value)
            )
        return self.shows(action, key) if shown else action

    def updates(self, changes: Mapping[str, Any], variant: str | None = None) -> Attributes:
        """A tap sets several fields, and perhaps switches to another `variant` of the form."""
        return tap(editing.update, self.root, changes, variant)

    def toggles(self, key: Key, item: Any) -> Attributes:
        """A tap puts `item` into a list, or takes it out."""
        action, items = tap(editing.toggle, self.path(key), item), self.listed(key)
        return self.shows(action, (*_as_path(key), items.index(item))) if item in items else action

    def becomes(self, do: str, **parameters: Any) -> Attributes:
        """A tap swaps this action for another, from which there is a way back."""
        return tap(drafting.swap, {"do": do, **parameters})

    def binds(self, key: Key, handler: Callable[..., None] = editing.change) -> Attributes:
        """An input writes to this field as it is typed in."""
        # The draft holds exactly what was typed, so it may always overwrite the input.
        action = self.shows(typed(handler, self.path(key)), key)
        return action | {"id": self.id(key), "data-force": True}

    def shows(self, control: Attributes, *keys: Key) -> Attributes:
        """Note that this control shows the values at `keys`. Gives the control back."""
        for path in map(self.path, keys):
            if path[0] in self.draft.action or not control:  # Most controls hold nothing.
                rows = [at + 1 for at, key in enumerate(path) if type(key) is int]
                self._controls.setdefault(path[: rows[0]] if rows else path, next(iter(control.values()), ""))
        return control

    def tells(self, *keys: Key) -> None:
        """Note that the title or the text of the form already says what these hold."""
        self.shows({}, *keys)

    def control_of(self, path: Path) -> str | None:
        """The call of the control that shows a value, "" if text does, or None if nothing does so far."""
        for place in (path, (*path, 0), *(path[:end] for end in range(len(path) - 1, 0, -1))):
            if place in self._controls:
                return self._controls[place]
        return None

    def held_in(self, html: str) -> list[str]:
        """In words, the values whose controls are in this part of the form."""
        calls = ((self.control_of(path), words) for path, words in self._held.items())
        return [words for call, words in calls if call and escape(call) in html]

    def unshown(self) -> dict[Path, str]:
        """The values that count although nothing drawn so far shows them."""
        return {
            path: "".join(f"{one.name}: " for one in self.table.named(map(str, path), Character)) + words
            for path, words in self._held.items()
            if self.control_of(path) is None
        }


@lru_cache(maxsize=512, typed=True)
def _sets(path: Path, value: object) -> Attributes:
    """A form draws the same controls again at every tap."""
    return tap(editing.change, path, value)


def _as_path(key: Key) -> tuple[str | int, ...]:
    return key if isinstance(key, tuple) else (key,)
