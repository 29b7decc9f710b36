"""localStorage, in which nothing is erased to make room. What it will not take is held in memory."""

from contextlib import suppress

from pyrules import RulesError

from ..platform.host import Area, StorageBlocked, StorageFull

PREFIX = "scarsheet:"
TABLE, UI_STATE, DELETED, WRITER = (f"{PREFIX}{kind}:" for kind in ("table", "desk", "deleted", "writer"))
BACKED_UP, SEEN, NOTE = (f"{PREFIX}{kind}:" for kind in ("backed-up", "seen", "note"))
LIVE, PICTURE = f"{PREFIX}live:", f"{PREFIX}picture:"
LAST, PREVIEW, OPENING = f"{PREFIX}last", f"{PREFIX}preview", f"{PREFIX}opening"


class NoRoomError(RulesError):
    """Something was not done at all, because storage could not take the whole of it."""


class LocalStorage:
    """The keys of localStorage. `in_memory` holds the values that it would not take."""

    def __init__(self, area: Area) -> None:
        self.area = area
        self.in_memory: dict[str, str] = {}
        self.blocked = self.was_full = False

    def get(self, key: str) -> str | None:
        """The latest value under a key."""
        return self.in_memory[key] if key in self.in_memory else self.area.get(key)

    def ids(self, prefix: str) -> list[str]:
        """The rest of each key that starts with `prefix`."""
        keys = sorted({*self.area.names(), *self.in_memory})
        return [key.removeprefix(prefix) for key in keys if key.startswith(prefix)]

    def write(self, key: str, value: str) -> bool:
        """Store the value, and tell whether that worked. Only the cached picture of the page gives way."""
        if not self._set(key, value):
            self.area.remove(PREVIEW)
            if not self._set(key, value):
                return False
        self.in_memory.pop(key, None)
        return True

    def write_all(self, values: dict[str, str]) -> None:
        """Store every value, or else change nothing and raise NoRoomError. Blocked storage holds them."""
        before, held = {key: self.area.get(key) for key in values}, dict(self.in_memory)
        if all(self.write(key, value) for key, value in values.items()):
            return
        self.in_memory = held | values if self.blocked else held
        if not self.blocked:
            for key, old in reversed(before.items()):
                if old is None:
                    self.area.remove(key)
                elif not self._set(key, old):
                    self.in_memory.setdefault(key, old)
            raise NoRoomError("This browser's storage has no room for that, so nothing was changed.")

    def retry(self) -> None:
        """Store what is held in memory, if there is room by now."""
        for key, value in list(self.in_memory.items()):
            self.write(key, value)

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
            self.blocked, self.was_full = isinstance(error, StorageBlocked), isinstance(error, StorageFull)
            return False
        self.blocked = False
        return True


def try_to_set(area: Area, key: str, value: str) -> None:
    """Store a value that nothing depends on, if there is room."""
    with suppress(StorageFull, StorageBlocked):
        area.set(key, value)
