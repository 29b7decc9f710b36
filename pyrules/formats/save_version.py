"""Which version of a table a save is, so that tabs can tell a later save from a conflicting one."""

from collections.abc import Mapping
from typing import NamedTuple

MAX_WRITERS = 8


class SaveVersion(NamedTuple):
    """A save's date and revision. `writers` has the last revision of each tab's recent run of saves."""

    time: int
    revision: int
    writers: Mapping[str, int]

    @property
    def writer(self) -> str:
        """The run of saves that wrote this version."""
        return next(reversed(list(self.writers)), "")

    def next(self, writer: str, time: int) -> "SaveVersion":
        """The version after one more save by `writer`."""
        earlier = [run for run in self.writers.items() if run[0] != writer]
        runs = [*earlier, (writer, self.revision + 1)] if writer else earlier
        return SaveVersion(time, self.revision + 1, dict(runs[-MAX_WRITERS:]))

    def includes(self, other: "SaveVersion") -> bool:
        """Whether this version is `other`, or grew out of it."""
        if other.writer in self.writers:
            return self.writers[other.writer] >= other.revision
        if not other.writer:
            return self.revision >= other.revision
        forgotten = len(self.writers) >= MAX_WRITERS and other.revision < min(self.writers.values())
        return forgotten and other.time <= self.time

    def outranks(self, other: "SaveVersion") -> bool:
        """Whether this one goes on when two versions conflict. Every tab picks the same one."""
        return (self.time, self.revision, self.writer) > (other.time, other.revision, other.writer)
