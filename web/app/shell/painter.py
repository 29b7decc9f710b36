"""Puts the screens into the document."""

from asyncio import get_event_loop
from operator import is_

import js

from ..platform.browser import js_object
from ..state.app import App
from ..state.records import Cues
from ..widgets.html import dom_id
from ..widgets.islands import Painted
from .frame import page, top_dialog

DOUBLE_TAP_MS = 300


class Painter:
    """Patches in the HTML that changed, and looks after focus and scrolling."""

    def __init__(self) -> None:
        self.document, self._host = js.document, js.scarsheet
        self._element = self.document.getElementById
        self._root, self.dialog = self._element("app"), self._element("dialog")
        self._page, self._top = Painted(), Painted()
        self._dialog_id = self._game = self._character = self._sheet = ""
        self._turn: object = None
        self._scrolls: list[float] = []
        self._beneath: tuple[object, ...] = (self,)
        self.dialog.setAttribute("aria-labelledby", "dialog-title")

    def paint(self, app: App, cues: Cues, *, tapped: bool = False) -> None:
        """Bring the document up to date with the state."""
        id_, html = top_dialog(app)
        # A tap inside a dialog changes the page beneath only by way of these.
        beneath = (app.store.table, app.device.wide, app.device.printing, len(app.drafts) - len(app.dialogs))
        if not (tapped and id_ and all(map(is_, beneath, self._beneath))):
            self._paint_page(app)
        self._beneath = beneath
        was = self._dialog_id
        self._paint_dialog(id_, html, depth=len(app.dialogs))
        turn = app.store.table and (app.table.setup.round, app.table.setup.turn)
        moved = {
            "dialog-foot" if id_ else "bar": was != id_ or cues.rolled,
            "dialog-scroll": cues.reveal == "result",
            "rounds": tapped and turn != self._turn,
        }
        self._turn = turn
        for part in filter(moved.get, moved):
            self._ignore_double_tap(part)
        self._announce(cues.announcement)
        self._show_chosen_chip(app)
        self._still_another_sheet(app)
        self._direct_attention(cues, wide=app.device.wide)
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

    def _patch_dialog(self, html: str) -> None:
        for id_, changed in self._top.changes(html):
            self._host.morph(self._element(id_) if id_ else self.dialog, changed, not id_)

    def _paint_dialog(self, id_: str, html: str, depth: int) -> None:
        was, self._dialog_id = self._dialog_id, id_
        if id_ and id_ == was:
            self._patch_dialog(html)
            self._keep_focus_inside()
        elif id_:
            self._open_dialog(html, self._scroll_at(depth, covering=bool(was)))
        elif was:
            self._scrolls = []
            self.dialog.close()  # First, because removing the focused field would restyle the page too.
            self.dialog.replaceChildren()

    def _scroll_at(self, depth: int, *, covering: bool) -> float:
        """A dialog that is returned to is where it was left. `_scrolls` has one for each that is covered."""
        if covering and depth > len(self._scrolls) + 1:
            self._scrolls.append(self._element("dialog-scroll").scrollTop)
        scroll = self._scrolls[depth - 1] if depth <= len(self._scrolls) else 0
        self._scrolls = [*self._scrolls, *[0] * depth][: depth - 1]
        return scroll

    def _open_dialog(self, html: str, scroll: float) -> None:
        self._top = Painted()
        self.dialog.replaceChildren()
        self._patch_dialog(html)
        first = self.dialog.querySelector("[data-focus]") or self._element("dialog-title")
        if self.dialog.open:
            first.focus()
        else:
            first.autofocus = True
            self.dialog.showModal()
        if scroll:
            self._element("dialog-scroll").scrollTop = scroll

    def _ignore_double_tap(self, part: str) -> None:
        """Another button has come under the finger, and a bounced tap must not reach it."""
        if element := self._element(part):
            # Not an animation: Chromium can go on ignoring taps after one has ended.
            element.setAttribute("data-settling", "")
            get_event_loop().call_later(DOUBLE_TAP_MS / 1000, element.removeAttribute, "data-settling")

    def _show_chosen_chip(self, app: App) -> None:
        chosen = app.character.id if app.store.table and app.character and app.ui.tab == "sheet" else ""
        if chosen != self._character:
            self._character = chosen
            if chosen and (chip := self._root.querySelector(".scroller > * + [aria-pressed=true]")):
                row = chip.parentElement
                row.scrollLeft = chip.offsetLeft - row.offsetLeft - (row.clientWidth - chip.offsetWidth) / 2

    def _still_another_sheet(self, app: App) -> None:
        """One character's health is patched into the next one's, which must not look like a hit."""
        was, self._sheet = self._sheet, app.character.id if app.store.table and app.character else ""
        if was and was != self._sheet and (body := self._element("sheet-body")):
            for animation in body.getAnimations(js_object(subtree=True)):
                animation.cancel()

    def _keep_focus_inside(self) -> None:
        """The button that was just used may be gone."""
        if not self.dialog.contains(self.document.activeElement):
            (self.dialog.querySelector("#primary:enabled") or self._element("dialog-title")).focus()

    def release_focus(self) -> None:
        """A button that was clicked must not take the typing and the Enter that follow."""
        if not self.document.activeElement.matches("dialog button:not(#primary)"):
            return
        field, in_place = self.dialog.querySelector("input[data-focus]"), js_object(preventScroll=True)
        if field and field.offsetParent:
            field.focus(in_place)
            field.selectionStart = len(field.value)
        else:
            self._element("dialog-title").focus(in_place)

    def _direct_attention(self, cues: Cues, *, wide: bool) -> None:
        if cues.focus and (element := self._element(cues.focus)):
            element.blur()  # A phone reads `inputmode` only when a field gains focus.
            element.focus()
        if cues.to_top:
            ((wide and self._element("pane-sheet")) or js.window).scrollTo(0, 0)
        elif cues.row and (row := self._element(dom_id("row", cues.row))):
            row.scrollIntoView(js_object(block="nearest"))
        elif cues.reveal and (element := self._element(cues.reveal)):
            element.scrollIntoView(js_object(block="end"))

    def _announce(self, words: str) -> None:
        if words:
            announcer = self._element("announcer")
            # The same words twice must still be a change, to be read out.
            announcer.textContent = words + ("" if announcer.textContent.endswith(" ") else " ")
