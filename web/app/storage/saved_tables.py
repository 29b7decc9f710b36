"""All the tables on this device. They are found by their keys, so there is no index to keep in step."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from pyrules import RulesError
from pyrules.engine import Game
from pyrules.formats.long_record import PAGE_PREFIX
from pyrules.formats.save import RawSave, name_in
from pyrules.formats.save_checks import NewerVersionError
from pyrules.frontend import quoted

from ..platform.host import new_id, now
from .local_storage import BACKED_UP, DELETED, LIVE, TABLE, UI_STATE, WRITER, LocalStorage

NAMES_IN_SUMMARY = 2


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
    game_name: str = ""  # Of a game of the table's own.

    def is_of(self, game: Game) -> bool:
        """Whether it is a table of this game. Games of your own share one id, and are told apart by name."""
        return (self.game, self.game_name) == (game.id, game.definition.get("name", ""))


class SavedTables:
    """Reads, writes and deletes the saves, and keeps a summary of each."""

    def __init__(self, storage: LocalStorage) -> None:
        self.storage = storage
        self._summaries: dict[str, TableSummary | None] | None = None
        self._deleted: set[str] = set()
        self.news = ""  # What has happened to a table without a tap in this tab.

    def summaries(self, *, deleted: bool = False) -> list[TableSummary]:
        """The tables in use, or else the deleted ones, the most recently changed first."""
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
        """Drop a table's summary, since its save or its mark of deletion has changed."""
        index = self._index()
        index.pop(id_, None)
        if self.storage.get(TABLE + id_) is not None:
            index[id_] = None
        (self._deleted.add if self.is_deleted(id_) else self._deleted.discard)(id_)

    def forget_all(self) -> None:
        """Drop every summary."""
        self._summaries = None

    def unsaved(self) -> set[str]:
        """The tables whose latest play, unfinished actions or deletion are only in memory."""
        kinds = (TABLE, UI_STATE, DELETED)
        return {key.split(":", 2)[2] for key in self.storage.in_memory if key.startswith(kinds)}

    def page_keys(self, id_: str) -> list[str]:
        """The keys of the filed pages of a table's long record."""
        return [PAGE_PREFIX + rest for rest in self.storage.ids(PAGE_PREFIX) if rest.partition(":")[2] == id_]

    def size(self, id_: str) -> int:
        """The characters that a table takes up, with its long record."""
        return sum(len(self.storage.get(key) or "") for key in (TABLE + id_, *self.page_keys(id_)))

    def save(self, summary: TableSummary, text: str) -> None:
        """Store a table, or else hold it in memory."""
        self._index()[summary.id] = summary
        self.storage.put(TABLE + summary.id, text)
        if TABLE + summary.id not in self.storage.in_memory:
            self.storage.retry()

    def delete(self, id_: str) -> None:
        """Mark a table as deleted. It stays in storage until the player destroys it."""
        self.storage.put(DELETED + id_, str(now()))
        self.forget(id_)

    def undelete(self, id_: str) -> None:
        """Bring back a deleted table."""
        self.storage.remove(DELETED + id_)
        self.forget(id_)

    def destroy(self, id_: str) -> None:
        """Erase a table for good."""
        self.storage.remove(TABLE + id_)
        self.storage.remove(WRITER + id_)
        self.clear_beside(id_)

    def clear_beside(self, id_: str) -> None:
        """Erase what is stored beside a table's save, once that save has gone or been replaced."""
        for key in (UI_STATE + id_, BACKED_UP + id_, DELETED + id_, LIVE + id_, *self.page_keys(id_)):
            self.storage.remove(key)
        self.forget(id_)

    def moved_aside(self, id_: str) -> dict[str, str]:
        """The keys that keep whatever has this id under another. A readable table joins the deleted ones."""
        summary, other = self.summary(id_), new_id()
        if summary is None:
            return {}
        keys = [TABLE + id_, UI_STATE + id_, DELETED + id_, *self.page_keys(id_)]
        moved = {key.removesuffix(id_) + other: text for key in keys if (text := self.storage.get(key))}
        if summary.fault:
            return moved
        raw = self.read(id_).with_table(id=other, name=self.free_name(summary.name, "replaced"))
        return {DELETED + other: str(now())} | moved | {TABLE + other: raw.text()}

    def free_name(self, name: str, label: str, also_taken: Collection[str] = ()) -> str:
        """A name such as “Crew (copy)” or “Crew (copy 2)” that no table has."""
        taken = {*also_taken, *(one.name for one in (*self.summaries(), *self.summaries(deleted=True)))}
        labels = (label, *(f"{label} {number}" for number in range(2, len(taken) + 2)))
        return next(free for one in labels if (free := f"{name[:80]} ({one})") not in taken)

    def keep_apart(self, raw: RawSave) -> None:
        """Make a table of a save that lost to another tab's. Every tab that saw it picks the same id."""
        id_ = f"{raw.id[:50]}-{raw.version.writer[:50]}"
        self.forget(id_)
        if (summary := self.summary(id_)) and (summary.fault or self.read(id_).revision >= raw.revision):
            return
        name = summary.name if summary else self.free_name(raw.name, "other tab")
        copy = raw.with_whole_record(self.storage.get).with_table(id=id_, name=name)
        self.storage.put(TABLE + id_, copy.text())
        self.forget(id_)
        self.news = f"Two tabs changed this table at once. The other version is now {quoted(name)}."

    def release(self, id_: str) -> None:
        """Another tab stored this table. A version that is held in memory here must not overwrite it."""
        held, stored = self.storage.in_memory.get(TABLE + id_), self.storage.area.get(TABLE + id_)
        if held is None or stored is None:
            return
        with suppress(RulesError):
            mine = RawSave.parse(held)
            with suppress(RulesError):
                theirs = RawSave.parse(stored).version
                if theirs.includes(mine.version):
                    del self.storage.in_memory[TABLE + id_]
                if theirs.includes(mine.version) or mine.version.includes(theirs):
                    return
            self.keep_apart(mine)
            del self.storage.in_memory[TABLE + id_]

    def _index(self) -> dict[str, TableSummary | None]:
        if self._summaries is None:
            self._summaries = dict.fromkeys(self.storage.ids(TABLE))
            self._deleted = set(self.storage.ids(DELETED))
        return self._summaries


def _summary_of(raw: RawSave) -> TableSummary:
    names = tuple(character["name"] for character in raw.characters[:NAMES_IN_SUMMARY])
    return TableSummary(
        raw.id, raw.name, raw.game, raw.time, len(raw.characters), names, raw.kept, game_name=raw.game_name
    )
