"""Everything that the page shows, and the one place where the table changes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from pyrules import RulesError
from pyrules.engine import Character, Table
from pyrules.engine.command import Command
from pyrules.engine.history import History, submit
from pyrules.engine.outcome import Outcome, in_words

from .draft import Draft
from .store import Store, now
from .ui.commands import Sheet, command, name_of
from .ui.html import dom_id
from .view import View, view_of

DRAFT_SHEET = "screens.action:draft_sheet"
PROMPT_SHEET = "screens.prompts:prompt_sheet"
Tab = Literal["sheet", "table", "log"]


class App:
    def __init__(self, store: Store, refresh: Callable[[], None]) -> None:
        self.store = store
        self.refresh = refresh  # For what happens outside a command.
        self.wide = False
        self.printing = False
        self.busy = False  # A command is waiting, perhaps for a download.
        self.sheets: list[tuple[str, tuple[Any, ...]]] = []
        self.drafts: dict[str, Draft] = {}
        self.selected: list[str] = []
        self.scratch: dict[str, Any] = {}  # Screens' passing state, such as a search. Never saved.
        self.message: tuple[str, bool] | None = None  # Shown until the next tap; True for an error.
        self.announcement = ""
        self.focus = self.reveal = ""  # Ids of elements to focus and to scroll to, after the next paint.
        self._desk: dict[str, Any] | None = None
        self._table_id = ""

    @property
    def table(self) -> Table:
        if self.store.table is None:
            raise RulesError("No table is open.")
        return self.store.table

    @property
    def view(self) -> View:
        return view_of(self.table.game.id)

    @property
    def tab(self) -> Tab:
        tab = self.store.desk.get("tab")
        return tab if tab in ("table", "log") else "sheet"

    @property
    def character(self) -> Character | None:
        """Whose sheet is shown."""
        characters = self.table.characters
        return characters.get(str(self.store.desk.get("character"))) or next(iter(characters.values()), None)

    @property
    def draft(self) -> Draft:
        """The draft whose form is open."""
        for name, args in reversed(self.sheets):
            if name == DRAFT_SHEET and args[0] in self.drafts:
                return self.drafts[args[0]]
        raise RulesError("That action is no longer open.")

    def say(self, text: str, *, error: bool = False) -> None:
        self.message = text, error

    def show(self, function: Callable[..., Sheet | None] | str, *args: Any) -> None:
        self.sheets.append((name_of(function), args))

    def close(self) -> None:
        """Close the top sheet. A draft that holds a roll, a question or typing waits as a banner."""
        if self.sheets:
            name, args = self.sheets.pop()
            draft = self.drafts.get(args[0]) if name == DRAFT_SHEET else None
            if draft and not self._worth_keeping(draft):
                del self.drafts[draft.id]

    def close_all(self) -> None:
        while self.sheets:
            self.close()

    def close_menus(self) -> None:
        """A sheet that only led here is not returned to."""
        while self.sheets and self.sheets[-1][0].endswith(("menu", PROMPT_SHEET)):
            self.close()

    def _worth_keeping(self, draft: Draft) -> bool:
        outcome = draft.trial(self.table).outcome
        typed = draft.data.get("touched") and draft.do in ("add", "edit", *self.view.put_off)
        return bool(draft.faces or typed or (outcome and outcome.questions))

    def check_writable(self) -> None:
        if not self.store.writable:
            raise RulesError("This table is being played in another tab. Tap “Play here” to change it.")

    def commit(
        self,
        outcome: Outcome,
        action: Mapping[str, Any],
        *,
        id_: str = "",
        who: Sequence[str] = (),
        dates: Mapping[str, int] = {},
    ) -> None:
        before = self.table
        command = Command({"id": id_, "action": action, "faces": outcome.faces, "who": tuple(who)})
        history = submit(before, self.store.history, command, now()).history
        self.store.commit(outcome.table, history, dates)
        spoken = (outcome.title, outcome.headline, *in_words(outcome.steps)[:12])
        self.announcement = ". ".join(filter(None, spoken))
        self._follow(before, outcome.table)

    def _follow(self, before: Table, after: Table) -> None:
        """Go to a new character or to whose turn it is, and bring up what the rules newly ask."""
        if after.setup.turn not in ("", before.setup.turn) and (self.wide or self.tab == "table"):
            self.store.desk["character"], self.reveal = after.setup.turn, dom_id("row", after.setup.turn)
        for id_, character in after.characters.items():
            old = before.characters.get(id_)
            if old is None:
                if not character.foe or self.tab == "sheet":
                    self.store.desk["character"] = id_
            elif old is not character and _urgent(after, character) - _urgent(before, old):
                self.sheets.insert(self._above_prompts(), (PROMPT_SHEET, (id_,)))

    def _above_prompts(self) -> int:
        """Several prompts come up in the table's order."""
        names = [name for name, _ in self.sheets]
        return names.index(PROMPT_SHEET) if PROMPT_SHEET in names else len(names)

    def step_through(self, table: Table, history: History, announcement: str) -> None:
        from pyrules.engine.limits import check_table

        try:  # A restored history is checked only now, a step at a time.
            check_table(table, self.table)
        except RulesError as error:
            raise RulesError(f"That step’s saved record is damaged. {error}") from None
        self.store.commit(table, history)
        self.announcement = announcement

    def sync(self) -> None:
        """Bring the page's state and the saved desk together. Runs before each paint."""
        table, desk = self.store.table, self.store.desk
        if table is None:
            self._leave_table("")
            return
        if desk is not self._desk or table.id != self._table_id:
            self._leave_table(table.id)
            self._desk = desk
            self._read_desk()
        self.selected = [id_ for id_ in self.selected if id_ in table.characters]
        if self.store.writable:
            desk["drafts"] = [draft.data for draft in self.drafts.values()]
            desk["open"] = [args[0] for name, args in self.sheets if name == DRAFT_SHEET]
            self.store.save_desk()
        else:
            self.sheets = [sheet for sheet in self.sheets if sheet[0] != DRAFT_SHEET]

    def _leave_table(self, id_: str) -> None:
        self.sheets = [sheet for sheet in self.sheets if sheet[0] not in (DRAFT_SHEET, PROMPT_SHEET)]
        self.drafts, self._desk = {}, None
        if id_ != self._table_id:
            self.selected, self._table_id = [], id_

    def _read_desk(self) -> None:
        desk = self.store.desk
        # The table is saved first, so a draft that the log already holds has been applied.
        applied = {entry.id for stack in self.store.history for entry in stack}
        try:
            drafts = [Draft(data) for data in desk.get("drafts", []) if data["id"] not in applied]
            self.drafts = {draft.id: draft for draft in drafts}
            self.sheets += [(DRAFT_SHEET, (id_,)) for id_ in desk.get("open", []) if id_ in self.drafts]
        except (LookupError, TypeError, ValueError):
            self.say("An unfinished action could not be read back. The table itself is whole.", error=True)


def _urgent(table: Table, character: Character) -> set[str]:
    return {prompt.text for prompt in table.prompts(character) if prompt.urgent}


@command
def show(app: App, name: str, *args: Any) -> None:
    app.show(name, *args)


@command
def close(app: App) -> None:
    app.close()


@command
def dismiss_message(app: App) -> None:
    app.message = None


@command
def note(app: App, key: str, value: Any) -> None:
    app.scratch[key] = value


@command
def go(app: App, tab: Tab, character: str = "") -> None:
    app.store.desk["tab"] = tab
    if character:
        app.store.desk["character"] = character
    if tab == "sheet":
        app.selected = []
    app.reveal = "top"


@command
def undo(app: App) -> None:
    table, history = app.store.history.undo(app.table)
    app.step_through(table, history, f"Undid: {history.undone[-1].title}")


@command
def redo(app: App) -> None:
    table, history = app.store.history.redo(app.table)
    app.step_through(table, history, f"Redid: {history.done[-1].title}")
