"""A form's controls: one for each kind of field, and a few for a game to choose from."""

from collections.abc import Iterable, Mapping
from typing import Any

from pyrules import engine
from pyrules.engine import REQUIRED, Character, Choice, Group, ListOf, MapOf, Maybe, Target, Toggle
from pyrules.frontend import Data, Derived, Field, Question

from ..state import editing
from .basic import button, chip, group, hint, icon_button
from .events import tap
from .form_values import FormValues, Key
from .html import Html, Node, h, island, join
from .icons import icon

MOST_CHIPS = 12
_Path = tuple[str | int, ...]
_Keys = tuple[str, ...]


class Form(FormValues):
    """What a game's view draws a draft's fields with."""

    def field(self, key: str, label: str = "") -> Html:
        """The usual control for a field."""
        return self._described((key,), self.kind.fields[key], label)

    def fields(self, *keys: str) -> Html:
        """The usual controls for several."""
        return join(map(self.field, keys))

    def rest(self, *done: str) -> Html:
        """Every field but those named, under their sections, with the rare ones folded away."""
        sections: dict[str, list[Html]] = {"": []}
        rare: list[Html] = []
        for key, field in self.kind.fields.items():
            if key not in done and self._is_shown(field):
                (rare if field.rare else sections.setdefault(field.section, [])).append(self.field(key))
        if "Notes" in sections:
            sections["Notes"] = sections.pop("Notes")
        headed = [
            (title and parts[1:] and h("h3.form-section", title), parts) for title, parts in sections.items()
        ]
        return join(headed, rare and self.more(rare))

    def more(self, *children: Node, label: str = "More options") -> Html:
        """Rarer options, folded away. Its summary says what they hold."""
        body = h("div.fields", children)
        held = self.held_in(body)
        summary = h("summary", h("span", label, " ", held and h("small.held", ", ".join(held))))
        return island(self.id(f"more {label}"), "details.more", summary, body)

    def leftovers(self) -> Node:
        """A chip that clears each value whose own control has gone. Draw it after all else."""
        chips = [
            chip(
                (words, icon("close")),
                tap(editing.drop_row, path) if isinstance(path[-1], int) else tap(editing.change, path, None),
                aria_label=f"Clear {words}",
            )
            for path, words in self.unshown().items()
        ]
        return chips and group("Also set", chips)

    def chips(
        self, key: Key, label: str, choices: Mapping[Any, Node], *, default: Any = None, clears: _Keys = ()
    ) -> Html:
        """Pick one. Without a default, a second tap unpicks it. `clears` names fields that depend on it."""
        value = self.value(key, default)

        def pick(choice: Any) -> Html:
            held, also = choice == value, dict.fromkeys(clears)
            unpicks = held and default is None
            action = self.sets(
                key, None if unpicks else choice, also if unpicks or not held else {}, shown=held
            )
            return chip(choices[choice], action, pressed=held)

        return group(label, map(pick, choices))

    def question(self, question: Question) -> Html:
        """A choice that the outcome calls for."""
        key, prompt, answers, answer, own_words = question
        # While dice are due, they end the result, and scrolling to them would hide the question.
        handler = editing.change if self.outcome and self.outcome.pending else editing.answer
        picks = [
            chip(text, self.shows(tap(handler, self.path(key), one), key), pressed=one == answer)
            for one, text in answers.items()
        ]
        words = "Or in your own words"
        box = own_words and h(
            "input",
            self.binds(key),
            type="text",
            value=self.value(key, ""),
            aria_label=words,
            placeholder=words,
        )
        return h("div.question", group(prompt, picks), box, id=self.id(f"ask {key}"))

    def multiple(self, key: Key, label: str, choices: Mapping[Any, Node]) -> Html:
        """Pick any."""
        items = self.listed(key)
        return group(
            label, [chip(text, self.toggles(key, one), pressed=one in items) for one, text in choices.items()]
        )

    def people(self, key: str, label: str, among: Iterable[Character], clears: _Keys = ()) -> Html:
        """A `Target` or `Targets`, chosen `among` some of the table."""
        return self._people((key,), self.kind.fields[key], label, among, clears)

    def text(self, key: Key, label: str, *, placeholder: str = "", lines: bool = False) -> Html:
        """A box for one line of text, or for several `lines`."""
        value, attributes = self.value(key) or "", self.binds(key) | {"placeholder": placeholder or None}
        box = (
            h("textarea", "\n", value, attributes, rows=4)  # HTML drops one leading line break.
            if lines
            else h("input", attributes, type="text", value=value, autocomplete="off")
        )
        return h("div.field", h("label", label, for_=self.id(key)), box)

    def stepper(self, key: Key, label: str, *, low: int, high: int, default: int | None = None) -> Html:
        """A number, typed or stepped, so that a negative one needs no minus key. Empty means `default`."""
        typed = self.number(key)
        number = (default or 0) if typed is None else typed

        def step(name: str, to: int) -> Html:
            to = min(max(to, low), high)
            return icon_button(
                name, f"{label} {name} 1", self.sets(key, to), disabled=to == number, tabindex=-1
            )

        numeric = {"type": "text", "inputmode": "numeric", "autocomplete": "off"}
        box = h("input", self.binds(key), numeric, value=self.value(key, ""), placeholder=default)
        steps = h("span.stepper", step("minus", number - 1), box, step("plus", number + 1))
        return h("div.field.inline", h("label", label, for_=self.id(key)), steps)

    def switch(self, key: Key, label: str, *, default: bool = False) -> Html:
        """On or off."""
        box = h("input.switch", self.binds(key), type="checkbox", checked=bool(self.value(key, default)))
        return h("label.field.inline", h("span", label), box)

    def remover(self, path: _Path, name: str) -> Html:
        """The button that takes a row out of its list."""
        return icon_button("trash", f"Remove {name}", tap(editing.drop_row, self.path(path)))

    def adder(self, label: str, key: Key, blank: object, first_field: Key) -> Html:
        """The button that puts a `blank` row at `key`, and focuses a field of it."""
        action = tap(editing.add_row, self.path(key), blank, self.id(first_field))
        return button([icon("plus"), label], action, "quiet")

    def _is_shown(self, field: Field[Any]) -> bool:
        starts_full = isinstance(field, engine.Meter) and self.do == "add"
        if field.hidden or starts_full or isinstance(field, Derived | Data):
            return False
        return field.when is None or field.when(self.record)

    def _described(self, path: _Path, field: Field[Any], label: str = "") -> Html:
        inner = field.inner if isinstance(field, Maybe) and not isinstance(field.inner, Target) else field
        default, note = field.default, field.hint or inner.hint
        if default is REQUIRED or callable(default):
            default = default(self.record) if callable(default) and len(path) == 1 else None
        return join(self._control(path, inner, label or field.label, default), note and hint(note))

    def _control(self, path: _Path, field: Field[Any], label: str, default: Any) -> Html:
        match field:
            case engine.Number():
                return self.stepper(path, label, low=field.low, high=field.high, default=default)
            case Toggle() if default is None:
                return self.chips(path, label, {True: "Yes", False: "No"})
            case Toggle():
                return self.switch(path, label, default=default)
            case Choice() if len(field.choices) > MOST_CHIPS:
                return self._select(path, field, label, default)
            case Choice():
                return self.chips(path, label, field.choices, default=default)
            case Target() | Maybe(inner=Target()) | ListOf(item=Target()):
                return self._people(path, field, label, self.table.characters.values())
            case ListOf(item=Choice() as item, once=True):
                return self.multiple(path, label, item.choices)
            case ListOf():
                return self._list(path, field.item, label)
            case MapOf():
                return self._pairs(path, field, label)
            case Group():
                return h("div.fields", self.at(path, field.record).rest())
        example = "A number, or dice such as 2d6" if isinstance(field, engine.Dice) and not field.hint else ""
        return self.text(path, label, placeholder=default or example, lines=isinstance(field, engine.Prose))

    def _select(self, path: _Path, field: Choice, label: str, default: str | None) -> Html:
        value = self.value(path) or default or ""
        choices = {**({} if default else {"": "—"}), **field.choices}
        choices.setdefault(value, value)  # A sheet may hold what is no longer offered.
        options = {key: h("option", name, value=key, selected=key == value) for key, name in choices.items()}
        groups = [
            h("optgroup", [options.pop(key) for key in keys], label=heading)
            for heading, keys in field.groups.items()
        ]
        select = h("select", list(options.values()), groups, self.binds(path))
        return h("div.field", h("label", label, for_=self.id(path)), select)

    def _people(
        self, path: _Path, field: Field[Any], label: str, among: Iterable[Character], clears: _Keys = ()
    ) -> Html:
        choices = {one.id: one.name for one in (*among, *self.table.named(self.listed(path), Character))}
        if not choices or isinstance(field, ListOf):
            return self.multiple(path, label, choices) if choices else join()
        # Nobody is a choice of its own, so that a second tap on a name does not drop them.
        nobody = {} if field.default is REQUIRED else {"": "Someone else"}
        return self.chips(path, label, choices | nobody, default="", clears=clears)

    def _list(self, path: _Path, item: Field[Any], label: str) -> Html:
        count = len(self.listed(path))
        rows = [
            self._row((*path, at), item, f"{item.label} {at + 1}", alone=count == 1) for at in range(count)
        ]
        blank = (
            {} if isinstance(item, Group) else next(iter(item.choices)) if isinstance(item, Choice) else ""
        )
        new = (*path, count)
        first = (*new, next(iter(item.record.fields))) if isinstance(item, Group) else new
        add = self.adder(f"Add {item.label.lower()}", new, blank, first)
        return h("fieldset.field.rows", h("legend", label), rows, add)

    def _row(self, path: _Path, item: Field[Any], label: str, *, alone: bool) -> Html:
        if not isinstance(item, Group):
            return h("div.row-entry", self._described(path, item, label), self.remover(path, label))
        name = self.value((*path, "name"))
        fields = h("fieldset.fields", h("legend.unseen", label), self.at(path, item.record).rest())
        # An entry that is being written stays open, since the player has then typed in it.
        entry = h(
            "details.more", h("summary", name or label), fields, open=not name or alone, id=self.id(path)
        )
        return h("div.row-entry.folded", entry, self.remover(path, name or label))

    def _pairs(self, path: _Path, field: MapOf[Any], label: str) -> Html:
        rows = []
        for index, (name, _) in enumerate(self.listed(path)):
            at, title = (*path, index), f"{label} {index + 1}"
            if isinstance(field.names, Choice):  # Chips would not fit beside the value.
                names = self._select((*at, 0), field.names, title, None)
            else:
                names = self._control((*at, 0), field.names, title, None)
            value = self._control((*at, 1), field.value, f"{name or title}: {field.value.label}", None)
            rows.append(
                h("div.row-entry.pair", h("div.fields", names, value), self.remover(at, name or title))
            )
        start = None if field.value.default is REQUIRED else field.value.dump(field.value.default)
        add = self.adder(f"Add to {label}", (*path, len(rows)), ["", start], (*path, len(rows), 0))
        return h("fieldset.field.rows", h("legend", label), rows, add)
