"""One way in for backups, links and other tools' files, which are told apart by their content."""

from typing import Any

from pyrules import RulesError
from pyrules.errors import quoted
from pyrules.formats.backup import Backup, is_backup, read_backup
from pyrules.formats.link import is_link, read_link
from pyrules.formats.salvage import game_in, salvage
from pyrules.formats.save import verify
from pyrules.formats.text import decode

from ...state import App
from ...store import backups, find_game, new_id, now
from ...store.games import title_of
from ...ui.commands import Sheet, command, sheet, tap, typed
from ...ui.html import h
from ...ui.widgets import button, hint
from . import arrivals, files, restore
from .arrivals import Arrival, Arriving

_PICKER = "open-file"


@sheet
def open_sheet(app: App) -> Sheet:
    body = (
        hint(
            "A Scarsheet backup or link. For Dungeon World also a Foundry actor, a Dungeon Paper export "
            "or monsters' stat blocks. You see a preview first."
        ),
        h("label.button.picker", "Choose a file", h("input", typed(pick), type="file", id=_PICKER)),
        h(
            "div.field",
            h("label", "Or paste it here", for_="open-text"),
            h(
                "textarea",
                app.scratch.get("pasted", ""),
                typed("state:note", "pasted"),
                id="open-text",
                rows=5,
                spellcheck="false",
                autocapitalize="off",
            ),
        ),
    )
    return Sheet("Open a file, link or text", body, button("Preview", tap(preview), "primary wide"))


@command
async def pick(app: App, chosen: Any) -> None:
    if chosen.length:
        file = chosen.item(0)
        try:
            await read(app, await files.read(file))
        except RulesError as error:
            raise RulesError(f"{quoted(file.name)}: {error}") from None
        finally:
            files.clear_picker(_PICKER)


@command
async def preview(app: App) -> None:
    pasted = app.scratch.get("pasted", "")
    if not pasted.strip():
        raise RulesError("Choose a file, or paste a link or some text first.")
    await read(app, pasted)
    app.scratch.pop("pasted", None)


@command
async def recover(app: App, id_: str) -> None:
    text = app.store.shelf.text(id_)
    if title_of(game_in(text)) is None:
        raise RulesError("Its game cannot be made out. Download it and keep the file.")
    raw = salvage(text, await find_game(game_in(text)), new_id()).but(time=now())
    restore.ask(app, restore.Offered.of(app, Backup([raw]), "backup"))


async def read(app: App, data: bytes | str) -> None:
    """Show the preview that suits the data. Nothing is stored yet."""
    text = decode(data)
    if is_backup(text):
        await _preview(app, read_backup(text), "backup")
    elif is_link(text) and not text.lstrip().startswith(("{", "[")):
        app.scratch["opened link"] = files.page_address() + text if text.startswith("#") else ""
        await _preview(app, read_link(text), "link")
    else:
        from .imports import imported

        arrivals.ask(app, imported(text))


async def _preview(app: App, backup: Backup, source: str) -> None:
    if backup.characters_only and backup.tables and backup.tables[0].characters:
        await _preview_characters(app, backup, "link" if source == "link" else "file")
        return
    backup = await backups.checked(backup)
    if not backup.tables:
        raise RulesError(f"{quoted(backup.unread[0].name)} cannot be read. {backup.unread[0].reason}")
    restore.ask(app, restore.Offered.of(app, backup, source))


async def _preview_characters(app: App, backup: Backup, source: str) -> None:
    raw = backup.tables[0]
    if title_of(raw.game) is None:
        raise RulesError(
            f"This character needs the add-on game {quoted(raw.game)}, which this site does not have."
        )
    game = await find_game(raw.game)
    found = [Arrival(one, raw.time_of(one.id)) for one in verify(raw, game).table.characters.values()]
    arrivals.ask(app, Arriving("A shared character", source, game, found))
