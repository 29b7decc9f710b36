"""The small records that the page's state is made of. docs/architecture.md says who changes each."""

from collections.abc import Mapping
from typing import Any, NamedTuple

LOG_PAGE = 15


class ScreenState:
    """What the screens remember of the open table, without saving it."""

    selected: tuple[str, ...] = ()
    expanded = ""  # The character whose row on the table is opened.
    log_length = LOG_PAGE
    levers: Mapping[str, Any] = {}  # The tactics that the GM has set for simulated fights.


class OfflineStatus(NamedTuple):
    """How far the site has been saved for offline use."""

    state: str = "unavailable"
    update_waiting: bool = False
    installable: bool = False


class DeviceState:
    """What the browser has reported."""

    wide = False  # There is room for all three screens side by side.
    printing = False
    busy = False  # A handler is waiting, perhaps for a download.
    offline = OfflineStatus()


class VisitState:
    """What lasts until the page closes, whichever table is open."""

    pasted = ""  # The text in “Open a file, link or text”.
    site = ""  # The address that an offline copy came from.
    print_party = False  # The next printout is of the party, and not of the open sheet.
    update_put_off = False


class Message(NamedTuple):
    """A line that shows until the next tap."""

    text: str
    error: bool = False


class Cues:
    """What the next paint is asked to do, once."""

    announcement = ""  # Words for a screen reader.
    focus = ""  # An element's id.
    reveal = ""  # The id of an element to scroll to.
    row = ""  # The id of a character whose row is to be scrolled to.
    to_top = False
    rolled = False  # Apply has just taken the place of Roll.
