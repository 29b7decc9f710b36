"""What the page saves for each table besides the table itself: where the player is, and their drafts."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from pyrules.engine import Character, Choice, Group, ListOf, MapOf, Record, Table, Text, Toggle
from pyrules.frontend import History

from ..drafts.draft import Draft
from ..drafts.relevance import is_overtaken
from ..drafts.upgrade import upgraded, with_faces_placed

UNREADABLE = (LookupError, TypeError, ValueError, AttributeError)


class UiState(Record):
    """One table's UI state. It is frozen, so each change gives a new one."""

    tab = Choice("The screen that a phone shows", ("sheet", "table", "log"))
    character = Text("Whose sheet is shown")
    no_shortcuts = Toggle("Single-letter shortcuts are off")
    unfinished = ListOf("Every draft", Group("Draft", Draft))
    overtaken = MapOf(
        "For each draft that play has left behind, the log entry at which it applies", Text("Id")
    )
    open = ListOf("The drafts whose forms are open", Text("Id"))

    @classmethod
    def read(cls, data: Mapping[str, Any], table: Table, history: History) -> tuple[Self, bool]:
        """Read it as this release or the first saved it. Also says whether every draft could be read."""
        ui, whole = cls.load({key: data[key] for key in data.keys() - {"drafts", "unfinished"}}), True
        for key, read in (("unfinished", Draft.load), ("drafts", lambda old: upgraded(old, history))):
            for saved in data.get(key, ()):
                try:
                    draft = read(saved)
                    draft.values(table)  # Raises for a draft that no form could draw.
                    if draft.who and not table.named(draft.who, Character):  # They left, or were never saved.
                        ui = ui.but(overtaken={draft.id: "", **ui.overtaken})
                    # The table is saved first, so a draft that the log already holds has been applied.
                    ui = ui if history.holds(draft.id) else ui.with_draft(draft, table)
                except UNREADABLE:
                    whole = False
        return ui, whole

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
