"""Dice as pictures. Their shapes are in dice.css."""

from collections.abc import Iterable

from .html import Html, h


def die(sides: int, face: int, counts: bool = True) -> Html:
    """One die. A size that has no shape of its own is drawn round."""
    return h("i.die" if counts else "i.die.dropped", data_sides=sides, data_face=face)


def tray(rolls: Iterable[tuple[str, Iterable[Html]]], kind: str = "") -> Html:
    """Dice in groups, each with any label. Screen readers get the same faces from the arithmetic."""
    groups = [h("span.throw", dice, data_label=label or None) for label, dice in rolls]
    return h("div.tray", groups, aria_hidden=True, class_=kind)
