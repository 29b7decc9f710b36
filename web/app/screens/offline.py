"""Offline use, installing and updates. The browser's side is web/static/offline.js."""

from typing import Any, NamedTuple

from pyrules import RulesError

from ..state import App, note
from ..ui.commands import Sheet, command, sheet, shows, tap
from ..ui.html import Node, h
from ..ui.widgets import button, hint, menu_item, notice

_STATES = {
    "ready": (
        "Ready for offline use",
        "This device has it all, so every game works with no signal.",
    ),
    "downloading": ("Getting ready…", "Scarsheet is being saved to this device. You can play meanwhile."),
    "failed": ("Not ready yet", "The download did not finish. It will be tried again when you are online."),
    "file": ("Running from a file", "This file holds all of Scarsheet, and never needs a connection."),
    "unavailable": (
        "Not available here",
        "This browser cannot keep Scarsheet for offline use. That needs an https address, in a window that "
        "may store data. A saved offline copy works without either.",
    ),
}


class Status(NamedTuple):
    state: str = "unavailable"
    update_waiting: bool = False
    installable: bool = False


def _status(app: App) -> Status:
    status: Status = app.scratch.get("offline", Status())
    return status


def _host() -> Any:
    import js

    return js.scarsheet.offline


def started(app: App) -> None:
    import js
    from pyodide.ffi import create_proxy

    js.addEventListener("offlinechange", create_proxy(lambda _: _changed(app)))
    app.scratch["offline"] = _read()


def _read() -> Status:
    host = _host()
    return Status(host.state, host.updateWaiting, host.installable)


def _changed(app: App) -> None:
    before, app.scratch["offline"] = _status(app), _read()
    just_saved = before.state in ("downloading", "failed") and _status(app).state == "ready"
    if just_saved and app.message is None:
        app.say("Ready for offline use.")
    app.refresh()


def notices(app: App) -> Node:
    if not _status(app).update_waiting or app.scratch.get("update_later"):
        return None
    later = button("Later", tap(note, "update_later", True), "quiet")
    return notice("A new version is ready.", button("Update now", tap(update), "primary"), later)


def menu_entries(app: App) -> Node:
    status = _status(app)
    return (
        menu_item("Offline use", shows(offline_sheet), _STATES[status.state][0]),
        status.installable and menu_item("Install the app", tap(install), "Puts it on your home screen"),
        status.update_waiting and menu_item("Update now", tap(update), "A new version is ready"),
    )


@sheet
def offline_sheet(app: App) -> Sheet:
    status = _status(app)
    title, text = _STATES[status.state]
    by_hand = status.state == "ready" and not status.installable
    body = h(
        "div.stack",
        h("p", h("b", title)),
        h("p", text),
        by_hand and hint("To put it on your home screen, choose Add to Home Screen in the browser's menu."),
    )
    return Sheet(
        "Offline use", body, status.installable and button("Install the app", tap(install), "primary")
    )


@command
def update(app: App) -> None:
    if app.store.shelf.unsaved():
        raise RulesError("Updating reloads the page, and would lose what is not saved. Make room first.")
    app.say("Updating…")
    _host().acceptUpdate()


@command
def install(app: App) -> None:
    _host().install()
