"""The clipboard, the printer and the screen's sleep."""

import re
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
    """Open the browser's print dialog, once this tap has been painted."""
    js.setTimeout(create_once_callable(lambda: js.print()), 50)


def can_stay_awake() -> bool:
    """Whether the screen can be kept on. Before iOS 18.4, a Home Screen app's lock does nothing."""
    ios = re.search(r"(?:OS |Version/)(\d+)[._](\d+)", js.navigator.userAgent)
    too_old = ios and (int(ios[1]), int(ios[2])) < (18, 4)
    return hasattr(js.navigator, "wakeLock") and not (too_old and getattr(js.navigator, "standalone", False))


def stays_awake() -> bool:
    """Whether the player has asked for the screen to stay on."""
    return bool(_awake)


async def stay_awake(wanted: bool) -> None:
    """Keep the screen on, or let it sleep again."""
    if lock := _awake.pop("lock", None):
        await lock.release()
    if wanted:
        try:
            _awake["lock"] = await js.navigator.wakeLock.request("screen")
        except JsException as error:  # Also after a return on iOS 16.4 and 16.5, which want a new tap.
            raise RulesError(
                "The screen may sleep. Turn battery saving off, and choose “Keep the screen awake” again."
            ) from error
