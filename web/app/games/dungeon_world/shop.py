"""The book's equipment list: the form that buys from it, and the dialog that adds loot for nothing."""

from collections.abc import Sequence

from pyrules.engine import counted
from pyrules.games.dungeon_world.buying import Purchase, Ware, ware_key, wares
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import find

from ...state import editing
from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import button, hint, search_box
from ...widgets.events import Dialog, does, tap, typed
from ...widgets.form import Form
from ...widgets.html import Attributes, Html, Node, h, island, memo
from ...widgets.icons import icon
from ..shared import alone
from .book_words import item_words, shown
from .offered import choices


def _shelves(wanted: str) -> dict[str, list[Ware]]:
    """What matches a search, under its headings."""
    words = wanted.casefold().replace("armour", "armor").replace("'", "’").split()
    shelves: dict[str, list[Ware]] = {}
    for ware in wares().values():
        if all(word in f"{ware.name} {ware.tags} {ware.heading}".casefold() for word in words):
            shelves.setdefault(ware.heading, []).append(ware)
    return shelves


def _row(owner: Creature, ware: Ware, action: Attributes) -> Html:
    held = find(owner.gear, ware.name)
    return h(
        "button.menu-item.dw-ware",
        h("span", ware.name, " ", h("small", ware.tags)),
        " ",
        h("span.dw-held", held and held.quantity > 0 and f"×{held.quantity}", icon("plus")),
        action,
    )


def buy_form(form: Form) -> Node:
    """The shelves. A line that is being bought opens in its place, to take a quantity and a price."""
    buyer, wanted = alone(form, Creature), form.draft.form.search.strip()
    if buyer is None:
        return None
    cart = {ware_key(str(line.get("name"))): at for at, line in enumerate(form.listed("items"))}
    shelves = _shelves(wanted)

    def rows(shelf: Sequence[Ware]) -> Html:
        return h("div.menu", [line(ware) for ware in shelf])

    def line(ware: Ware) -> Html:
        at = cart.pop(ware_key(ware.name), None)
        return _row(buyer, ware, tap(_pick, ware.name)) if at is None else _purchase(form, buyer, at)

    listed = [
        (h("h3.form-section", heading), rows(shelf)) if wanted else form.more(rows(shelf), label=heading)
        for heading, shelf in shelves.items()
    ]
    unlisted = (
        wanted and not shelves and line(Ware(wanted, "Not on the list: agree on a price", "", kept=True))
    )
    return (
        hint(f"{counted(buyer.coins, 'coin')}, weight {buyer.weight} of {buyer.max_load}"),
        choices(form),
        search_box(typed(editing.search), form.draft.form.search, "Name or tag"),
        listed,
        unlisted,
        cart and (h("h3.form-section", "Also buying"), [_purchase(form, buyer, at) for at in cart.values()]),
    )


def _pick(app: App, name: str) -> None:
    editing.toggle(app, ["items"], {"name": name})


def _purchase(form: Form, buyer: Creature, at: int) -> Html:
    line = form.at(("items", at), Purchase)
    name = line.value("name", "")
    ware = wares().get(ware_key(name))
    return h(
        "div.dw-picked",
        h(
            "div.row-entry",
            h("p", h("b", name), ware and h("small", ware.tags)),
            form.remover(("items", at), name),
        ),
        (words := item_words(name)) and shown(words),
        line.field("quantity"),
        line.stepper(
            "price", "Price for one", low=0, high=Creature.coins.high, default=ware and ware.price(buyer)
        ),
        ware is None and line.field("tags"),
        role="group",
        aria_label=name,
    )


class _GearSearch:
    text = ""


def open_loot(app: App, who: str) -> None:
    """Open the list of what can be added to this character's gear for nothing."""
    app.show(_loot_dialog, who, _GearSearch())


def _search(app: App, text: str) -> None:
    app.dialog_state(_GearSearch).text = text


@dialog(needs=App.has_character)
def _loot_dialog(app: App, who: str, search: _GearSearch) -> Dialog:
    (owner,) = app.table.named([who], Creature)
    carried = h(
        "p.verdict",
        f"{counted(len(owner.gear), 'item')}, weight {owner.weight} of {owner.max_load}",
        role="status",
    )
    done = h("div.buttons", button("Done", tap(App.close), "primary"))
    body = (
        hint("For loot and gifts: this takes no coins."),
        search_box(typed(_search), search.text, "Name or tag"),
        island("dw-book", "div.fields", _loot(owner, search.text)),
    )
    return Dialog("The book’s gear", body, (carried, done), owner.name, tall=True)


@memo
def _loot(owner: Creature, wanted: str) -> Html:
    def row(ware: Ware) -> Html:
        item = {"name": ware.name, "tags": ware.tags}
        return _row(owner, ware, does("set_entry", who=owner.id, list="gear", set=item))

    sections = [
        (h("h3.form-section", heading), h("div.menu", map(row, shelf)))
        for heading, shelf in _shelves(wanted).items()
        if shelf[0].kept
    ]
    return h("div.fields", sections or hint("Nothing by that name. New item takes your own."))
