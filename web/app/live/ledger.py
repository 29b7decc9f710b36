"""What a device remembers of a live table. It holds no secret, and is saved in one write with the table."""

from pyrules.engine import Choice, Group, ListOf, MapOf, Number, Text, Toggle
from pyrules.frontend import Data

from .messages import GameState, Holding, Line, Plain, Report, Request

VERSION = 1


class Sent(Plain):
    """A request of this device's."""

    request = Group("Request", Request)
    entry = Text("The log entry that made it")
    title = Text("That entry's title")
    noted = Toggle("The sender has seen that it was declined or kept")


class StateChange(Plain):
    """A change that this device made to the game's state."""

    stamp = Number("Stamp")
    previous = Number("The stamp of its change before this one")
    was = Data("The fields that changed, as they were")
    now = Data("And as they became")


class Ledger(Plain):
    """See docs/save-format.md."""

    version = Number("Version")
    role = Choice("Role", ("undecided", "player", "watcher", "host"))
    revision = Number("The revision of this device's last report")
    holdings = MapOf("By character", Group("Holding", Holding))
    wants = MapOf("Characters that were asked for", Number("Epoch"))
    sent = ListOf("Requests", Group("Request", Sent))
    log = ListOf("This device's lines of the common log", Group("Line", Line))
    heard = MapOf("Each other device's last report, without its sheets", Group("Report", Report))
    state = Group("The game's state as this device last changed it", GameState, default=GameState())
    state_stamp = Number("The stamp of the state that the table has")
    state_holds = MapOf("That state's `holds`", Number("Stamp"))
    state_changes = ListOf("Its latest changes, to make again if need be", Group("Change", StateChange))
    accept_all = Toggle("Apply every request without asking")
    # The rest is the host's.
    accept_hits = Toggle("Apply hits on foes without asking", default=True)
    revealed = ListOf("Foes whose numbers the players get", Text("Id"))
    open_notes = MapOf("By character, the notes that came from its player", Text("Notes"))
    removed = ListOf("Devices that were removed", Text("Key"))
    refused = MapOf("By device, the characters that the GM would not hand over", ListOf("Ids", Text("Id")))
