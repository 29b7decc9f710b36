"""An action's arithmetic, as a list."""

from collections.abc import Sequence

from pyrules.frontend import Step

from ..widgets.events import shows
from ..widgets.html import Html, h, join
from . import links


def ruling_link(id_: str) -> Html:
    """The mark of something that rests on a ruling, which leads to its setting."""
    return h("button.ruling", "ruling", shows(links.ruling_dialog, id_))


def step_list(steps: Sequence[Step], named: Sequence[str] = ()) -> Html:
    """The steps under their character's name, unless they all concern the one who is `named` above them."""
    several, items, last = len({*named, *(step.who for step in steps if step.who)}) > 1, [], ""
    for text, who, ruling, called in steps:
        name = several and who and who != last and h("b.step-who", called)
        items.append(h("li", name, h("span.step", h("span", text), ruling and ruling_link(ruling))))
        last = who
    return h("ol.steps", items, aria_label="Arithmetic") if items else join()
