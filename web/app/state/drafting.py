"""Handlers for the life of a draft: it is begun and rolled, and then applied, put off or discarded."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Number
from pyrules.frontend import OpenOffer, dismissed, open_offers, who_of, with_face

from ..drafts.draft import Draft, FormState
from ..storage import new_id
from .app import App
from .dialogs import ActionForm

MOST_DRAFTS = 20


def begin(app: App, action: Mapping[str, Any], form: Mapping[str, Any] = {}, offer: str = "") -> None:
    """Open an action's form, with the fields of its `FormState` in `form`."""
    app.store.check_writable()
    # A plain Deal damage is the one that a move has offered, if any has.
    plain = not offer and action.keys() <= {"do", "who"}
    offered = next((one for one in standing_offers(app) if plain and one.is_for(action)), None)
    draft = _new(app, offered.ways[0].action, form, offered.id) if offered else _new(app, action, form, offer)
    if rolled := _already_rolled(app, draft):
        own = {key: value for key, value in rolled.action.items() if key not in rolled.origin}
        draft = (
            rolled.but(origin=action, action=own | dict(action))
            if offer and rolled.origin != action
            else rolled
        )
    elif len(app.drafts) >= MOST_DRAFTS:
        raise RulesError(f"There are {MOST_DRAFTS} unfinished actions. Finish or discard one first.")
    app.put_draft(draft)
    app.close_menus()
    resume(app, draft.id)


def _already_rolled(app: App, new: Draft) -> Draft | None:
    """The same button leads back to dice that have fallen. Only a hit taken is a new one each time."""
    if new.kind(app.table).role == "take" and not new.offer:
        return None
    rolled = (one for one in app.drafts.values() if one.faces or one.loose_faces)
    return next((one for one in rolled if (one.offer or one.origin) == (new.offer or new.origin)), None)


def _new(app: App, action: Mapping[str, Any], form: Mapping[str, Any] = {}, offer: str = "") -> Draft:
    filled, shown = app.table.prefilled(action), app.character
    own = shown and not shown.foe and not app.screen.selected and shown.id in who_of(action)
    state = FormState.load({"who_fixed": bool(filled.get("who")), **form})
    fields = {"id": new_id(), "origin": action, "action": filled, "form": state, "offer": offer}
    return Draft(fields | {"actor": shown.id if shown and own else ""})


def perform(app: App, action: Mapping[str, Any]) -> None:
    """Apply an action at once. If it needs dice or an answer, its form opens instead."""
    command = _new(app, action).but(action=action).command(app.table)
    if command.resolve(app.table).complete:
        app.close_menus()
        app.submit(command)
    else:
        begin(app, action)


def swap(app: App, action: Mapping[str, Any], kept: Sequence[str] = ()) -> None:
    """Swap the open action for another, which also takes its `kept` parameters."""
    old = app.draft
    app.discard(old.id)
    begin(app, {**action} | {key: old.action[key] for key in kept if key in old.action})


def resume(app: App, id_: str) -> None:
    """Open the form of a draft that was put off."""
    app.store.check_writable()
    app.dialogs.append(ActionForm(id_))


def roll(app: App) -> None:
    """Roll every die of the open draft that has no face yet."""
    app.put_draft(app.draft.but(faces=app.draft.command(app.table).rolled(app.table, RandomDice())))
    app.cues.reveal, app.cues.rolled = "result", True


def enter_face(app: App, face: int | None = None) -> None:
    """Take the next real die: a tapped face, or the one typed for a die too large for buttons."""
    draft = app.draft
    if pending := draft.command(app.table).resolve(app.table).pending:
        value = Number("The die", low=1, high=pending.die.sides).read(face or draft.form.die)
        app.put_draft(draft.but(faces=with_face(draft.faces, pending.die, value)).with_form(die=""))
        app.cues.reveal = "result"


def apply(app: App) -> None:
    """Submit the open draft. Its command gives the very outcome that the form has been showing."""
    if app.draft.conflicts(app.table):
        raise RulesError("Say first which change should stand.")
    vitals = _vitals(app)
    app.submit(app.draft.command(app.table))
    app.screen.selected, app.cues.to_top = (), vitals != _vitals(app)


def _vitals(app: App) -> object:
    """What stands at the top of the open sheet, and must be seen when it changes."""
    shown = app.character
    if shown is None or not (app.device.wide or app.ui.tab == "sheet"):
        return None
    return (
        shown.id,
        [shown.get(meter.key) for meter in shown.meters],
        shown.badges(),
        app.table.prompts(shown),
    )


def standing_offers(app: App) -> list[OpenOffer]:
    """The offers that can be taken now, the newest first."""
    here = app.table.characters
    offers = open_offers(app.store.history.done)
    return [one for one in offers if all(id_ in here and not here[id_].is_out() for id_ in one.who)]


def dismiss_offers(app: App, *ids: str) -> None:
    """Turn these offers down for good."""
    app.save(app.table, dismissed(app.store.history, ids), "")
