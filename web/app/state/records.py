"""The small records that the page's state is made of. docs/architecture.md says who changes each."""

from typing import NamedTuple

from pyrules.engine import Choice, Group, ListOf, MapOf, Record, Text, Toggle
from pyrules.frontend import Data

from ..drafts.draft import Draft

LOG_PAGE = 15


class UiState(Record):
    """What the page saves for each table, apart from the table itself."""

    tab = Choice("The screen that a phone shows", ("sheet", "table", "log"))
    character = Text("Whose sheet is shown")
    no_shortcuts = Toggle("Single-letter shortcuts are off")
    unfinished = ListOf("Drafts", Group("Draft", Draft))
    overtaken = MapOf("For drafts that play has left behind, the log entry that Undo must reach", Text("Id"))
    open = ListOf("The drafts whose forms are open", Text("Id"))
    drafts = ListOf("Drafts as the first release saved them", Data("Draft"))


class ScreenState:
    """What the screens remember of the open table, without saving it."""

    selected: tuple[str, ...] = ()
    expanded = ""  # The character whose row on the table is opened.
    log_length = LOG_PAGE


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
    packing = False  # An offline copy is being made.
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
