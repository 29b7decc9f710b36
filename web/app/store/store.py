"""What the page sees of saving: one open table, among all that the device holds."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from pyrules.engine import Table
from pyrules.engine.history import History
from pyrules.errors import RulesError, quoted
from pyrules.formats.save import Save

from .games import find_game
from .host import Host, new_id, now
from .opened import Opened
from .shelf import Card, Shelf
from .storage import BACKED_UP, DELETED, LAST, PREFIX, TABLE, Storage, try_to_set


class Store:
    """`changed` is called when something other than a tap alters what should be shown."""

    def __init__(self, changed: Callable[[], None], host: Host | None = None) -> None:
        if host is None:
            from ..browser import Browser

            host = Browser()
        self.changed, self.host = changed, host
        self.storage = Storage(host.local)
        self.shelf = Shelf(self.storage)
        self.opened: Opened | None = None
        self.failed_to_open = ""  # Why the table used last did not open at the start.
        self._loose_desk: dict[str, Any] = {}
        self._rejoining: asyncio.Task[None] | None = None
        host.listen(message=self._hear, stored=self._stored, leaving=self._leave, back=self._come_back)

    @property
    def table(self) -> Table | None:
        return self.opened.save.table if self.opened else None

    @property
    def history(self) -> History:
        return self.opened.save.history if self.opened else History()

    @property
    def writable(self) -> bool:
        return self.opened is None or self.opened.seat.writing

    @property
    def desk(self) -> dict[str, Any]:
        """The page's own small state. It is another object after a table is opened or taken over."""
        return self.opened.desk if self.opened else self._loose_desk

    async def start(self) -> None:
        """Open the table that this tab had, or else the one used last."""
        self.shelf.destroy_expired()
        last = self.host.session.get(LAST)
        last = self.storage.get(LAST) if last is None else last
        if last and self.storage.get(TABLE + last) is not None and not self.shelf.is_deleted(last):
            try:
                await self.open(last)
            except RulesError as error:
                self.failed_to_open = str(error)

    def has(self, id_: str) -> bool:
        return self.shelf.has(id_)

    def tables(self) -> list[Card]:
        """Those that are neither deleted nor set aside, the most recently changed first."""
        return [card for card in self.shelf.cards() if not card.fault]

    async def open(self, id_: str) -> None:
        if self.opened and self.opened.id == id_:
            return
        opened = self._seat(await self.load(id_))
        await opened.seat.join()

    async def load(self, id_: str) -> Save:
        """Read a table without opening it. One that cannot be read is set aside."""
        if self.storage.get(TABLE + id_) is None or self.shelf.is_deleted(id_):
            raise RulesError("That table is not on this device any more.")
        raw = self._or_set_aside(id_, lambda: self.shelf.read(id_))
        try:
            game = await find_game(raw.game)
        except RulesError as error:
            raise type(error)(f"{quoted(raw.name)} cannot be opened. {error}") from None
        save: Save = self._or_set_aside(id_, lambda: raw.open(game))
        return save

    async def create(self, table: Table) -> None:
        """Save a new table and open it."""
        if self.has(table.id):
            raise RulesError("A table with this id is on this device already.")
        self.shelf.vacate(table.id)
        opened = self._seat(Save.new(table, now(), writer=new_id()))
        opened.seat.take()

    def close(self) -> None:
        self._leave()
        self.opened, self._loose_desk = None, {}
        self._remember("")

    def commit(self, table: Table, history: History, dates: Mapping[str, int] = {}) -> None:
        """Save at once. Full or blocked storage shows in `shelf.unsaved()`, and does not raise."""
        if self.opened is None or self.opened.id != table.id:
            raise RulesError("That table is not open.")
        self.opened.commit(table, history, dates)
        self.host.ask_to_persist()

    def save_desk(self) -> None:
        if self.opened:
            self.opened.save_desk()

    async def take_over(self) -> None:
        if self.opened:
            await self.opened.seat.take_over()

    def delete(self, id_: str) -> None:
        """`shelf.undelete` brings it back."""
        if self.opened and self.opened.id == id_:
            self.close()
        self.shelf.delete(id_)

    def last_backup(self, id_: str = "") -> int:
        """When this table, or with no id everything, was last backed up. 0 for never."""
        return self.storage.time(BACKED_UP + id_)

    def _seat(self, save: Save) -> Opened:
        self._leave()
        self.opened = Opened(save, self.shelf, self.host, self.changed)
        self.failed_to_open = ""
        self._remember(save.table.id)
        return self.opened

    def _remember(self, id_: str) -> None:
        try_to_set(self.host.session, LAST, id_)
        try_to_set(self.host.local, LAST, id_)

    def _or_set_aside(self, id_: str, read: Callable[[], Any]) -> Any:
        try:
            return read()
        except RulesError as error:
            self.shelf.set_aside(id_, error)
            raise RulesError(f"That table cannot be opened, and has been set aside. {error}") from None

    def _hear(self, message: str) -> None:
        if self.opened:
            self.opened.seat.hear(message)

    def _stored(self, key: str) -> None:
        kind, _, id_ = key.removeprefix(PREFIX).partition(":")
        if f"{PREFIX}{kind}:" not in (TABLE, DELETED):
            return
        self.shelf.forget(id_)
        if self.opened and self.opened.id == id_:
            self._open_table_stored(self.opened)
        else:
            self.shelf.release(id_)
        self.changed()

    def _open_table_stored(self, opened: Opened) -> None:
        if self.shelf.is_deleted(opened.id):
            self.close()
            return
        try:
            opened.check_storage()
        except RulesError as error:
            self.storage.held.pop(TABLE + opened.id, None)
            self.shelf.set_aside(opened.id, error)
            self.shelf.keep_apart(opened.save.raw())
            self.close()

    def _leave(self) -> None:
        if self.opened:
            self.opened.seat.leave()

    def _come_back(self) -> None:
        self._rejoining = asyncio.ensure_future(self._rejoin())

    async def _rejoin(self) -> None:
        """The page was away, and has missed whatever other tabs did meanwhile."""
        self.shelf.forget_all()
        if self.opened:
            self._open_table_stored(self.opened)
        if self.opened:
            await self.opened.seat.join()
        self.changed()
