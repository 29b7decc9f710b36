"""One way in for backups, links and other tools' files, which are told apart by their content."""

from typing import Any

from pyrules import RulesError
from pyrules.formats.backup import Backup, is_backup, read_backup
from pyrules.formats.game_file import is_game_file
from pyrules.formats.link import is_link, read_link
from pyrules.formats.salvage import game_in, salvage
from pyrules.formats.save import verify
from pyrules.formats.text import decode
from pyrules.frontend import quoted

from ...platform import files
from ...state.app import App
from ...storage import backups, find_game, new_id, now, pictures
from ...storage.games import title_of
from ...widgets.basic import button, hint
from ...widgets.events import Dialog, tap, typed
from ...widgets.html import h
from .. import links
from .import_characters import Import, Imported, ask, from_other_tool, update_at_once
from .restore import Restore, restore_dialog

_PICKER = "open-file"


def open_dialog(app: App) -> Dialog:
    """A file picker and a box to paste into."""
    body = (
        hint(
            "A Scarsheet backup, link or game. For Dungeon World also a Foundry actor or pack, a Dungeon "
            "Paper export, or monsters as stat blocks or a spreadsheet. You see a preview first."
        ),
        h("label.button.picker", "Choose a file", h("input", typed(_pick), type="file", id=_PICKER)),
        h(
            "div.field",
            h("label", "Or paste it here", for_="open-text"),
            h(
                "textarea",
                app.visit.pasted,
                typed(_paste),
                id="open-text",
                rows=5,
                spellcheck="false",
                autocapitalize="off",
            ),
        ),
    )
    return Dialog("Open a file, link or text", body, button("Preview", tap(_read_pasted), "primary wide"))


async def _pick(app: App, chosen: Any) -> None:
    if chosen.length:
        file = chosen.item(0)
        try:
            await read(app, await files.read(file))
        except RulesError as error:
            raise RulesError(f"{quoted(file.name)}: {error}") from None
        finally:
            files.clear_picker(_PICKER)


def _paste(app: App, text: str) -> None:
    app.visit.pasted = text


async def _read_pasted(app: App) -> None:
    if not app.visit.pasted.strip():
        raise RulesError("Choose a file, or paste a link or some text first.")
    await read(app, app.visit.pasted)


async def recover(app: App, id_: str) -> None:
    """Preview the characters that are still whole in a damaged save."""
    text = app.store.saved.text(id_)
    if title_of(game_in(text)) is None:
        raise RulesError("Its game cannot be made out. Download it and keep the file.")
    raw = salvage(text, await find_game(game_in(text)), new_id()).but(time=now())
    app.show(restore_dialog, Restore(app, Backup([raw]), "backup"))


async def read(app: App, data: bytes | str) -> None:
    """Show the preview that suits the data. Nothing is stored yet."""
    text = decode(data)
    if is_game_file(text):
        links.preview_game_file(app, text)
    elif is_backup(text):
        await _preview(app, read_backup(text), "backup")
    elif "#join=" in text and not text.lstrip().startswith(("{", "[")):
        await links.open_invitation(app, text)
    elif is_link(text) and not text.lstrip().startswith(("{", "[")):
        await _preview(app, read_link(text), "link", files.page_address() + text if text[0] == "#" else "")
    else:
        ask(app, await from_other_tool(app, text))


async def _preview(app: App, backup: Backup, source: str, link: str = "") -> None:
    # If the preview is cancelled, nothing refers to them, and they go when room is needed.
    if not pictures.keep(app.store.storage, backup.pictures):
        app.say(f"This browser holds {pictures.MOST_PICTURES} pictures at most, so some are left out.")
    if backup.characters_only and backup.tables and backup.tables[0].characters:
        await _preview_characters(app, backup, "link" if source == "link" else "file", link)
        return
    backup = await backups.checked(backup)
    if not backup.tables:
        raise RulesError(f"{quoted(backup.unread[0].name)} cannot be read. {backup.unread[0].reason}")
    app.show(restore_dialog, Restore(app, backup, source, link))


async def _preview_characters(app: App, backup: Backup, source: str, link: str = "") -> None:
    raw = backup.tables[0]
    if title_of(raw.game) is None:
        raise RulesError(
            f"This character needs the add-on game {quoted(raw.game)}, which this site does not have."
        )
    table = verify(raw, await find_game(raw.game)).table
    found = [Imported(one, raw.time_of(one.id)) for one in table.characters.values()]
    plan = Import("A shared character", source, table.game, found, link)
    plan.shared = backup.time or found[0].time
    ask(app, plan)
    if link:  # Opened, and not pasted into the box that promises a preview.
        await update_at_once(app, plan)
