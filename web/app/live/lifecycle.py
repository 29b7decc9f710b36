"""How a table becomes live, and how it stops: starting, joining, removing a device, leaving and ending."""

from collections.abc import Callable

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.formats.save_checks import NewerVersionError
from pyrules.frontend import History

from ..platform.relay import Invitation, Status, Transport
from ..storage import Store, find_game, new_id, now
from ..storage.local_storage import LIVE
from . import ownership
from .keys import Keys
from .ledger import VERSION, Ledger
from .link import STATES, Link
from .messages import MOVED, PRESENCE, REPORT, GameState, Report, decode, encode
from .peer import lacking
from .reporting import report_of
from .session import NEWER, Session

FORMER_ROOMS = 3


def session_of(
    store: Store, old: Session | None, played: Callable[[Table, History], None], refresh: Callable[[], None]
) -> Session | None:
    """The open table's session, if it is live. `old` goes on if it can, and is closed otherwise."""
    current = store.open_table
    if old and not old.closed:
        same = current is not None and current is old.open_table and current.ledger
        if same and (store.writable or not old.running):
            return old
        old.close(quietly=bool(same))  # In that case another tab carries on as the same device.
    keys = Keys.read(store.storage, current.id) if current and current.ledger else None
    session = keys and Session(store, keys, played, refresh)
    try:
        return session if session and session.peer.ledger.version == VERSION else None
    except RulesError:
        return None


def start(store: Store, transport: Transport, relay: str) -> None:
    """Make the open table a live one, with this device as its host."""
    if store.table is None:
        raise RulesError("No table is open.")
    store.check_writable()
    identity, stamp = transport.new_identity(), now() * 1000
    invitation = Invitation(relay, transport.new_room(), transport.new_key(), identity.public)
    Keys(identity, invitation).write(store.storage, store.table.id)
    state = GameState({"stamp": stamp, "data": store.table.state.dump()})
    ledger = Ledger({"version": VERSION, "role": "host", "state": state, "state_stamp": stamp})
    store.commit(store.table, store.history, {}, ledger.dump())


def table_joined(store: Store, invitation: Invitation, *, as_host: bool) -> tuple[str, Keys] | None:
    """The id and the keys of the table at which this browser plays with that host already, or is the host."""
    for id_ in store.storage.ids(LIVE):
        keys = Keys.read(store.storage, id_)
        if keys and keys.invitation.host == invitation.host and store.has(id_) and keys.is_host == as_host:
            return id_, keys
    return None


class Knock:
    """Waits in a room for the host's report, since only that says which game is played."""

    def __init__(self, transport: Transport, invitation: Invitation, changed: Callable[[], None]) -> None:
        self.keys, self._changed = Keys(transport.new_identity(), invitation), changed
        self.status, self.trouble = "connecting", ""
        self.report: Report | None = None
        self._link = Link(transport, self.keys, self._heard, self._told, list)

    def close(self) -> None:
        """Stop waiting, and leave nothing in the room."""
        self._link.connection.clear(PRESENCE)
        self._link.close(quietly=True)

    async def enter(self, store: Store, role: str) -> Report:
        """Make an empty table for the host's game, and open it. Gives the report to fill it from."""
        if self.report is None:
            raise RulesError("The GM has not answered yet.")
        self.close()
        game = await find_game(self.report.game)
        table = Table.new(game.defined_by(self.report.definition), id_=new_id())
        self.keys.write(store.storage, table.id)
        await store.create(table)
        store.commit(table, History(), {}, Ledger({"version": VERSION, "role": role}).dump())
        return self.report

    def _told(self, status: Status) -> None:
        if status in STATES:
            self.status = status
        elif status == "newer":
            self.trouble = NEWER
        elif status == "unreadable":
            self.trouble = "This invitation's key does not fit the table. Ask the GM for the link again."
        if status == "live":
            self._link.say_here({})
        self._changed()

    def _heard(self, device: str, topic: str, text: str) -> None:
        if device != self.keys.invitation.host or topic not in (REPORT, MOVED):
            return
        try:
            report = decode(Report, text)
        except RulesError as error:
            self.trouble = (
                NEWER if isinstance(error, NewerVersionError) else f"The GM's answer is damaged. {error}"
            )
        else:
            if topic == MOVED:
                self.trouble = "This invitation has been replaced. Ask the GM for the new one."
            elif report.gone:
                self.trouble = "The GM has ended this table. Ask for a new invitation."
            else:
                self.report = report
        self._changed()


def remove(session: Session, device: str) -> None:
    """The host takes a device's characters, and moves the table to a room and a key that it never gets."""
    if session.link is None:
        raise RulesError("Wait until the table is live.")
    transport, old = session.link.transport, session.keys.invitation
    new = old._replace(room=transport.new_room(), key=transport.new_key())
    with session.changing() as peer:
        ownership.dismiss(peer, device)
        peer.note(removed=(*peer.ledger.removed, device), heard=lacking(peer.ledger.heard, device))
    session.link.connection.clear(REPORT)
    session.move(Keys(session.keys.identity, new, (*session.keys.former, old)[-FORMER_ROOMS:]))


def leave(session: Session) -> None:
    """A player's last report hands their characters back. The host's ends the table for everyone."""
    session.store.check_writable()
    peer = session.peer
    if link := session.link:
        last = Report() if peer.is_host else report_of(peer)
        if peer.is_host:
            link.clear()
        link.connection.publish(REPORT, encode(last.but(gone=True, revision=peer.next_revision())))
    session.stop()
