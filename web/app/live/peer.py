"""One device at a live table."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from pyrules.engine import Character, Table
from pyrules.frontend import History

from ..drafts.partial import TABLE
from .ledger import Ledger
from .messages import Holding, Report

T = TypeVar("T")
_HOSTS = Holding()


class News(NamedTuple):
    """What another device did that needed no tap here, and that the player should know of."""

    device: str
    words: str
    request: str = ""  # If its sender undoes this request, it is no longer news.


class Peer:
    """A working copy of what the device knows. The protocol's functions change it, and the session saves it.

    `me` and `host` are public keys. `reports` are the whole reports heard since the page opened.
    """

    def __init__(
        self,
        me: str,
        host: str,
        table: Table,
        history: History,
        ledger: Ledger,
        reports: Mapping[str, Report],
        time: int,
    ) -> None:
        self.me, self.host, self.is_host, self.time = me, host, me == host, time
        self.table, self.history, self.ledger, self.reports = table, history, ledger, dict(reports)
        self.dates: dict[str, int] = {}  # Of the copies that have just changed.
        self.lost: list[tuple[Character, bool]] = []  # Taken from this device, and whether with changes.
        self.news: list[News] = []
        self.unreadable: list[str] = []  # Why some part of a report was passed over.

    def note(self, **changes: Any) -> None:
        """Change the ledger. Values that are the same already leave it the very same object."""
        if any(self.ledger.get(key) != value for key, value in changes.items()):
            self.ledger = self.ledger.but(**changes)

    def next_revision(self) -> int:
        """Follows the clock, so that it also rises after a save was lost."""
        self.note(revision=max(self.ledger.revision + 1, self.time * 1000))
        return self.ledger.revision

    def holding(self, address: str) -> Holding:
        """What this device believes of a character's owner."""
        return self.ledger.holdings.get(address, _HOSTS)

    def hold(self, address: str, holding: Holding) -> None:
        """Believe this from now on."""
        if holding.dump() != self.holding(address).dump():
            self.note(holdings={**self.ledger.holdings, address: holding})

    def owner(self, address: str) -> str:
        """The device that may change a character."""
        return self.holding(address).owner or self.host

    def owns(self, address: str) -> bool:
        """Whether this device may change a character."""
        return self.owner(address) == self.me

    def address(self, id_: str) -> str:
        """Where a request about a character goes. All foes share the table's address."""
        character = self.table.characters.get(id_)
        return TABLE if character and character.foe else id_

    def party_of(self, device: str) -> list[Character]:
        """The characters that a device plays."""
        return [one for one in self.table.characters.values() if not one.foe and self.owner(one.id) == device]

    def devices(self) -> list[str]:
        """The others who are at the table, connected or not."""
        return [device for device, report in self.ledger.heard.items() if not report.gone]


def lacking(values: Mapping[str, T], *keys: str) -> dict[str, T]:
    """The values without these keys."""
    return {key: value for key, value in values.items() if key not in keys}
