"""What devices say to each other. Each publishes one report, which holds all that it has to say."""

import zlib
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar

from pyrules import RulesError
from pyrules.engine import REQUIRED, Choice, Group, ListOf, MapOf, Maybe, Number, Record, Text, Toggle
from pyrules.formats.save_checks import NewerVersionError
from pyrules.formats.text import read_json, size_of, write_json
from pyrules.frontend import Data, FacesField

VERSION = 1
REPORT, PRESENCE, MOVED = "report", "presence", "moved"  # The topics.
PICTURE = "picture:"  # With a checksum after it, the topic of one picture.
MOST_REQUESTS = 200
TAG = 10  # So many characters of a device's key start the ids of its requests.


class Plain(Record):
    """A record that is turned into plain data only once, since every save and report holds most of them."""

    @cached_property
    def _plain(self) -> dict[str, Any]:
        return super().dump()

    def dump(self) -> dict[str, Any]:
        return self._plain


class Request(Plain):
    """An action for the owner of one character. Once it is answered, it is published without its action."""

    id = Text("The sender's tag, a dot, and the revision at which it was made", default=REQUIRED)
    to = Text("A character's id, or empty for the foes and the table")
    action = Data("Action")
    faces = FacesField("The dice that have been rolled")
    context = Data("The others that it involves, as they were before it")
    before = Data("The numbers and lists that an edit started from, where it is to be fitted")
    done = Toggle("The sender has applied it, and this is the recipient's part")
    elsewhere = ListOf("Those whose part is seen to elsewhere", Text("Address"))
    routine = Toggle("It follows from what the GM did to the whole table")
    cause = Text("The request that the sender was answering")
    withdrawn = Toggle("The sender has undone it")

    @property
    def number(self) -> int:
        """The revision at which it was made."""
        return number_of(self.id)

    def without_action(self) -> "Request":
        """Just enough to say that it stands, or that it was withdrawn, and what it followed from."""
        return Request({key: self.get(key) for key in ("id", "to", "cause", "withdrawn") if self.get(key)})

    @cached_property
    def size(self) -> int:
        """Its bytes in a report."""
        return size_of(write_json(self.dump()))


def number_of(request_id: str) -> int:
    """The revision in a request's id, or 0 if the id is not a proper one."""
    digits = request_id[TAG + 1 :]
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 17 else 0


class Answer(Plain):
    """What became of a request. An "undone" one waits again, and a "kept" one stands though withdrawn."""

    status = Choice("Status", ("applied", "declined", "undone", "kept", "taken_back"))
    entry = Text("The log entry that applied it")
    reversal = Text("The log entry that took it back")
    unasked = Toggle("It was applied without a tap, and is taken back without one")
    earlier = MapOf("Other entries that applied it, each with any that took it back", Text("Entry"))

    @property
    def attempts(self) -> dict[str, str]:
        """Each entry that has applied it, with the one that took it back. Undo may reach any of them."""
        return {**self.earlier, self.entry: self.reversal}

    def with_entry(self, entry: str) -> "Answer":
        """With this entry as the one that applied it."""
        earlier = {key: reversal for key, reversal in self.attempts.items() if key not in ("", entry)}
        values = {**self.given, "entry": entry, "reversal": self.attempts.get(entry), "earlier": earlier}
        return Answer({key: value for key, value in values.items() if value})


class Holding(Plain):
    """Who owns a character, and which requests its sheet has taken in. The two travel with the sheet."""

    owner = Text("A device's key, or empty for the host")
    epoch = Number("How many times it has changed hands")
    answers = MapOf("Answers", Group("Answer", Answer))
    floors = MapOf("By sender's tag, the revision below which answers were forgotten", Number("Revision"))
    handing = Toggle("The new owner has yet to publish it")
    taken = Number("The checksum of the sheet that the host took over")


class Sheet(Holding):
    """A holding in a report, with its character. An owner who deleted the character gives none."""

    character = Maybe(Data("Character"))
    rough = Text("A concealed foe's rough state. Its character then holds only a name")


class Line(Plain):
    """An entry of the common log."""

    id = Text("Id")
    time = Number("Time")
    title = Text("Title")
    headline = Text("Headline")
    steps = ListOf("Steps", Text("Step"))
    request = Text("The request that it answers")
    undone = Toggle("Undone")


class GameState(Plain):
    """The game's own record for the whole table. The one with the highest stamp counts."""

    stamp = Number("Stamp")
    data = Data("State")
    holds = MapOf("By device's tag, the stamp up to which its changes are in it", Number("Stamp"))


class Report(Plain):
    """All that one device has to say. A higher revision replaces a lower one whole."""

    revision = Number("Revision, which is no less than the milliseconds since 1970")
    watching = Toggle("It only watches")
    gone = Toggle("The player has left, or the host has ended the table")
    sheets = MapOf("Sheets", Group("Sheet", Sheet))
    wants = MapOf("Characters that it asks for, each with the epoch that it saw", Number("Epoch"))
    requests = ListOf("Requests", Group("Request", Request))
    log = ListOf("Log", Group("Line", Line))
    state = Group("The game's state", GameState, default=GameState())
    # These count only in the host's report.
    game = Text("Game")
    definition = Data("The definition, if the game is the table's own")
    setup = Data("The table's name, rulings and turns")
    roster = ListOf("Everyone at the table, in order", Text("Id"))
    removed = ListOf("Devices that were removed", Text("Key"))
    refused = MapOf("By device, the characters that the GM would not hand over", ListOf("Ids", Text("Id")))


class Presence(Record):
    """Whether a device is connected. A device that sees an old revision of its own here publishes again."""

    here = Toggle("Connected")
    heard = MapOf("The revision that it has of each other device", Number("Revision"))


class Moved(Record):
    """The host's word in a room that the table has left."""

    invitations = MapOf("The new invitation, sealed for each device that stays", Text("Sealed"))


class Picture(Record):
    """The picture of one of the sender's characters."""

    jpeg = Text("Its data, in base64")


def checksum(data: Mapping[str, Any]) -> int:
    """Tells whether two devices have the same data."""
    return zlib.crc32(write_json(sorted(data.items())).encode())


M = TypeVar("M", bound=Record)


def encode(message: Record) -> str:
    """A message as it is published."""
    return write_json({"version": VERSION, **message.dump()})


def decode(kind: type[M], text: str) -> M:
    """Read a message. Raises RulesError if it is malformed, and NewerVersionError if it is too new."""
    data = read_json(text)
    if not isinstance(data, dict) or type(data.get("version")) is not int or data["version"] < 1:
        raise RulesError("It is not one of Scarsheet's messages.")
    if data.pop("version") > VERSION:
        raise NewerVersionError("It is from a newer Scarsheet.")
    return kind(kind.load(data).given)
