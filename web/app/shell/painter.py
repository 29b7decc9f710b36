"""Puts the screens into the document."""

from asyncio import get_event_loop
from collections.abc import Callable
from operator import is_
from typing import Any

import js
from pyscript.ffi import create_proxy

from ..platform.browser import js_object
from ..state.app import App
from ..state.records import Cues
from ..widgets.html import dom_id
from ..widgets.islands import Painted
from .frame import PANES, open_panes, page, top_dialog
from .modal import Modal

DOUBLE_TAP_MS = 300


class Painter:
    """Patches in the HTML that changed, and looks after focus and scrolling."""

    def __init__(self, close_dialog: Callable[[], None]) -> None:
        self.document, self._host = js.document, js.scarsheet
        self._element = self.document.getElementById
        self._root, self._page = self._element("app"), Painted()
        self.modal = Modal(self._root, close_dialog)
        self._game = self._character = self._sheet = self._announcement = ""
        self._turn: object = None
        self._panes: tuple[str, ...] = ()
        self._beneath: tuple[object, ...] = (self,)
        self._settling: list[Any] = []
        self._unfinished, self._finish = False, create_proxy(self.finish)

    def paint(self, app: App, cues: Cues, *, tapped: bool = False) -> None:
        """Bring the document up to date with the state."""
        id_, html = top_dialog(app)
        # A tap inside a dialog changes the page beneath only by way of these.
        beneath = (app.store.table, app.device.wide, app.device.printing, len(app.drafts) - len(app.dialogs))
        if not (tapped and id_ and all(map(is_, beneath, self._beneath))):
            self._paint_page(app)
        self._beneath = beneath
        was = self.modal.id
        self.modal.paint(id_, html, depth=len(app.dialogs))
        turn = app.store.table and (app.table.setup.round, app.table.setup.turn)
        moved = {
            "dialog-foot" if id_ else "bar": was != id_ or cues.rolled,
            "dialog-scroll": cues.reveal == "result",
            "rounds": tapped and turn != self._turn,
        }
        self._turn = turn
        for part in filter(moved.get, moved):
            self._ignore_double_tap(part)
        self._announcement = cues.announcement or self._announcement
        if not self._unfinished:
            self._unfinished = True
            self._host.afterPaint(self._finish)
        self._direct_attention(cues, wide=app.device.wide)
        self._host.keepPreview()

    def finish(self) -> None:
        """Do what cannot be seen, and so waits until the browser has painted or a key is pressed."""
        if not self._unfinished:
            return
        self._unfinished = False
        self.modal.finish()
        while self._settling:
            stop = self._settling.pop().removeAttribute
            get_event_loop().call_later(DOUBLE_TAP_MS / 1000, stop, "data-settling")
        if words := self._announcement:
            announcer, self._announcement = self._element("announcer"), ""
            # The same words twice must still be a change, to be read out.
            announcer.textContent = words + ("" if announcer.textContent.endswith(" ") else " ")

    def _paint_page(self, app: App) -> None:
        game = app.store.table.game.id if app.store.table else ""
        if game != self._game:
            self._game = game
            self.document.documentElement.setAttribute("data-game", game)
        for id_, html in self._page.changes(page(app)):
            self._host.morph(self._element(id_) if id_ else self._root, html, not id_)
            self._panes = self._panes if id_ else ()
        if (panes := open_panes(app)) != self._panes and self._element("panes"):
            self._panes = panes
            for name in PANES:
                self._element(f"screen-{name}").hidden = name not in panes
        shown = app.character.id if "sheet" in self._panes and app.character else ""
        self._show_chosen_chip(shown)
        self._still_another_sheet(shown)

    def _ignore_double_tap(self, part: str) -> None:
        """Another button has come under the finger, and a bounced tap must not reach it."""
        if element := self._element(part):
            # Not an animation: Chromium can go on ignoring taps after one has ended.
            element.setAttribute("data-settling", "")
            self._settling.append(element)

    def _show_chosen_chip(self, chosen: str) -> None:
        if chosen != self._character:
            self._character = chosen
            if chosen and (chip := self._root.querySelector(".switcher .scroller > * + [aria-pressed=true]")):
                row = chip.parentElement
                row.scrollLeft = chip.offsetLeft - row.offsetLeft - (row.clientWidth - chip.offsetWidth) / 2

    def _still_another_sheet(self, shown: str) -> None:
        """One character's health is patched into the next one's, which must not look like a hit."""
        was, self._sheet = self._sheet, shown or self._sheet
        if was and was != self._sheet and (body := self._element("sheet-body")):
            for animation in body.getAnimations(js_object(subtree=True)):
                animation.cancel()

    def _direct_attention(self, cues: Cues, *, wide: bool) -> None:
        if cues.focus and (element := self._element(cues.focus)):
            self.finish()
            element.blur()  # A phone reads `inputmode` only when a field gains focus.
            element.focus()
        if cues.to_top:
            ((wide and self._element("pane-sheet")) or js.window).scrollTo(0, 0)
        elif cues.row and (row := self._element(dom_id("row", cues.row))):
            row.scrollIntoView(js_object(block="nearest"))
        elif cues.reveal and (element := self._element(cues.reveal)):
            element.scrollIntoView(js_object(block="end"))
