"""The table in play: its save, the page's desk, and this tab's seat at it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from pyrules.engine import Table
from pyrules.engine.history import History
from pyrules.errors import RulesError
from pyrules.formats.save import RawSave, Save
from pyrules.formats.text import MAX_BYTES, read_json, write_json

from .host import Host, new_id, now
from .seat import Seat
from .shelf import NAMES_ON_CARD, Card, Shelf
from .storage import DESK, TABLE


class Opened:
    def __init__(self, save: Save, shelf: Shelf, host: Host, changed: Callable[[], None]) -> None:
        self.id, self.save, self.changed = save.table.id, save, changed
        self.found, self.since = save.version, now()
        self._shelf, self._key, self._writer = shelf, TABLE + self.id, new_id()
        self._handed_desk: str | None = None
        self.desk = _read_desk(shelf.storage.get(DESK + self.id))
        self._saved_desk = ""
        self.seat = Seat(host, self.id, self)

    def commit(self, table: Table, history: History, dates: Mapping[str, int]) -> None:
        if not self.seat.writing:
            raise RulesError("This table is in play in another tab. Tap “Play here” first.")
        self.write(self.save.after(table, history, now(), writer=self._writer, dates=dates))
        self.seat.played()

    def write(self, save: Save) -> None:
        table, text = save.table, save.text()
        if len(text) > MAX_BYTES:
            raise RulesError("That would make this table too large to save: it can be 5 MB at most.")
        names = tuple(character.name for character in islice(table.characters.values(), NAMES_ON_CARD))
        setup, time = table.setup, save.version.time
        card = Card(table.id, setup.name, table.game.id, time, len(table.characters), names, setup.kept)
        self._shelf.save(card, text, save.text)
        self.save = save
        if self._shelf.storage.held and self._key not in self._shelf.storage.held:
            self._shelf.retry()

    def save_desk(self) -> None:
        if self.seat.writing and (text := write_json(self.desk)) != self._saved_desk:
            self._shelf.storage.put(DESK + self.id, text)
            self._saved_desk = text

    def check_storage(self) -> None:
        """Take up what another tab stored, or mend it if it is behind. RulesError if it cannot be read."""
        stored = self._shelf.storage.area.get(self._key)
        if stored is not None:
            self._meet(stored)
        if self.seat.writing and not (stored or "").startswith(self.save.head()):
            self.write(self.save)

    def snapshot(self, *, with_desk: bool) -> dict[str, str]:
        return {"save": self.save.text()} | ({"desk": write_json(self.desk)} if with_desk else {})

    def adopt(self, snapshot: dict[str, str]) -> None:
        self._handed_desk = snapshot.get("desk")
        with suppress(RulesError):  # A newer app's table, which is set aside when its write arrives.
            if self._meet(snapshot["save"]):
                if self.seat.writing:
                    self.check_storage()
                self.changed()

    def seat_changed(self) -> None:
        if self.seat.writing:
            self.desk = _read_desk(self._handed_desk or self._shelf.storage.get(DESK + self.id))
            self._saved_desk = ""
            if self._handed_desk:
                self.save_desk()
            with suppress(RulesError):
                self.check_storage()
        self._handed_desk = None
        self.changed()

    def _meet(self, text: str) -> bool:
        """Move on to another tab's save if it is later. Where both tabs played, neither's play is lost."""
        if text.startswith(self.save.head()):
            return False
        raw = RawSave.parse(text).with_table(id=self.id)
        mine, theirs = self.save.version, raw.version
        if mine.includes(theirs):
            return False
        save = raw.open(self.save.table.game)
        if not theirs.includes(mine):
            self._shelf.keep_apart(raw if mine.outranks(theirs) else self.save.raw())
            if mine.outranks(theirs):
                return False
        self.save, self._writer = save, new_id()
        self._shelf.storage.held.pop(self._key, None)
        self._shelf.forget(self.id)
        return True


def _read_desk(text: str | None) -> dict[str, Any]:
    try:
        desk = read_json(text or "{}")
    except RulesError:
        return {}
    return desk if isinstance(desk, dict) else {}
