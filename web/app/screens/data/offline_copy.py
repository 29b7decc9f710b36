"""Opening an offline copy that has tables inside."""

from contextlib import suppress

from pyrules import RulesError
from pyrules.formats.backup import read_backup

from ...state.app import App
from ...storage import backups
from . import restore


async def take_in(app: App, text: str) -> None:
    """Tables that this browser lacks just arrive. Those that differ are asked about, once."""
    backup = read_backup(text)
    app.visit.site = backup.site
    unseen = backups.unseen(app.store, backup)
    if not unseen and backup.tables:
        return
    backup = await backups.checked(backup._replace(tables=unseen))
    plan = restore.Restore.of(app, backup, "file", to_note=unseen)
    if not backup.unread and not any(one.here and not one.same for one in plan.tables):
        with suppress(RulesError):  # No room: the sheet below says so when the player tries.
            await restore.accept(app, plan)
            return
    app.show(restore.restore_dialog, plan)
