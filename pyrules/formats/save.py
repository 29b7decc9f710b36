"""The save format: one table with its history, revisions and dates. See docs/save-format.md."""

import os
import re
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from pyrules.engine import Character, Game, Table
from pyrules.engine.history import Entry, History
from pyrules.engine.limits import check_table
from pyrules.errors import RulesError
from pyrules.formats.long_record import Line, LongRecord, PageReader, line_of
from pyrules.formats.save_checks import check_outline, check_stamp, expect, read_header, read_time
from pyrules.formats.save_version import SaveVersion
from pyrules.formats.text import MAX_NESTING, read_json, write_json

_SLOT = os.urandom(16).hex()  # Holds the place of a list's items. No user's text can equal it.
FORMAT = "scarsheet-table"
VERSION = 1
_HISTORY_NESTING = 10  # History holds a value a few levels deeper than the table does.


class RawSave(NamedTuple):
    """A save as plain data. It needs no game, so a save whose game is missing is still carried whole."""

    data: Mapping[str, Any]

    @classmethod
    def of(cls, table: Mapping[str, Any], **rest: Any) -> "RawSave":
        """A save of this table, with `rest` as its other keys."""
        return cls({"format": FORMAT, "version": VERSION, "table": table, **rest})

    @classmethod
    def parse(cls, text: str) -> "RawSave":
        """Read a save from its text."""
        return cls.read(read_json(text, nesting=MAX_NESTING + _HISTORY_NESTING))

    @classmethod
    def read(cls, data: object) -> "RawSave":
        """Check the outline of a save that is plain data already."""
        save = read_header(data, FORMAT, VERSION, "a saved table")
        check_stamp(save)
        for revision in expect(save.get("writers", {}), dict, "“writers”").values():
            expect(revision, int, "A writer's revision")
        check_outline(expect(save.get("table"), dict, "The table"))
        for stamp in expect(save.get("revisions", {}), dict, "“revisions”").values():
            check_stamp(expect(stamp, dict, "A character's revision"))
        history = expect(save.get("history", {}), dict, "The history")
        for entry in (entry for stack in History._fields for entry in _stack(history, stack)):
            expect(entry, dict, "An entry of the history")
        LongRecord.read(history)
        return cls(save)

    @property
    def id(self) -> str:
        """The table's id."""
        return str(self.data["table"]["id"])

    @property
    def game(self) -> str:
        """The id of the table's game."""
        return str(self.data["table"]["game"])

    @property
    def game_name(self) -> str:
        """The name of a game of the table's own, or else empty text."""
        definition = self.data["table"].get("definition")
        return str(definition.get("name", ""))[:100] if isinstance(definition, dict) else ""

    @property
    def name(self) -> str:
        """The table's name."""
        return str(self.data["table"].get("name", ""))

    @property
    def revision(self) -> int:
        """How many times the table has changed."""
        return int(self.data.get("revision", 0))

    @property
    def time(self) -> int:
        """When the table last changed."""
        return int(self.data.get("time", 0))

    @property
    def version(self) -> SaveVersion:
        """Which version of the table this is."""
        return SaveVersion(self.time, self.revision, self.data.get("writers", {}))

    @property
    def characters(self) -> list[dict[str, Any]]:
        """The characters as plain data."""
        return list(self.data["table"]["characters"])

    @property
    def kept(self) -> tuple[dict[str, Any], ...]:
        """The foes kept for reuse. Damage among them is reported when the table is opened."""
        kept = self.data["table"].get("kept")
        return tuple(foe for foe in kept if isinstance(foe, dict)) if isinstance(kept, list) else ()

    @property
    def history(self) -> Mapping[str, Any]:
        """The steps to undo and to redo, and the long record, as plain data."""
        return dict(self.data.get("history", {}))

    def log(self) -> list[Line]:
        """Every step that the save itself tells of, in brief, the oldest first."""
        return [*LongRecord.read(self.history).earlier, *map(line_of, _stack(self.history, "done"))]

    def has_table_of(self, other: "RawSave") -> bool:
        """Whether it holds the other's table, whatever their logs, and perhaps named as a copy of it."""
        named_alike = self.name == other.name or self.name.startswith(f"{other.name[:80]} (copy")
        names = {"id": other.id, "name": other.name}
        return named_alike and {**self.data["table"], **names} == {**other.data["table"], **names}

    def has_log_of(self, other: "RawSave") -> bool:
        """Whether its log tells all that the other's does, and its Undo reaches as far."""
        mine, theirs = ({line_of(one) for one in _stack(raw.history, "done")} for raw in (self, other))
        return mine >= theirs and set(self.log()).issuperset(other.log())

    def time_of(self, character_id: str) -> int:
        """When this character last changed."""
        return int(self.data.get("revisions", {}).get(character_id, {}).get("time", self.time))

    def but(self, **changes: Any) -> "RawSave":
        """With changes to the save's own keys."""
        return RawSave({**self.data, **changes})

    def with_table(self, **changes: Any) -> "RawSave":
        """With changes to the table's keys."""
        return self.but(table={**self.data["table"], **changes})

    def with_whole_record(self, read: PageReader) -> "RawSave":
        """With the filed pages of its long record inside it, so that it can travel."""
        record = LongRecord.read(self.history)
        if not record.pages:
            return self
        whole = LongRecord(tuple(record.newest_first(self.id, read))[::-1])
        return self.but(history=_without(self.history, *LongRecord._fields) | whole.dump())

    def without_undo(self) -> "RawSave":
        """With nothing to undo or redo. The steps that were done stay in the long record."""
        record = LongRecord.read(self.history).extended(_stack(self.history, "done"))
        return self.but(history={**self.history, **record.dump(), "done": [], "undone": []})

    def succeeding(self, version: SaveVersion, writer: str) -> "RawSave":
        """As the revision after `version`, so that a tab which has that one open moves on to this."""
        return self.but(**version.next(writer, self.time)._asdict())

    def without_history(self) -> "RawSave":
        """Without the log, as a link carries it."""
        return RawSave(_without(self.data, "history", "writers"))

    def without_gm_notes(self) -> "RawSave":
        """Without the notes of the table and its prepared fights, and without the log, which holds them."""
        table = _without(self.data["table"], "notes")
        if isinstance(fights := table.get("prepared"), list):
            table["prepared"] = [
                _without(one, "notes") if isinstance(one, Mapping) else one for one in fights
            ]
        return RawSave({**self.without_history().data, "table": table})

    def text(self) -> str:
        """The save as JSON."""
        return write_json(self.data)

    def open(self, game: Game) -> "Save":
        """Read it by the rules of its game."""
        table = Table.load(game, self.data["table"])
        stacks, stamps = self.history, self.data.get("revisions", {})
        history = History(*(tuple(map(Entry.load, _stack(stacks, stack))) for stack in History._fields))
        fallback = {"revision": self.revision, "time": self.time}
        parts = {id_: _Part.of(one, stamps.get(id_, fallback)) for id_, one in table.characters.items()}
        rest = _without(self.data, "format", "version", *SaveVersion._fields, "table", "revisions", "history")
        unknown = _without(stacks, *History._fields, *LongRecord._fields)
        return Save(table, history, self.version, parts, rest, unknown, LongRecord.read(stacks))


class _Part(NamedTuple):
    """A character as JSON, and when they last changed. Kept while they are the very same object."""

    character: Character
    stamp: Mapping[str, Any]
    json: str

    @classmethod
    def of(cls, character: Character, stamp: Mapping[str, Any]) -> "_Part":
        return cls(character, stamp, write_json(character.dump()))


class Save(NamedTuple):
    """A save that has been opened: the table and its log as objects."""

    table: Table
    history: History
    version: SaveVersion
    parts: Mapping[str, _Part]
    unknown: Mapping[str, Any]
    unknown_in_history: Mapping[str, Any]
    record: LongRecord = LongRecord()

    @classmethod
    def new(cls, table: Table, time: int, *, writer: str = "") -> "Save":
        """The first save of a table."""
        unsaved = cls(table, History(), SaveVersion(time, 0, {}), {}, {}, {})
        return unsaved.after(table, History(), time, writer=writer)

    def after(
        self, table: Table, history: History, time: int, *, writer: str = "", dates: Mapping[str, int] = {}
    ) -> "Save":
        """The next revision. A changed character is dated `time`, unless `dates` has their date."""
        history, undone_dates = self._swap_dates(table, history)
        dates = {**undone_dates, **dates}
        version, parts = self.version.next(writer, time), {}
        for id_, character in table.characters.items():
            part = self.parts.get(id_)
            if part is None or part.character is not character:
                if character.id != id_:  # Only a damaged history leads here, and the save would not open.
                    raise RulesError("That step's saved record is damaged, so nothing was changed.")
                stamp = {"revision": version.revision, "time": dates.get(id_, time)}
                part = _Part.of(character, {**part.stamp, **stamp} if part else stamp)
            parts[id_] = part
        record = self.record.extended(entry.dump() for entry in _out_of_reach(self.history, history))
        return self._replace(table=table, history=history, version=version, parts=parts, record=record)

    def _swap_dates(self, table: Table, history: History) -> tuple[History, dict[str, int]]:
        """Undo and Redo give characters their dates back, so the entry that moved keeps the present ones."""
        name = "undone" if len(history.undone) > len(self.history.undone) else "done"
        stack, characters = getattr(history, name), table.characters
        if not stack or characters is self.table.characters or history is self.history:
            return history, {}
        changed = (id_ for id_, part in self.parts.items() if characters.get(id_) is not part.character)
        moved = stack[-1].but(dates={id_: self.time_of(id_) for id_ in changed})
        dates = {id_: read_time({"time": time}) for id_, time in stack[-1].dates.items()}
        return history._replace(**{name: (*stack[:-1], moved)}), dates

    def time_of(self, character_id: str) -> int:
        """When this character last changed."""
        return int(self.parts[character_id].stamp.get("time", self.version.time))

    def head(self) -> str:
        """How the text starts, which tells one revision from another."""
        return write_json(self._header()).removesuffix("}")

    def _header(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **self.version._asdict()}

    def text(self) -> str:
        """The save as JSON."""
        frame = {
            **self._header(),
            **self.unknown,
            "table": self.table.head() | {"characters": [_SLOT]},
            "revisions": {id_: part.stamp for id_, part in self.parts.items()},
            "history": {**self.unknown_in_history, **self.record.dump(), "done": [_SLOT], "undone": [_SLOT]},
        }
        # Characters and entries are already encoded. Encoding them all again would triple the cost of Apply.
        start, *ends = write_json(frame).split(f'"{_SLOT}"')
        lists: tuple[Iterable[_Part | Entry], ...] = (self.parts.values(), *self.history)
        return start + "".join(
            ",".join([one.json for one in items]) + end for items, end in zip(lists, ends, strict=True)
        )

    def raw(self) -> RawSave:
        """The same save as plain data."""
        return RawSave.parse(self.text())


def _out_of_reach(before: History, after: History) -> list[Entry]:
    """The oldest entries of `before`, which `after` can no longer undo."""
    oldest = [(one.id, one.time, one.title) for one in after.done[:1] or after.undone[-1:]]
    return list(takewhile(lambda one: (one.id, one.time, one.title) not in oldest, before.done))


def verify(raw: RawSave, game: Game) -> Save:
    """Open a save from outside, and refuse what no play could have made, before it is stored."""
    save = raw.open(game)
    check_table(save.table)
    return save


def name_in(text: str) -> str:
    """The table's name, as far as it can be made out in a save that cannot be read."""
    name = re.search(r'"table" *: *\{[^{]*?"name" *: *"([^"\\]{1,100})', text[:2000])
    return name[1] if name else ""


def _stack(history: Mapping[str, Any], name: str) -> Any:
    return expect(history.get(name, []), list, f"The history's “{name}”")


def _without(data: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in keys}
