"""Opening an offline copy that has tables inside."""

from pyrules.formats.backup import read_backup

from ...state.app import App
from ...storage import backups, pictures
from . import restore


async def take_in(app: App, text: str) -> None:
    """Add the tables that are new to this browser, and ask about any that differ or were deleted here."""
    backup = read_backup(text, may_be_empty=True)
    pictures.keep(app.store.storage, backup.pictures)
    app.visit.site = backup.site
    unseen = backups.unseen(app.store, backup)
    if not unseen:
        if app.store.table or not backup.tables:
            return
        if here := [raw.id for raw in backup.tables if app.store.has(raw.id)]:
            await app.store.open(here[0])
            return
    backup = await backups.checked(backup._replace(tables=unseen or backup.tables))
    plan = restore.Restore(app, backup, "file", to_note=unseen)
    if unseen and not backup.unread and not any(one.here and not one.same for one in plan.tables):
        await restore.accept(app, plan)
        if not plan.no_room:
            return
    app.show(restore.restore_dialog, plan)
