"""A sheet drawn from a game's description alone."""

from typing import Any

from pyrules.engine import Character, Counter, ListOf, Meter, Pips, Stat, Table, Text, Toggle
from pyrules.frontend import IDENTITY, Derived, Field

from .basic import button, card, chip, counter, fold, gauge, hint, pips, tile
from .events import begins, does, edits
from .html import Html, Node, h, join

COMMON = Character.fields.keys() - {"counters", "inventory", *IDENTITY}  # An add-on may have its own.


def shown_fields(character: Character) -> list[Field[Any]]:
    """The game's own fields that apply to this character, without the maxima that meters show."""
    maxima = {meter.of for meter in character.meters}
    return [
        field
        for key, field in character.fields.items()
        if key not in COMMON
        and key not in maxima
        and not field.hidden
        and (field.when is None or field.when(character))
    ]


def in_full(field: Field[Any], value: Any) -> str:
    """A field's value as text, never cut short."""
    if isinstance(field, ListOf) and isinstance(field.item, Text):
        return "\n".join(value) or "none"
    return str(value) if isinstance(field, Text) else field.show(value)


def health(character: Character, *, big: bool = False) -> Html:
    """A character's pools: the first two, or with `big` all of them."""
    meters = [field for field in shown_fields(character) if isinstance(field, Meter)]
    return join(_meter(character, meter, big=big) for meter in (meters if big else meters[:2]))


def _meter(character: Character, meter: Meter, *, big: bool) -> Html:
    numbers = meter.label, character.get(meter.key), meter.maximum(character)
    return pips(*numbers) if isinstance(meter, Pips) else gauge(*numbers, big=big)


def described_sheet(table: Table, character: Character) -> Node:
    """A whole sheet, with a place for each kind of field."""
    tiles, counters, toggles, facts = [], [], [], []
    for field in shown_fields(character):
        value = character.get(field.key)
        if isinstance(field, Stat) or (isinstance(field, Derived) and type(value) is int):
            tiles.append(tile(field.label, value))
        elif isinstance(field, Counter):
            counters.append(counter(character, field.key))
        elif isinstance(field, Toggle):
            toggles.append(
                chip(field.label, does("edit", who=character.id, set={field.key: not value}), pressed=value)
            )
        elif not isinstance(field, Meter) and value not in ("", None):
            facts.append(h("div", h("dt", field.label), h("dd", in_full(field, value))))
    return (
        card("health", "", health(character, big=True), toggles and h("div.chips", toggles)),
        tiles and h("div.tiles", tiles),
        (counters or facts) and card("facts", "", counters, facts and h("dl.facts", facts)),
        other_actions(table, character),
        notes(character),
    )


def other_actions(table: Table, character: Character, *done: str) -> Html:
    """A button for each action that is not under the thumb, a follow-up, or `done` elsewhere."""
    under_thumb, buttons = {"take", "deal", "heal"}, []
    for action in table.game.actions:
        if action.role in under_thumb:
            under_thumb.remove(action.role)
        elif action.role != "follow_up" and action.do not in done:
            who = {"who": character.id} if "who" in action.fields else {}
            buttons.append(button(action.label, begins(action.do, **who)))
    return card("other-actions", "Actions", h("div.buttons", buttons)) if buttons else join()


def notes(character: Character) -> Html:
    """The notes, as a fold."""
    text = h("p.prose", character.notes) if character.notes else hint("Nothing yet.")
    edit = button("Edit notes", edits(character.id, "notes", title="Notes"), "quiet")
    return fold(
        "notes", "Notes", text, edit, note=character.notes[:60], open_=character.foe and bool(character.notes)
    )
