"""Taking tables off the device, and bringing them back."""

import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyrules import RulesError
from pyrules.formats.backup import Backup, Unread
from pyrules.formats.save import RawSave, verify
from pyrules.formats.text import MAX_STORAGE_BYTES, size_of

from ..platform.host import new_id, now
from . import pictures
from .games import find_game, title_of
from .local_storage import BACKED_UP, SEEN, TABLE
from .open_table import LEDGER
from .store import Store

Choice = Literal["both", "replace", "skip"]


class Incoming(NamedTuple):
    """A table from outside, and this browser's version of it. `same` means that it brings nothing new."""

    raw: RawSave
    here: RawSave | None
    same: bool


def backup_text(store: Store, ids: Sequence[str] | None = None, *, site: str = "") -> str:
    """A backup of these tables, or else of everything, set-aside saves included."""
    summaries = [summary for summary in store.saved.summaries() if ids is None or summary.id in ids]
    tables = [raw_save_of(store, summary.id) for summary in summaries if not summary.fault]
    text = with_pictures(store, Backup(tables, now(), site=site)).text(
        [store.saved.text(summary.id) for summary in summaries if summary.fault]
    )
    if size_of(text) > MAX_STORAGE_BYTES:  # Only with tables that are held in memory beside a full storage.
        raise RulesError("Together these tables are more than can be restored. Back them up one at a time.")
    return text


def with_pictures(store: Store, backup: Backup) -> Backup:
    """The backup with the pictures of its characters."""
    return backup._replace(pictures=pictures.named_in(store.storage, map(RawSave.text, backup.tables)))


def raw_save_of(store: Store, id_: str) -> RawSave:
    """A table with its whole log. The open one comes from memory, which may be ahead of storage."""
    current = store.open_table
    raw = current.save.raw() if current and current.id == id_ else store.saved.read(id_)
    if LEDGER in raw.history:  # It means nothing on another device, or at a later time.
        raw = raw.but(history={key: value for key, value in raw.history.items() if key != LEDGER})
    return raw.with_whole_record(store.storage.get)


def note_backup(store: Store, ids: Sequence[str] | None = None) -> None:
    """Remember that these tables, or else all, were backed up now."""
    for id_ in ["", *(summary.id for summary in store.tables())] if ids is None else ids:
        store.storage.put(BACKED_UP + id_, str(now()))


async def checked(backup: Backup) -> Backup:
    """The backup with each table that its game refuses moved to `unread`. One with no game here stays."""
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
        if related and (here := raw_save_of(store, summary.id)).has_table_of(raw) and here.has_log_of(raw):
            return Incoming(raw, here, same=True)
    return Incoming(raw, raw_save_of(store, raw.id) if store.has(raw.id) else None, same=False)


def restore(store: Store, chosen: Sequence[tuple[RawSave, Choice]]) -> list[str]:
    """Store these, and the tables that they replace among the deleted ones: all of it, or nothing."""
    saved = store.saved
    keys: dict[str, str] = {}
    placed: dict[str, str] = {}  # The name of each, by its id.
    for raw, choice in chosen:
        if choice != "skip":
            table = _placed(store, raw, choice, placed)
            keys |= saved.moved_aside(table.id) | {TABLE + table.id: table.text()}
            placed[table.id] = table.name
    store.storage.write_all(keys)
    if store.open_table and store.open_table.id in placed:
        store.close()
    for id_ in placed:
        saved.clear_beside(id_)
    saved.forget_all()
    store.host.ask_to_persist()
    return list(placed)


def _placed(store: Store, raw: RawSave, choice: Choice, placed: dict[str, str]) -> RawSave:
    """The table under an id and a name that tell it from every other."""
    summary = store.saved.summary(raw.id)
    if raw.id in placed or (store.has(raw.id) and choice == "both") or (summary and summary.fault):
        raw = raw.with_table(id=new_id())
    elif summary:
        raw = raw.succeeding(raw_save_of(store, raw.id).version, new_id())
    if raw.name in (*placed.values(), *(one.name for one in store.tables() if one.id != raw.id)):
        return raw.with_table(name=store.saved.free_name(raw.name, "copy", placed.values()))
    return raw


def shorten_log(store: Store, id_: str, *, keep_record: bool) -> None:
    """Give up a table's Undo, and perhaps its long record too. Only the player's own choice leads here."""
    current = store.open_table if store.open_table and store.open_table.id == id_ else None
    raw = current.save.raw() if current else store.saved.read(id_)
    raw = (raw.without_undo() if keep_record else raw.without_history()).succeeding(raw.version, new_id())
    if current and current.ledger:
        raw = raw.but(history={**raw.history, LEDGER: current.ledger})
    for key in () if keep_record else store.saved.page_keys(id_):
        store.storage.remove(key)
    if current:
        current.rewrite(raw)
    else:
        store.storage.put(TABLE + id_, raw.text())
        store.saved.forget(id_)


def unseen(store: Store, backup: Backup) -> list[RawSave]:
    """An offline copy's tables that this browser has not yet taken in or asked about."""
    return [raw for raw in backup.tables if store.storage.get(_seen_key(raw)) is None]


def note_seen(store: Store, tables: Sequence[RawSave]) -> None:
    """Remember not to ask about these again, unless something is unsaved and the file is still needed."""
    for raw in () if store.saved.unsaved() else tables:
        store.storage.put(_seen_key(raw), "")


def _seen_key(raw: RawSave) -> str:
    digest = zlib.crc32(raw.without_history().text().encode())
    return f"{SEEN}{raw.id}:{raw.time}-{digest:x}"
