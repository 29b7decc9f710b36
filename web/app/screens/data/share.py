"""A character or a table as a link, a QR code or a file."""

from contextlib import suppress

from pyrules import RulesError
from pyrules.formats.backup import Backup, of_characters
from pyrules.formats.link import write_fragment

from ...platform import device, files, packages
from ...state.app import App
from ...storage import backups, now
from ...widgets.basic import button, hint, notice
from ...widgets.events import Dialog, tap
from ...widgets.html import Html, Node, h
from ..menus import switch
from .backup import site_of
from .wording import date, file_name

QR_BYTES = 2953  # What the largest QR code holds.
DENSE_BYTES = 1500
LONG_LINK = 30_000


class Shared:
    """A copy that is ready to be sent. Its QR `code` is drawn once the dialog is open."""

    def __init__(self, name: str, time: int, backup: Backup, link: str) -> None:
        self.name, self.time, self.backup, self.link = name, time, backup, link
        self.gm_notes: bool | None = None  # Whether they are included, where a table has any.
        self.code: Node = h("div.qr.waiting", "Drawing the code…")


async def share_character(app: App, id_: str) -> None:
    """Show the link and the QR code of a character."""
    if app.store.open_table:
        save = app.store.open_table.save
        name = save.table.characters[id_].name
        await _share(app, name, save.time_of(id_), of_characters(save, [id_], now()))


async def share_table(app: App, id_: str, gm_notes: bool = False) -> None:
    """Show the link and the QR code of a table. It may go to players, so the GM's notes are opt-in."""
    whole = backups.raw_save_of(app.store, id_).without_history()
    bare = whole.without_gm_notes()
    backup = Backup([whole if gm_notes else bare], now())
    await _share(app, whole.name, whole.time, backup, gm_notes if bare != whole else None)


async def _switch_gm_notes(app: App) -> None:
    shared = app.dialog_state(Shared)
    app.close()
    await share_table(app, shared.backup.tables[0].id, not shared.gm_notes)


async def _share(app: App, name: str, time: int, backup: Backup, gm_notes: bool | None = None) -> None:
    link = f"{site_of(app) or 'scarsheet.html'}#{write_fragment(backup)}"
    shared = Shared(name, time, backup, link)
    shared.gm_notes = gm_notes
    app.close_menus()
    app.show(_share_dialog, shared)
    app.refresh()
    shared.code = await qr_code(link)


async def qr_code(link: str) -> Node:
    """A link as a QR code, or why it has none."""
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


def _share_dialog(app: App, shared: Shared) -> Dialog:
    whole = (
        " Share again to update it."
        if shared.backup.characters_only
        else " It includes foes and the notes on each sheet, but not the log."
    )
    how = "" if site_of(app) else " They paste it into “Open a file, link or text” in their own Scarsheet."
    body = (
        shared.code,
        hint(
            f"The link holds a copy dated {date(shared.time)}, and does not follow later changes.{whole}{how}"
        ),
        shared.gm_notes is not None
        and h("div.menu", switch("Include the GM’s notes", tap(_switch_gm_notes), on=shared.gm_notes)),
        h("input", value=shared.link, readonly=True, aria_label="Link", id="share-link"),
    )
    buttons = (
        button("Save as file", tap(_save_file)),
        files.can_share_link() and button("Send", tap(_send_link)),
        button("Copy link", tap(copy_link), "primary"),
    )
    return Dialog(f"Share {shared.name}", body, h("div.buttons", buttons))


async def copy_link(app: App, link: str = "") -> None:
    """Copy this link, or else the one that is being shared."""
    if not (await device.copy(link or app.dialog_state(Shared).link) or files.copy_field("share-link")):
        raise RulesError("This browser would not copy it. Select the link and copy it yourself.")
    app.say("The link is copied.")


async def _send_link(app: App) -> None:
    shared = app.dialog_state(Shared)
    await files.share_link(shared.link, shared.name)


def _save_file(app: App) -> None:
    shared = app.dialog_state(Shared)
    files.download(file_name(shared.name, ".json"), backups.with_pictures(app.store, shared.backup).text())
