"""The open table: its save, its UI state, and how it meets another tab's version of it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.formats.save import RawSave, Save
from pyrules.formats.text import MAX_BYTES, read_json
from pyrules.frontend import History

from ..platform.host import Host, new_id, now
from .election import Participant, WriterElection
from .local_storage import TABLE, UI_STATE
from .saved_tables import NAMES_IN_SUMMARY, SavedTables, TableSummary

LEDGER = "live"  # The key in a save's history under which a live table keeps its ledger.


class OpenTable(Participant):
    """The table in play in this tab."""

    def __init__(self, save: Save, saved: SavedTables, host: Host, changed: Callable[[], None]) -> None:
        self.id, self.save, self.changed = save.table.id, save, changed
        self.found, self.since = save.version, now()
        self._saved, self._storage, self._key, self._writer = saved, saved.storage, TABLE + self.id, new_id()
        self._handed_ui_state: str | None = None
        self._ui_text = saved.storage.get(UI_STATE + self.id) or "{}"
        self.ui_state = _read_ui_state(self._ui_text)
        self.election = WriterElection(host, self.id, self)

    @property
    def ledger(self) -> Mapping[str, Any] | None:
        """What is remembered of playing together, if the table is live."""
        ledger = self.save.unknown_in_history.get(LEDGER)
        return ledger if isinstance(ledger, dict) else None

    def commit(
        self,
        table: Table,
        history: History,
        dates: Mapping[str, int],
        ledger: Mapping[str, Any] | None = None,
    ) -> None:
        """Save the next revision, and tell the other tabs. An empty `ledger` removes the ledger."""
        save, storage = (
            self.save.after(table, history, now(), writer=self._writer, dates=dates),
            self._storage,
        )
        if ledger is not None:
            rest = {key: value for key, value in save.unknown_in_history.items() if key != LEDGER}
            save = save._replace(unknown_in_history=rest | ({LEDGER: ledger} if ledger else {}))
        if self._key not in storage.in_memory:  # Else the stored save still needs its oldest page.
            save = save._replace(record=save.record.filed(self.id, storage.write, storage.remove))
        self.write(save)
        self.election.played()

    def rewrite(self, raw: RawSave) -> None:
        """Make this the next revision, whether this tab is the writer or not."""
        self._meet(raw.text())
        self.write(self.save)
        if self.election.writing:
            self.election.played()

    def write(self, save: Save) -> None:
        """Store a save."""
        table, text = save.table, save.text()
        if len(text) > MAX_BYTES:
            raise RulesError("That would make this table too large to save: with its Undo it can be 5 MB.")
        names = tuple(character.name for character in islice(table.characters.values(), NAMES_IN_SUMMARY))
        setup, time = table.setup, save.version.time
        summary = TableSummary(
            table.id,
            setup.name,
            table.game.id,
            time,
            len(table.characters),
            names,
            setup.kept,
            game_name=table.game.definition.get("name", ""),
        )
        self._saved.save(summary, text)
        self.save = save

    def save_ui_state(self, text: str) -> None:
        """Store the UI state, if it changed and this tab is the writer."""
        if self.election.writing and text != self._ui_text:
            self._storage.put(UI_STATE + self.id, text)
            self._ui_text = text

    def check_storage(self, *, unsaved: bool = False) -> None:
        """Take up what another tab stored, or mend it if it is behind. RulesError if it cannot be read.

        A follower mends it only when it knows that the table is `unsaved`.
        """
        stored = self._storage.area.get(self._key)
        if stored is not None:
            self._meet(stored)
        if (stored or "").startswith(self.save.head()):
            self._storage.in_memory.pop(self._key, None)
        elif self.election.writing or unsaved:
            self.write(self.save)

    def snapshot(self, *, with_ui_state: bool) -> dict[str, str]:
        unsaved = {"unsaved": "yes"} if self._key in self._storage.in_memory else {}
        return {"save": self.save.text()} | unsaved | ({"desk": self._ui_text} if with_ui_state else {})

    def adopt(self, snapshot: dict[str, str]) -> None:
        self._handed_ui_state, unsaved = snapshot.get("desk"), "unsaved" in snapshot
        with suppress(RulesError):  # A newer app's table, which is set aside when its write arrives.
            if self._meet(snapshot["save"]) or unsaved:
                if self.election.writing or unsaved:
                    self.check_storage(unsaved=unsaved)
                self.changed()

    def writer_changed(self) -> None:
        if self.election.writing:
            self._ui_text = self._storage.get(UI_STATE + self.id) or "{}"
            self.save_ui_state(self._handed_ui_state or self._ui_text)
            self.ui_state = _read_ui_state(self._ui_text)
            with suppress(RulesError):
                self.check_storage()
        else:
            self._storage.in_memory.pop(UI_STATE + self.id, None)  # The new writer keeps it from now on.
        self._handed_ui_state = None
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
            self._saved.keep_apart(raw if mine.outranks(theirs) else self.save.raw())
            if mine.outranks(theirs):
                return False
        self.save, self._writer = save, new_id()
        self._storage.in_memory.pop(self._key, None)
        self._saved.forget(self.id)
        return True


def _read_ui_state(text: str) -> dict[str, Any]:
    try:
        data = read_json(text)
    except RulesError:
        return {}
    return data if isinstance(data, dict) else {}
