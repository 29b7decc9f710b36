"""Saves on their way between devices: in a backup, a link or an offline copy. See docs/save-format.md."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pyrules.engine.limits import check_case
from pyrules.errors import RulesError
from pyrules.formats.long_record import PageReader
from pyrules.formats.pictures import checksum, pictures_among
from pyrules.formats.save import RawSave, Save, name_in
from pyrules.formats.save_checks import expect, read_header, read_time
from pyrules.formats.save_version import SaveVersion
from pyrules.formats.text import (
    MAX_BYTES,
    MAX_NESTING,
    STORAGE_FORMAT,
    decode,
    nests_deeper,
    read_json,
    size_of,
    write_json,
)

FORMAT = "scarsheet-backup"
VERSION = 1
MAX_TABLES = 1000
_TABLE, _DELETED, _PICTURE = "scarsheet:table:", "scarsheet:deleted:", "scarsheet:picture:"
_KEYS = {
    *SaveVersion._fields,
    "format",
    "version",
    "table",
    "tables",
    "revisions",
    "history",
    "holds",
    "keys",
}


class Unread(NamedTuple):
    """A table of a backup that could not be read, and why."""

    name: str
    reason: str


class Backup(NamedTuple):
    """Tables in transit. With `characters_only`, their characters are to join a table of the receiver's."""

    tables: Sequence[RawSave]
    time: int = 0
    characters_only: bool = False
    site: str = ""  # Where an offline copy came from.
    unread: Sequence[Unread] = ()
    pictures: Sequence[str] = ()  # Those that its characters refer to. A link holds none.

    def text(self, set_aside: Sequence[str] = ()) -> str:
        """The file's text. One that is too large for a backup is written as a copy of storage instead."""
        text = self._text(set_aside)
        return text if _within_limits(text) else self._as_storage(set_aside)

    def _as_storage(self, set_aside: Sequence[str]) -> str:
        keys = {_TABLE + table.id: table.text() for table in self.tables}
        keys |= {f"{_TABLE}set-aside-{number}": text for number, text in enumerate(set_aside)}
        keys |= {_PICTURE + checksum(picture): picture for picture in self.pictures}
        head = {"format": STORAGE_FORMAT, "version": VERSION, "time": self.time}
        return write_json(head | ({"site": self.site} if self.site else {}) | {"keys": keys})

    def _text(self, set_aside: Sequence[str]) -> str:
        optional = {"holds": self.characters_only and "characters", "site": self.site, "set_aside": set_aside}
        optional["pictures"] = self.pictures
        head = {"format": FORMAT, "version": VERSION, "time": self.time}
        given = {key: value for key, value in optional.items() if value}
        return write_json(head | given | {"tables": [table.data for table in self.tables]})


def _within_limits(text: str) -> bool:
    return size_of(text) <= MAX_BYTES and not nests_deeper(text, MAX_NESTING)


def of_characters(save: Save, ids: Sequence[str], time: int) -> Backup:
    """These characters, and nothing else of their table."""
    table: dict[str, Any] = {
        "id": save.table.id,
        "game": save.table.game.id,
        "characters": [save.table.characters[id_].dump() for id_ in ids],
    }
    if save.table.game.define:
        table["definition"] = save.table.game.definition
    raw = RawSave.of(table, revisions={id_: dict(save.parts[id_].stamp) for id_ in ids})
    return Backup([raw], time, characters_only=True)


def is_backup(text: str) -> bool:
    """Whether this is meant to be one of Scarsheet's own files, however damaged."""
    return bool(re.search(r"""format["”'’]\s*:\s*["“'‘]\s*scarsheet-""", text, re.IGNORECASE))


def read_backup(data: bytes | str, *, may_be_empty: bool = False) -> Backup:
    """A backup, a single save, or a copy of storage. A table that cannot be read is named in `unread`."""
    text = _unwrapped(decode(data))
    if '"SCARSHEET-' in text and '"scarsheet-' not in text:
        raise RulesError(
            "The letter case of this backup was changed to capitals. Use the file as it was saved."
        )
    document = read_json(text)
    check_case(document, _KEYS)
    format_ = str(document.get("format")).strip().lower() if isinstance(document, dict) else ""
    if format_ == "scarsheet-table":
        raw = RawSave.read(document)
        return Backup([raw.with_whole_record(lambda _: None)], raw.time)
    saves = _saves_in_storage(document) if format_ == STORAGE_FORMAT else _saves_in_backup(document)
    if not (saves or may_be_empty):
        raise RulesError("This backup holds no tables.")
    site, pages = str(document.get("site")), document["keys"] if format_ == STORAGE_FORMAT else {}
    listed = document.get("pictures")
    stored = (value for key, value in pages.items() if key.startswith(_PICTURE))
    return _read_saves(saves, pages.get)._replace(
        pictures=pictures_among(listed if isinstance(listed, list) else stored),
        time=read_time(document),
        characters_only=str(document.get("holds")).lower() == "characters",
        site=site if re.fullmatch(r"https?://[^\s#]{1,300}", site) else "",
    )


def _unwrapped(text: str) -> str:
    """Without the code fence that a chat puts round pasted text. Line numbers stay as they were."""
    bare = text.strip()
    if bare.startswith("```") and bare.endswith("```"):
        return re.sub(r"```[A-Za-z]*", "", text.rstrip().rstrip("`"), count=1)
    return text


def _saves_in_backup(data: object) -> list[Any]:
    document = read_header(data, FORMAT, VERSION, "a Scarsheet backup")
    saves = expect(document.get("tables"), list, "The backup's “tables”")
    return [*saves, *expect(document.get("set_aside", []), list, "The backup's “set_aside”")]


def _saves_in_storage(data: object) -> list[Any]:
    document = read_header(data, STORAGE_FORMAT, VERSION, "a Scarsheet download")
    keys = expect(document.get("keys"), dict, "The download's “keys”")
    ids = (key.removeprefix(_TABLE) for key in keys if key.startswith(_TABLE))
    return [keys[_TABLE + id_] for id_ in ids if _DELETED + id_ not in keys]


def _read_saves(saves: Sequence[Any], read_page: PageReader) -> Backup:
    if len(saves) > MAX_TABLES:
        raise RulesError(f"A backup holds {MAX_TABLES} tables at most, and this has {len(saves)}.")
    tables, unread = [], []
    for number, save in enumerate(saves, 1):
        try:
            check_case(save, _KEYS)
            raw = RawSave.parse(save) if isinstance(save, str) else RawSave.read(save)
            tables.append(raw.with_whole_record(read_page))
        except RulesError as error:
            name = name_in(save if isinstance(save, str) else write_json(save))
            unread.append(Unread(name or f"Table {number}", str(error)))
    return Backup(tables, unread=tuple(unread))
