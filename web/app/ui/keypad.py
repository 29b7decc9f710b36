"""A large keypad, so that a hit needs no phone keyboard."""

from typing import TYPE_CHECKING

from .commands import tap
from .html import Html, Node, h
from .icons import icon
from .widgets import chip

if TYPE_CHECKING:
    from .form import Form, Path


def key(form: "Form", path: "Path", text: str, label: str = "") -> Html:
    """A key that adds `text` to the end of a field."""
    return h("button.key", label or text, tap("drafts:press", form.path(path), text))


def die_keys(form: "Form", path: "Path", *sides: int) -> Html:
    """After a number a die multiplies (2, d6 is 2d6). After a die it adds."""
    dice = [chip(f"d{side}", tap("drafts:press_die", form.path(path), side)) for side in sides]
    return h("div.die-keys", dice)


def keypad(
    form: "Form",
    path: "Path",
    label: str,
    *,
    dice: tuple[int, ...] = (),
    side: Node = None,
    above: Node = None,
) -> Html:
    """A display and digits. With `dice` it also has those dice, plus and minus, and can take text.

    `side` is up to four more `button.key`s for a fourth column. `above` goes under the display.
    """
    lettering = bool(form.draft.action.get("_keyboard"))
    value = form.value(path)
    display = h(
        "input.display",
        form.binds(path),
        type="text",
        value="" if value is None else value,
        placeholder="number or dice" if dice else None,
        inputmode="text" if lettering else "none",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        data_focus=True,
    )
    erase = h("button.icon-button", icon("erase"), tap("drafts:erase", form.path(path)), aria_label="Erase")
    keyboard = h(
        "button.icon-button",
        icon("keyboard"),
        tap("drafts:switch_keyboard", form.id(path)),
        aria_label="Use the keyboard",
        aria_pressed=lettering,
    )
    digits = [key(form, path, digit) for digit in "123456789"]
    zero = key(form, path, "0")
    last = [key(form, path, "-", "−"), zero, key(form, path, "+")] if dice else [h("span"), zero, h("span")]
    return h(
        "div.keypad",
        h("div.display-row", h("label", label, for_=form.id(path)), display, bool(dice) and keyboard, erase),
        above,
        dice and die_keys(form, path, *dice),
        h("div.keys", h("div.digits", digits, last), side and h("div.side-keys", side)),
    )
