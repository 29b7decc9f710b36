"""What the first screen says of Scarsheet, and the hit that it shows being worked out."""

import json
import pkgutil
from functools import cache
from typing import Any

from ..widgets.basic import gauge
from ..widgets.dice import die, tray
from ..widgets.events import APP_PACKAGE
from ..widgets.html import Html, h


@cache
def example() -> Any:
    """The hit that web/site/example.py worked out. Outside a built page there is none."""
    try:
        return json.loads(pkgutil.get_data(APP_PACKAGE, "example.json") or b"")
    except OSError:
        return None


def masthead() -> Html:
    """The name, and what this is."""
    promise = h("span", "Say what hit you, and it works out the rest.")
    return h(
        "div.masthead",
        h("h1", "Scarsheet"),
        h("p.tagline", "A character sheet for tabletop role-playing games. ", promise),
    )


def worked_hit(hit: Any) -> Html:
    """The odds, the dice, the arithmetic and the health that is left."""
    before, after, most = hit["hp"]
    return h(
        "figure.example",
        h("figcaption", h("b", hit["hit"]), " ", h("small", hit["odds"])),
        h("div.example-result", tray([("", [die(*one) for one in hit["dice"]])]), h("b", hit["result"])),
        h("ol.steps", [h("li", text) for text in hit["steps"]]),
        gauge("HP", after, most),
        style=f"--was:{before / most:.0%}",
    )
