"""Backing up: to a file, the share sheet, the clipboard or an offline copy."""

from pyrules import RulesError
from pyrules.engine import counted

from ...platform import browser, device, files
from ...state.app import App
from ...storage import backups
from ...widgets.basic import chip, hint, menu_item
from ...widgets.events import Dialog, tap
from ...widgets.html import Node, h
from .entries import offline_copy_item
from .wording import date, file_name


def backup_dialog(app: App, id_: str) -> Dialog:
    """The ways to back up one table, or with no id everything."""
    last = app.store.last_backup(id_)
    ways = app.store.saved.summaries() and (
        menu_item("Download a backup", tap(_download, id_), "A JSON file, with the log"),
        files.can_share_file()
        and menu_item("Send a backup", tap(_send, id_), "To your files, a drive or a chat"),
        menu_item("Copy as text", tap(_copy, id_), "To paste into Scarsheet elsewhere"),
    )
    body = (
        _scope(app, id_),
        h("p", f"Last backup: {date(last)}." if last else "No backup yet."),
        h("div.menu", ways, offline_copy_item(id_)),
        hint(_where_data_lives(app)),
    )
    return Dialog("Back up", body)


def _scope(app: App, id_: str) -> Node:
    count = len(app.store.saved.summaries())
    summary = app.store.saved.summary(id_ or (app.store.table.id if app.store.table else ""))
    if summary is None or count < 2:
        return None
    chips = (
        chip(f"Everything ({counted(count, 'table')})", tap(_set_scope, ""), pressed=not id_),
        chip(f"Only {summary.name}", tap(_set_scope, summary.id), pressed=bool(id_)),
    )
    return h("div.chips", chips, role="group", aria_label="What to back up")


def _where_data_lives(app: App) -> str:
    if browser.is_single_file():
        return "Play is saved in this browser, not in the file. A new offline copy holds it as it is now."
    if app.store.host.persistent:
        return "Your tables are only in this browser. It has agreed to keep them until you clear its data."
    return "Your tables are only in this browser, which may erase them when it is short of room."


def _set_scope(app: App, id_: str) -> None:
    app.close()
    app.show(backup_dialog, id_)


def _backup(app: App, id_: str) -> tuple[str, str]:
    """A file's name and its text."""
    summary = app.store.saved.summary(id_)
    text = backups.backup_text(app.store, [id_] if id_ else None)
    return file_name(summary.name if summary else "backup", ".json"), text


def _done(app: App, id_: str, message: str) -> None:
    backups.note_backup(app.store, [id_] if id_ else None)
    app.say(message)


def _download(app: App, id_: str) -> None:
    name, text = _backup(app, id_)
    files.download(name, text)
    _done(app, id_, f"Downloading {name}.")


async def _send(app: App, id_: str) -> None:
    if await files.share_file(*_backup(app, id_)):
        _done(app, id_, "The backup was handed over.")


async def _copy(app: App, id_: str) -> None:
    if not await device.copy(_backup(app, id_)[1]):
        raise RulesError("This browser would not copy it. Download the backup instead.")
    _done(app, id_, "Copied. Paste it somewhere safe.")


async def save_offline_copy(app: App, id_: str) -> None:
    """Download the app with one table inside, or with no id all of them."""
    ids = [id_] if id_ else [summary.id for summary in app.store.tables()]
    text = backups.backup_text(app.store, ids, site=site_of(app))
    files.download(file_name("", ".html"), await files.whole_app_with(text), "text/html")
    _done(app, id_, "Downloading the copy. Open it in a browser on a computer: it needs no network.")


def site_of(app: App) -> str:
    """The address that links lead to. An offline copy knows the site that it came from, if any."""
    return files.page_address() or app.visit.site
