"""Line icons on a 24 by 24 grid. The build copies those named here from Lucide into the page."""

from functools import cache

from .html import Html, h

# Each icon of the controls, with its name in Lucide.
ICONS = {
    "take": "droplet",
    "deal": "sword",
    "heal": "cross",
    "condition": "zap",
    "undo": "undo-2",
    "redo": "redo-2",
    "menu": "menu",
    "close": "x",
    "plus": "plus",
    "minus": "minus",
    "edit": "pencil",
    "more": "ellipsis",
    "up": "chevron-up",
    "down": "chevron-down",
    "next": "chevron-right",
    "erase": "delete",
    "dice": "dice-5",
    "shield": "shield",
    "heart": "heart",
    "trash": "trash",
    "keyboard": "keyboard",
    "speak": "message-square",
    "pin": "pin",
    "check": "check",
}
# Characters are saved with these names, so none may be dropped.
EMBLEMS = {
    "swords": "swords",
    "axe": "axe",
    "bow": "bow-arrow",
    "hammer": "hammer",
    "wand": "wand-sparkles",
    "book": "book-open",
    "flame": "flame",
    "sun": "sun",
    "moon": "moon",
    "leaf": "leaf",
    "paw": "paw-print",
    "bird": "bird",
    "skull": "skull",
    "crown": "crown",
    "key": "key-round",
    "mask": "venetian-mask",
    "music": "music",
    "flask": "flask-conical",
    "eye": "eye",
    "anchor": "anchor",
    "crosshair": "crosshair",
    "rocket": "rocket",
    "robot": "bot",
}
SHIPPED = ICONS | EMBLEMS


@cache
def icon(name: str) -> Html:
    """An icon, hidden from screen readers."""
    return h("svg.icon", h("use", href=f"#icon-{SHIPPED[name]}"), viewBox="0 0 24 24", aria_hidden=True)
