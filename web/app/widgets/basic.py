"""Small pieces that every game's sheet is made of."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from pyrules.engine import Character, Number, Offer

from ..state.drafting import begin
from .events import does, tap
from .html import Attributes, Html, Node, h, island
from .icons import icon

MOST_PIPS = 12
_kept = lru_cache(maxsize=1024, typed=True)(h)


def tappable(spec: str, label: Node, action: Attributes, **attributes: Any) -> Html:
    """A button of any look. Most are the same from one tap to the next, so those with plain text are kept."""
    if isinstance(label, str):
        return _kept(spec, label, **attributes | action)
    return h(spec, label, action, **attributes)


def button(label: Node, action: Attributes, kind: str = "", **attributes: Any) -> Html:
    """`kind` is any of primary, quiet, danger and wide."""
    return tappable("button.button", label, action, class_=kind, **attributes)


def icon_button(name: str, label: str, action: Attributes, **attributes: Any) -> Html:
    """A button that shows only an icon. `label` names it for screen readers."""
    return tappable("button.icon-button", icon(name), action, aria_label=label, title=label, **attributes)


def chip(label: Node, action: Attributes, *, pressed: bool | None = None, **attributes: Any) -> Html:
    """A small button, which may show as `pressed`."""
    return tappable("button.chip", label, action, aria_pressed=pressed, **attributes)


def offer_button(offer: Offer, kind: str = "") -> Html:
    """A button that opens an offered action."""
    return button(offer.label, tap(begin, offer.action), kind)


def menu_item(label: str, action: Attributes, detail: str = "", **attributes: Any) -> Html:
    """A row of a menu."""
    return h(
        "button.menu-item",
        h("span", label, detail and h("small", detail)),
        icon("next"),
        action,
        **attributes,
    )


def group(label: str, chips: Node) -> Html:
    """Chips under a label."""
    return h("fieldset.field", h("legend", label), h("div.chips", chips))


def search_box(action: Attributes, text: str, placeholder: str) -> Html:
    """A box to search a list with."""
    return h("input", action, type="search", value=text, aria_label="Search", placeholder=placeholder)


def hint(*text: Node) -> Html:
    """A line of small print."""
    return h("p.hint", text)


def notice(text: Node, *buttons: Node, kind: str = "") -> Html:
    """A banner. `kind` is urgent for what must not be missed."""
    role = "alert" if kind == "urgent" else None
    return h("div.notice", h("p", text), any(buttons) and h("div.buttons", buttons), class_=kind, role=role)


def badges(labels: Iterable[str]) -> Html:
    """A character's states, as labels."""
    return h("span.badges", [h("span.badge", label) for label in labels])


def card(id_: str, title: str, *children: Node, tools: Node = None) -> Html:
    """A section of a sheet, patched only when it changes. `id_` is unique in the page."""
    return island(id_, "section.card", title and h("div.card-head", h("h3", title), tools), children)


def fold(id_: str, title: str, *children: Node, note: Node = None, open_: bool = False) -> Html:
    """A section that is a tap away."""
    summary = h("summary", h("span.fold-title", title), h("span.fold-note", note))
    return island(id_, "details.card.fold", summary, h("div.fold-body", children), open=open_)


def gauge(label: str, value: int, maximum: int, *, big: bool = False, kind: str = "") -> Html:
    """A bar with its numbers."""
    share = max(0, value) / max(maximum, 1)
    fill = h("i", class_="" if share > 0.5 else "low" if share > 0.25 else "dire")
    # A big bar is also a meter to screen readers, unseen because browsers disagree on its look.
    # A small one is not: its numbers say as much, and a long table has hundreds.
    meter = big and h("meter", max=max(maximum, 1), value=value, aria_label=label)
    track = h("span.track", fill, meter, style=f"--share:{min(share, 1):.0%}")
    numbers = h("span.gauge-label", label), " ", h("b", value), h("span.gauge-max", f" / {maximum}")
    return h("span.gauge", h("span.gauge-text", numbers), track, class_=f"{'big ' * big}{kind}")


def pips(label: str, value: int, maximum: int) -> Html:
    """A small pool as dots, or a large one as a bar."""
    if maximum > MOST_PIPS:
        return gauge(label, value, maximum)
    dots = [h("i.pip.full" if number < value else "i.pip") for number in range(maximum)]
    return h(
        "span.pips",
        h("span.gauge-label", label),
        h("span.dots", dots),
        role="img",
        aria_label=f"{label} {value} of {maximum}",
    )


def tile(
    label: str, value: Node, note: Node = None, action: Attributes | None = None, **attributes: Any
) -> Html:
    """A stat. With an action it is a button."""
    parts = (h("span.tile-label", label), " ", h("b.tile-value", value), " ", note and h("small", note))
    return h("button.tile" if action else "div.tile", parts, action, **attributes)


def counter(character: Character, key: str, label: str = "") -> Html:
    """A number that each tap changes at once."""
    field, value = character.fields[key], character.get(key)
    low, high = (field.low, field.high) if isinstance(field, Number) else (value, value)
    label = label or field.label

    def step(name: str, change: int) -> Html:
        action = does("edit", who=character.id, set={key: value + change})
        return icon_button(name, f"{label} {name} 1", action, disabled=not low <= value + change <= high)

    return h(
        "div.counter", h("span", label), h("span.stepper", step("minus", -1), h("b", value), step("plus", 1))
    )
