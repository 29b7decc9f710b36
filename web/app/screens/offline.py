"""Offline use, installing and updates. The browser's side is web/static/offline.js."""

import js
from pyodide.ffi import create_proxy

from pyrules import RulesError

from ..state.app import App
from ..state.records import OfflineStatus
from ..widgets.basic import button, hint, menu_item, notice
from ..widgets.events import Dialog, shows, tap
from ..widgets.html import Node, h

_STATES = {
    "ready": ("Ready for offline use", "This device has it all, so every game works with no signal."),
    "downloading": ("Getting ready…", "Scarsheet is being saved to this device. You can play meanwhile."),
    "failed": ("Not ready yet", "The download did not finish. It will be tried again when you are online."),
    "file": ("Running from a file", "This file holds all of Scarsheet, and never needs a connection."),
    "unavailable": (
        "Not available here",
        "This browser cannot keep Scarsheet for offline use. That needs an https address, in a window that "
        "may store data. A saved offline copy works without either.",
    ),
}


def watch(app: App) -> None:
    """Keep `app.device.offline` up to date."""
    js.addEventListener("offlinechange", create_proxy(lambda _: _changed(app)))
    app.device.offline = _read()


def _read() -> OfflineStatus:
    host = js.scarsheet.offline
    return OfflineStatus(host.state, host.updateWaiting, host.installable)


def _changed(app: App) -> None:
    before, app.device.offline = app.device.offline, _read()
    just_saved = before.state in ("downloading", "failed") and app.device.offline.state == "ready"
    if just_saved and app.message is None:
        app.say("Ready for offline use.")
    app.refresh()


def notices(app: App) -> Node:
    """The banner that offers an update."""
    if not app.device.offline.update_waiting or app.visit.update_put_off:
        return None
    later = button("Later", tap(_put_off_update), "quiet")
    return notice("A new version is ready.", button("Update now", tap(_update), "primary"), later)


def menu_entries(app: App) -> Node:
    """The main menu's entries for offline use, installing and updating."""
    status = app.device.offline
    return (
        menu_item("Offline use", shows(_offline_dialog), _STATES[status.state][0]),
        status.installable and menu_item("Install the app", tap(_install), "Puts it on your home screen"),
        status.update_waiting and menu_item("Update now", tap(_update), "A new version is ready"),
    )


def _offline_dialog(app: App) -> Dialog:
    status = app.device.offline
    title, text = _STATES[status.state]
    by_hand = status.state == "ready" and not status.installable
    body = h(
        "div.stack",
        h("p", h("b", title)),
        h("p", text),
        by_hand and hint("To put it on your home screen, choose Add to Home Screen in the browser's menu."),
    )
    return Dialog(
        "Offline use", body, status.installable and button("Install the app", tap(_install), "primary")
    )


def _put_off_update(app: App) -> None:
    app.visit.update_put_off = True


def _update(app: App) -> None:
    if app.store.saved.unsaved():
        raise RulesError("Updating reloads the page, and would lose what is not saved. Make room first.")
    app.say("Updating…")
    js.scarsheet.offline.acceptUpdate()


def _install(app: App) -> None:
    js.scarsheet.offline.install()
