"""A character's picture, or their emblem or initial on their colour."""

from functools import lru_cache

from pyrules.engine import Character
from pyrules.frontend import insignia_of

from ..state.app import App
from .html import Html, h
from .icons import EMBLEMS, icon

COLOURS = ("red", "amber", "green", "teal", "blue", "violet", "rose", "slate")  # Saved, so none may go.


def colour_of(character: Character) -> str:
    """The colour that was chosen, or else one that follows from the name."""
    chosen = insignia_of(character).colour
    if chosen in COLOURS:
        return chosen
    return COLOURS[sum(at * ord(letter) for at, letter in enumerate(character.name, 1)) % len(COLOURS)]


def portrait(app: App, character: Character, usual_emblem: str = "") -> Html:
    """It is decoration, since the name is always beside it. A picture that is not here leaves the emblem."""
    insignia = insignia_of(character)
    if insignia.picture and (picture := _picture(app, insignia.picture)):
        return picture
    return emblem(insignia.emblem or usual_emblem, colour_of(character), character.name[:1])


@lru_cache(maxsize=256)
def emblem(name: str, colour: str, initial: str) -> Html:
    """An emblem on a colour. Any name but an emblem's gives the initial."""
    mark = icon(name) if name in EMBLEMS else {"data-initial": initial.upper()}
    return h("span.portrait", mark, data_colour=colour, aria_hidden=True)


_pictures: dict[str, Html] = {}  # A checksum always stands for the same picture.


def _picture(app: App, name: str) -> Html | None:
    if name not in _pictures:
        from ..storage import pictures  # Not needed at start.

        if data := pictures.read(app.store.storage, name):
            _pictures[name] = h("img.portrait", src=f"data:image/jpeg;base64,{data}", alt="")
    return _pictures.get(name)
