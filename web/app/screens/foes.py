"""Adding foes: the GM's own, prepared fights, and the game's bestiary."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyrules.engine import Listing, counted

from .. import drafts
from ..state import App, note
from ..ui.commands import Sheet, command, does, sheet, tap, typed
from ..ui.html import Html, Node, h, island
from ..ui.widgets import button, hint, icon_button, menu_item

MOST_LISTED = 30
MOST_AT_ONCE = 50


@command
def add_foes(app: App, fields: Mapping[str, Any], review: bool = False) -> None:
    action = {"do": "add", "set": {**fields, "foe": True}, "count": app.scratch.get("count", 1), "_foe": True}
    (drafts.begin if review else drafts.perform)(app, action)
    _leave(app)


@command
def reuse(app: App, name: str) -> None:
    drafts.perform(app, {"do": "reuse_foe", "name": name, "count": app.scratch.get("count", 1)})
    _leave(app)


@command
def borrow(app: App, name: str) -> None:
    if foe := _kept_elsewhere(app).get(name):
        add_foes(app, foe)


def _kept_elsewhere(app: App) -> dict[str, Mapping[str, Any]]:
    """The foes of this game's other tables, by name. The table played last wins a name, after this one."""
    table = app.table
    cards = [card for card in app.store.shelf.cards() if card.game == table.game.id and card.id != table.id]
    here = {str(foe.get("name")) for foe in table.setup.kept}
    found = {str(foe.get("name")): foe for card in reversed(cards) for foe in card.kept}
    return {name: found[name] for name in sorted(found.keys() - here)}


@command
def start_fight(app: App, name: str) -> None:
    drafts.perform(app, {"do": "start_fight", "name": name})
    _leave(app)


def _leave(app: App) -> None:
    app.sheets = [one for one in app.sheets if not one[0].endswith(foes_sheet.__name__)]
    app.store.desk["tab"] = "table"
    for key in ("count", "search", "group"):
        app.scratch.pop(key, None)


@sheet
def foes_sheet(app: App) -> Sheet:
    game, setup = app.table.game, app.table.setup
    own = button("Make your own", tap(add_foes, game.foe, True))
    kept = [_kept(foe) for foe in setup.kept if _matches(app, str(foe.get("name")))]
    elsewhere = _kept_elsewhere(app)
    borrowed = [_listed(foe, borrow) for name, foe in elsewhere.items() if _matches(app, name)]
    fights = [
        h(
            "div.row-entry",
            menu_item(fight.name, tap(start_fight, fight.name), counted(len(fight.foes), "foe")),
            icon_button("trash", f"Forget {fight.name}", does("forget_fight", name=fight.name)),
        )
        for fight in setup.prepared
        if _matches(app, fight.name)
    ]
    listings = game.bestiary() if game.bestiary else ()
    searchable = bool(listings or setup.kept or elsewhere)
    found = (
        fights and (h("h3.form-section", "Prepared fights"), h("div.menu", fights)),
        kept and (h("h3.form-section", "Your own"), h("div.menu", kept)),
        borrowed and (h("h3.form-section", "From your other tables"), h("div.menu", borrowed)),
        listings and _bestiary(app, listings),
        not searchable and hint("Make a foe, then “Keep for reuse” on its sheet lists it here."),
    )
    body = (
        _count(app),
        searchable and _search(app, listings),
        island("found", "div.fields", found),
    )
    return Sheet("Add foes", h("div.fields", body), h("div.buttons", own), tall=bool(listings))


def _count(app: App) -> Html:
    count = app.scratch.get("count", 1)
    less = icon_button("minus", "One fewer", tap(note, "count", count - 1), disabled=count <= 1)
    more = icon_button("plus", "One more", tap(note, "count", count + 1), disabled=count >= MOST_AT_ONCE)
    return h(
        "div.counter", h("span", "How many"), h("span.stepper", less, h("b", count, role="status"), more)
    )


def _search(app: App, listings: Sequence[Listing]) -> Html:
    text, chosen = app.scratch.get("search", ""), app.scratch.get("group", "")
    box = h(
        "input",
        typed(note, "search"),
        type="search",
        value=text,
        aria_label="Search",
        placeholder="Name, setting or tag",
    )
    groups = {"": "All settings"} | {listing.group: listing.group for listing in listings}
    options = [h("option", label, value=value, selected=value == chosen) for value, label in groups.items()]
    return h("div.search", box, listings and h("select", options, typed(note, "group"), aria_label="Setting"))


def _matches(app: App, text: str) -> bool:
    """Every word is found, also when typed in the plural."""
    text = text.casefold()
    words = app.scratch.get("search", "").casefold().replace(",", " ").split()
    return all(word in text or (len(word) > 3 and _singular(word) in text) for word in words)


def _singular(word: str) -> str:
    return word.removesuffix("ves") + "f" if word.endswith(("lves", "rves")) else word.removesuffix("s")


def _listed(foe: Mapping[str, Any], add: Callable[[App, str], None]) -> Html:
    name = str(foe.get("name"))
    return menu_item(name, tap(add, name), str(foe.get("notes", ""))[:80])


def _kept(foe: Mapping[str, Any]) -> Html:
    name = str(foe.get("name"))
    forget = icon_button("trash", f"Forget {name}", does("forget_foe", name=name))
    return h("div.row-entry", _listed(foe, reuse), forget)


def _bestiary(app: App, listings: Sequence[Listing]) -> Node:
    group = app.scratch.get("group")
    found = [
        one
        for one in listings
        if group in (None, "", one.group) and _matches(app, " ".join((one.name, one.group, *one.tags)))
    ]
    found.sort(key=lambda one: (not _matches(app, one.name), one.name))
    shown = found if group else found[:MOST_LISTED]
    items = [
        menu_item(
            one.name,
            tap(add_foes, {"name": one.name, **one.fields}, not one.complete),
            " · ".join(filter(None, (one.summary, ", ".join(one.tags)))),
        )
        for one in shown
    ]
    more = len(found) > len(shown) and hint(f"{len(found) - len(shown)} more. Search, or pick a setting.")
    return h("h3.form-section", f"From the book ({len(found)})"), h("div.menu", items), more
