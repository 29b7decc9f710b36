"""localStorage with a safety net: what the browser will not take is held in memory."""

from contextlib import suppress

from ..platform.host import Area, StorageBlocked, StorageFull

PREFIX = "scarsheet:"
TABLE, UI_STATE, DELETED, WRITER = (f"{PREFIX}{kind}:" for kind in ("table", "desk", "deleted", "writer"))
BACKED_UP, SEEN, NOTE = (f"{PREFIX}{kind}:" for kind in ("backed-up", "seen", "note"))
LAST, PREVIEW = f"{PREFIX}last", f"{PREFIX}preview"


class LocalStorage:
    """The keys of localStorage, and `in_memory` the values that it would not take."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.in_memory: dict[str, str] = {}
        self.blocked = False

    def get(self, key: str) -> str | None:
        """The latest value under a key."""
        return self.in_memory[key] if key in self.in_memory else self.area.get(key)

    def ids(self, prefix: str) -> list[str]:
        """The rest of each key that starts with `prefix`."""
        keys = sorted({*self.area.names(), *self.in_memory})
        return [key.removeprefix(prefix) for key in keys if key.startswith(prefix)]

    def write(self, key: str, value: str) -> bool:
        """Store the value, or change nothing and say so."""
        if not self._set(key, value):
            self.area.remove(PREVIEW)
            if not self._set(key, value):
                return False
        self.in_memory.pop(key, None)
        return True

    def write_all(self, values: dict[str, str]) -> bool:
        """Store every value, or none."""
        before: dict[str, str | None] = {}
        self.area.remove(PREVIEW)
        for key, value in values.items():
            old = self.area.get(key)
            if not self._set(key, value):
                self._put_back(before)
                return False
            before[key] = old
        for key in values:
            self.in_memory.pop(key, None)
        return True

    def _put_back(self, before: dict[str, str | None]) -> None:
        for key, old in reversed(before.items()):
            if old is None:
                self.area.remove(key)
            elif not self._set(key, old):
                self.in_memory.setdefault(key, old)

    def time(self, key: str) -> int:
        """The time under this key, or 0."""
        text = self.get(key) or ""
        return int(text) if text.isascii() and text.isdigit() and len(text) < 12 else 0

    def put(self, key: str, value: str) -> None:
        """Store the value, or else hold it for as long as the page lives."""
        if not self.write(key, value):
            self.in_memory[key] = value

    def remove(self, key: str) -> None:
        """Remove a key from both places."""
        self.in_memory.pop(key, None)
        self.area.remove(key)

    def _set(self, key: str, value: str) -> bool:
        try:
            self.area.set(key, value)
        except (StorageFull, StorageBlocked) as error:
            self.blocked = isinstance(error, StorageBlocked)
            return False
        self.blocked = False
        return True


def try_to_set(area: Area, key: str, value: str) -> None:
    """For hints that nothing depends on."""
    with suppress(StorageFull, StorageBlocked):
        area.set(key, value)
