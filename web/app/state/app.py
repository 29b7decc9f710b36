"""The whole state of the page, and the one place where the table changes."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from pyrules import RulesError
from pyrules.engine import Character, Table
from pyrules.frontend import Command, History, in_words, submit, who_of

from ..drafts.draft import Draft
from ..drafts.relevance import holds_work
from ..storage import Store, now
from .dialogs import MENUS, NEEDS, ActionForm, OpenDialog, RulesAsk, Shown
from .records import Cues, DeviceState, Message, ScreenState, VisitState
from .ui_state import UNREADABLE, UiState

if TYPE_CHECKING:
    from ..live.session import Session

P = ParamSpec("P")
T = TypeVar("T")
SETS_UP_TABLE = "new-table"  # The variant of a form whose table was made for it.


class App:
    """Handlers change it, and screens only read it. `refresh` draws it after a change that no tap made."""

    def __init__(self, store: Store, refresh: Callable[[], None]) -> None:
        self.store, self.refresh = store, refresh
        self.ui, self.screen, self.visit, self.device = UiState(), ScreenState(), VisitState(), DeviceState()
        self.dialogs: list[OpenDialog] = []
        self.message: Message | None = None
        self.cues = Cues()
        self.live: Session | None = None
        self.jobs: list[Callable[[], Awaitable[None]]] = []  # Work that no tap began, for the shell to start.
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
        """The unfinished actions, by id."""
        return self.ui.drafts

    @property
    def draft(self) -> Draft:
        """The draft whose form is open."""
        for shown in reversed(self.dialogs):
            if isinstance(shown, ActionForm) and shown.draft in self.drafts:
                return self.drafts[shown.draft]
        raise RulesError("That action is no longer open.")

    @property
    def open_forms(self) -> tuple[str, ...]:
        """The ids of the drafts whose forms are open."""
        return tuple(shown.draft for shown in self.dialogs if isinstance(shown, ActionForm))

    def has_table(self, *_: object) -> bool:
        """For dialogs that need an open table."""
        return self.store.table is not None

    def has_character(self, id_: str, *_: object) -> bool:
        """For dialogs about one character."""
        return self.has_table() and id_ in self.table.characters

    def owns(self, id_: str) -> bool:
        """Whether a character is this device's to change. At a live table, the others are copies."""
        return self.live is None or self.live.peer.owns(id_)

    def say(self, text: str, *, error: bool = False) -> None:
        """Show a message until the next tap."""
        self.message = Message(text, error)

    def put_draft(self, draft: Draft) -> None:
        """Add a draft, or replace the one with its id."""
        self.ui = self.ui.with_draft(draft, self.table)

    def discard(self, id_: str) -> None:
        """Drop a draft, and a table that was made only for it. Its form closes when the state settles."""
        draft, self.ui = self.drafts.get(id_), self.ui.without_drafts(id_)
        if draft and draft.form.variant == SETS_UP_TABLE and self._is_unused():
            table_id = self.table.id
            self.store.close()
            self.store.saved.destroy(table_id)

    def _is_unused(self) -> bool:
        history = self.store.history
        begun = self.table.characters or history.done or history.undone or self.drafts or self.live
        return self.store.writable and not begun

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
        if self.live:
            self.live.submit(command)
            return
        before = self.table
        table, history, outcome = submit(before, self.store.history, command, now())
        spoken = ". ".join(filter(None, (outcome.title, outcome.headline, *in_words(outcome.steps)[:12])))
        self.save(table, history, spoken, dates)
        self._follow(before, table)

    def _follow(self, before: Table, table: Table) -> None:
        """Go to a new character or to whose turn it is, and bring up what the rules newly ask."""
        turn = table.setup.turn
        if turn not in ("", before.setup.turn) and (self.device.wide or self.ui.tab == "table"):
            self.ui, self.cues.row = self.ui.but(character=turn) if self.owns(turn) else self.ui, turn
        asking = []
        for id_, character in table.characters.items():
            old = before.characters.get(id_)
            if old is character or not self.owns(id_):
                continue
            if old is None and (not character.foe or self.ui.tab == "sheet"):
                self.ui = self.ui.but(character=id_)
            elif old and _urgent(table, character) - _urgent(before, old):
                asking.append(RulesAsk(id_))
        at = next((at for at, one in enumerate(self.dialogs) if isinstance(one, RulesAsk)), len(self.dialogs))
        self.dialogs[at:at] = reversed(asking)  # They come up in the table's order, after any that wait.

    def save(self, table: Table, history: History, announcement: str, dates: Mapping[str, int] = {}) -> None:
        """Make this the open table, after a command, an undo or a redo, and review the drafts against it."""
        before, was = self.table, self.store.history
        if self.live:
            self.live.follow(table, history)
        else:
            self.store.commit(table, history, dates)
            self._review_drafts(before, was)
        self.cues.announcement = announcement

    def _played(self, before: Table, was: History) -> None:
        """The live table has changed, by a tap here or by a message."""
        done = self.store.history.done
        is_new = bool(done) and not was.holds(done[-1].id)
        if is_new or len(done) != len(was.done):
            self._review_drafts(before, was)
        if is_new:
            self.cues.announcement = ". ".join(filter(None, (done[-1].title, done[-1].headline)))
            if (actor := next(filter(self.owns, who_of(done[-1].action)), "")) and not self.owns(""):
                self.ui = self.ui.but(character=actor)  # A player's buttons are their own again.
        if is_new or before.setup.turn != self.table.setup.turn:
            self._follow(before, self.table)

    def _review_drafts(self, before: Table, was: History) -> None:
        hidden = self.ui.overtaken
        self.ui = self.ui.after_change(before, was, self.table, self.store.history)
        if self.ui.overtaken.keys() - hidden.keys():
            self.say("An unfinished action no longer applies. It comes back if this step is taken back.")

    def settle(self) -> None:
        """Bring the pieces into step with the table, and save the UI state. It runs before every paint."""
        if self.store.ui_state is not self._ui_source:
            self._read_ui_state()
        if self.live or (self.store.open_table and self.store.open_table.ledger):
            self._settle_live()
        self.dialogs = [shown for shown in self.dialogs if self._applies(shown)]
        if self.live and not self.dialogs and (draft := self.live.inbox.next_form()):
            self.put_draft(draft)
            self.dialogs.append(ActionForm(draft.id))
        if self.store.table:
            self.screen.selected = tuple(id_ for id_ in self.screen.selected if id_ in self.table.characters)
            self.store.save_ui_state(self.ui.but(open=self.open_forms).dump())

    def _settle_live(self) -> None:
        from ..live.lifecycle import session_of

        self.live = live = session_of(self.store, self.live, self._played, self.refresh)
        if live and self.store.writable and not live.running:
            live.running = True
            self.jobs.append(live.beat)
        asked = [draft for draft in self.ui.unfinished if draft.request]
        # A result that is put off is fitted to the sheet afresh when it is next opened.
        closed = [one.id for one in asked if one.form.variant == "result" and one.id not in self.open_forms]
        if closed := closed + [one.id for one in asked if not (live and live.inbox.find(one.request))]:
            self.ui = self.ui.without_drafts(*closed)
        if live:
            live.inbox.shown.update(one.request for one in asked)
        if live and (gained := live.gained):
            self.ui, live.gained = self.ui.but(character=gained, tab="sheet"), ""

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
        whole = table is None
        with suppress(*UNREADABLE):
            if table:
                self.ui, whole = UiState.read(self.store.ui_state, table, self.store.history)
        if not whole:
            self.say("An unfinished action could not be read back. The table itself is whole.", error=True)
        self.dialogs += map(ActionForm, self.ui.open)


def _only_leads_on(shown: OpenDialog) -> bool:
    return isinstance(shown, RulesAsk) or (isinstance(shown, Shown) and shown.draw in MENUS)


def _urgent(table: Table, character: Character) -> set[str]:
    return {prompt.text for prompt in table.prompts(character) if prompt.urgent}
