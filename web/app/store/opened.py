"""The table in play: its save, the page's desk, and this tab's seat at it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from pyrules.engine import Table
from pyrules.engine.history import History
from pyrules.errors import RulesError
from pyrules.formats.save import Packed, Save
from pyrules.formats.text import read_json, write_json

from .host import Host, new_id, now
from .seat import Seat
from .shelf import Card, Shelf, card_of
from .storage import DESK, TABLE


class Opened:
    def __init__(self, save: Save, shelf: Shelf, host: Host, changed: Callable[[], None]) -> None:
        self.id, self.save, self.changed = save.table.id, save, changed
        self._shelf = shelf
        self._stored_revision = save.revision
        self.desk = _read_desk(shelf.storage.get(DESK + self.id))
        self._handed_desk: str | None = None
        self.seat = Seat(host, self.id, self)
        self.kept_apart = ""  # The id of a copy made because two tabs played at once.

    def commit(self, table: Table, history: History, dates: Mapping[str, int]) -> None:
        if not self.seat.writing:
            raise RulesError("This table is in play in another tab. Tap “Play here” first.")
        save = self.save.after(table, history, now(), dates)
        self.write(save)
        self.seat.played()

    def write(self, save: Save) -> None:
        self._shelf.save(_card(save), save.text(), save.text)
        self.save, self._stored_revision = save, save.revision
        if self._shelf.storage.held and TABLE + self.id not in self._shelf.storage.held:
            self._shelf.retry()

    def save_desk(self) -> None:
        if self.seat.writing:
            self._shelf.storage.put(DESK + self.id, write_json(self.desk))

    def stored_elsewhere(self) -> None:
        """Another tab wrote this table's key. Raises RulesError if what it wrote cannot be read."""
        packed = self._shelf.read(self.id)
        if packed.revision > self.save.revision:
            self.save, self._stored_revision = packed.open(self.save.table.game), packed.revision
        elif packed.revision < self.save.revision and self.seat.writing:
            self.write(self.save)

    def revision(self) -> int:
        return self.save.revision

    def snapshot(self, *, with_desk: bool) -> dict[str, str]:
        return {"save": self.save.text()} | ({"desk": write_json(self.desk)} if with_desk else {})

    def adopt(self, snapshot: dict[str, str]) -> None:
        self._handed_desk = snapshot.get("desk")
        with suppress(RulesError):  # A newer app's table: its key is set aside when the write arrives.
            if snapshot["save"] != self.save.text():
                self.save = Packed.parse(snapshot["save"]).open(self.save.table.game)
                self._shelf.storage.held.pop(TABLE + self.id, None)
                self._shelf.forget(self.id)
                self.changed()

    def catch_up(self) -> None:
        """Before writing: take the last writer's desk, and any save that no message brought."""
        self.desk = _read_desk(self._handed_desk or self._shelf.storage.get(DESK + self.id))
        self._handed_desk = None
        if not self._shelf.text(self.id).startswith(self.save.head()):
            with suppress(RulesError):
                self.stored_elsewhere()

    def keep_apart(self) -> None:
        name = f"{self.save.table.setup.name[:80]} (other tab)"
        copy = self.save.packed().with_table(id=new_id(), name=name)
        self._shelf.save(card_of(copy), copy.text(), lambda _: copy.with_history(0).text())
        self._shelf.storage.held.pop(TABLE + self.id, None)
        self.kept_apart = copy.id

    def seat_changed(self) -> None:
        if self.seat.writing and self._stored_revision != self.save.revision:
            self.write(self.save)  # The last writer's storage may have been full.
        self.changed()


def _card(save: Save) -> Card:
    table = save.table
    return Card(table.id, table.setup.name, table.game.id, save.time, len(table.characters))


def _read_desk(text: str | None) -> dict[str, Any]:
    try:
        desk = read_json(text or "{}")
    except RulesError:
        return {}
    return desk if isinstance(desk, dict) else {}
