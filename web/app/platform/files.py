"""Files into and out of the browser."""

from binascii import a2b_base64
from typing import Any

import js
from pyodide.ffi import JsException, to_js

from pyrules import RulesError
from pyrules.formats.text import MAX_STORAGE_BYTES, START, check_length

from .browser import is_apple_touch, js_object

JSON = "application/json"
_KEEP_URL_MS = 60_000


def _file(name: str, content: Any, kind: str) -> Any:
    return js.File.new(to_js([content]), name, js_object(type=kind))


def download(name: str, content: Any, kind: str = JSON) -> None:
    """Have the browser download text or a Blob as a file."""
    link = js.document.createElement("a")
    link.href, link.download = js.URL.createObjectURL(_file(name, content, kind)), name
    link.click()
    js.setTimeout(js.URL.revokeObjectURL.bind(js.URL, link.href), _KEEP_URL_MS)


def can_share_link() -> bool:
    """Whether the device has a share sheet."""
    return hasattr(js.navigator, "share")


def can_share_file() -> bool:
    """Whether its share sheet takes files."""
    files = to_js([_file("a.txt", "a", "text/plain")])
    return hasattr(js.navigator, "canShare") and bool(js.navigator.canShare(js_object(files=files)))


async def share_file(name: str, text: str) -> bool:
    """Hand a file to the share sheet, or download it if that fails. False if the player cancels."""
    # Chromium shares only some kinds of file, and JSON is not among them.
    file = _file(name, text, JSON) if is_apple_touch() else _file(f"{name}.txt", text, "text/plain")
    try:
        await js.navigator.share(js_object(files=to_js([file])))
    except JsException as error:
        if "AbortError" in str(error):
            return False
        download(name, text)
    return True


async def share_link(link: str, title: str) -> None:
    """Hand a link to the share sheet."""
    try:
        await js.navigator.share(
            js_object(title=title, **{"url" if link.startswith("http") else "text": link})
        )
    except JsException as error:
        if "AbortError" not in str(error):
            raise RulesError("The share sheet would not open. Copy the link instead.") from error


async def read(file: Any) -> bytes:
    """The bytes of a chosen file, or of the backup inside an offline copy."""
    try:
        start = await file.slice(0, START).text()
        if start.lower().startswith("<!doctype html") and (carried := await _carried_by(file)):
            return carried
        check_length(file.size, start)
        return bytes((await file.arrayBuffer()).to_bytes())
    except JsException as error:
        raise RulesError("That file could not be read. It may have been moved.") from error


async def _carried_by(file: Any) -> bytes | None:
    """The backup at the end of an offline copy, as web/static/copy.js writes it. None for another page."""
    tail: str = await file.slice(-2 * MAX_STORAGE_BYTES).text()
    if 'id="carried:' not in tail:
        return None
    if 'id="carried:end"' not in tail[-START:]:
        raise RulesError("This offline copy is incomplete. Copy or download it again.")
    backup = tail.rpartition('id="carried:embedded">')
    if not backup[1]:
        raise RulesError("This offline copy of Scarsheet has no tables inside.")
    try:
        return a2b_base64(backup[2].partition("<")[0])
    except ValueError as error:
        raise RulesError("The tables inside this offline copy are damaged.") from error


def clear_picker(id_: str) -> None:
    """Empty a file picker, so that choosing the same file again counts as a change."""
    if picker := js.document.getElementById(id_):
        picker.value = ""


async def whole_app_with(text: str) -> Any:
    """An offline copy that carries `text`, as a Blob."""
    try:
        return await js.scarsheet.offlineCopy(text)
    except JsException as error:
        raise RulesError("Part of the app could not be downloaded. Check your connection.") from error


def page_address() -> str:
    """The site's address. It is empty for a file, whose path means nothing on another device."""
    place = js.location
    return f"{place.origin}{place.pathname}" if place.protocol in ("http:", "https:") else ""


def copy_field(id_: str) -> bool:
    """Copy a field's text by the older command, which also works over plain HTTP."""
    field = js.document.getElementById(id_)
    if field:
        field.select()
    return bool(field and js.document.execCommand("copy"))
