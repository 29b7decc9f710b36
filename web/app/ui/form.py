"""A draft as its form sees it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

from pyrules import RulesError
from pyrules.engine import Character, Record, Table
from pyrules.engine.fields import whole
from pyrules.engine.outcome import Outcome
from pyrules.engine.roster import summed

from ..draft import Draft, Key, cleaned
from . import controls
from .commands import tap, typed
from .html import Attributes, Html, Node, dom_id, h, island, join
from .widgets import chip

if TYPE_CHECKING:
    from ..state import App

Path: TypeAlias = Key | tuple[Key, ...]


class Form:
    """The fields of `kind`, which live at `root` in the draft's action. A path is relative to that."""

    def __init__(self, app: "App", draft: Draft, kind: type[Record], root: tuple[Key, ...] = ()) -> None:
        self.app, self.draft, self.kind, self.root = app, draft, kind, root

    @property
    def table(self) -> Table:
        return self.app.table

    @property
    def outcome(self) -> Outcome | None:
        """What Apply would do, as far as it is known. None while the action is refused."""
        return self.draft.trial(self.table).outcome

    @cached_property
    def who(self) -> Character | None:
        """The action's first `who`."""
        return next((self.table.characters.get(id_) for id_ in self.draft.who), None)

    @cached_property
    def record(self) -> Any:
        """The record as filled in so far, without whatever cannot be read yet."""
        given: dict[str, Any] = {"name": ""} if "name" in self.kind.fields else {}
        for key, field in self.kind.fields.items():
            with suppress(RulesError):
                if (raw := cleaned(self.value(key))) is not None:
                    given[key] = field.read(raw, stored=True)
        return self.kind(given)

    def at(self, path: Path, kind: type[Record]) -> "Form":
        return Form(self.app, self.draft, kind, self.path(path))

    def path(self, path: Path) -> tuple[Key, ...]:
        return (*self.root, *(path if isinstance(path, tuple) else (path,)))

    def id(self, path: Path) -> str:
        return dom_id("field", "/".join(map(str, self.path(path))))

    def value(self, path: Path, default: Any = None) -> Any:
        """As typed, so a number may be text. `default` stands for what was never touched."""
        return self.draft.value(self.table, self.path(path), default)

    def number(self, path: Path) -> int | None:
        """What the typed text stands for, if it is a number."""
        raw, (*root, key) = self.value(path), self.path(path)
        with suppress(RulesError):
            edited = self.who if self.draft.do == "edit" and root == ["set"] else None
            return whole(summed(edited, str(key), raw) if edited else raw)
        return None

    def listed(self, path: Path) -> list[Any]:
        return self.draft.listed(self.table, self.path(path))

    def sets(self, path: Path, value: Any) -> Attributes:
        return tap("drafts:change", self.path(path), value)

    def updates(self, changes: Mapping[str, Any]) -> Attributes:
        """Set several fields with one tap."""
        return tap("drafts:update", self.root, changes)

    def becomes(self, do: str, *kept: str) -> Attributes:
        """Swap this action for another, which keeps the named parameters."""
        return tap("drafts:swap", {"do": do}, kept)

    def toggles(self, path: Path, item: Any) -> Attributes:
        """Put `item` into a list, or take it out."""
        return tap("drafts:toggle", self.path(path), item)

    def binds(self, path: Path) -> Attributes:
        """The attributes of an input that writes to `path` as it is typed in."""
        # The draft holds exactly what was typed, so it may always overwrite the field.
        return typed("drafts:change", self.path(path)) | {"id": self.id(path), "data-force": True}

    def chips(
        self, path: Path, label: str, choices: Mapping[Any, Node], *, default: Any = None, clears: str = ""
    ) -> Html:
        """Pick one. Without a default, a second tap unpicks it. `clears` names a field that depends on it."""
        value = self.value(path)
        value = default if value is None else value

        def pick(key: Any) -> Html:
            picked = None if key == value and default is None else key
            action = self.updates({str(path): picked, clears: None}) if clears else self.sets(path, picked)
            return chip(choices[key], action, pressed=key == value)

        return controls.group(label, [pick(key) for key in choices])

    def multiple(self, path: Path, label: str, choices: Mapping[Any, Node]) -> Html:
        """Pick any."""
        items = self.listed(path)
        picks = [chip(text, self.toggles(path, key), pressed=key in items) for key, text in choices.items()]
        return controls.group(label, picks)

    def field(self, key: str, label: str = "") -> Html:
        """The usual control for a field."""
        return controls.control(self, (key,), self.kind.fields[key], label)

    def fields(self, *keys: str) -> Html:
        return join(map(self.field, keys))

    def rest(self, *done: str) -> Html:
        """Every field but those named, under their sections, with the rare ones folded away."""
        return controls.all_fields(self, done)

    def more(self, *children: Node, label: str = "More options") -> Html:
        body = h("div.fields", children)
        return island(self.id(f"more {label}"), "details.more", h("summary", label), body)

    def people(self, key: str, label: str = "", among: Iterable[Character] | None = None) -> Html:
        """A `Target` or `Targets`, chosen `among` some of the table."""
        return controls.people(self, (key,), self.kind.fields[key], label, among)
