"""Decides which tab writes a table.

Each tab's view of localStorage lags, so the table travels in the messages. A tab that becomes the writer
announces a higher claim than any it has seen, and the lower claim gives way. A Web Lock, or else a key,
only tells whether there may be a writer worth waiting for: nothing that is left behind can lock a table.
"""

import asyncio
import json
import time
from contextlib import suppress
from typing import Any, Protocol

from pyrules.formats.text import write_json

from ..platform.host import Host, new_id
from .local_storage import WRITER, try_to_set

PATIENCE = 2.0  # Seconds to wait for a writer's answer. A phone may have frozen its tab.
WATCH = 1.5  # Seconds between a follower's looks at whether the writer is still there.


class Participant(Protocol):
    """A tab's copy of the table, which the election keeps in step with the others."""

    def snapshot(self, *, with_ui_state: bool) -> dict[str, str]:
        """The table to send to other tabs. The UI state goes only to the next writer."""

    def adopt(self, snapshot: dict[str, str]) -> None:
        """Take up what another tab sent."""

    def writer_changed(self) -> None:
        """This tab has become the writer, or stopped being it."""


class WriterElection:
    """One tab's part in choosing the writer of one table."""

    def __init__(self, host: Host, table_id: str, participant: Participant) -> None:
        self.writing = False
        self._host, self._key, self._participant, self._tab = host, WRITER + table_id, participant, new_id()
        self._claim = (0, "")
        self._unasked = (
            False  # It became the writer by default, so it yields to any tab that opens the table.
        )
        self._followed = self._left = False
        self._answered, self._handed_over = asyncio.Event(), asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    async def join(self) -> None:
        """Follow the writer if there is one, and else be it."""
        self._left = False
        if not (await self._may_have_writer() and await self._ask("open", self._answered)):
            self.take()
        self._watch()

    async def take_over(self) -> None:
        """Ask the writer to hand over, and then write whether it answered or not."""
        if not self.writing and await self._may_have_writer():
            await self._ask("take", self._handed_over)
        self.take()

    def take(self, *, unasked: bool = False) -> None:
        """Become the writer now."""
        if self._left or self.writing:
            return
        self.writing, self._unasked = True, unasked
        self._host.hold(self._key)
        try_to_set(self._host.local, self._key, self._tab)
        self._claim = (max(self._claim[0] + 1, int(time.time() * 1000)), self._tab)
        self._participant.writer_changed()
        self._announce()

    def leave(self) -> None:
        """Stop writing and following."""
        self._left = True
        if self._watcher:
            self._watcher.cancel()
        self._resign()

    def played(self) -> None:
        """Send the changed table to any followers."""
        self._unasked = False
        if self._followed:
            self._announce()

    def hear(self, text: str) -> None:
        """Act on another tab's message."""
        message = json.loads(text)
        if self._left or message.get("table") != self._key:
            return
        self._followed = True
        if message["kind"] == "state":
            self._hear_state(message)
        elif self.writing and (message["kind"] == "take" or (message["kind"] == "open" and self._unasked)):
            self._announce(to=message["tab"])
            self._follow()
        elif self.writing:
            self._announce()

    def _hear_state(self, message: dict[str, Any]) -> None:
        self._participant.adopt(message["snapshot"])
        claim = (message["term"], message["tab"])
        if self.writing:
            self._announce()  # Two writers: the other learns of this one's claim, and of its play.
        if claim < self._claim:
            return
        self._claim = claim
        if self.writing:
            self._follow()
        if message["to"] == self._tab:
            self.take()
            self._handed_over.set()
        self._answered.set()

    def _announce(self, to: str = "") -> None:
        self._post(
            "state", term=self._claim[0], to=to, snapshot=self._participant.snapshot(with_ui_state=bool(to))
        )

    def _post(self, kind: str, **fields: object) -> None:
        self._host.post(write_json({"kind": kind, "table": self._key, "tab": self._tab, **fields}))

    def _follow(self) -> None:
        self._resign()
        self._watch()
        self._participant.writer_changed()

    def _resign(self) -> None:
        if self.writing:
            self.writing = False
            self._host.hold(None)
            if self._host.local.get(self._key) == self._tab:
                self._host.local.remove(self._key)

    async def _may_have_writer(self) -> bool:
        held = await self._host.is_held(self._key)
        return self._host.local.get(self._key) is not None if held is None else held

    async def _ask(self, kind: str, answered: asyncio.Event) -> bool:
        answered.clear()
        self._post(kind)
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                await answered.wait()
        return answered.is_set()

    def _watch(self) -> None:
        if self._watcher:
            self._watcher.cancel()
        if not (self.writing or self._left):
            self._watcher = asyncio.ensure_future(self._wait_for_vacancy())

    async def _wait_for_vacancy(self) -> None:
        while not self.writing:
            await asyncio.sleep(WATCH)
            if not self.writing and self._host.is_visible() and await self._writer_is_gone():
                self.take(unasked=True)

    async def _writer_is_gone(self) -> bool:
        held = await self._host.is_held(self._key)
        return not (await self._ask("ping", self._answered) if held is None else held)
