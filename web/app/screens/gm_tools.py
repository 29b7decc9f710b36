"""The free dice roller, and the GM's notes for the table and its prepared fights."""

from pyrules.frontend import RollDice, SetNotes, name_in

from ..state import drafting
from ..state.app import App
from ..state.dialogs import dialog
from ..widgets.basic import button, hint
from ..widgets.events import Dialog, tap
from ..widgets.html import Html, h


def open_dice(app: App) -> None:
    """Open the roller. The roll is a character's on their own sheet, and on a player's device."""
    shown, hosts = app.character, app.owns("")
    on_sheet = not hosts or (app.ui.tab == "sheet" and not app.device.wide)
    rollers = [shown] if hosts else [shown, *app.table.characters.values()]
    own = [one.id for one in rollers if on_sheet and one and not one.foe and app.owns(one.id)]
    drafting.begin(app, {"do": name_in(app.table.game, RollDice), **({"who": own[0]} if own else {})})


def edit_notes(app: App, fight: str) -> None:
    """Open the notes of a prepared fight, or of the table. Unsaved words are taken up again."""
    do = name_in(app.table.game, SetNotes)
    for draft in app.drafts.values():
        if (draft.action["do"], draft.action.get("fight")) == (do, fight):
            drafting.resume(app, draft.id)
            return
    action = {"do": do, "fight": fight, "notes": _notes(app).get(fight, "")}
    drafting.begin(app, action, {"title": f"Notes for {fight or 'the table'}"})


def _notes(app: App) -> dict[str, str]:
    setup = app.table.setup
    return {"": setup.notes} | {fight.name: fight.notes for fight in setup.prepared}


def _running(app: App) -> str:
    """The prepared fight that was started last, unless it has ended."""
    for entry in reversed(app.store.history.done):
        if entry.action.get("do") in ("start_fight", "end_fight"):
            return str(entry.action.get("name", ""))
    return ""


@dialog(needs=App.has_table)
def notes_dialog(app: App) -> Dialog:
    """All the notes, with those of the fight that is being played first."""
    notes, running = _notes(app), _running(app)
    sections = [_section(name, notes[name]) for name in sorted(notes, key=lambda name: name != running)]
    private = hint("Players’ devices never get these, and a table’s link leaves them out unless you say so.")
    return Dialog("The GM’s notes", (sections, private))


def _section(fight: str, notes: str) -> Html:
    verb = "Edit" if notes else "Write"
    edit = button(
        verb, tap(edit_notes, fight), "quiet", aria_label=f"{verb} notes for {fight or 'the table'}"
    )
    head = h("div.card-head", h("h3", fight or "The table"), edit)
    return h("section", head, h("p.prose", notes) if notes else hint("Nothing yet."))
