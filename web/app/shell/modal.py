"""The element in which dialogs are shown."""

from collections.abc import Callable
from typing import Any

import js
from pyscript.ffi import create_proxy

from ..platform.browser import js_object
from ..widgets.islands import Painted


class Modal:
    """A modal dialog that is painted first, and takes the focus and makes the page inert just after.

    `showModal` does all three at once, and so restyles the whole page before anything can be seen.
    """

    def __init__(self, page: Any, close: Callable[[], None]) -> None:
        self._page, self._document, self._morph = page, js.document, js.scarsheet.morph
        self._by_id = self._document.getElementById
        self.element = self._by_id("dialog")
        self.id = ""  # Of the dialog that is shown.
        self._painted = Painted()
        self._scrolls: list[float] = []  # One for each dialog that is covered.
        self._is_new = False
        self._opener: Any = None  # What had the focus before the page was made inert.
        self._close, self._asked_to_close = close, create_proxy(self._close_requested)
        self._watcher: Any = None

    def paint(self, id_: str, html: str, depth: int) -> None:
        """Show this dialog, or with no id none."""
        was, self.id = self.id, id_
        if id_ and id_ == was:
            self._patch(html)
        elif id_:
            self._open(html, self._scroll_at(depth, covering=bool(was)))
        elif was:
            self._scrolls = []
            self.element.open = False

    def _patch(self, html: str) -> None:
        for id_, changed in self._painted.changes(html):
            self._morph(self._by_id(id_) if id_ else self.element, changed, not id_)

    def _scroll_at(self, depth: int, *, covering: bool) -> float:
        """A dialog that is returned to is where it was left."""
        if covering and depth > len(self._scrolls) + 1:
            self._scrolls.append(self._by_id("dialog-scroll").scrollTop)
        scroll = self._scrolls[depth - 1] if depth <= len(self._scrolls) else 0
        self._scrolls = [*self._scrolls, *[0] * depth][: depth - 1]
        return scroll

    def _open(self, html: str, scroll: float) -> None:
        self._painted, self._is_new = Painted(), True
        self.element.replaceChildren()
        self._patch(html)
        self.element.open = True
        if scroll:
            self._by_id("dialog-scroll").scrollTop = scroll

    def finish(self) -> None:
        """After the paint, give the focus and the Back button to an open dialog, or back to the page."""
        self._watch_for_back()
        if self.id:
            self._take_focus()
            return
        self.element.replaceChildren()
        if self._opener:
            self._page.inert = False
            self._opener.focus(js_object(preventScroll=True))
            self._opener = None

    def _watch_for_back(self) -> None:
        """Android's Back asks this first. Chromium may skip a history entry that no tap made."""
        if self.id and not self._watcher and hasattr(js, "CloseWatcher"):
            self._watcher = js.CloseWatcher.new()
            self._watcher.addEventListener("close", self._asked_to_close)
        elif self._watcher and not self.id:
            self._watcher.destroy()
            self._watcher = None

    def _close_requested(self, event: Any) -> None:
        self._watcher = None  # Each works once.
        self._close()

    def _take_focus(self) -> None:
        focused = self._document.activeElement
        self._opener, self._page.inert = self._opener or focused, True
        # In a dialog that was already open, the button that was just used may be gone.
        wanted, self._is_new = "[data-focus]" if self._is_new else "#primary:enabled", False
        if not self.element.contains(focused):
            first = self.element.querySelector(f"{wanted}:not(details:not([open]) *)")  # Not folded away.
            (first or self._by_id("dialog-title")).focus()

    def release_focus(self) -> None:
        """A button that was clicked must not take the typing and the Enter that follow."""
        if not self._document.activeElement.matches("dialog button:not(#primary)"):
            return
        field, in_place = self.element.querySelector("input[data-focus]"), js_object(preventScroll=True)
        if field and field.offsetParent:
            field.focus(in_place)
            field.selectionStart = len(field.value)
        else:
            self._by_id("dialog-title").focus(in_place)
