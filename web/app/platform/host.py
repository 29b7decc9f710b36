"""What the store needs of a browser. `browser.Browser` is the real one."""

import os
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from .relay import Transport


class StorageFull(Exception):
    """There is no room for this value."""


class StorageBlocked(Exception):
    """The browser allows no storage at all."""


class Area(Protocol):
    """localStorage or sessionStorage. Only `set` raises."""

    def get(self, key: str) -> str | None:
        """The value under a key, or None."""

    def set(self, key: str, value: str) -> None:
        """Store a value, or raise StorageFull or StorageBlocked."""

    def remove(self, key: str) -> None:
        """Remove a key."""

    def names(self) -> list[str]:
        """Every key."""


class Host(Protocol):
    """A tab's storage, and its line to the other tabs."""

    local: Area
    session: Area
    persistent: bool | None

    def listen(
        self,
        *,
        message: Callable[[str], None],
        stored: Callable[[str], None],
        leaving: Callable[[], None],
        back: Callable[[], None],
    ) -> None:
        """Report messages, keys that other tabs `stored`, and the page `leaving` or coming `back`."""

    def post(self, message: str) -> None:
        """Tell the other tabs."""

    def hold(self, lock: str | None) -> None:
        """Hold this shared Web Lock and no other, where there are Web Locks."""

    async def is_held(self, lock: str) -> bool | None:
        """Whether any tab holds this Web Lock. None where there are no Web Locks."""

    def is_visible(self) -> bool:
        """Whether this tab is in front."""

    def ask_to_persist(self) -> None:
        """Ask the browser, once, not to evict the storage. Its answer shows in `persistent`."""

    async def load_transport(self) -> "Transport":
        """Load the client for playing together, or raise RulesError. No other host is contacted."""


def new_id() -> str:
    """A random id."""
    return "".join("abcdefghijkmnpqrstuvwxyz23456789"[byte % 32] for byte in os.urandom(10))


def now() -> int:
    """Seconds since 1970."""
    return int(time.time())
