"""Taking tables off the device, and bringing them back."""

import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pyrules.errors import RulesError
from pyrules.formats.backup import Backup, Unread
from pyrules.formats.checks import verify
from pyrules.formats.save import Packed
from pyrules.formats.text import MAX_STORAGE_BYTES, size_of

from .games import find_game, title_of
from .host import new_id, now
from .shelf import Card, Shelf
from .storage import BACKED_UP, DELETED, DESK, SEEN, TABLE
from .store import Store

Choice = Literal["both", "replace", "skip"]


class Incoming(NamedTuple):
    """A table from outside, and the one `here` that it is a version of."""

    packed: Packed
    here: Card | None
    same: bool


def backup_text(store: Store, ids: Sequence[str] | None = None, *, site: str = "") -> str:
    """These tables, or else everything, set-aside saves included."""
    cards = [card for card in store.shelf.cards() if ids is None or card.id in ids]
    tables = [packed_of(store, card.id) for card in cards if not card.fault]
    if not cards:
        raise RulesError("There is nothing to back up yet.")
    text = Backup(tables, now(), site=site).text([store.shelf.text(card.id) for card in cards if card.fault])
    if size_of(text) > MAX_STORAGE_BYTES:  # Only with tables that are held in memory beside a full storage.
        raise RulesError("Together these tables are more than can be restored. Back them up one at a time.")
    return text


def packed_of(store: Store, id_: str) -> Packed:
    """The open table comes from memory, which may be ahead of storage."""
    opened = store.opened
    return opened.save.packed() if opened and opened.id == id_ else store.shelf.read(id_)


def note_backup(store: Store, ids: Sequence[str] | None = None) -> None:
    for id_ in ["", *(card.id for card in store.tables())] if ids is None else ids:
        store.storage.put(BACKED_UP + id_, str(now()))


async def checked(backup: Backup) -> Backup:
    """With every table that its game refuses moved to `unread`. One whose game is missing is kept whole."""
    tables, unread = [], list(backup.unread)
    for packed in backup.tables:
        game = await find_game(packed.game) if title_of(packed.game) else None
        try:
            if game:
                verify(packed, game)
            tables.append(packed)
        except RulesError as error:
            unread.append(Unread(packed.name or "A table", str(error)))
    return backup._replace(tables=tables, unread=unread)


def compare(store: Store, packed: Packed) -> Incoming:
    for card in store.tables():
        # A table that was once kept beside its namesake has another id, but still its date.
        related = card.id == packed.id or (card.game, card.time) == (packed.game, packed.time)
        if related and _same(packed_of(store, card.id), packed):
            return Incoming(packed, card, same=True)
    return Incoming(packed, store.shelf.card(packed.id) if store.has(packed.id) else None, same=False)


def _same(here: Packed, other: Packed) -> bool:
    named_alike = here.name == other.name or (here.id != other.id and here.name == _copy_name(other))
    names = {"id": other.id, "name": other.name}
    return named_alike and {**here.data["table"], **names} == {**other.data["table"], **names}


def _copy_name(packed: Packed) -> str:
    return f"{packed.name[:90]} (copy)"


def restore(store: Store, chosen: Sequence[tuple[Packed, Choice]]) -> list[str]:
    """Store all of these or none, and give their ids. A replaced table joins the deleted ones."""
    shelf = store.shelf
    placed: dict[str, Packed] = {}
    for packed, choice in chosen:
        if choice != "skip":
            table = _placed(store, packed, choice, taken=packed.id in placed)
            placed[table.id] = table
    old = {id_: shelf.text(id_) for id_ in placed if shelf.card(id_)}
    _write_all(shelf, list(placed.values()))
    if store.opened and store.opened.id in placed:
        store.close()
    for id_ in placed:
        for prefix in (DELETED, DESK, BACKED_UP):
            store.storage.remove(prefix + id_)
        shelf.forget(id_)
    for text in old.values():
        shelf.keep_as_deleted(text)
    store.host.ask_to_persist()
    return list(placed)


def _placed(store: Store, packed: Packed, choice: Choice, *, taken: bool) -> Packed:
    card = store.shelf.card(packed.id)
    if taken or (store.has(packed.id) and choice == "both"):
        return packed.with_table(id=new_id(), name=_copy_name(packed))
    if card and card.fault:
        return packed.with_table(id=new_id())
    if card:  # As the next revision of what it replaces, so that any other tab takes it up.
        return packed.but(**packed_of(store, card.id).lineage.next(new_id(), packed.time)._asdict())
    return packed


def _write_all(shelf: Shelf, tables: Sequence[Packed]) -> None:
    storage = shelf.storage
    whole = {TABLE + table.id: table.text() for table in tables}
    if storage.write_all(whole):
        return
    if storage.blocked:
        storage.held.update(whole)
    elif not storage.write_all({TABLE + table.id: table.with_history(0).text() for table in tables}):
        raise RulesError(
            "This will not fit in the browser's storage, so nothing was restored. "
            "Back up some tables, delete them for good, and try again."
        )


def unseen(store: Store, backup: Backup) -> list[Packed]:
    """An offline copy's tables that this browser has not yet taken in or asked about."""
    return [packed for packed in backup.tables if store.storage.get(_seen_key(packed)) is None]


def note_seen(store: Store, tables: Sequence[Packed]) -> None:
    """Not while anything is unsaved: the file must bring its tables again."""
    for packed in () if store.shelf.unsaved() else tables:
        store.storage.put(_seen_key(packed), "")


def _seen_key(packed: Packed) -> str:
    digest = zlib.crc32(packed.without_history().text().encode())
    return f"{SEEN}{packed.id}:{packed.time}-{digest:x}"
