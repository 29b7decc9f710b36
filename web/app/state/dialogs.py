"""The kinds of dialog that can be open, and how a dialog declares its behaviour."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class ActionForm(NamedTuple):
    """The form of a draft."""

    draft: str


class RulesAsk(NamedTuple):
    """What the rules urgently ask of a character."""

    who: str


class Shown(NamedTuple):
    """Any other dialog: `draw(app, *args)`. One that has state of its own takes it as an argument."""

    draw: Callable[..., Any]
    args: tuple[Any, ...]


OpenDialog = ActionForm | RulesAsk | Shown
MENUS: set[Callable[..., Any]] = set()
NEEDS: dict[Callable[..., Any], Callable[..., bool]] = {}


def dialog(*, menu: bool = False, needs: Callable[..., bool] | None = None) -> Callable[[F], F]:
    """A `menu` closes once it has led to an action. Any dialog closes when `needs(app, *args)` is false."""

    def declare(draw: F) -> F:
        if menu:
            MENUS.add(draw)
        if needs:
            NEEDS[draw] = needs
        return draw

    return declare
