"""Puts the screens into the document."""

import js

from .screens.shell import page, top_sheet
from .state import App
from .ui.islands import Painted

DOUBLE_TAP_MS = 300


class Painter:
    def __init__(self) -> None:
        self.document, self._host = js.document, js.scarsheet
        self._element = self.document.getElementById
        self._root, self.dialog = self._element("app"), self._element("sheet")
        self._page, self._sheet = Painted(), Painted()
        self._sheet_id = self._game = self._character = ""
        self._untouchable = js.JSON.parse('{"pointerEvents": ["none", "none"]}')
        self._scrolls: list[float] = []
        self.dialog.setAttribute("aria-labelledby", "sheet-title")

    def paint(self, app: App) -> None:
        shown = top_sheet(app)
        self._patch(self._root, self._page, page(app))
        game = app.store.table.game.id if app.store.table else ""
        if game != self._game:
            self._game = game
            self.document.documentElement.setAttribute("data-game", game)
        was = self._sheet_id
        self._paint_sheet(*shown or ("", ""), depth=len(app.sheets))
        if was != self._sheet_id or app.reveal == "rolled":
            self._ignore_double_tap()
        self._show_chosen_chip(app)
        self._direct_attention(app)
        self._host.keepPreview()

    def _patch(self, root: object, painted: Painted, html: str) -> None:
        for id_, changed in painted.changes(html):
            self._host.morph(self._element(id_) if id_ else root, changed, not id_)

    def _paint_sheet(self, id_: str, html: str, depth: int) -> None:
        was, self._sheet_id = self._sheet_id, id_
        if id_ == was:
            if id_:
                self._patch(self.dialog, self._sheet, html)
                self._keep_focus_inside()
            return
        # A sheet that is returned to is where it was left.
        self._scrolls.append(self._element("sheet-scroll").scrollTop if was else 0)
        scroll = self._scrolls[depth] if depth < len(self._scrolls) - 1 else 0
        del self._scrolls[depth:]
        self._scrolls += [0] * (depth - len(self._scrolls))
        self._sheet = Painted()
        if not id_:
            self.dialog.close()
        self.dialog.replaceChildren()
        if id_:
            self._patch(self.dialog, self._sheet, html)
            if not self.dialog.open:
                self.dialog.showModal()
            (self.dialog.querySelector("[data-focus]") or self._element("sheet-title")).focus()
            if scroll:
                self._element("sheet-scroll").scrollTop = scroll

    def _ignore_double_tap(self) -> None:
        """Apply, Roll, Cancel and Undo share a place, so a bounced tap must not reach the next one."""
        if buttons := self._element("sheet-foot" if self._sheet_id else "bar"):
            buttons.animate(self._untouchable, DOUBLE_TAP_MS)

    def _show_chosen_chip(self, app: App) -> None:
        chosen = app.character.id if app.store.table and app.character and app.tab == "sheet" else ""
        if chosen != self._character:
            self._character = chosen
            if chip := self._root.querySelector(".scroller > [aria-pressed=true]"):
                row = chip.parentElement
                row.scrollLeft = chip.offsetLeft - row.offsetLeft - (row.clientWidth - chip.offsetWidth) / 2

    def _keep_focus_inside(self) -> None:
        """The button that was just used may be gone."""
        if not self.dialog.contains(self.document.activeElement):
            (self.dialog.querySelector("#primary:enabled") or self._element("sheet-title")).focus()

    def _direct_attention(self, app: App) -> None:
        if app.focus and (element := self._element(app.focus)):
            element.blur()  # A phone reads `inputmode` only when a field gains focus.
            element.focus()
        if app.reveal == "top":
            pane = app.wide and self._element("pane-sheet")
            (pane or js.window).scrollTo(0, 0)
        elif app.reveal and (element := self._element("result" if app.reveal == "rolled" else app.reveal)):
            element.scrollIntoView(False)
        if app.announcement:
            announcer = self._element("announcer")
            # The same words twice must still be a change, to be read out.
            announcer.textContent = app.announcement + ("" if announcer.textContent.endswith(" ") else " ")
        app.focus = app.reveal = app.announcement = ""
