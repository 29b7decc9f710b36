"""Saves on their way between devices: in a backup, a link or an offline copy. See docs/save-format.md."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from pyrules.engine import Game, Group, ListOf, MapOf, Maybe, Number, Record
from pyrules.engine.fields import Field
from pyrules.errors import RulesError, quoted
from pyrules.formats.lineage import Lineage
from pyrules.formats.save import Packed, Save, expect, name_in, read_header, read_time
from pyrules.formats.text import MAX_BYTES, MAX_NESTING, decode, nests_deeper, read_json, write_json

FORMAT = "scarsheet-backup"
RESCUE_FORMAT = "scarsheet-storage"
VERSION = 1
MAX_TABLES = 1000
_KEYS = {*Lineage._fields, "format", "version", "table", "tables", "revisions", "history", "holds", "keys"}


class Unread(NamedTuple):
    name: str
    reason: str


class Backup(NamedTuple):
    """With `characters_only`, each table is just the wrapping of characters who join some other table."""

    tables: Sequence[Packed]
    time: int = 0
    characters_only: bool = False
    site: str = ""  # Where an offline copy came from.
    unread: Sequence[Unread] = ()

    def text(self, set_aside: Sequence[str] = ()) -> str:
        """History is left out where it would carry the text past what can be read back."""
        text = self._text(self.tables, set_aside)
        if len(text.encode(errors="replace")) > MAX_BYTES or nests_deeper(text, MAX_NESTING):
            return self._text([table.with_history(0) for table in self.tables], set_aside)
        return text

    def _text(self, tables: Iterable[Packed], set_aside: Sequence[str]) -> str:
        optional = {"holds": self.characters_only and "characters", "site": self.site, "set_aside": set_aside}
        head = {"format": FORMAT, "version": VERSION, "time": self.time}
        given = {key: value for key, value in optional.items() if value}
        return write_json(head | given | {"tables": [table.data for table in tables]})


def of_characters(save: Save, ids: Sequence[str], time: int) -> Backup:
    """These characters, and nothing else of their table."""
    table = {
        "id": save.table.id,
        "game": save.table.game.id,
        "characters": [save.table.characters[id_].dump() for id_ in ids],
    }
    packed = Packed.of(table, revisions={id_: dict(save.parts[id_].stamp) for id_ in ids})
    return Backup([packed], time, characters_only=True)


def is_backup(text: str) -> bool:
    """Whether this is meant to be one of Scarsheet's own files, however damaged."""
    return bool(re.search(r"""format["”'’]\s*:\s*["“'‘]\s*scarsheet-""", text, re.IGNORECASE))


def read_backup(data: bytes | str) -> Backup:
    """A backup, a single save, or the rescue download. A table that cannot be read is named in `unread`."""
    text = _unwrapped(decode(data))
    if '"SCARSHEET-' in text and '"scarsheet-' not in text:
        raise RulesError(
            "The letter case of this backup was changed to capitals. Use the file as it was saved."
        )
    document = read_json(text)
    _check_case(document)
    format_ = str(document.get("format")).strip().lower() if isinstance(document, dict) else ""
    if format_ == "scarsheet-table":
        packed = Packed.read(document)
        return Backup([packed], packed.time)
    if format_ == RESCUE_FORMAT:
        return _read_rescue(read_header(document, RESCUE_FORMAT, VERSION, "a Scarsheet download"))
    document = read_header(document, FORMAT, VERSION, "a Scarsheet backup")
    saves = expect(document.get("tables"), list, "The backup's “tables”")
    set_aside = expect(document.get("set_aside", []), list, "The backup's “set_aside”")
    site = str(document.get("site"))
    return _read_saves([*saves, *set_aside])._replace(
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


def _read_rescue(document: Mapping[str, Any]) -> Backup:
    keys = expect(document.get("keys"), dict, "The download's “keys”")
    ids = (key.removeprefix("scarsheet:table:") for key in keys if key.startswith("scarsheet:table:"))
    return _read_saves(
        [keys[f"scarsheet:table:{id_}"] for id_ in ids if f"scarsheet:deleted:{id_}" not in keys]
    )


def _read_saves(saves: Sequence[Any]) -> Backup:
    if len(saves) > MAX_TABLES:
        raise RulesError(f"A backup holds {MAX_TABLES} tables at most, and this has {len(saves)}.")
    tables, unread = [], []
    for number, save in enumerate(saves, 1):
        try:
            _check_case(save)
            tables.append(Packed.parse(save) if isinstance(save, str) else Packed.read(save))
        except RulesError as error:
            name = name_in(save if isinstance(save, str) else write_json(save))
            unread.append(Unread(name or f"Table {number}", str(error)))
    if not tables and not unread:
        raise RulesError("This backup holds no tables.")
    return Backup(tables, unread=tuple(unread))


def _check_case(data: object, known: Iterable[str] = _KEYS) -> None:
    """Unknown keys are kept, so one in the wrong case would leave its field at the default unnoticed."""
    for key in data if isinstance(data, Mapping) else ():
        if key not in known and key.strip().lower() in known:
            wanted = key.strip().lower()
            raise RulesError(f"The letter case or spacing of {quoted(key)} changed: it must be “{wanted}”.")


def verify(packed: Packed, game: Game) -> Save:
    """Open a save from outside, and refuse what no play could have made, before it is stored."""
    save = packed.open(game)
    table = save.table
    _check_record(table.setup)
    _check_record(table.state)
    waiting = [*table.setup.kept, *(foe for fight in table.setup.prepared for foe in fight.foes)]
    for character in (*table.characters.values(), *map(game.character.load, waiting)):
        try:
            _check_record(character)
            character.report(), character.summary(), character.badges(), character.read_out()
            if character.id in table.characters:
                table.prompts(character)
        except RulesError as error:
            raise RulesError(f"Character {quoted(character.name)}: {error}") from None
        except (LookupError, ArithmeticError, ValueError, StopIteration) as error:
            raise RulesError(
                f"Character {quoted(character.name)} has values that do not fit together."
            ) from error
    return save


def _check_record(record: Record) -> None:
    _check_case(record.unknown, record.fields)
    for key, given in record.given.items():
        for field, value in _leaves(record.fields[key], given):
            if isinstance(field, Group):
                _check_record(value)
            # The rules may carry a sum past its limit, but not so far that drawing it would hang the page.
            elif isinstance(field, Number) and abs(value) > 10 * max(field.high, -field.low) + 1000:
                raise field.refuse(f"a whole number from {field.low} to {field.high}", value)


def _leaves(field: Field[Any], value: Any) -> Iterator[tuple[Field[Any], Any]]:
    if isinstance(field, Maybe):
        yield from () if value is None else _leaves(field.inner, value)
    elif isinstance(field, ListOf):
        yield from (leaf for item in value for leaf in _leaves(field.item, item))
    elif isinstance(field, MapOf):
        yield from (leaf for item in value.values() for leaf in _leaves(field.value, item))
    else:
        yield field, value
