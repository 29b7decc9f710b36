"""Taking tables off the device, and bringing them back."""

import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyrules import RulesError
from pyrules.formats.backup import Backup, Unread
from pyrules.formats.save import RawSave, verify
from pyrules.formats.text import MAX_STORAGE_BYTES, size_of

from ..platform.host import new_id, now
from .games import find_game, title_of
from .local_storage import BACKED_UP, DELETED, SEEN, TABLE, UI_STATE
from .saved_tables import SavedTables, TableSummary
from .store import Store

Choice = Literal["both", "replace", "skip"]


class Incoming(NamedTuple):
    """A table from outside, and the one `here` that it is a version of."""

    raw: RawSave
    here: TableSummary | None
    same: bool


def backup_text(store: Store, ids: Sequence[str] | None = None, *, site: str = "") -> str:
    """These tables, or else everything, set-aside saves included."""
    summaries = [summary for summary in store.saved.summaries() if ids is None or summary.id in ids]
    tables = [raw_save_of(store, summary.id) for summary in summaries if not summary.fault]
    if not summaries:
        raise RulesError("There is nothing to back up yet.")
    text = Backup(tables, now(), site=site).text(
        [store.saved.text(summary.id) for summary in summaries if summary.fault]
    )
    if size_of(text) > MAX_STORAGE_BYTES:  # Only with tables that are held in memory beside a full storage.
        raise RulesError("Together these tables are more than can be restored. Back them up one at a time.")
    return text


def raw_save_of(store: Store, id_: str) -> RawSave:
    """The open table comes from memory, which may be ahead of storage."""
    current = store.open_table
    return current.save.raw() if current and current.id == id_ else store.saved.read(id_)


def note_backup(store: Store, ids: Sequence[str] | None = None) -> None:
    """Remember that these tables, or else all, were backed up now."""
    for id_ in ["", *(summary.id for summary in store.tables())] if ids is None else ids:
        store.storage.put(BACKED_UP + id_, str(now()))


async def checked(backup: Backup) -> Backup:
    """With every table that its game refuses moved to `unread`. One whose game is missing is kept whole."""
    tables, unread = [], list(backup.unread)
    for raw in backup.tables:
        game = await find_game(raw.game) if title_of(raw.game) else None
        try:
            if game:
                verify(raw, game)
            tables.append(raw)
        except RulesError as error:
            unread.append(Unread(raw.name or "A table", str(error)))
    return backup._replace(tables=tables, unread=unread)


def compare(store: Store, raw: RawSave) -> Incoming:
    """Find this browser's version of a table from outside."""
    for summary in store.tables():
        # A table that was once kept beside its namesake has another id, but still its date.
        related = summary.id == raw.id or (summary.game, summary.time) == (raw.game, raw.time)
        if related and _same(raw_save_of(store, summary.id), raw):
            return Incoming(raw, summary, same=True)
    return Incoming(raw, store.saved.summary(raw.id) if store.has(raw.id) else None, same=False)


def _same(here: RawSave, other: RawSave) -> bool:
    named_alike = here.name == other.name or (here.id != other.id and here.name == _copy_name(other))
    names = {"id": other.id, "name": other.name}
    return named_alike and {**here.data["table"], **names} == {**other.data["table"], **names}


def _copy_name(raw: RawSave) -> str:
    return f"{raw.name[:90]} (copy)"


def restore(store: Store, chosen: Sequence[tuple[RawSave, Choice]]) -> list[str]:
    """Store all of these or none, and give their ids. A replaced table joins the deleted ones."""
    saved = store.saved
    placed: dict[str, RawSave] = {}
    for raw, choice in chosen:
        if choice != "skip":
            table = _placed(store, raw, choice, taken=raw.id in placed)
            placed[table.id] = table
    old = {id_: saved.text(id_) for id_ in placed if saved.summary(id_)}
    _write_all(saved, list(placed.values()))
    if store.open_table and store.open_table.id in placed:
        store.close()
    for id_ in placed:
        for prefix in (DELETED, UI_STATE, BACKED_UP):
            store.storage.remove(prefix + id_)
        saved.forget(id_)
    for text in old.values():
        saved.keep_as_deleted(text)
    store.host.ask_to_persist()
    return list(placed)


def _placed(store: Store, raw: RawSave, choice: Choice, *, taken: bool) -> RawSave:
    summary = store.saved.summary(raw.id)
    if taken or (store.has(raw.id) and choice == "both"):
        return raw.with_table(id=new_id(), name=_copy_name(raw))
    if summary and summary.fault:
        return raw.with_table(id=new_id())
    if summary:  # As the next revision of what it replaces, so that any other tab takes it up.
        return raw.but(**raw_save_of(store, summary.id).version.next(new_id(), raw.time)._asdict())
    return raw


def _write_all(saved: SavedTables, tables: Sequence[RawSave]) -> None:
    storage = saved.storage
    whole = {TABLE + table.id: table.text() for table in tables}
    if storage.write_all(whole):
        return
    if storage.blocked:
        storage.in_memory.update(whole)
    elif not storage.write_all({TABLE + table.id: table.with_history(0).text() for table in tables}):
        raise RulesError(
            "This will not fit in the browser's storage, so nothing was restored. "
            "Back up some tables, delete them for good, and try again."
        )


def unseen(store: Store, backup: Backup) -> list[RawSave]:
    """An offline copy's tables that this browser has not yet taken in or asked about."""
    return [raw for raw in backup.tables if store.storage.get(_seen_key(raw)) is None]


def note_seen(store: Store, tables: Sequence[RawSave]) -> None:
    """Not while anything is unsaved: the file must bring its tables again."""
    for raw in () if store.saved.unsaved() else tables:
        store.storage.put(_seen_key(raw), "")


def _seen_key(raw: RawSave) -> str:
    digest = zlib.crc32(raw.without_history().text().encode())
    return f"{SEEN}{raw.id}:{raw.time}-{digest:x}"
