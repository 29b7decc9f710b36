"""A device's link to the table: its connection, and the rooms that the table has left."""

from collections.abc import Callable, Mapping
from functools import partial

from ..platform.relay import Connection, Invitation, Status, Transport
from .keys import Keys
from .messages import MOVED, PRESENCE, Moved, Presence, encode

AWAY = PRESENCE, encode(Presence())
STATES = ("connecting", "live", "offline")


class Link:
    """It dials at once. `members` gives the devices that the host tells where the table has moved."""

    def __init__(
        self,
        transport: Transport,
        keys: Keys,
        on_message: Callable[[str, str, str], None],
        on_status: Callable[[Status], None],
        members: Callable[[], list[str]],
    ) -> None:
        self.transport, self.keys, self._members = transport, keys, members
        self.connection = transport.connect(keys.invitation, keys.identity, AWAY, on_message, on_status)
        self._former: dict[Invitation, Connection] = {
            old: transport.connect(old, keys.identity, AWAY, lambda *_: None, partial(self._redirect, old))
            for old in keys.former
        }

    def say_here(self, heard: Mapping[str, int]) -> None:
        """Tell the others that this device is connected, and which of their revisions it has."""
        self.connection.publish(PRESENCE, encode(Presence({"here": True, "heard": heard})))

    def close(self, *, quietly: bool = False) -> None:
        """Hang up, and unless `quietly` say that this device is away."""
        if not quietly:
            self.connection.publish(*AWAY)
        for connection in (self.connection, *self._former.values()):
            connection.close()

    def clear(self) -> None:
        """Have the relay forget the table."""
        for connection in (self.connection, *self._former.values()):
            connection.clear_room()

    def _redirect(self, old: Invitation, status: Status) -> None:
        """A phone that slept through the move still comes to the old room."""
        if status == "live":
            fragment = self.keys.invitation.fragment()
            sealed = {device: self.transport.seal_for(device, fragment) for device in self._members()}
            self._former[old].publish(MOVED, encode(Moved({"invitations": sealed})))
