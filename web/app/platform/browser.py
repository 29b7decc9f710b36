"""The browser's storage and tabs, behind plain Python."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from .host import Area, Host, StorageBlocked, StorageFull

if TYPE_CHECKING:
    from .relay import Transport


def js_object(**members: object) -> Any:
    """A plain JavaScript object."""
    return to_js(members, dict_converter=js.Object.fromEntries)


class WebStorage(Area):
    """localStorage or sessionStorage. Where storage is blocked, even naming it throws."""

    def __init__(self, name: str) -> None:
        self._name = name

    def get(self, key: str) -> str | None:
        with suppress(JsException, AttributeError):
            value = getattr(js, self._name).getItem(key)
            return value if isinstance(value, str) else None
        return None

    def set(self, key: str, value: str) -> None:
        try:
            getattr(js, self._name).setItem(key, value)
        except (JsException, AttributeError) as error:
            raise (StorageFull if "quota" in str(error).lower() else StorageBlocked) from None

    def remove(self, key: str) -> None:
        with suppress(JsException, AttributeError):
            getattr(js, self._name).removeItem(key)

    def names(self) -> list[str]:
        with suppress(JsException, AttributeError):
            return list(js.Object.keys(getattr(js, self._name)))
        return []


class Browser(Host):
    """The real browser."""

    def __init__(self) -> None:
        self.local, self.session = WebStorage("localStorage"), WebStorage("sessionStorage")
        self._locks = getattr(js.navigator, "locks", None)
        self._release: Callable[[], None] | None = None
        self.persistent: bool | None = None
        self._asking: asyncio.Task[None] | None = None
        self._holding: asyncio.Task[None] | None = None
        self._channel = None
        with suppress(JsException, AttributeError):
            self._channel = js.BroadcastChannel.new("scarsheet:tabs")

    def listen(
        self,
        *,
        message: Callable[[str], None],
        stored: Callable[[str], None],
        leaving: Callable[[], None],
        back: Callable[[], None],
    ) -> None:
        if self._channel:
            self._channel.addEventListener("message", create_proxy(lambda event: message(event.data)))
        js.addEventListener("storage", create_proxy(lambda event: stored(event.key) if event.key else back()))
        js.addEventListener("pagehide", create_proxy(lambda _: leaving()))
        js.addEventListener("pageshow", create_proxy(lambda event: back() if event.persisted else None))

    def post(self, message: str) -> None:
        if self._channel:
            self._channel.postMessage(message)

    def hold(self, lock: str | None) -> None:
        if self._release:
            self._release()
            self._release = None
        if lock and self._locks:
            resolvers: list[Any] = []
            released = js.Promise.new(create_once_callable(lambda resolve, _: resolvers.append(resolve)))
            self._release = resolvers[0]
            # Bound in JavaScript, so that the lock outlives any proxy.
            wait = js.Promise.resolve.bind(js.Promise, released)
            self._holding = asyncio.ensure_future(self._request(lock, wait))

    async def _request(self, lock: str, wait: Any) -> None:
        with suppress(JsException):
            await js.navigator.locks.request(lock, js_object(mode="shared"), wait)

    async def is_held(self, lock: str) -> bool | None:
        if self._holding and not self._release:
            await self._holding  # Else this tab would see the lock that it has just let go.
        if self._locks:
            with suppress(JsException):
                return any(held.name == lock for held in (await self._locks.query()).held)
        return None

    def is_visible(self) -> bool:
        return not js.document.hidden

    def ask_to_persist(self) -> None:
        self._asking = self._asking or asyncio.ensure_future(self._persist())

    async def _persist(self) -> None:
        with suppress(JsException, AttributeError):
            self.persistent = bool(await js.navigator.storage.persist())

    async def load_transport(self) -> "Transport":
        from .mqtt import load

        return await load(is_single_file())


def ask_before_leaving(at_risk: Callable[[], bool]) -> None:
    """Have the browser ask before the page closes, whenever `at_risk` says so."""
    js.addEventListener(
        "beforeunload", create_proxy(lambda event: event.preventDefault() if at_risk() else None)
    )


@cache
def is_single_file() -> bool:
    """Whether the page is an offline copy."""
    return bool(js.scarsheet.singleFile)


def carried_text() -> str:
    """What an offline copy has inside."""
    text = js.scarsheet.embedded
    return text if isinstance(text, str) else ""


def is_apple_touch() -> bool:
    """Whether this is an iPhone or an iPad, which calls itself a Mac."""
    agent = js.navigator.userAgent
    return bool(
        re.search("iPhone|iPad|iPod", agent) or ("Macintosh" in agent and js.navigator.maxTouchPoints > 1)
    )


def is_ios_tab() -> bool:
    """Whether this is a browser's tab on iOS, as opposed to the Home Screen app."""
    return is_apple_touch() and not getattr(js.navigator, "standalone", False) and not is_single_file()
