"""Starts the page, and turns each of its events into a call of a handler and a paint."""

import json
import zlib
from asyncio import Task, get_event_loop
from collections.abc import Awaitable, Callable
from typing import Any

import js
from pyscript.ffi import create_proxy

from ..games import view_of
from ..platform import browser, device
from ..screens import links, offline, table
from ..screens.errors import report
from ..screens.home import open_sample
from ..state import background
from ..state.app import App
from ..state.navigation import redo, undo
from ..state.records import Cues
from ..storage import Store
from ..storage.local_storage import OPENING, try_to_set
from ..widgets.events import find
from . import warm_up
from .painter import Painter

WIDE = "(min-width: 62em)"
TAKES_TEXT = "input:not([type=checkbox]), textarea, select"
BETWEEN_SLICES = 0.004  # Seconds.
_LETTER_HANDLERS: dict[str, Callable[[App], object]] = {
    "j": lambda app: table.move(app, 1),
    "k": lambda app: table.move(app, -1),
    "x": table.toggle_current,
    "?": lambda app: app.show(links.shortcuts_dialog),
}


class Page:
    """Joins the state to the document."""

    def __init__(self) -> None:
        self.app = App(Store(self.refresh, browser.Browser()), self.refresh)
        self.painter = Painter(lambda: self.run(App.close))
        self._tasks: dict[Awaitable[None], Task[None]] = {}
        self._fetches: dict[str, Task[None]] = {}  # By game.
        self._jobs: set[Task[None]] = set()
        self._link_preview: object = None
        self._started = False
        self._guarding_back = False
        self._working = False

    async def start(self) -> None:
        """Open the last table or the address's fragment, paint, and begin to listen."""
        wide = js.matchMedia(WIDE)
        self.app.device.wide = wide.matches
        await self._finish(self._arrive(first=True))
        self._started = True
        self.refresh()
        listeners: list[tuple[Any, str, Callable[[Any], None]]] = [
            (js.document, "click", self._tapped),
            (js.document, "input", self._typed),
            (js.document, "keydown", self._key_pressed),
            (js.document, "visibilitychange", self._came_back),
            (js.window, "popstate", self._went_back),
            (js.window, "hashchange", lambda _: self.run(lambda _: self._arrive(first=False))),
            (js.window, "beforeprint", lambda _: self._set("printing", True)),
            (js.window, "afterprint", self._printed),
            (wide, "change", lambda event: self._set("wide", event.matches)),
        ]
        for target, event, listener in listeners:
            target.addEventListener(event, create_proxy(listener))
        js.scarsheet.ready()
        warm_up.resume_collecting()
        offline.watch(self.app)
        self._unpacking = Task(warm_up.unpack_the_rest(), loop=get_event_loop())
        browser.ask_before_leaving(lambda: bool(self.app.store.saved.unsaved()))

    async def _arrive(self, *, first: bool) -> None:
        fragment = js.location.hash.removeprefix("#")
        if fragment:  # Once used it is dropped, so that a reload returns to where the player is by then.
            js.history.replaceState(js.history.state, "", js.location.href.partition("#")[0])
        session, carried = self.app.store.host.session, browser.carried_text() if first else ""
        fragment = fragment or (first and session.get(OPENING)) or ""
        sample = fragment.removeprefix("sample=") if fragment.startswith("sample=") else None
        try:
            if sample is not None:
                await open_sample(self.app, sample.strip().lower())
        finally:
            if first and self.app.store.table is None:
                await self.app.store.start(carried and f"{zlib.crc32(carried.encode()):x}")
        if carried:
            await links.take_in(self.app, carried)
        if fragment.lower().startswith(("share", "join")):
            self.app.settle()  # First, so that a form which was left open does not cover the preview.
            await links.read(self.app, f"#{fragment}")
            if self.app.dialogs:  # A link that only renews a copy needs no preview.
                self._link_preview = self.app.dialogs[-1]
                try_to_set(session, OPENING, fragment)  # A reload shows it again, until it is answered.

    def run(self, handler: Callable[..., Any], *args: Any) -> None:
        """Call a handler, and paint. An error leaves the table as it was: only whole outcomes are saved."""
        self.app.message = None
        try:
            if (work := handler(self.app, *args)) is not None:
                # Begun at once, since WebKit allows copying and sharing only while it handles the tap.
                task = Task(self._finish(work), loop=get_event_loop(), eager_start=True)  # type: ignore[call-arg]
                if not task.done():
                    self._tasks[work] = task
        except Exception as error:
            self.app.say(report(error), error=True)
        self.refresh(tapped=True)

    async def _finish(self, work: Awaitable[None]) -> None:
        try:
            await work
        except Exception as error:
            self.app.say(report(error), error=True)
        self._tasks.pop(work, None)
        self.refresh()

    def refresh(self, *, tapped: bool = False) -> None:
        """Settle the state, and paint it."""
        if self._started:
            self.app.device.busy = bool(self._tasks)
            self.app.settle()
            if self._link_preview and self._link_preview not in self.app.dialogs:
                self._link_preview = None
                self.app.store.host.session.remove(OPENING)
            cues, self.app.cues = self.app.cues, Cues()
            self.painter.paint(self.app, cues, tapped=tapped)
            if self.app.dialogs and not self._guarding_back:
                self._guarding_back = True
                js.history.pushState("dialog", "")
            self._fetch_for_game()
            while self.app.jobs:
                job = Task(self._finish(self.app.jobs.pop(0)()), loop=get_event_loop())
                self._jobs.add(job)
                job.add_done_callback(self._jobs.discard)
            if background.after_paint():
                self._work_soon()

    def _work_soon(self) -> None:
        """By a timer, so that the browser paints and passes on taps between two slices."""
        if not self._working:
            self._working = True
            get_event_loop().call_later(BETWEEN_SLICES, self._work)

    def _work(self) -> None:
        self._working = False
        try:
            has_news = background.work()
        except Exception as error:
            has_news = True
            self.app.say(report(error), error=True)
        if has_news:
            self.refresh(tapped=True)  # As after a tap, the page beneath a dialog is left alone.
        else:
            self._work_soon()

    def _fetch_for_game(self) -> None:
        """The task begins once this paint is over, and so never before the page is ready."""
        game = self.app.table.game.id if self.app.has_table() else ""
        if game and game not in self._fetches and (fetch := view_of(game).fetch):
            self._fetches[game] = Task(self._finish(fetch(self.app)), loop=get_event_loop())

    def _call(self, name: str, *args: Any) -> None:
        self.run(lambda app: find(name)(app, *args))

    def _set(self, name: str, value: bool) -> None:
        setattr(self.app.device, name, value)
        self.refresh()

    def _printed(self, event: Any) -> None:
        self.app.visit.print_party = False
        self._set("printing", False)

    def _tapped(self, event: Any) -> None:
        target = event.target
        if element := target.closest("[data-tap]"):
            self._call(*json.loads(element.getAttribute("data-tap")))
            if self.app.dialogs and event.detail and getattr(event, "pointerType", "mouse") == "mouse":
                self.painter.modal.release_focus()
        elif (
            target.id == "backdrop" and event.clientY < self.painter.modal.element.getBoundingClientRect().top
        ):
            self.run(App.close)

    def _typed(self, event: Any) -> None:
        field = event.target
        if call := field.getAttribute("data-input"):
            kind = field.type
            self._call(
                *json.loads(call),
                field.checked if kind == "checkbox" else field.files if kind == "file" else field.value,
            )

    def _key_pressed(self, event: Any) -> None:
        self.painter.finish()
        key, target = getattr(event, "key", ""), js.document.activeElement
        if getattr(event, "isComposing", False) or event.altKey or not key:
            return
        if self.app.dialogs:
            self._key_in_dialog(event, target)
        elif self.app.store.table is None or target.matches(TAKES_TEXT):
            return
        elif event.ctrlKey or event.metaKey:
            if key.lower() in ("z", "y"):
                event.preventDefault()
                self.run(redo if event.shiftKey or key.lower() == "y" else undo)
        elif key == "Escape" or not self.app.ui.no_shortcuts:
            if key in _LETTER_HANDLERS:
                self.run(_LETTER_HANDLERS[key])
            elif key.isalpha():
                self._press(event, js.document)

    def _key_in_dialog(self, event: Any, target: Any) -> None:
        key, dialog, held = event.key, self.painter.modal.element, event.ctrlKey or event.metaKey
        is_letter = len(key) == 1 and key.isalpha() and not held
        if key == "Enter":
            if held or not target.closest("button, summary, textarea, select, a, [type=search]"):
                self._press(event, dialog)
        elif key == "Escape":
            if not (target.matches("[type=search]") and target.value):  # There it clears the search.
                event.preventDefault()  # Or the browser would ask for another to close.
                self.run(App.close)
        elif is_letter and not target.matches(TAKES_TEXT) and (box := dialog.querySelector("[type=search]")):
            box.focus()  # It does not open with the focus, or a phone's keyboard would cover the list.

    def _press(self, event: Any, within: Any) -> None:
        if button := within.querySelector(f"[data-key='{event.key}']:not([hidden] *)"):
            event.preventDefault()
            if not event.repeat:
                button.click()

    def _went_back(self, event: Any) -> None:
        """One extra history entry stands for all dialogs. With none open, Back goes on past it."""
        guarded, self._guarding_back = self._guarding_back, event.state == "dialog"
        if guarded and not self._guarding_back and not js.location.hash:
            if self.app.dialogs:
                self.run(App.close)
            else:
                js.history.back()

    def _came_back(self, event: Any) -> None:
        if device.stays_awake() and not js.document.hidden:  # The browser drops the lock while hidden.
            self.run(lambda _: device.stay_awake(True))


async def start() -> None:
    """What index.html runs."""
    await Page().start()
