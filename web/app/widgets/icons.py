"""Line icons on a 24 by 24 grid."""

from functools import cache

from .html import Html, h

_PATHS = {
    "take": "M12 3c3.5 4.4 6.5 7.7 6.5 11.3a6.5 6.5 0 0 1-13 0C5.5 10.7 8.5 7.4 12 3z",
    "deal": "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
    "heal": "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
    "condition": "M13 3 5 14h6l-1 7 8-11h-6z",
    "undo": "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
    "redo": "m15 5 5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "close": "M6 6l12 12M18 6 6 18",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "edit": "M4 20v-4L16 4l4 4L8 20zM13 7l4 4",
    "more": "M5 11v2M12 11v2M19 11v2",
    "up": "m6 15 6-6 6 6",
    "down": "m6 9 6 6 6-6",
    "next": "m9 6 6 6-6 6",
    "erase": "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6",
    "dice": "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z"
    "M9 9h.1M15 15h.1M15 9h.1M9 15h.1",
    "shield": "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6z",
    "heart": "M12 20S3 15 3 9a4.5 4.5 0 0 1 9-1 4.5 4.5 0 0 1 9 1c0 6-9 11-9 11z",
    "trash": "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
    "keyboard": "M3 6h18v12H3zM7 10h.1M12 10h.1M17 10h.1M8 14h8",
    "speak": "M4 5h16v11H10l-4 4v-4H4z",
    "pin": "M8 4h8M10 4v6l-3 4h10l-3-4V4M12 14v6",
    "check": "m5 12 5 5 9-10",
}


@cache
def icon(name: str) -> Html:
    """An icon as inline SVG, hidden from screen readers."""
    return h("svg.icon", h("path", d=_PATHS[name]), viewBox="0 0 24 24", aria_hidden=True)
