"""The control for each kind of field."""

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any

from pyrules.engine import (
    REQUIRED,
    Character,
    Choice,
    Dice,
    Group,
    ListOf,
    MapOf,
    Maybe,
    Meter,
    Number,
    Prose,
    Target,
    Toggle,
)
from pyrules.engine.compound import Data
from pyrules.engine.fields import Derived, Field

from ..draft import PAIRS, Key
from .commands import tap
from .html import Html, Node, h, join
from .icons import icon
from .widgets import button, hint, icon_button

if TYPE_CHECKING:
    from .form import Form

Path = tuple[Key, ...]
MOST_CHIPS = 12


def group(label: str, chips: Node) -> Html:
    return h("fieldset.field", h("legend", label), h("div.chips", chips))


def all_fields(form: "Form", done: Collection[str]) -> Html:
    sections: dict[str, list[Html]] = {"": []}
    rare: list[Html] = []
    for key, field in form.kind.fields.items():
        if key not in done and _is_shown(form, field):
            (rare if field.rare else sections.setdefault(field.section, [])).append(form.field(key))
    if "Notes" in sections:
        sections["Notes"] = sections.pop("Notes")
    headed = [
        (h("h3.form-section", title) if title and len(parts) > 1 else None, parts)
        for title, parts in sections.items()
    ]
    return join(headed, rare and form.more(rare))


def _is_shown(form: "Form", field: Field[Any]) -> bool:
    if field.hidden or isinstance(field, Derived | Data):
        return False
    if isinstance(field, Meter) and form.draft.do == "add":
        return False  # A new character's pools start full.
    return field.when is None or field.when(form.record)


def control(form: "Form", path: Path, field: Field[Any], label: str = "") -> Html:
    inner = field.inner if isinstance(field, Maybe) else field
    note = field.hint or inner.hint
    return join(
        _control(form, path, inner, label or field.label, _default(form, path, field)), note and hint(note)
    )


def _default(form: "Form", path: Path, field: Field[Any]) -> Any:
    if field.default is REQUIRED or (callable(field.default) and len(path) > 1):
        return None
    if callable(field.default):
        return field.default(form.record)
    return field.default


def _control(form: "Form", path: Path, field: Field[Any], label: str, default: Any) -> Html:
    match field:
        case Number():
            return stepper(form, path, label, low=field.low, high=field.high, default=default)
        case Toggle() if default is None:
            return form.chips(path, label, {True: "Yes", False: "No"})
        case Toggle():
            return switch(form, path, label, default=default)
        case Choice() if len(field.choices) > MOST_CHIPS:
            return _select(form, path, field, label, default)
        case Choice():
            return form.chips(path, label, field.choices, default=default)
        case Target() | ListOf(item=Target()):
            return people(form, path, field, label)
        case ListOf(item=Choice() as item, once=True):
            return form.multiple(path, label, item.choices)
        case ListOf():
            return _list(form, path, field, label)
        case MapOf():
            return _pairs(form, path, field, label)
        case Group():
            return h("div.fields", form.at(path, field.record).rest())
    example = "A number, or dice such as 2d6" if isinstance(field, Dice) and not field.hint else ""
    return text(form, path, label, placeholder=default or example, lines=isinstance(field, Prose))


def text(form: "Form", path: Key | Path, label: str, *, placeholder: str = "", lines: bool = False) -> Html:
    value, attributes = form.value(path) or "", form.binds(path) | {"placeholder": placeholder or None}
    box = (
        h("textarea", "\n", value, attributes, rows=4)  # HTML drops one leading line break.
        if lines
        else h("input", attributes, type="text", value=value, autocomplete="off")
    )
    return h("div.field", h("label", label, for_=form.id(path)), box)


def stepper(
    form: "Form", path: Key | Path, label: str, *, low: int, high: int, default: int | None = None
) -> Html:
    """A number, typed or stepped, so that a negative one needs no minus key. Left empty, it is `default`."""
    value, typed = form.value(path), form.number(path)
    number = (default or 0) if typed is None else typed

    def step(name: str, to: int) -> Html:
        within = min(max(to, low), high)
        return icon_button(
            name, f"{label} {name} 1", form.sets(path, within), disabled=within == number, tabindex=-1
        )

    box = h(
        "input",
        form.binds(path),
        type="text",
        inputmode="numeric",
        autocomplete="off",
        value="" if value is None else value,
        placeholder=default,
    )
    steps = h("span.stepper", step("minus", number - 1), box, step("plus", number + 1))
    return h("div.field.inline", h("label", label, for_=form.id(path)), steps)


def switch(form: "Form", path: Key | Path, label: str, *, default: bool = False) -> Html:
    box = h("input.switch", form.binds(path), type="checkbox", checked=bool(form.value(path, default)))
    return h("label.field.inline", h("span", label), box)


def _select(form: "Form", path: Path, field: Choice, label: str, default: str | None) -> Html:
    value = form.value(path) or default or ""
    choices = field.choices if default else {"": "—", **field.choices}
    options = [h("option", name, value=key, selected=key == value) for key, name in choices.items()]
    return h("div.field", h("label", label, for_=form.id(path)), h("select", options, form.binds(path)))


def people(
    form: "Form", path: Path, field: Field[Any], label: str, among: Iterable[Character] | None = None
) -> Html:
    everyone = form.table.characters
    listed = among if among is not None else everyone.values()
    choices = {one.id: one.name for one in listed} | {
        id_: everyone[id_].name for id_ in form.listed(path) if id_ in everyone
    }
    if not choices:
        return join()
    pick = form.multiple if isinstance(field, ListOf) else form.chips
    return pick(path, label or field.label, choices)


def _rows(label: str, rows: Node, add: Html) -> Html:
    return h("fieldset.field.rows", h("legend", label), rows, add)


def _list(form: "Form", path: Path, field: ListOf[Any], label: str) -> Html:
    items, item = form.listed(path), field.item
    rows = [_item(form, (*path, index), item, index, len(items)) for index in range(len(items))]
    blank = {} if isinstance(item, Group) else next(iter(item.choices)) if isinstance(item, Choice) else ""
    at = (*path, len(items))
    first = (*at, next(iter(item.record.fields))) if isinstance(item, Group) else at
    add = _adder(form, f"Add {item.label.lower()}", at, blank, first)
    return _rows(label, rows, add)


def _item(form: "Form", path: Path, item: Field[Any], index: int, count: int) -> Html:
    label = f"{item.label} {index + 1}"
    if not isinstance(item, Group):
        return h("div.row-entry", control(form, path, item, label), _remover(form, path, label))
    name = form.value((*path, "name"))
    fields = h("fieldset.fields", h("legend.unseen", label), form.at(path, item.record).rest())
    # An entry that is being written stays open, since the player has then typed in it.
    entry = h(
        "details.more", h("summary", name or label), fields, open=not name or count == 1, id=form.id(path)
    )
    return h("div.row-entry.folded", entry, _remover(form, path, name or label))


def _remover(form: "Form", path: Path, name: str) -> Html:
    return icon_button("trash", f"Remove {name}", tap("drafts:drop", form.path(path)))


def _pairs(form: "Form", path: Path, field: MapOf[Any], label: str) -> Html:
    pairs = form.value((*path, PAIRS), [])
    rows = []
    for index, (name, _) in enumerate(pairs):
        at, title = (*path, PAIRS, index), f"{label} {index + 1}"
        if isinstance(field.names, Choice):  # Chips would not fit beside the value.
            names = _select(form, (*at, 0), field.names, title, None)
        else:
            names = _control(form, (*at, 0), field.names, title, None)
        value = _control(form, (*at, 1), field.value, f"{name or title}: {field.value.label}", None)
        rows.append(h("div.row-entry.pair", h("div.fields", names, value), _remover(form, at, name or title)))
    start = None if field.value.default is REQUIRED else field.value.dump(field.value.default)
    new = (*path, PAIRS, len(pairs))
    return _rows(label, rows, _adder(form, f"Add to {label}", new, ["", start], (*new, 0)))


def _adder(form: "Form", label: str, path: Path, blank: object, first_field: Path) -> Html:
    action = tap("drafts:add_row", form.path(path), blank, form.id(first_field))
    return button([icon("plus"), label], action, "quiet")
