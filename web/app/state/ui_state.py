"""What the page saves for each table besides the table itself: where the player is, and their drafts."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from pyrules.engine import Choice, Group, ListOf, MapOf, Record, Table, Text, Toggle
from pyrules.frontend import History

from ..drafts.draft import Draft
from ..drafts.relevance import is_overtaken
from ..drafts.upgrade import upgraded, with_faces_placed


class UiState(Record):
    """It is frozen, so each change gives a new one."""

    tab = Choice("The screen that a phone shows", ("sheet", "table", "log"))
    character = Text("Whose sheet is shown")
    no_shortcuts = Toggle("Single-letter shortcuts are off")
    unfinished = ListOf("Every draft", Group("Draft", Draft))
    overtaken = MapOf(
        "For each draft that play has left behind, the log entry at which it applies", Text("Id")
    )
    open = ListOf("The drafts whose forms are open", Text("Id"))

    @classmethod
    def read(cls, data: Mapping[str, Any], table: Table, history: History) -> Self:
        """Read it as it was saved, by this release or the first."""
        ui = cls.load({key: value for key, value in data.items() if key != "drafts"})
        for old in data.get("drafts", ()):
            ui = ui.with_draft(upgraded(old), table)
        # The table is saved first, so a draft that the log already holds has been applied.
        return ui.without_drafts(*filter(history.holds, ui.drafts))

    @cached_property
    def drafts(self) -> dict[str, Draft]:
        """The drafts by id, without those that play has left behind."""
        return {draft.id: draft for draft in self.unfinished if draft.id not in self.overtaken}

    def with_draft(self, draft: Draft, table: Table) -> Self:
        """With this draft added, or in place of the one with its id."""
        drafts = {one.id: one for one in (*self.unfinished, with_faces_placed(draft, table))}
        return self.but(unfinished=tuple(drafts.values()))

    def without_drafts(self, *ids: str) -> Self:
        """Without these drafts."""
        overtaken = {id_: entry for id_, entry in self.overtaken.items() if id_ not in ids}
        return self.but(
            unfinished=tuple(one for one in self.unfinished if one.id not in ids), overtaken=overtaken
        )

    def after_change(self, before: Table, was: History, table: Table, history: History) -> Self:
        """A draft that the change has overtaken is hidden, until Undo or Redo returns to where it applied."""
        gone = [id_ for id_, entry in self.overtaken.items() if entry and not history.holds(entry)]
        ui = self.without_drafts(*gone, *filter(history.holds, self.drafts))
        hidden = {id_: entry for id_, entry in ui.overtaken.items() if entry != _newest(history)}
        ended = {
            id_: _newest(was) for id_, one in ui.drafts.items() if is_overtaken(one, before, table, history)
        }
        return ui.but(overtaken=hidden | ended)


def _newest(history: History) -> str:
    return history.done[-1].id if history.done else ""
