"""Gear, the player's own moves, spells and bonuses: their lists and their form."""

from typing import Any

from pyrules.games.dungeon_world.aiming import is_made
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import LISTS, ROLLS, Bonus, Entry, Item, Move, Spell
from pyrules.games.dungeon_world.move_lookup import NO_ROLL
from pyrules.games.dungeon_world.situations import poison_of

from ...state.app import App
from ...widgets.basic import button, chip, counter, fold, hint, icon_button, menu_item
from ...widgets.events import begins, does, edits, tap
from ...widgets.form import Form
from ...widgets.html import Attributes, Html, Node, h, join
from ...widgets.icons import icon
from ...widgets.keypad import keypad
from ..shared import side_key, signed
from . import book_words, links

TITLES = {
    "gear": "Gear",
    "moves": "Your moves",
    "spells": "Spells",
    "bonuses": "Bonuses",
    "hirelings": "Hirelings",
}
ONE = {"gear": "item", "moves": "move", "spells": "spell", "bonuses": "bonus", "hirelings": "hireling"}
EMPTY = {
    "gear": "Nothing carried yet.",
    "moves": "Type in moves that the book does not have. Each can do whatever a book move can.",
    "spells": "Type in your spells. Each can have damage or healing.",
    "bonuses": "A bonus adds to your damage or armor while it is on.",
    "hirelings": "A hireling’s help is offered where it counts, such as on your damage.",
}


def switches(owner: Creature, key: str, entry: Entry, field: str) -> Attributes:
    """A tap switches one of an entry's yes-or-no fields."""
    return does("set_entry", who=owner.id, list=key, name=entry.name, set={field: not entry.get(field)})


def makes(hero: Creature, move: Move) -> Attributes:
    """A tap opens the roll of one of the hero's own moves or spells."""
    return begins("move", move.name, who=hero.id, name=move.name)


def _uses(owner: Creature, item: Item) -> Attributes:
    return (begins if item.heals or poison_of(item.name) else does)("use_item", who=owner.id, item=item.name)


def describe(entry: Entry) -> str:
    """An entry's figures in a line."""
    parts: list[Any] = []
    if isinstance(entry, Item):
        parts = [
            entry.tags,
            entry.heals and f"heals {entry.heals}",
            entry.armor_lost and f"{entry.armor_lost} armor lost",
        ]
    elif isinstance(entry, Bonus):
        parts = [
            entry.roll and f"{signed(entry.roll)} to roll",
            entry.damage and (f"{entry.damage} damage" if entry.fleeting else entry.damage),
            entry.healing and f"{entry.healing} healing",
            entry.armor and f"{signed(entry.armor)} armor",
            entry.once and not entry.fleeting and "one use",
        ]
    elif isinstance(entry, Move):
        parts = [
            isinstance(entry, Spell) and f"Level {entry.level}",
            entry.roll not in NO_ROLL and ROLLS[entry.roll].replace("2d6", entry.dice or "2d6"),
            entry.damage and f"deals {entry.damage}",
            entry.healing and f"heals {entry.healing}",
            entry.armor and f"+{entry.armor} armor",
        ]
    return ", ".join(filter(None, parts))


def _has_fold(owner: Creature, key: str) -> bool:
    """An empty list has none, but for gear, and the moves of someone who has no playbook."""
    return bool(owner.get(key)) or key == "gear" or (key == "moves" and not owner.class_moves)


def first_entries(hero: Creature, *, casts: bool) -> Node:
    """One fold that starts any of the lists that have no fold yet."""
    keys = [key for key in TITLES if not (_has_fold(hero, key) or (key == "spells" and casts))]
    starts = [menu_item(f"New {ONE[key]}", _new_entry(hero, key), EMPTY[key]) for key in keys]
    note = ", ".join(ONE[key] for key in keys).capitalize()
    return starts and fold("dw-first-entries", "Add", h("div.menu", starts), note=note)


def section(owner: Creature, key: str) -> Node:
    """One of the character's lists, as a fold of the sheet."""
    if not _has_fold(owner, key):
        return None
    listed = owner.get(key)
    body = rows(owner, key) if listed else hint(EMPTY[key])
    if key == "gear":
        return _gear(owner, body, adder(owner, key))
    prepared = sum(spell.prepared for spell in owner.spells)
    summary = f"{prepared} prepared" if key == "spells" else str(len(listed))
    buttons = h("div.buttons", adder(owner, key), key == "spells" and preparing(owner))
    return fold(f"dw-{key}-list", TITLES[key], body, buttons, note=listed and summary)


def rows(owner: Creature, key: str) -> Html:
    """The entries of one list, each with its controls."""
    if key == "hirelings":
        return join(links.hireling_rows(owner))
    swap = key != "gear" and book_words.is_loaded() and links.swap_offer(owner, key)
    return join(swap, h("ul.dw-entries", [_row(owner, key, entry) for entry in owner.get(key)]))


def _new_entry(owner: Creature, key: str) -> Attributes:
    return begins("set_entry", f"New {ONE[key]}", who=owner.id, list=key)


def adder(owner: Creature, key: str) -> Html:
    """The button that opens the form of a new entry."""
    return button([icon("plus"), f"New {ONE[key]}"], _new_entry(owner, key))


def preparing(caster: Creature) -> Node:
    """The button that ends the penalty to cast, for spells that are prepared outside the sheet."""
    clears = does("edit", who=caster.id, set={"casting": 0})
    return caster.casting < 0 and button(f"Prepared anew: end the {signed(caster.casting)} to cast", clears)


def _gear(owner: Creature, rows: Html, add: Html) -> Html:
    load = f"Weight {owner.weight} of {owner.max_load}{', encumbered' if owner.overload else ''}"
    book = button([icon("plus"), "From the book"], tap(links.open_loot, owner.id))
    coins = icon_button("edit", "Type the coins", edits(owner.id, "coins", title="Coins"))
    return fold(
        "dw-gear",
        "Gear",
        rows,
        h("div.buttons", button("Buy", begins("buy", who=owner.id)), book, add),
        h("div.row-entry", counter(owner, "coins"), coins),
        button("Gain or spend coins", begins("coins", who=owner.id), "quiet"),
        note=load,
    )


def _coins_form(form: Form) -> Node:
    spends = bool(form.value("spend"))
    side = (
        side_key("Gain", form.sets("spend", False), not spends),
        side_key("Spend", form.sets("spend", True), spends),
    )
    return keypad(form, "amount", "Coins", side=side)


def _row(owner: Creature, key: str, entry: Entry) -> Html:
    many = isinstance(entry, Item) and entry.quantity != 1 and f" ×{entry.quantity}"
    text = "text" in entry.fields and entry.get("text")
    opener = h(
        "button.dw-entry",
        h("span.unseen", "Edit "),
        h("b", entry.name, many),
        " ",
        h("small", describe(entry)),
        begins("set_entry", entry.name, who=owner.id, list=key, name=entry.name),
    )
    return h("li", opener, h("span.chips", _controls(owner, key, entry)), text and h("p.prose.hint", text))


def _controls(owner: Creature, key: str, entry: Entry) -> Node:
    def switch(field: str, on: str, off: str) -> Html:
        label = on if entry.get(field) else off
        action = switches(owner, key, entry, field)
        return chip(label, action, pressed=entry.get(field), aria_label=f"{entry.name}: {label}")

    def act(label: str, action: Attributes, *, ready: object = True) -> Html:
        return button(label, action, disabled=not ready, aria_label=f"{label}: {entry.name}")

    if isinstance(entry, Item):
        only_one = entry.left == 1 and not (entry.full or entry.uses or entry.heals or entry.can_equip)
        use = "Use up" if only_one else f"Use ({entry.left})"
        return (
            entry.can_equip and switch("equipped", "Equipped", "Stowed"),
            entry.can_spend and act(use, _uses(owner, entry), ready=entry.left),
        )
    if isinstance(entry, Spell):
        return switch("prepared", "Prepared", "Prepare"), entry.prepared and act("Cast", makes(owner, entry))
    if isinstance(entry, Move):
        rolled = entry.roll not in NO_ROLL
        return is_made(entry) and act("Roll" if rolled else "Use", makes(owner, entry))
    return switch("on", "On", "Off")


def _remove_entry(app: App) -> None:
    app.submit(app.draft.but(action={**app.draft.action, "set": {}, "remove": True}).command(app.table))


def _entry_form(form: Form) -> Node:
    key = form.value("list")
    form.tells("list", "name")
    entry = form.at("set", LISTS[key])
    entry.tells(*["fleeting"] * (key == "bonuses"))  # "One use" says enough.
    remove = form.value("name") and button([icon("trash"), "Remove"], tap(_remove_entry), "quiet danger")
    if key == "hirelings":
        return links.hireling_form(entry), remove
    if key != "spells":
        words = key == "gear" and book_words.item_words(form.value("name") or "")
        return words and book_words.shown(words), entry.rest(), remove
    rarer = [key for key, field in Spell.fields.items() if field.rare]
    rare = entry.more(entry.field("roll", "Roll, if not your class’s"), entry.fields(*rarer))
    return entry.fields("name", "level", "prepared", "damage", "healing", "text"), rare, remove


FORMS = {"coins": _coins_form, "set_entry": _entry_form}
