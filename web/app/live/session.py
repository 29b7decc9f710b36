"""The open table while it is live: it saves what the protocol changes, and then publishes it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.formats.save_checks import NewerVersionError
from pyrules.frontend import Command, History

from ..platform.host import now
from ..platform.relay import Status, read_invitation
from ..storage import Store
from ..storage.local_storage import LIVE
from . import copies, playing, portraits, requests, unasked, undoing
from .inbox import Inbox
from .keys import Keys
from .ledger import Ledger
from .link import STATES, Link
from .lost import keep_lost
from .messages import MOVED, PICTURE, PRESENCE, REPORT, Moved, Presence, Report, decode, encode
from .peer import News, Peer
from .reporting import report_of

HEARTBEAT = 15  # Seconds.
SILENCE = 5 * HEARTBEAT  # Then a device is away, even with no will. A hidden tab may beat once a minute.
MOST_NEWS = 3
NEWER = "Someone here has a newer Scarsheet. Update Scarsheet to play with them."
TROUBLES = {
    "unreadable": "A message came with the wrong key or signature, and was ignored.",
    "oversized": "A message was too large, and was ignored.",
    "newer": NEWER,
}


class Session:
    """Only the tab that writes the table connects.

    `played` is told of each change with the table and the log as they were. `refresh` draws the page.
    """

    def __init__(
        self, store: Store, keys: Keys, played: Callable[[Table, History], None], refresh: Callable[[], None]
    ) -> None:
        self.store, self.keys, self._played, self._refresh = store, keys, played, refresh
        self.open_table = store.open_table
        self.link: Link | None = None
        self.status, self.trouble, self.running, self.closed = "connecting", "", False, False
        self.present: set[str] = set()
        self.last_seen: dict[str, int] = {}
        self.gained = ""  # A character that has just become this player's.
        self.news: list[News] = []
        self.inbox = Inbox(lambda: self.peer, lambda: store.writable)
        self._reports: dict[str, Report] = {}
        self._ledger: tuple[object, Ledger] = None, Ledger()
        self._said = self._text = ""
        self._pictures_sent: set[str] = set()

    @property
    def peer(self) -> Peer:
        """A working copy of the table as it is saved now. Changes to it count only within `changing`."""
        if self.open_table is None:
            raise RulesError("No table is open.")
        save, stored = self.open_table.save, self.open_table.ledger
        if stored is not self._ledger[0]:
            self._ledger = stored, Ledger.load(stored or {})
        me, host = self.keys.identity.public, self.keys.invitation.host
        return Peer(me, host, save.table, save.history, self._ledger[1], self._reports, now())

    @contextmanager
    def changing(self) -> Iterator[Peer]:
        """Change the table all at once or not at all. It is saved before anyone hears of it."""
        self.store.check_writable()
        peer = self.peer
        before, was, ledger = peer.table, peer.history, peer.ledger
        party = {one.id for one in peer.party_of(peer.me)}
        yield peer
        unasked.answer_what_needs_no_asking(peer)
        requests.tidy(peer)
        report = report_of(peer)
        said = encode(report)
        if is_new := said != self._said:
            text = encode(report.but(revision=peer.next_revision()))
        keep_lost(self.store, peer)
        if (peer.table, peer.history, peer.ledger) != (before, was, ledger) or peer.table is not before:
            self.store.commit(peer.table, peer.history, peer.dates, peer.ledger.dump())
            self._ledger = peer.ledger.dump(), peer.ledger
        self._reports, self.trouble = peer.reports, next(iter(peer.unreadable), self.trouble)
        if not peer.is_host:
            self.gained = next((one.id for one in peer.party_of(peer.me) if one.id not in party), self.gained)
        if news := [*self.news, *peer.news]:
            undone = {one.request.id for one in requests.incoming(peer) if one.request.withdrawn}
            self.news = [one for one in news if one.request not in undone][-MOST_NEWS:]
        if is_new:
            self._said, self._text = said, text
            self._publish()
        self._played(before, was)

    def submit(self, command: Command) -> None:
        """Apply this device's part of a command, and send the rest."""
        with self.changing() as peer:
            playing.submit(peer, command)

    def follow(self, table: Table, history: History) -> None:
        """Save what Undo or Redo gave."""
        with self.changing() as peer:
            undoing.follow(peer, table, history)

    async def beat(self) -> None:
        """Connect, or say again that this device is here. That also mends whatever a lost message left."""
        if self.closed:
            return
        asyncio.get_running_loop().call_later(HEARTBEAT, self._beat_again)
        self.present = {device for device in self.present if now() - self.last_seen[device] < SILENCE}
        if self.link:
            self.link.say_here({device: report.revision for device, report in self._reports.items()})
        elif self.store.writable:
            try:
                transport = await self.store.host.load_transport()
                if not (self.closed or self.link) and self.store.writable:
                    self.link = Link(
                        transport, self.keys, self._heard, self._told, lambda: self.peer.devices()
                    )
            except RulesError as error:
                self.status, self.trouble = "offline", str(error)
        self._refresh()

    def _beat_again(self) -> None:
        self._beating = asyncio.ensure_future(self.beat())

    def move(self, keys: Keys) -> None:
        """Go on in another room."""
        keys.write(self.store.storage, self.peer.table.id)
        self.keys, self.status, self.present = keys, "connecting", set()
        if link := self.link:
            link.close(quietly=True)
            self.link = Link(link.transport, keys, self._heard, self._told, lambda: self.peer.devices())

    def close(self, *, quietly: bool = False) -> None:
        """Hang up. The table stays a live one, and connects again when it is next opened."""
        if self.link:
            self.link.close(quietly=quietly)
        self.link, self.closed = None, True

    def stop(self, news: str = "") -> None:
        """Make the table an ordinary one again."""
        peer = self.peer
        copies.without_stand_ins(peer)
        self.store.commit(peer.table, peer.history, {}, {})
        self.store.storage.remove(LIVE + peer.table.id)
        self.store.saved.news = news or self.store.saved.news
        self.close(quietly=True)

    def _publish(self) -> None:
        try:
            if self.link and self._text:
                self.link.connection.publish(REPORT, self._text)
                portraits.publish(self.link.connection, self.store.storage, self.peer, self._pictures_sent)
        except RulesError as error:
            self.trouble = f"The others do not get your changes. {error}"

    def _told(self, status: Status) -> None:
        if status not in STATES:
            self.trouble = TROUBLES[status]
        else:
            self.status, self.present = status, self.present if status == "live" else set()
        if status == "live" and self.link and self.store.writable:
            self._pictures_sent.clear()  # The relay may have started afresh.
            self._publish()
            with suppress(RulesError), self.changing():  # After a reload there is no report yet.
                pass
            self.link.say_here({device: report.revision for device, report in self.peer.ledger.heard.items()})
        self._refresh()

    def _heard(self, device: str, topic: str, text: str) -> None:
        if self.closed or not self.store.writable or self.store.open_table is not self.open_table:
            return
        was = self._to_show()
        try:
            if topic == REPORT:
                self._hear_report(device, decode(Report, text))
            elif topic == PRESENCE:
                self._hear_presence(device, decode(Presence, text))
            elif topic.startswith(PICTURE):
                portraits.hear(self.store.storage, text)
                self._refresh()
            elif topic == MOVED and device == self.keys.invitation.host:
                self._hear_move(decode(Moved, text))
        except NewerVersionError:
            self.trouble = NEWER
        except unasked.UNPLAYABLE as error:
            cause = f" {error}" * isinstance(error, RulesError)
            self.trouble = f"A message could not be read, and was ignored.{cause}"
        if was != self._to_show():
            self._refresh()

    def _to_show(self) -> object:
        return self.open_table and self.open_table.save.version, self.trouble, self.closed, set(self.present)

    def _hear_report(self, device: str, report: Report) -> None:
        if device in self._reports and report.revision <= self._reports[device].revision:
            return
        with self.changing() as peer:
            copies.hear(peer, device, report)
        if device == peer.host and peer.ledger.heard[device].gone:
            self.stop("The GM has ended playing together. You keep this table as it is now.")

    def _hear_presence(self, device: str, presence: Presence) -> None:
        if presence.here or device in self.present:
            self.last_seen[device] = now()
        (self.present.add if presence.here else self.present.discard)(device)
        theirs, mine = presence.heard.get(self.keys.identity.public, 0), self.peer.ledger.revision
        if mine < theirs < 2000 * now():  # A save was lost, and the clock does not make up for it.
            self._said = ""
            with self.changing() as peer:
                peer.note(revision=theirs)
        elif presence.here and theirs < mine:
            self._publish()

    def _hear_move(self, moved: Moved) -> None:
        sealed = moved.invitations.get(self.keys.identity.public, "")
        if text := self.link and sealed and self.link.transport.unseal(self.keys.identity, sealed):
            invitation = read_invitation(text)
            if invitation.host == self.keys.invitation.host and invitation != self.keys.invitation:
                self.move(self.keys._replace(invitation=invitation))
        else:
            self.stop("The GM has removed this device from the table. You keep the table as it is now.")
