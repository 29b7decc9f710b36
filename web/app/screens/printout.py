"""A character on one page of paper."""

from typing import Any

from pyrules.engine import Character, Group, ListOf, Meter, Number, Record, Table
from pyrules.engine.fields import Field

from ..ui.described import in_full
from ..ui.html import Html, Node, h


def printout(table: Table, character: Character) -> Html:
    maxima = {meter.of for meter in character.meters}
    fields = [
        field
        for key, field in character.fields.items()
        if key not in ("id", "name", "foe", *maxima) and _applies(field, character)
    ]
    fields.sort(key=lambda field: (not isinstance(field, Meter), field.key == "notes"))
    numbers = [field for field in fields if type(character.get(field.key)) is int]
    boxes = [h("div", h("dt", field.label), h("dd", _number(field, character))) for field in numbers]
    blocks = [
        h("section", h("h3", field.label), _words(field, value))
        for field in fields
        if field not in numbers and (value := character.get(field.key))
    ]
    line = " · ".join(filter(None, (table.game.title, character.summary(), *character.badges())))
    return h(
        "article.printout", h("h2", character.name), h("p", line), h("dl", boxes), h("div.columns", blocks)
    )


def _applies(field: Field[Any], record: Record) -> bool:
    return (field.when is None or field.when(record)) and not field.hidden


def _number(field: Field[Any], character: Character) -> str:
    value = character.get(field.key)
    return f"{value} / {field.maximum(character)}" if isinstance(field, Meter) else str(value)


def _words(field: Field[Any], value: Any) -> Node:
    if isinstance(field, ListOf) and isinstance(field.item, Group):
        return h("ul", [h("li", _record(item)) for item in value])
    return h("p.prose", in_full(field, value))


def _record(record: Record) -> Node:
    parts = [
        in_full(field, value)
        if isinstance(value, str)
        else field.label
        if value is True
        else f"{field.label} {field.show(value)}"
        for key, field in record.fields.items()
        if key != "name" and key in record.given and ((value := record.get(key)) or isinstance(field, Number))
    ]
    return h("b", getattr(record, "name", "")), " ", " · ".join(parts)
