"""Adding foes: the GM's own, prepared fights, and the game's bestiary."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pyrules.engine import Listing, counted
from pyrules.frontend import action_type

from ..games import view_of
from ..games.view import View
from ..state import drafting
from ..state.app import App
from ..state.dialogs import dialog
from ..widgets.basic import button, hint, icon_button, menu_item, search_box
from ..widgets.events import Dialog, does, tap, typed
from ..widgets.html import Html, Node, h, island
from .gm_tools import edit_notes, notes_dialog

MOST_LISTED = 30
MOST_AT_ONCE = 50


class FoeSearch:
    """What has been chosen in the dialog so far."""

    count, text, group, tag = 1, "", "", ""


def open_foes(app: App) -> None:
    """Open the dialog, with an empty search."""
    app.show(_foes_dialog, FoeSearch())


def _choose(app: App, key: str, value: object) -> None:
    setattr(app.dialog_state(FoeSearch), key, value)


def _add_foes(app: App, fields: Mapping[str, Any], review: bool = False) -> None:
    action = {"do": "add", "set": {**fields, "foe": True}, "count": app.dialog_state(FoeSearch).count}
    _add(app, action, review)


def _guide(app: App, do: str) -> None:
    _add(app, {"do": do, "count": app.dialog_state(FoeSearch).count}, review=True)


def _reuse(app: App, name: str) -> None:
    _add(app, {"do": "reuse_foe", "name": name, "count": app.dialog_state(FoeSearch).count})


def _start(app: App, name: str) -> None:
    _add(app, {"do": "start_fight", "name": name})
    if any(fight.name == name and fight.notes for fight in app.table.setup.prepared):
        app.show(notes_dialog)


def _borrow(app: App, name: str) -> None:
    if foe := _kept_elsewhere(app).get(name):
        game = app.table.game  # The other table's version of a game of your own may have other fields.
        _add_foes(app, {key: foe[key] for key in foe if not game.define or key in game.character.fields})


def _kept_elsewhere(app: App) -> dict[str, Mapping[str, Any]]:
    """The foes of this game's other tables, by name. The table played last wins a name, after this one."""
    table = app.table
    summaries = [
        summary
        for summary in app.store.saved.summaries()
        if summary.is_of(table.game) and summary.id != table.id
    ]
    here = {str(foe.get("name")) for foe in table.setup.kept}
    found = {str(foe.get("name")): foe for summary in reversed(summaries) for foe in summary.kept}
    return {name: found[name] for name in sorted(found.keys() - here)}


def _add(app: App, action: Mapping[str, Any], review: bool = False) -> None:
    """Add the foes, or open their form first, and leave this dialog for the table."""
    this = app.dialogs[-1]
    if review:
        drafting.begin(app, action, {"variant": "foe"})
    else:
        drafting.perform(app, action)
    app.dialogs.remove(this)
    app.ui = app.ui.but(tab="table")


@dialog(needs=App.has_table)
def _foes_dialog(app: App, search: FoeSearch) -> Dialog:
    game, setup = app.table.game, app.table.setup
    view = view_of(game.id)
    own = button("Make your own", tap(_add_foes, game.foe, True))
    guided = view.guided_foe and button(
        action_type(game, view.guided_foe).label, tap(_guide, view.guided_foe)
    )
    kept = [_kept(view, foe) for foe in setup.kept if matches(search, str(foe.get("name")))]
    elsewhere = _kept_elsewhere(app)
    borrowed = [_listed(view, foe, _borrow) for name, foe in elsewhere.items() if matches(search, name)]
    fights = [
        h(
            "div.row-entry",
            menu_item(
                fight.name,
                tap(_start, fight.name),
                " · ".join(filter(None, (counted(len(fight.foes), "foe"), fight.notes[:80]))),
            ),
            icon_button("edit", f"Notes for {fight.name}", tap(edit_notes, fight.name)),
            icon_button("trash", f"Forget {fight.name}", does("forget_fight", name=fight.name)),
        )
        for fight in setup.prepared
        if matches(search, fight.name)
    ]
    listings = game.bestiary() if game.bestiary else ()
    searchable = bool(listings or setup.kept or elsewhere)
    found = (
        fights and (h("h3.form-section", "Prepared fights"), h("div.menu", fights)),
        kept and (h("h3.form-section", "Your own"), h("div.menu", kept)),
        borrowed and (h("h3.form-section", "From your other tables"), h("div.menu", borrowed)),
        listings and _bestiary(view, search, listings),
        not searchable and hint("Make a foe, then “Keep for reuse” on its sheet lists it here."),
    )
    body = (
        _count(search.count),
        searchable and _search(search, listings),
        island("found", "div.fields", found),
    )
    return Dialog("Add foes", h("div.fields", body), h("div.buttons", guided, own), tall=bool(listings))


def _count(count: int) -> Html:
    less = icon_button("minus", "One fewer", tap(_choose, "count", count - 1), disabled=count <= 1)
    more = icon_button("plus", "One more", tap(_choose, "count", count + 1), disabled=count >= MOST_AT_ONCE)
    return h(
        "div.counter", h("span", "How many"), h("span.stepper", less, h("b", count, role="status"), more)
    )


def _search(search: FoeSearch, listings: Sequence[Listing]) -> Html:
    box = search_box(typed(_choose, "text"), search.text, "Name, setting or tag")
    groups = dict.fromkeys(listing.group for listing in listings)
    tags = sorted({tag for listing in listings for tag in listing.tags})
    filters = (
        listings and _filter(search, "group", "Setting", groups),
        tags and _filter(search, "tag", "Tag", tags),
    )
    return h("div.search", box, filters)


def _filter(search: FoeSearch, key: str, label: str, values: Iterable[str]) -> Html:
    choices, chosen = {"": f"All {label.lower()}s"} | {value: value for value in values}, getattr(search, key)
    options = [h("option", text, value=value, selected=value == chosen) for value, text in choices.items()]
    return h("select", options, typed(_choose, key), aria_label=label)


def matches(search: FoeSearch, text: str) -> bool:
    """Every word is found, also when typed in the plural."""
    text = text.casefold()
    words = search.text.casefold().replace(",", " ").split()
    return all(word in text or (len(word) > 3 and _singular(word) in text) for word in words)


def _singular(word: str) -> str:
    return word.removesuffix("ves") + "f" if word.endswith(("lves", "rves")) else word.removesuffix("s")


def _listed(view: View, foe: Mapping[str, Any], add: Callable[[App, str], None]) -> Html:
    name = str(foe.get("name"))
    return menu_item(name, tap(add, name), (str(foe.get("notes", "")) or view.foe_line(foe))[:80])


def _kept(view: View, foe: Mapping[str, Any]) -> Html:
    name = str(foe.get("name"))
    forget = icon_button("trash", f"Forget {name}", does("forget_foe", name=name))
    return h("div.row-entry", _listed(view, foe, _reuse), forget)


def _bestiary(view: View, search: FoeSearch, listings: Sequence[Listing]) -> Node:
    group = search.group
    found = [
        one
        for one in listings
        if group in ("", one.group)
        and search.tag in ("", *one.tags)
        and matches(search, " ".join((one.name, one.group, *one.tags)))
    ]
    found.sort(key=lambda one: (not matches(search, one.name), one.name))
    shown = found if group or search.tag else found[:MOST_LISTED]
    items = [
        menu_item(
            one.name,
            tap(_add_foes, {"name": one.name, **one.fields}, not one.complete),
            " · ".join(filter(None, (one.summary, ", ".join(one.tags), view.foe_line(one.fields)))),
        )
        for one in shown
    ]
    more = len(found) > len(shown) and hint(
        f"{len(found) - len(shown)} more. Search, or pick a setting or a tag."
    )
    listed = h("div.menu", items) if items else hint("No foe fits all of that.")
    return h("h3.form-section", f"From the book ({len(found)})"), listed, more
