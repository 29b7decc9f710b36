"""A live table's secrets. They have a key of localStorage to themselves, so no backup or link holds them."""

from typing import NamedTuple

from pyrules import RulesError
from pyrules.engine import REQUIRED, ListOf, Record, Text
from pyrules.formats.save_checks import read_header
from pyrules.formats.text import read_json, write_json

from ..platform.relay import Identity, Invitation, read_invitation
from ..storage.local_storage import LIVE, LocalStorage

FORMAT, VERSION = "scarsheet-live", 1


class _Stored(Record):
    secret = Text("Secret key", default=REQUIRED)
    public = Text("Public key", default=REQUIRED)
    invitation = Text("Invitation", default=REQUIRED)
    former = ListOf("Former invitations", Text("Invitation"))


class Keys(NamedTuple):
    """Who this device is, and where the table is. The host also has the rooms that the table has left."""

    identity: Identity
    invitation: Invitation
    former: tuple[Invitation, ...] = ()

    @property
    def is_host(self) -> bool:
        """Whether this device started the table."""
        return self.identity.public == self.invitation.host

    @classmethod
    def read(cls, storage: LocalStorage, table_id: str) -> "Keys | None":
        """A table's keys, if it has any that can be read."""
        try:
            data = read_json(storage.get(LIVE + table_id) or "")
            stored = _Stored.load(read_header(data, FORMAT, VERSION, "a live table's keys"))
            invitation, *former = map(read_invitation, (stored.invitation, *stored.former))
        except RulesError:
            return None
        return cls(Identity(stored.secret, stored.public), invitation, tuple(former))

    def write(self, storage: LocalStorage, table_id: str) -> None:
        """Store them, or raise RulesError if there is no room."""
        rooms = {"invitation": self.invitation.fragment(), "former": [one.fragment() for one in self.former]}
        data = {"format": FORMAT, "version": VERSION, **self.identity._asdict(), **rooms}
        storage.write_all({LIVE + table_id: write_json(data)})
