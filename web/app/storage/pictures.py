"""Pictures are stored once, apart from the tables, so that no save, patch, link or report holds one."""

from collections.abc import Iterable, Sequence

from pyrules.formats.pictures import checksum, is_picture

from .local_storage import PICTURE, TABLE, LocalStorage

MOST_PICTURES = 100


def read(storage: LocalStorage, name: str) -> str:
    """The picture with this checksum, or "" if it is not here or is no picture."""
    picture = storage.get(PICTURE + name) or ""
    return picture if is_picture(picture) else ""


def named_in(storage: LocalStorage, texts: Iterable[str]) -> list[str]:
    """The pictures that these saves refer to."""
    names = storage.ids(PICTURE)
    saves = "".join(texts) if names else ""
    return [picture for name in names if f'"{name}"' in saves and (picture := read(storage, name))]


def drop_unused(storage: LocalStorage) -> None:
    """Remove those that no table refers to, even in its log."""
    saves = "".join(storage.get(TABLE + id_) or "" for id_ in storage.ids(TABLE))
    for name in storage.ids(PICTURE):
        if f'"{name}"' not in saves:
            storage.remove(PICTURE + name)


def keep(storage: LocalStorage, pictures: Sequence[str]) -> bool:
    """Store pictures that have been checked. False if there are too many for all of them to stay."""
    if pictures and len(storage.ids(PICTURE)) + len(pictures) > MOST_PICTURES:
        drop_unused(storage)
    new = [one for one in dict.fromkeys(pictures) if not read(storage, checksum(one))]
    room = max(MOST_PICTURES - len(storage.ids(PICTURE)), 0) if new else 0
    for picture in new[:room]:
        storage.put(PICTURE + checksum(picture), picture)
    return len(new) <= room
