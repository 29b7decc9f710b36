"""The book’s equipment list."""

from pyrules.engine import counted
from pyrules.games.dungeon_world.book import equipment
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import find

from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import button, hint, search_box
from ...widgets.events import Dialog, does, tap, typed
from ...widgets.html import Html, h, island, memo
from ...widgets.icons import icon


class _GearSearch:
    text = ""


def open_shop(app: App, who: str) -> None:
    """Open the list for this character."""
    app.show(_book_dialog, who, _GearSearch())


def _search(app: App, text: str) -> None:
    app.dialog_state(_GearSearch).text = text


@dialog(needs=App.has_character)
def _book_dialog(app: App, who: str, search: _GearSearch) -> Dialog:
    (owner,) = app.table.named([who], Creature)
    carried = h(
        "p.verdict",
        f"{counted(len(owner.gear), 'item')}, weight {owner.weight} of {owner.max_load}",
        role="status",
    )
    done = h("div.buttons", button("Done", tap(App.close), "primary"))
    body = (
        search_box(typed(_search), search.text, "Name or tag"),
        island("dw-book", "div.fields", _book_gear(owner, search.text)),
    )
    return Dialog("The book’s gear", body, (carried, done), owner.name, tall=True)


@memo
def _book_gear(owner: Creature, wanted: str) -> Html:
    words, sections = wanted.casefold().replace("armour", "armor").split(), []
    for title, items in equipment().items():
        found = [
            _for_sale(owner, name, tags)
            for name, tags in items.items()
            if all(word in f"{name} {tags} {title}".casefold() for word in words)
        ]
        sections.append(found and (h("h3.form-section", title), h("div.menu", found)))
    return h(
        "div.fields", sections if any(sections) else hint("Nothing by that name. New item takes your own.")
    )


def _for_sale(owner: Creature, name: str, tags: str) -> Html:
    held = find(owner.gear, name)
    return h(
        "button.menu-item",
        h("span", name, " ", h("small", tags)),
        " ",
        h("span.dw-held", held and held.quantity > 0 and f"×{held.quantity}", icon("plus")),
        does("set_entry", who=owner.id, list="gear", set={"name": name, "tags": tags}),
    )
