"""Choosing a character's emblem, colour or picture. Each choice counts at once, and can be undone."""

from typing import Any

from pyrules import RulesError
from pyrules.formats.pictures import checksum
from pyrules.frontend import insignia_of

from ..games import view_of
from ..platform import files, images
from ..state import drafting
from ..state.app import App
from ..state.dialogs import dialog
from ..storage import pictures
from ..widgets.basic import button, hint
from ..widgets.events import Dialog, tap, typed
from ..widgets.html import Html, Node, h
from ..widgets.icons import EMBLEMS, icon
from ..widgets.portrait import COLOURS, colour_of, emblem, portrait

_PICKER = "picture-file"
INITIAL = "initial"


def _choose(app: App, who: str, changes: dict[str, str]) -> None:
    old = insignia_of(app.table.characters[who]).given
    new = {key: value for key, value in {**old, **changes}.items() if value}
    if new != old:
        drafting.perform(app, {"do": "edit", "who": who, "set": {"insignia": new}})


async def _pick(app: App, who: str, chosen: Any) -> None:
    if not chosen.length:
        return
    try:
        picture = await images.shrunk(chosen.item(0))
    finally:
        files.clear_picker(_PICKER)
    if app.has_character(who):
        pictures.drop_unused(app.store.storage)
        if not pictures.keep(app.store.storage, [picture]):
            raise RulesError(f"This browser holds {pictures.MOST_PICTURES} pictures, which is the most.")
        _choose(app, who, {"picture": checksum(picture)})


@dialog(needs=App.has_character)
def insignia_dialog(app: App, who: str) -> Dialog:
    """The portrait as it is now, and the ways to change it."""
    character = app.table.characters[who]
    insignia, colour = insignia_of(character), colour_of(character)
    usual = view_of(app.table.game.id).emblem(character)
    current = "" if insignia.picture else insignia.emblem or usual or INITIAL

    def option(key: str, value: str, shown: Node, *, pressed: bool) -> Html:
        choice, label = tap(_choose, who, {key: value, "picture": ""}), value.capitalize()
        return h("button.option", shown, choice, aria_label=label, title=label, aria_pressed=pressed)

    colours = [
        option("colour", one, emblem("", one, ""), pressed=bool(current) and one == colour) for one in COLOURS
    ]
    marks = {INITIAL: h("b", character.name[:1].upper())} | {one: icon(one) for one in EMBLEMS}
    emblems = [option("emblem", one, mark, pressed=one == current) for one, mark in marks.items()]
    picker = h("input", typed(_pick, who), type="file", accept="image/*", id=_PICKER)
    own = h(
        "div.stack",
        h("label.button.picker", "Use a picture", picker),
        button("Remove the picture", tap(_choose, who, {"picture": ""}), "quiet")
        if insignia.picture
        else hint("Your table sees it too. A link carries only the emblem."),
    )
    body = h(
        "div.fields",
        h("div.insignia", portrait(app, character, usual), own),
        h("fieldset.field", h("legend", "Colour"), h("div.options.colours", colours)),
        h("fieldset.field", h("legend", "Emblem"), h("div.options", emblems)),
    )
    done = h("div.buttons", button("Done", tap(App.close), "primary"))
    return Dialog("Emblem or picture", body, done, character.name)
