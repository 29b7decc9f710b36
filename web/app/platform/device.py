"""The clipboard, the printer and the screen's sleep."""

from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable

from pyrules import RulesError

_awake: dict[str, Any] = {}


async def copy(text: str) -> bool:
    """Put text on the clipboard. False if the browser will not."""
    try:
        await js.navigator.clipboard.writeText(text)
    except (AttributeError, JsException):  # No clipboard outside a secure context.
        return False
    return True


def print_soon() -> None:
    """After this tap has been painted."""
    js.setTimeout(create_once_callable(lambda: js.print()), 50)


def can_stay_awake() -> bool:
    """Whether the browser can keep the screen on."""
    return hasattr(js.navigator, "wakeLock")


def stays_awake() -> bool:
    """Whether the player has asked for that."""
    return bool(_awake)


async def stay_awake(wanted: bool) -> None:
    """Keep the screen on, or let it sleep again."""
    if lock := _awake.pop("lock", None):
        await lock.release()
    if wanted:
        try:
            _awake["lock"] = await js.navigator.wakeLock.request("screen")
        except JsException as error:
            raise RulesError("The browser would not keep the screen awake. Is battery saving on?") from error
