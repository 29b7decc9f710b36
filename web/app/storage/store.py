"""What the page sees of saving: one open table, among all that the device holds."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.formats.save import Save
from pyrules.formats.text import write_json
from pyrules.frontend import History, quoted

from ..platform.host import Host, new_id, now
from .games import find_game
from .local_storage import BACKED_UP, DELETED, LAST, PREFIX, TABLE, LocalStorage, try_to_set
from .open_table import OpenTable
from .saved_tables import SavedTables, TableSummary

_NO_UI_STATE: Mapping[str, Any] = {}


class Store:
    """All saving, for the rest of the page. `changed` is called when another tab alters what is shown."""

    def __init__(self, changed: Callable[[], None], host: Host) -> None:
        self.changed, self.host = changed, host
        self.storage = LocalStorage(host.local)
        self.saved = SavedTables(self.storage)
        self.open_table: OpenTable | None = None
        self._last_key = LAST
        self._rejoining: asyncio.Task[None] | None = None
        host.listen(message=self._hear, stored=self._stored, leaving=self._leave, back=self._come_back)

    @property
    def table(self) -> Table | None:
        """The open table, if there is one."""
        return self.open_table.save.table if self.open_table else None

    @property
    def history(self) -> History:
        """The open table's steps to undo and to redo."""
        return self.open_table.save.history if self.open_table else History()

    @property
    def writable(self) -> bool:
        """False while another tab writes the open table."""
        return self.open_table is None or self.open_table.election.writing

    @property
    def ui_state(self) -> Mapping[str, Any]:
        """The UI state that was saved with the table. An opening or a take-over gives another object."""
        return self.open_table.ui_state if self.open_table else _NO_UI_STATE

    def check_writable(self) -> None:
        """Raise RulesError while another tab writes the open table."""
        if not self.writable:
            raise RulesError("This table is being played in another tab. Tap “Play here” to change it.")

    async def start(self, file_id: str = "") -> None:
        """Open the table that this tab had, or else the one used last. Each offline copy has its own."""
        self._last_key = LAST + (file_id and f":{file_id}")
        last = self.host.session.get(self._last_key)
        last = self.storage.get(self._last_key) if last is None else last
        if last and self.storage.get(TABLE + last) is not None and not self.saved.is_deleted(last):
            try:
                await self.open(last)
            except RulesError as error:
                self.saved.news = str(error) if self.has(last) else ""  # One set aside has its own notice.

    def has(self, id_: str) -> bool:
        """Whether this table can be opened."""
        return self.saved.has(id_)

    def tables(self) -> list[TableSummary]:
        """The tables that are neither deleted nor set aside, the most recently changed first."""
        return [summary for summary in self.saved.summaries() if not summary.fault]

    def free_name(self, title: str) -> str:
        """A name for a new table of this game: its title, numbered if that is taken."""
        taken = {summary.name for summary in self.tables()}
        names = [title, *(f"{title} {number}" for number in range(2, len(taken) + 2))]
        return next(name for name in names if name not in taken)

    async def open(self, id_: str) -> None:
        """Open a saved table, as its writer or as a follower. One that cannot be read is set aside."""
        if self.open_table and self.open_table.id == id_:
            return
        if self.storage.get(TABLE + id_) is None or self.saved.is_deleted(id_):
            raise RulesError("That table is not on this device any more.")
        raw = self._or_set_aside(id_, lambda: self.saved.read(id_))
        try:
            game = await find_game(raw.game)
        except RulesError as error:
            raise type(error)(f"{quoted(raw.name)} cannot be opened. {error}") from None
        await self._make_current(self._or_set_aside(id_, lambda: raw.open(game))).election.join()

    async def create(self, table: Table) -> None:
        """Save a new table and open it."""
        if self.has(table.id):
            raise RulesError("A table with this id is on this device already.")
        if old := self.saved.moved_aside(table.id):
            self.storage.write_all(old)
            self.saved.destroy(table.id)
            self.saved.forget_all()
        current = self._make_current(Save.new(table, now(), writer=new_id()))
        current.election.take()

    def close(self) -> None:
        """Leave the open table."""
        self._leave()
        self.open_table = None
        self._remember("")

    def commit(
        self,
        table: Table,
        history: History,
        dates: Mapping[str, int] = {},
        ledger: Mapping[str, Any] | None = None,
    ) -> None:
        """Save at once. Full or blocked storage shows in `saved.unsaved()`, and does not raise."""
        if self.open_table is None or self.open_table.id != table.id:
            raise RulesError("That table is not open.")
        self.check_writable()
        self.open_table.commit(table, history, dates, ledger)
        self.host.ask_to_persist()

    def save_ui_state(self, data: Mapping[str, Any]) -> None:
        """Store the UI state beside the open table."""
        if self.open_table:
            self.open_table.save_ui_state(write_json(data))

    async def take_over(self) -> None:
        """Make this tab the writer."""
        if self.open_table:
            await self.open_table.election.take_over()

    def delete(self, id_: str) -> None:
        """Close a table and mark it as deleted. `saved.undelete` brings it back."""
        if self.open_table and self.open_table.id == id_:
            self.close()
        self.saved.delete(id_)

    def last_backup(self, id_: str = "") -> int:
        """When this table, or with no id everything, was last backed up. 0 for never."""
        return self.storage.time(BACKED_UP + id_)

    def _make_current(self, save: Save) -> OpenTable:
        self._leave()
        self.open_table = OpenTable(save, self.saved, self.host, self.changed)
        self._remember(save.table.id)
        return self.open_table

    def _remember(self, id_: str) -> None:
        try_to_set(self.host.session, self._last_key, id_)
        try_to_set(self.host.local, self._last_key, id_)

    def _or_set_aside(self, id_: str, read: Callable[[], Any]) -> Any:
        try:
            return read()
        except RulesError as error:
            self.saved.set_aside(id_, error)
            raise RulesError(f"That table cannot be opened, and has been set aside. {error}") from None

    def _hear(self, message: str) -> None:
        if self.open_table:
            self.open_table.election.hear(message)

    def _stored(self, key: str) -> None:
        kind, _, id_ = key.removeprefix(PREFIX).partition(":")
        if f"{PREFIX}{kind}:" not in (TABLE, DELETED):
            return
        self.saved.forget(id_)
        if self.open_table and self.open_table.id == id_:
            self._open_table_stored(self.open_table)
        else:
            self.saved.release(id_)
        self.storage.retry()
        self.changed()

    def _open_table_stored(self, current: OpenTable) -> None:
        if self.saved.is_deleted(current.id):
            self.saved.news = f"{quoted(current.save.table.setup.name)} was deleted in another tab."
            self.close()
            return
        try:
            current.check_storage()
        except RulesError as error:
            self.storage.in_memory.pop(TABLE + current.id, None)
            self.saved.set_aside(current.id, error)
            self.saved.keep_apart(current.save.raw())
            self.close()

    def _leave(self) -> None:
        if self.open_table:
            self.open_table.election.leave()

    def _come_back(self) -> None:
        self._rejoining = asyncio.ensure_future(self._rejoin())

    async def _rejoin(self) -> None:
        """The page was away, and has missed whatever other tabs did meanwhile."""
        self.saved.forget_all()
        if self.open_table:
            self._open_table_stored(self.open_table)
        if self.open_table:
            await self.open_table.election.join()
        self.changed()
