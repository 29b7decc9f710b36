"""The long record: one dated line for each step that has passed out of Undo's reach.

Undo cannot change these steps, so their lines stay true. Every tap writes the whole save, so a save holds
only the latest few lines. Older ones are filed in pages, each of which is written once under its own key.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pyrules.errors import RulesError
from pyrules.formats.text import read_json, write_json

PAGE_PREFIX = "scarsheet:record:"
MOST_LINES = 5000
PAGE_LINES = 50
LAST_DATE = 2**37
_MOST_PAGES = MOST_LINES // PAGE_LINES
_LINE_LENGTH = 160

Line = tuple[int, str]  # A time, and what happened.
PageReader = Callable[[str], Any]  # Gives the text under a key, or None.


class LongRecord(NamedTuple):
    """The lines that a save holds itself, oldest first, and how many pages were filed before them."""

    earlier: tuple[Line, ...] = ()
    pages: int = 0

    @classmethod
    def read(cls, history: Mapping[str, Any]) -> "LongRecord":
        """From the “history” of a save."""
        pages = history.get("pages", 0)
        if type(pages) is not int or pages < 0:
            raise RulesError("The history's “pages” must be a whole number from 0.")
        return cls(_read_lines(history.get("earlier", [])), pages)

    def dump(self) -> dict[str, Any]:
        """Its keys in the “history” of a save. An empty record has none."""
        return {"earlier": list(map(list, self.earlier)), "pages": self.pages} if any(self) else {}

    def extended(self, entries: Iterable[Mapping[str, Any]]) -> "LongRecord":
        """With a line for each of these saved entries of the log."""
        lines = (*self.earlier, *map(line_of, entries))
        return self._replace(earlier=lines[-MOST_LINES - PAGE_LINES :])

    def filed(
        self, table_id: str, write: Callable[[str, str], bool], remove: Callable[[str], None]
    ) -> "LongRecord":
        """Without each whole page that `write` takes. A page that passes the limit is removed."""
        lines, pages = self
        while len(lines) >= PAGE_LINES and write(_page_key(table_id, pages), write_json(lines[:PAGE_LINES])):
            remove(_page_key(table_id, pages - _MOST_PAGES))
            lines, pages = lines[PAGE_LINES:], pages + 1
        return LongRecord(lines, pages)

    def newest_first(self, table_id: str, read: PageReader) -> Iterator[Line]:
        """Every line. A page is read only when it is reached."""
        yield from reversed(self.earlier)
        for number in reversed(range(self.pages)[-_MOST_PAGES:]):
            text = read(_page_key(table_id, number))
            try:
                yield from reversed(_read_lines(read_json(text)) if isinstance(text, str) else ())
            except RulesError:
                yield 0, "Some steps here are damaged, and cannot be read."


def line_of(entry: Mapping[str, Any]) -> Line:
    """A saved entry of the log, in brief."""
    text = " · ".join(str(entry[key]) for key in ("title", "headline") if entry.get(key))
    time = entry["time"] if _is_time(entry.get("time")) else 0
    return time, text if len(text) <= _LINE_LENGTH else f"{text[: _LINE_LENGTH - 1]}…"


def _page_key(table_id: str, number: int) -> str:
    return f"{PAGE_PREFIX}{number}:{table_id}"


def _read_lines(data: object) -> tuple[Line, ...]:
    if not (isinstance(data, list) and all(map(_is_line, data))):
        raise RulesError("The history's “earlier” must be a list of lines, each a time and a text.")
    return tuple((time, text) for time, text in data)


def _is_line(line: object) -> bool:
    return isinstance(line, list) and len(line) == 2 and _is_time(line[0]) and isinstance(line[1], str)


def _is_time(time: object) -> bool:
    return type(time) is int and 0 <= time < LAST_DATE
