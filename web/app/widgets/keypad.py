"""A large keypad, so that a hit needs no phone keyboard."""

from functools import lru_cache

from ..drafts.values import Path
from ..state import editing
from .basic import chip
from .events import tap
from .form import Form
from .form_values import Key
from .html import Html, Node, h, island
from .icons import icon


@lru_cache(maxsize=16)
def _digits(path: Path, *, signs: bool) -> Html:
    def key(text: str, label: str = "") -> Html:
        return h("button.key", label or text, tap(editing.press, path, text))

    less, more = (key("-", "−"), key("+")) if signs else (h("span"), h("span"))
    return h("div.digits", map(key, "123456789"), less, key("0"), more)


@lru_cache(maxsize=16)
def _dice(path: Path, sides: tuple[int, ...]) -> Html:
    """After a number a die multiplies (2, d6 is 2d6). After a die it adds."""
    return h("div.die-keys", [chip(f"d{side}", tap(editing.press, path, f"d{side}")) for side in sides])


def keypad(
    form: Form,
    path: Key,
    label: str,
    *,
    dice: tuple[int, ...] = (),
    side: Node = None,
    above: Node = None,
) -> Html:
    """A display and digits. With `dice` it also has those dice, plus and minus, and can take text.

    `side` is up to four more `button.key`s for a fourth column. `above` goes under the display.
    """
    lettering = form.draft.form.keyboard
    display = h(
        "input.display",
        form.binds(path, editing.type_on_keypad),
        type="text",
        value=form.value(path, ""),
        placeholder="number or dice" if dice else None,
        inputmode="text" if lettering else "none",
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
        data_focus=True,
    )
    erase = h("button.icon-button", icon("erase"), tap(editing.erase, form.path(path)), aria_label="Erase")
    keyboard = h(
        "button.icon-button",
        icon("keyboard"),
        tap(editing.switch_keyboard, form.id(path)),
        aria_label="Use the keyboard",
        aria_pressed=lettering,
    )
    id_, caption = form.id(path), h("label", label, for_=form.id(path))
    side_keys = side and island(f"{id_}-side", "div.side-keys", side)
    return h(
        "div.keypad",
        island(f"{id_}-display", "div.display-row", caption, display, bool(dice) and keyboard, erase),
        above,
        dice and _dice(form.path(path), dice),
        h("div.keys", _digits(form.path(path), signs=bool(dice)), side_keys),
    )
