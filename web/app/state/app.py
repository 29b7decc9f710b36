"""The whole state of the page, and the one place where the table changes."""

from collections.abc import Callable, Mapping
from typing import Concatenate, ParamSpec, TypeVar

from pyrules import RulesError
from pyrules.engine import Character, Table
from pyrules.frontend import Command, History, in_words, submit

from ..drafts.draft import Draft
from ..drafts.relevance import holds_work, is_overtaken
from ..drafts.upgrade import upgraded, with_faces_placed
from ..storage import Store, now
from .dialogs import MENUS, NEEDS, ActionForm, OpenDialog, RulesAsk, Shown
from .records import Cues, DeviceState, Message, ScreenState, UiState, VisitState

P = ParamSpec("P")
T = TypeVar("T")


class App:
    """Handlers change it, and screens only read it. `refresh` draws it after a change that no tap made."""

    def __init__(self, store: Store, refresh: Callable[[], None]) -> None:
        self.store, self.refresh = store, refresh
        self.ui, self.screen, self.visit, self.device = UiState(), ScreenState(), VisitState(), DeviceState()
        self.dialogs: list[OpenDialog] = []
        self.message: Message | None = None
        self.cues = Cues()
        self._ui_source: object = None
        self._table_id = ""

    @property
    def table(self) -> Table:
        """The open table."""
        if self.store.table is None:
            raise RulesError("No table is open.")
        return self.store.table

    @property
    def character(self) -> Character | None:
        """Whose sheet is shown."""
        characters = self.table.characters
        return characters.get(self.ui.character) or next(iter(characters.values()), None)

    @property
    def drafts(self) -> dict[str, Draft]:
        """The unfinished actions by id, without those that play has left behind."""
        return {draft.id: draft for draft in self.ui.unfinished if draft.id not in self.ui.overtaken}

    @property
    def draft(self) -> Draft:
        """The draft whose form is open."""
        for shown in reversed(self.dialogs):
            if isinstance(shown, ActionForm) and shown.draft in self.drafts:
                return self.drafts[shown.draft]
        raise RulesError("That action is no longer open.")

    def has_table(self, *_: object) -> bool:
        """For dialogs that need an open table."""
        return self.store.table is not None

    def has_character(self, id_: str, *_: object) -> bool:
        """For dialogs about one character."""
        return self.has_table() and id_ in self.table.characters

    def say(self, text: str, *, error: bool = False) -> None:
        """Show a message until the next tap."""
        self.message = Message(text, error)

    def put_draft(self, draft: Draft) -> None:
        """Add a draft, or replace the one with its id."""
        drafts = {one.id: one for one in (*self.ui.unfinished, with_faces_placed(draft, self.table))}
        self.ui = self.ui.but(unfinished=tuple(drafts.values()))

    def discard(self, *ids: str) -> None:
        """Drop these drafts. Their forms close when the state settles."""
        kept = tuple(draft for draft in self.ui.unfinished if draft.id not in ids)
        overtaken = {id_: entry for id_, entry in self.ui.overtaken.items() if id_ not in ids}
        self.ui = self.ui.but(unfinished=kept, overtaken=overtaken)

    def show(self, draw: Callable[Concatenate["App", P], object], *args: P.args, **_: P.kwargs) -> None:
        """Open a dialog on top of the others."""
        self.dialogs.append(Shown(draw, args))

    def dialog_state(self, kind: type[T]) -> T:
        """The state that the topmost dialog with this `kind` of state was opened with."""
        shown = (arg for one in reversed(self.dialogs) if isinstance(one, Shown) for arg in one.args)
        if found := next((arg for arg in shown if isinstance(arg, kind)), None):
            return found
        raise RulesError("That dialog is no longer open.")

    def close(self) -> None:
        """Close the top dialog. A draft that holds any work waits as a banner."""
        shown = self.dialogs.pop() if self.dialogs else None
        draft = self.drafts.get(shown.draft) if isinstance(shown, ActionForm) else None
        if draft and not holds_work(draft, self.table):
            self.discard(draft.id)

    def close_menus(self) -> None:
        """Close the dialogs that only led here, so that they are not returned to."""
        while self.dialogs and _only_leads_on(self.dialogs[-1]):
            self.dialogs.pop()

    def submit(self, command: Command, dates: Mapping[str, int] = {}) -> None:
        """Carry out a command, log it and save the table. `dates` are those of characters from elsewhere."""
        before = self.table
        table, history, outcome = submit(before, self.store.history, command, now())
        spoken = ". ".join(filter(None, (outcome.title, outcome.headline, *in_words(outcome.steps)[:12])))
        self.save(table, history, spoken, dates)
        if table.setup.turn not in ("", before.setup.turn) and (self.device.wide or self.ui.tab == "table"):
            self.ui, self.cues.row = self.ui.but(character=table.setup.turn), table.setup.turn
        asking = []
        for id_, character in table.characters.items():
            old = before.characters.get(id_)
            if old is None and (not character.foe or self.ui.tab == "sheet"):
                self.ui = self.ui.but(character=id_)
            elif old and old is not character and _urgent(table, character) - _urgent(before, old):
                asking.append(RulesAsk(id_))
        at = next((at for at, one in enumerate(self.dialogs) if isinstance(one, RulesAsk)), len(self.dialogs))
        self.dialogs[at:at] = reversed(asking)  # They come up in the table's order, after any that wait.

    def save(self, table: Table, history: History, announcement: str, dates: Mapping[str, int] = {}) -> None:
        """Make this the open table, after a command, an undo or a redo, and review the drafts against it."""
        before, was_at = self.table, _position(self.store.history)
        self.store.commit(table, history, dates)
        self.cues.announcement = announcement
        self.discard(*(id_ for id_ in self.drafts if history.holds(id_)))
        ended = {id_: was_at for id_, one in self.drafts.items() if is_overtaken(one, before, table, history)}
        waiting = {id_: at for id_, at in self.ui.overtaken.items() if at != _position(history)}
        self.ui = self.ui.but(overtaken=waiting | ended)
        self.discard(*(id_ for id_, at in waiting.items() if at and not history.holds(at)))
        if ended:
            self.say("An unfinished action no longer applies. It comes back if this step is taken back.")

    def settle(self) -> None:
        """Bring the pieces into step with the table, and save the UI state. It runs before every paint."""
        if self.store.ui_state is not self._ui_source:
            self._read_ui_state()
        self.dialogs = [shown for shown in self.dialogs if self._applies(shown)]
        if self.store.table:
            self.screen.selected = tuple(id_ for id_ in self.screen.selected if id_ in self.table.characters)
            forms = tuple(shown.draft for shown in self.dialogs if isinstance(shown, ActionForm))
            self.store.save_ui_state(self.ui.but(open=forms).dump())

    def _applies(self, shown: OpenDialog) -> bool:
        match shown:
            case ActionForm(draft):
                return self.store.writable and draft in self.drafts
            case RulesAsk(who):
                return self.has_character(who) and bool(_urgent(self.table, self.table.characters[who]))
        return shown.draw not in NEEDS or NEEDS[shown.draw](self, *shown.args)

    def _read_ui_state(self) -> None:
        """Another table was opened, or this tab has taken over from another."""
        self._ui_source, self.ui, table = self.store.ui_state, UiState(), self.store.table
        self.dialogs = [shown for shown in self.dialogs if isinstance(shown, Shown)]
        if self._table_id != (table.id if table else ""):
            self._table_id, self.screen = table.id if table else "", ScreenState()
        try:
            saved = UiState.load(self.store.ui_state)
            self.ui = saved.but(drafts=())
            for data in saved.drafts:
                self.put_draft(upgraded(data))
        except (LookupError, TypeError, ValueError, AttributeError):
            self.say("An unfinished action could not be read back. The table itself is whole.", error=True)
        # The table is saved first, so a draft that the log already holds has been applied.
        self.discard(*filter(self.store.history.holds, self.drafts))
        self.dialogs += map(ActionForm, self.ui.open)


def _only_leads_on(shown: OpenDialog) -> bool:
    return isinstance(shown, RulesAsk) or (isinstance(shown, Shown) and shown.draw in MENUS)


def _position(history: History) -> str:
    return history.done[-1].id if history.done else ""


def _urgent(table: Table, character: Character) -> set[str]:
    return {prompt.text for prompt in table.prompts(character) if prompt.urgent}
