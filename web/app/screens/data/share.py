"""A character or a table as a link, a QR code or a file."""

from contextlib import suppress
from typing import NamedTuple

from pyrules import RulesError
from pyrules.formats.backup import Backup, of_characters
from pyrules.formats.link import write_fragment

from ... import device, packages
from ...state import App
from ...store import backups, now
from ...ui.commands import Sheet, command, sheet, tap
from ...ui.html import Html, Node, h
from ...ui.widgets import button, hint, notice
from . import files
from .backup import site_of
from .words import date, file_name

QR_BYTES = 2953  # What the largest QR code holds.
DENSE_BYTES = 1500
LONG_LINK = 30_000


class Shared(NamedTuple):
    name: str
    time: int
    backup: Backup
    code: Node


@command
async def share_character(app: App, id_: str) -> None:
    if app.store.opened:
        save = app.store.opened.save
        name = save.table.characters[id_].name
        await _share(app, name, save.time_of(id_), of_characters(save, [id_], now()))


@command
async def share_table(app: App, id_: str) -> None:
    raw = backups.raw_save_of(app.store, id_)
    await _share(app, raw.name, raw.time, Backup([raw.without_history()], now()))


async def _share(app: App, name: str, time: int, backup: Backup) -> None:
    link = f"{site_of(app) or 'scarsheet.html'}#{write_fragment(backup)}"
    shared = Shared(name, time, backup, h("div.qr.waiting", "Drawing the code…"))
    app.scratch |= {"link": link, "shared": shared}
    app.close_menus()
    app.show(share_sheet)
    app.refresh()
    code = await _code(link)
    if app.scratch["shared"] is shared:
        app.scratch["shared"] = shared._replace(code=code)


async def _code(link: str) -> Node:
    size = len(link.encode())
    if size > QR_BYTES:
        cut = " A chat may cut a link this long, so the file is safer." * (size > LONG_LINK)
        return notice(f"This is too large for a QR code. Send the link or a file instead.{cut}")
    with suppress(packages.PackageError):
        await packages.install("segno")
        import segno

        # Compressed data is even enough for any mask, and trying all eight takes seconds on a phone.
        svg = segno.make_qr(link, error="l", mask=2).svg_inline(omitsize=True, dark="#000", light="#fff")
        dense = size > DENSE_BYTES and hint("A dense code: hold the camera close, or send the link.")
        return h("div.qr", Html(svg), role="img", aria_label="QR code of the link"), dense
    return notice("The QR code needs a part of the app that could not be downloaded. The link still works.")


@sheet
def share_sheet(app: App) -> Sheet:
    shared: Shared = app.scratch["shared"]
    link = app.scratch["link"]
    whole = "" if shared.backup.characters_only else " It includes foes and notes, but not the log."
    how = "" if site_of(app) else " They paste it into “Open a file, link or text” in their own Scarsheet."
    body = (
        shared.code,
        hint(
            f"The link holds a copy dated {date(shared.time)}, and does not follow later changes.{whole}{how}"
        ),
        h("input", value=link, readonly=True, aria_label="Link", id="share-link"),
    )
    buttons = (
        button("Save as file", tap(save_file)),
        files.can_share_link() and button("Send", tap(send_link)),
        button("Copy link", tap(copy_link, "link"), "primary"),
    )
    return Sheet(f"Share {shared.name}", body, h("div.buttons", buttons))


@command
async def copy_link(app: App, key: str) -> None:
    if not (await device.copy(app.scratch[key]) or files.copy_field("share-link")):
        raise RulesError("This browser would not copy it. Select the link and copy it yourself.")
    app.say("The link is copied.")


@command
async def send_link(app: App) -> None:
    await files.share_link(app.scratch["link"], app.scratch["shared"].name)


@command
def save_file(app: App) -> None:
    shared: Shared = app.scratch["shared"]
    files.download(file_name(shared.name, ".json"), shared.backup.text())
