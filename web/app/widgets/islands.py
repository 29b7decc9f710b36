"""Finds the smallest parts of the page that changed."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .html import AS_IT_WAS, ISLAND_BODY, ISLAND_END, ISLAND_START

_MARKER = re.compile(f"{ISLAND_START}([^{ISLAND_BODY}]*){ISLAND_BODY}|{ISLAND_END}")


class _Island(NamedTuple):
    own: list[str]  # Its own HTML, and between each two pieces the id of an inner island.
    inner: list[str]


class Painted:
    """What one root element shows now."""

    def __init__(self) -> None:
        self._islands: dict[str, _Island] = {}

    def changes(self, html: str) -> list[tuple[str, str]]:
        """Each (element id, new HTML) that needs patching. The root's id is empty."""
        before, self._islands = self._islands, _split(html)
        for id_ in [id_ for id_, island in self._islands.items() if island.own[0].startswith(AS_IT_WAS)]:
            self._keep(id_, before)
        return list(self._changed("", before))

    def _keep(self, id_: str, before: dict[str, _Island]) -> None:
        self._islands[id_] = before.get(id_) or _Island([self._islands[id_].own[0][1:]], [])
        for inner in self._islands[id_].inner:
            self._keep(inner, before)

    def _changed(self, id_: str, before: dict[str, _Island]) -> Iterator[tuple[str, str]]:
        if self._islands[id_] != before.get(id_):
            yield id_, self._whole(id_)
        else:
            for inner in self._islands[id_].inner:
                yield from self._changed(inner, before)

    def _whole(self, id_: str) -> str:
        own = self._islands[id_].own
        return "".join(self._whole(piece) if index % 2 else piece for index, piece in enumerate(own))


def _split(html: str) -> dict[str, _Island]:
    pieces = _MARKER.split(html)
    stack = [_Island([pieces[0]], [])]
    islands = {"": stack[0]}
    for id_, text in zip(pieces[1::2], pieces[2::2], strict=True):
        if id_ is None:
            stack.pop()
            stack[-1].own.append(text)
        else:
            stack[-1].own.append(id_)
            stack[-1].inner.append(id_)
            stack.append(_Island([text], []))
            islands[id_] = stack[-1]
    return islands
