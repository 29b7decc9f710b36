"""Counters and the plain inventory: their cards on any game's sheet, and their forms."""

from collections.abc import Callable
from typing import Any

from pyrules.engine import Character, Game, Record, Table
from pyrules.frontend import (
    Item,
    NamedCounter,
    actions_of,
    attack_of,
    belongings,
    keeps,
    weapon_attack,
    weapon_parameters,
)

from ..state.app import App
from ..state.drafting import begin
from ..widgets.basic import card, icon_button, menu_item
from ..widgets.events import does, tap
from ..widgets.form import Form
from ..widgets.html import Html, Node, h

TITLES = {"counters": "Counters", "inventory": "Inventory"}
_ABOUT = {"counters": "Luck, stress or anything else to count", "inventory": "Items and weapons"}


def menu_entries(character: Character) -> list[Html]:
    """The ways to a character's first counter or item."""
    return [
        menu_item(title, tap(open_list, character.id, key), _ABOUT[key])
        for key, title in TITLES.items()
        if keeps(type(character), key)
    ]


def open_list(app: App, who: str, key: str) -> None:
    """Open the form of the counters or the inventory."""
    begin(app, {"do": "edit", "who": who}, {"only": [key], "title": TITLES[key], "variant": "belongings"})


def counters_card(table: Table, character: Character) -> Html:
    """Each counter, with a tap up and down."""
    actions = actions_of(table.game)

    def row(one: NamedCounter) -> Html:
        refill = actions.get(one.refills or "")
        name = h("span", one.name, refill and h("small", f"Refills: {refill.label}"))
        return h("div.counter", name, _stepper(table, character, "count", one.name, one.value, one.max))

    return _card("own-counters", character, "counters", row)


def inventory_card(table: Table, character: Character) -> Html:
    """Each item with its quantity. A weapon begins the game's attack."""

    def row(one: Item) -> Html:
        attack = one.quantity and not character.is_out() and weapon_attack(table.game, character.id, one)
        numbers = one.damage and f"Damage {one.damage}", one.bonus and f"{one.bonus:+} to the roll"
        detail = " · ".join(part for part in (*numbers, one.notes) if part)
        name = (
            menu_item(one.name, tap(begin, attack, {"title": f"Attack with {one.name}"}), detail or "Attack")
            if attack
            else h("span", one.name, detail and h("small", detail))
        )
        return h("div.counter", name, _stepper(table, character, "count_item", one.name, one.quantity, None))

    return _card("own-inventory", character, "inventory", row)


def _card(id_: str, character: Character, key: str, row: Callable[[Any], Html]) -> Html:
    pencil = icon_button("edit", f"Edit {key}", tap(open_list, character.id, key))
    return card(id_, TITLES[key], map(row, belongings(character, key)), tools=pencil)


def _stepper(table: Table, owner: Character, do: str, name: str, value: int, most: int | None) -> Html:
    do = f"shared_{do}" if f"shared_{do}" in actions_of(table.game) else do

    def step(sign: str, by: int, *, disabled: bool) -> Html:
        return icon_button(
            sign, f"{name} {sign} 1", does(do, who=owner.id, name=name, by=by), disabled=disabled
        )

    return h(
        "span.stepper",
        step("minus", -1, disabled=value <= 0),
        h("b", value, most is not None and h("small", f"/{most}")),
        step("plus", 1, disabled=most is not None and value >= most),
    )


def belongings_form(form: Form, key: str) -> Html:
    """The rows of the counters or the inventory. An empty list starts with a row to fill in."""
    noun, kind, fields = ("counter", NamedCounter, _counter) if key == "counters" else ("item", Item, _item)
    count = max(len(form.listed(key)), 1)
    rows = [
        _row(form, (key, at), kind, fields, f"{noun} {at + 1}", last=at == count - 1) for at in range(count)
    ]
    add = bool(form.listed(key)) and form.adder(f"Add {noun}", (key, count), {}, (key, count, "name"))
    return h("div.field.rows", rows, add)


def _row(
    form: Form,
    path: tuple[str, int],
    kind: type[Record],
    draw: Callable[[Form], Node],
    label: str,
    *,
    last: bool,
) -> Html:
    inner = form.at(path, kind)
    name = inner.value("name")
    body = h("fieldset.fields", h("legend.unseen", label), inner.field("name"), draw(inner))
    entry = h(
        "details.more",
        h("summary", name or f"New {label.split()[0]}"),
        body,
        open=not name or (not path[1] and last),
        id=form.id(path),
    )
    return h("div.row-entry.folded", entry, form.remover(path, name or label))


def _counter(form: Form) -> Node:
    chosen = form.value("refills") or ""
    choices = _refilling(form.table.game, chosen)
    options = [h("option", label, value=do, selected=do == chosen) for do, label in choices.items()]
    refills = (
        h("label", "Refills after", for_=form.id("refills")),
        h("select", options, form.binds("refills")),
    )
    return form.fields("value", "max"), h("div.field", refills)


def _refilling(game: Game, chosen: str) -> dict[str, str]:
    """The actions that a counter may refill after: not hits, nor those that only follow from another."""
    usual = {one.do for one in game.actions if one.role in ("heal", "other")} | {"end_fight", chosen}
    labels = {do: one.label for do, one in actions_of(game).items() if do in usual}
    return {"": "Never"} | labels | ({chosen: chosen} if chosen and chosen not in labels else {})


def _item(form: Form) -> Node:
    attack = attack_of(form.table.game)
    is_weapon = form.record.weapon
    return (
        form.field("quantity"),
        attack and form.fields(*sorted(weapon_parameters(attack), reverse=True)),
        attack and form.switch("weapon", "A weapon: tap it to attack", default=is_weapon),
        form.field("notes"),
    )
