"""Another tool's JSON, read so that whatever was not used can be listed afterwards."""

import math
import re
from collections.abc import Iterator
from functools import cached_property

from pyrules.engine.compound import MAX_ITEMS
from pyrules.errors import RulesError
from pyrules.formats.importers.tidying import html_text
from pyrules.formats.text import write_json


class Node:
    """A JSON value that remembers being read. Keys match in any case, and a wrong type reads as missing."""

    def __init__(self, value: object, path: str = "") -> None:
        self.value, self.path = value, path
        self._used = False
        self._opened: dict[str | int, Node] = {}

    @cached_property
    def _members(self) -> dict[str, object]:
        return self.value if isinstance(self.value, dict) else {}

    @cached_property
    def _spelling(self) -> dict[str, str]:
        return {key.lower(): key for key in self._members}

    def has(self, key: str) -> bool:
        """Whether this is an object with that key."""
        return key.lower() in self._spelling

    def __getitem__(self, key: str) -> "Node":
        key = key if key in self._members else self._spelling.get(key.lower(), key)
        if key not in self._opened:
            self._opened[key] = Node(self._members.get(key), f"{self.path}.{key}".lstrip("."))
        return self._opened[key]

    def each(self) -> list["Node"]:
        """The items of a list, or none."""
        items = self.value if isinstance(self.value, list) else []
        if len(items) > MAX_ITEMS:
            raise RulesError(
                f"“{self.path}” can hold {MAX_ITEMS} entries at most, and this has {len(items)}."
            )
        return [self._opened.setdefault(at, Node(one, f"{self.path}[{at}]")) for at, one in enumerate(items)]

    def text(self) -> str:
        """A text or a number as text, or an empty one."""
        if isinstance(self.value, bool) or not isinstance(self.value, str | int | float):
            return ""
        self._used = True
        return (self.value if isinstance(self.value, str) else str(self.value).removesuffix(".0")).strip()

    def html(self) -> str:
        """The words of a text that is HTML."""
        return html_text(self.text()).replace("\t", " ")

    def number(self) -> int | None:
        """A whole number, or None. A fraction is rounded down, and stays unused so that it is reported."""
        value = self.value
        if isinstance(value, str) and re.fullmatch(r" ?[+-]?[0-9]{1,9}(\.[0-9]{1,9})? ?", value):
            value = float(value)
        if isinstance(value, bool) or not isinstance(value, int | float):
            return None
        self._used = value == math.floor(value)
        return math.floor(value)

    def flag(self, default: bool = False) -> bool:
        """True or false, however it is written."""
        word = str(self.value).lower() if isinstance(self.value, str | int) else ""
        self._used = word in ("true", "false", "1", "0")
        return word in ("true", "1") if self._used else default

    def skip(self, *keys: str) -> list[str]:
        """Count these members as used. Gives those that held something."""
        present = [key for key in keys if self.has(key)]
        for key in present:
            self[key].use()
        return [key for key in present if not _is_blank(self[key].value)]

    def use(self) -> None:
        """Count this value, and all inside it, as used."""
        self._used = True

    def unused(self) -> Iterator[str]:
        """A line for each value that holds something and was never read."""
        if self._used or _is_blank(self.value):
            return
        if self._opened and isinstance(self.value, dict):
            for key in self._members:
                yield from self[key].unused()
        elif 0 in self._opened:
            for item in self.each():
                yield from item.unused()
        else:
            yield f"{self.path}: {self.value if isinstance(self.value, str) else write_json(self.value)}"


def _is_blank(value: object) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_blank, value.values() if isinstance(value, dict) else value))
    return not value
