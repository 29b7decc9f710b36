"""Puts the screens into the document."""

from asyncio import get_event_loop
from operator import is_

import js

from .browser import js_object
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
        self._scrolls: list[float] = []
        self._beneath: tuple[object, ...] = (self,)
        self.dialog.setAttribute("aria-labelledby", "sheet-title")

    def paint(self, app: App, *, tapped: bool = False) -> None:
        shown = top_sheet(app)
        # A tap inside a sheet changes the page beneath only by way of these.
        beneath = (app.store.table, app.wide, app.printing, len(app.drafts) - len(app.sheets))
        if not (tapped and shown and all(map(is_, beneath, self._beneath))):
            self._paint_page(app)
        self._beneath = beneath
        was = self._sheet_id
        self._paint_sheet(*shown or ("", ""), depth=len(app.sheets))
        if was != self._sheet_id or app.reveal == "rolled":
            self._ignore_double_tap()
        self._announce(app)
        self._show_chosen_chip(app)
        self._direct_attention(app)
        self._host.keepPreview()

    def _paint_page(self, app: App) -> None:
        game = app.store.table.game.id if app.store.table else ""
        if game != self._game:
            self._game = game
            self.document.documentElement.setAttribute("data-game", game)
        changes = self._page.changes(page(app))
        for id_, html in changes:
            if id_ == "panes":  # Another screen has nothing to keep, and filling is quicker than patching.
                self._element(id_).replaceChildren()
            self._host.morph(self._element(id_) if id_ else self._root, html, not id_)

    def _patch_sheet(self, html: str) -> None:
        for id_, changed in self._sheet.changes(html):
            self._host.morph(self._element(id_) if id_ else self.dialog, changed, not id_)

    def _paint_sheet(self, id_: str, html: str, depth: int) -> None:
        was, self._sheet_id = self._sheet_id, id_
        if id_ and id_ == was:
            self._patch_sheet(html)
            self._keep_focus_inside()
        elif id_:
            self._open_sheet(html, self._scroll_at(depth, covering=bool(was)))
        elif was:
            self._scrolls = []
            self.dialog.replaceChildren()
            self.dialog.close()

    def _scroll_at(self, depth: int, *, covering: bool) -> float:
        """A sheet that is returned to is where it was left. `_scrolls` has one for each that is covered."""
        if covering and depth > len(self._scrolls) + 1:
            self._scrolls.append(self._element("sheet-scroll").scrollTop)
        scroll = self._scrolls[depth - 1] if depth <= len(self._scrolls) else 0
        self._scrolls = [*self._scrolls, *[0] * depth][: depth - 1]
        return scroll

    def _open_sheet(self, html: str, scroll: float) -> None:
        self._sheet = Painted()
        self.dialog.replaceChildren()
        self._patch_sheet(html)
        first = self.dialog.querySelector("[data-focus]") or self._element("sheet-title")
        if self.dialog.open:
            first.focus()
        else:
            first.autofocus = True
            self.dialog.showModal()
        if scroll:
            self._element("sheet-scroll").scrollTop = scroll

    def _ignore_double_tap(self) -> None:
        """Apply, Roll, Cancel and Undo share a place, so a bounced tap must not reach the next one."""
        if buttons := self._element("sheet-foot" if self._sheet_id else "bar"):
            # Not an animation: Chromium can go on ignoring taps after one has ended.
            buttons.style.pointerEvents = "none"
            get_event_loop().call_later(DOUBLE_TAP_MS / 1000, buttons.style.removeProperty, "pointer-events")

    def _show_chosen_chip(self, app: App) -> None:
        chosen = app.character.id if app.store.table and app.character and app.tab == "sheet" else ""
        if chosen != self._character:
            self._character = chosen
            if chosen and (chip := self._root.querySelector(".scroller > * + [aria-pressed=true]")):
                row = chip.parentElement
                row.scrollLeft = chip.offsetLeft - row.offsetLeft - (row.clientWidth - chip.offsetWidth) / 2

    def _keep_focus_inside(self) -> None:
        """The button that was just used may be gone."""
        if not self.dialog.contains(self.document.activeElement):
            (self.dialog.querySelector("#primary:enabled") or self._element("sheet-title")).focus()

    def release_focus(self) -> None:
        """A button that was clicked must not take the typing and the Enter that follow."""
        if not self.document.activeElement.matches("dialog button:not(#primary)"):
            return
        field, in_place = self.dialog.querySelector("input[data-focus]"), js_object(preventScroll=True)
        if field and field.offsetParent:
            field.focus(in_place)
            field.selectionStart = len(field.value)
        else:
            self._element("sheet-title").focus(in_place)

    def _direct_attention(self, app: App) -> None:
        if app.focus and (element := self._element(app.focus)):
            element.blur()  # A phone reads `inputmode` only when a field gains focus.
            element.focus()
        if app.reveal == "top":
            pane = app.wide and self._element("pane-sheet")
            (pane or js.window).scrollTo(0, 0)
        elif app.reveal and (element := self._element("result" if app.reveal == "rolled" else app.reveal)):
            element.scrollIntoView(js_object(block="nearest" if element.matches(".row") else "end"))
        app.focus = app.reveal = ""

    def _announce(self, app: App) -> None:
        if app.announcement:
            announcer = self._element("announcer")
            # The same words twice must still be a change, to be read out.
            announcer.textContent = app.announcement + ("" if announcer.textContent.endswith(" ") else " ")
            app.announcement = ""
