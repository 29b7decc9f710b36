"""Characters on paper, each on a page of their own."""

from typing import Any

from pyrules.engine import Character, Choice, Group, ListOf, Meter, Number, Record, Table
from pyrules.frontend import IDENTITY, Field, keeps

from ..games.view import View
from ..widgets.described import in_full
from ..widgets.html import Html, Node, h
from .scars import scar_list


def printout(table: Table, character: Character, view: View, portrait: Node = None) -> Html:
    """A character's fields, laid out for paper."""
    character = character.as_ruled(table.ruling)
    own = view.printed_sections(character)
    shared = [key for key in IDENTITY if keeps(type(character), key)]
    left_out = ("id", "name", "foe", *shared, *own, *(meter.of for meter in character.meters))
    fields = [one for one in character.fields.values() if one.key not in left_out and _tells(one, character)]
    fields.sort(key=lambda field: (not isinstance(field, Meter), field.key == "notes"))
    numbers = [field for field in fields if type(character.get(field.key)) is int]
    boxes = [
        h(
            "div",
            h("dt", one.label),
            h("dd", view.printed(character, one.key)),
            class_="pool" * isinstance(one, Meter),
        )
        for one in numbers
    ]
    sections = [
        (field.label, _words(field, value))
        for field in fields
        if field not in numbers and (value := character.get(field.key))
    ]
    if "scar_history" in shared and not character.foe:  # With a line for the next one.
        sections.append(("Scars", (scar_list(character), h("div.blank"))))
    if not (own or character.notes):
        sections.append(("Notes", [h("div.blank")] * 6))
    blocks = [h("section", h("h3", title), body) for title, body in (*sections, *own.values()) if body]
    line = " · ".join(filter(None, (table.game.title, character.summary(), *character.badges())))
    heading = h("header", h("h2", character.name), h("p", line), portrait)
    return h("article.printout", heading, h("dl", boxes), h("div.columns", blocks))


def _tells(field: Field[Any], character: Character) -> bool:
    """Whether the field applies, and says more than the line under the name."""
    if (field.hidden and field not in Character.fields.values()) or (
        field.when and not field.when(character)
    ):
        return False
    if not isinstance(field, Choice):
        return True
    value = character.get(field.key)
    return value != field.default and field.show(value).lower() not in character.summary().lower()


def value_lines(field: Field[Any], value: Any) -> list[str]:
    """A field's value in full, with a line for each item of a list."""
    if isinstance(field, ListOf) and isinstance(field.item, Group):
        return [" ".join(_record(item)) for item in value]
    if isinstance(field, Group):
        return [" ".join(_record(value)).strip()]
    return in_full(field, value).splitlines()


def _words(field: Field[Any], value: Any) -> Node:
    if field is Character.counters_:
        counts = ((one.name, one.value, "" if one.max is None else f" / {one.max}") for one in value)
        return h("ul", [h("li", h("b", name), " ", rest) for name, *rest in counts])
    if isinstance(field, ListOf) and isinstance(field.item, Group):
        return h("ul", [h("li", h("b", name), " ", rest) for name, rest in map(_record, value)])
    return h("p.prose", in_full(field, value))


def _record(record: Record) -> tuple[str, str]:
    given = [field for key, field in record.fields.items() if key != "name" and key in record.given]
    parts = [_part(field, record.get(field.key)) for field in given]
    name = getattr(record, "name", "")
    return name, " · ".join(part for part in parts if part and part != name)


def _part(field: Field[Any], value: Any) -> str:
    if isinstance(value, bool):
        return field.label if value else ""
    if field.key == "quantity":
        return f"×{value}"
    if field.key == "damage" and value and isinstance(value, str):
        return f"{value} damage"
    if isinstance(value, str):
        return value and in_full(field, value)
    return f"{field.label} {field.show(value)}" if value or isinstance(field, Number) else ""
