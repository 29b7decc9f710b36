"""Choices whose words are too long for a chip."""

from ...widgets.html import Attributes, Html, Node, h


def option(label: Node, action: Attributes, *, pressed: bool) -> Html:
    """A row that can be picked."""
    return h("button.dw-option", h("span", label), action, aria_pressed=pressed)


def options(label: str, rows: Node) -> Html:
    """Rows under a label."""
    return h("fieldset.field", h("legend", label), h("div.dw-options", rows))


def with_words(head: Node, words: Node) -> Html:
    """A row with the book's words under it."""
    return h("div.dw-worded", head, words)
