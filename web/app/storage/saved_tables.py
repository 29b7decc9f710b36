"""All the tables on this device. Their keys are the only index, so tabs have none to fight over."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from pyrules import RulesError
from pyrules.formats.save import NewerVersionError, RawSave, name_in

from ..platform.host import new_id, now
from .local_storage import BACKED_UP, DELETED, TABLE, UI_STATE, WRITER, LocalStorage

DAYS_KEPT = 30
NAMES_IN_SUMMARY = 2
_SMALLER_HISTORIES = (40_000, 10_000, 2_000, 0)
_SHORTER_HISTORIES = (20, 0)
_NO_HISTORY = '"done":[],"undone":[]}}'


class TableSummary(NamedTuple):
    """What a list shows of a table. One with a `fault` is set aside, and `reason` says why."""

    id: str
    name: str
    game: str = ""
    time: int = 0
    characters: int = 0
    first_names: tuple[str, ...] = ()
    kept: tuple[Mapping[str, Any], ...] = ()
    fault: Literal["", "damaged", "newer"] = ""
    reason: str = ""


class SavedTables:
    """Reads, writes and deletes the saves, and keeps a summary of each."""

    def __init__(self, storage: LocalStorage) -> None:
        self.storage = storage
        self._summaries: dict[str, TableSummary | None] | None = None
        self._deleted: set[str] = set()
        self._purged: set[str] = set()
        self.without_undo = ""  # The id of the last table saved, if there was no room for its last step.
        self.kept_apart = ""  # The name of the last copy made because two tabs played at once.

    def summaries(self, *, deleted: bool = False) -> list[TableSummary]:
        """The most recently changed first."""
        summaries = (self.summary(id_) for id_ in list(self._index()) if (id_ in self._deleted) == deleted)
        return sorted(
            (summary for summary in summaries if summary),
            key=lambda summary: (-summary.time, summary.name, summary.id),
        )

    def summary(self, id_: str) -> TableSummary | None:
        """A table's summary, or None if there is no such table."""
        index = self._index()
        if id_ in index and index[id_] is None:
            try:
                self.read(id_)
            except RulesError as error:
                self.set_aside(id_, error)
        return index.get(id_)

    def has(self, id_: str) -> bool:
        """Whether the table can be opened: it is here, readable and not deleted."""
        summary = self.summary(id_)
        return summary is not None and not summary.fault and id_ not in self._deleted

    def exists(self, id_: str) -> bool:
        """Whether anything is stored under this id."""
        return id_ in self._index()

    def is_deleted(self, id_: str) -> bool:
        """Whether the table is marked as deleted."""
        return self.storage.get(DELETED + id_) is not None

    def text(self, id_: str) -> str:
        """A save as it is stored."""
        return self.storage.get(TABLE + id_) or ""

    def read(self, id_: str) -> RawSave:
        """A save as plain data. Raises RulesError if it is damaged."""
        raw = RawSave.parse(self.text(id_)).with_table(id=id_)  # A table that was moved goes by its key.
        if self._index().get(id_) is None:
            self._index()[id_] = _summary_of(raw)
        return raw

    def set_aside(self, id_: str, error: RulesError) -> None:
        """Mark a save as unreadable, so that nothing overwrites it."""
        name = name_in(self.text(id_)) or f"Table {id_}"
        fault: Literal["newer", "damaged"] = "newer" if isinstance(error, NewerVersionError) else "damaged"
        self._index()[id_] = TableSummary(id_, name, fault=fault, reason=str(error))

    def forget(self, id_: str) -> None:
        """Look again, since the table or its mark has changed."""
        index = self._index()
        index.pop(id_, None)
        if self.storage.get(TABLE + id_) is not None:
            index[id_] = None
        (self._deleted.add if self.is_deleted(id_) else self._deleted.discard)(id_)

    def forget_all(self) -> None:
        """Look at every table again."""
        self._summaries = None

    def unsaved(self) -> list[str]:
        """The tables whose latest state is only in memory."""
        held = (key.removeprefix(TABLE) for key in self.storage.in_memory if key.startswith(TABLE))
        return [id_ for id_ in held if id_ not in self._deleted]

    def save(self, summary: TableSummary, text: str, shorter: Callable[[int], str]) -> None:
        """Store a table, giving up history for it if need be. Else hold it in memory."""
        key = TABLE + summary.id
        self._index()[summary.id] = summary
        attempts = self._attempts(summary.id, text, shorter)
        stored = next((each for each in attempts if self.storage.write(key, each)), None)
        if stored is None:
            self.storage.in_memory[key] = text
        trimmed = stored and stored.endswith(_NO_HISTORY) and not text.endswith(_NO_HISTORY)
        self.without_undo = summary.id if trimmed else ""

    def retry(self) -> None:
        """Store what is held in memory, if there is room by now."""
        for key, text in list(self.storage.in_memory.items()):
            if key.partition(":")[2].partition(":")[2] not in self._purged:
                self.storage.write(key, text)

    def delete(self, id_: str) -> None:
        """Only a mark is written, so that this can be undone."""
        self.storage.put(DELETED + id_, str(now()))
        self.forget(id_)
        if self.unsaved() or DELETED + id_ in self.storage.in_memory:
            self._keep_in_memory_only(id_)
            self.retry()

    def undelete(self, id_: str) -> None:
        """Bring back a deleted table."""
        self.storage.remove(DELETED + id_)
        self._purged.discard(id_)
        self.forget(id_)
        self.retry()

    def destroy(self, id_: str) -> None:
        """Erase a table for good."""
        for prefix in (TABLE, UI_STATE, WRITER, BACKED_UP, DELETED):
            self.storage.remove(prefix + id_)
        self._purged.discard(id_)
        self.forget(id_)

    def destroy_expired(self) -> None:
        """Erase the tables that were deleted more than `DAYS_KEPT` days ago."""
        for id_ in self.storage.ids(DELETED):
            if 0 < self.storage.time(DELETED + id_) < now() - DAYS_KEPT * 86_400:
                self.destroy(id_)

    def vacate(self, id_: str) -> None:
        """Move whatever has this id to another, so that it is not overwritten."""
        text, other = self.storage.get(TABLE + id_), new_id()
        if text is not None and self.is_deleted(id_):
            self.keep_as_deleted(text)
        elif text is not None and not self.storage.write(TABLE + other, text):
            raise RulesError("There is no room to set the old save aside. Download and delete it first.")
        self.destroy(id_)
        self.forget(other)

    def keep_apart(self, raw: RawSave) -> None:
        """Make a table of a save that lost to another tab's. Every tab that saw it picks the same id."""
        id_ = f"{raw.id[:50]}-{raw.version.writer[:50]}"
        copy = raw.with_table(id=id_, name=f"{raw.name[:80]} (other tab)")
        self.forget(id_)
        if (summary := self.summary(id_)) and (summary.fault or self.read(id_).revision >= copy.revision):
            return
        self.save(_summary_of(copy), copy.text(), lambda _: copy.with_history(0).text())
        self.kept_apart = copy.name

    def release(self, id_: str) -> None:
        """Another tab stored a table that is held in memory here, which must not overwrite it later."""
        held, stored = self.storage.in_memory.get(TABLE + id_), self.storage.area.get(TABLE + id_)
        if held is None or stored is None:
            return
        with suppress(RulesError):
            mine = RawSave.parse(held)
            with suppress(RulesError):
                if mine.version.includes(RawSave.parse(stored).version):
                    return
            self.keep_apart(mine)
            self.storage.in_memory.pop(TABLE + id_, None)

    def keep_as_deleted(self, text: str) -> None:
        """Keep a save among the deleted tables, under a new id."""
        id_ = new_id()
        keys = {DELETED + id_: str(now()), TABLE + id_: text}
        if not self.storage.write_all(keys):
            self.storage.in_memory.update(keys)
            self._purged.add(id_)
        self.forget(id_)

    def _index(self) -> dict[str, TableSummary | None]:
        if self._summaries is None:
            self._summaries = dict.fromkeys(self.storage.ids(TABLE))
            self._deleted = set(self.storage.ids(DELETED))
        return self._summaries

    def _attempts(self, id_: str, text: str, shorter: Callable[[int], str]) -> Iterator[str]:
        """Texts to try, each after giving up something more."""
        yield text
        if self.storage.blocked:
            return
        for entries in _SHORTER_HISTORIES:
            for summary in reversed((*self.summaries(), *self.summaries(deleted=True))):
                if summary.id != id_ and not summary.fault and self._shorten(summary.id, entries):
                    yield text
            yield from map(shorter, _SMALLER_HISTORIES[:2])
        yield from map(shorter, _SMALLER_HISTORIES[2:])
        for other in self._deleted - self._purged:
            self._keep_in_memory_only(other)
            yield text
            yield shorter(0)

    def _shorten(self, id_: str, entries: int) -> bool:
        key, text = TABLE + id_, self.text(id_)
        if key in self.storage.in_memory or text.endswith(_NO_HISTORY):
            return False
        try:
            short = RawSave.parse(text).with_history(entries).text()
        except RulesError:
            return False
        return len(short) < len(text) and self.storage.write(key, short)

    def _keep_in_memory_only(self, id_: str) -> None:
        """Free a deleted table's room. It can still be brought back until the page closes."""
        for key in (TABLE + id_, UI_STATE + id_, DELETED + id_):
            if (text := self.storage.get(key)) is not None:
                self.storage.remove(key)
                self.storage.in_memory[key] = text
        self._purged.add(id_)


def _summary_of(raw: RawSave) -> TableSummary:
    names = tuple(character["name"] for character in raw.characters[:NAMES_IN_SUMMARY])
    return TableSummary(raw.id, raw.name, raw.game, raw.time, len(raw.characters), names, raw.kept)
