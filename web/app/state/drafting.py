"""Handlers for the life of a draft: it is begun and rolled, and then applied, put off or discarded."""

from collections.abc import Mapping
from typing import Any

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Number
from pyrules.frontend import (
    MissingError,
    OpenOffer,
    Outcome,
    action_type,
    dismissed,
    open_offers,
    who_of,
    with_face,
)

from ..drafts.draft import Draft, FormState
from ..drafts.relevance import leads_back_to
from ..storage import new_id
from .app import App
from .dialogs import ActionForm, RulesAsk

MOST_DRAFTS = 20


def begin(app: App, action: Mapping[str, Any], form: Mapping[str, Any] = {}, offer: str = "") -> None:
    """Open an action's form, with the fields of its `FormState` in `form`."""
    app.store.check_writable()
    draft = _new(app, action, form, offer) if offer else _taking_its_offer(app, _new(app, action, form))
    if rolled := next((one for one in app.drafts.values() if leads_back_to(draft, one, app.table)), None):
        if offer and rolled.offer and rolled.origin != action:  # Another way to take the same offer.
            rolled = rolled.but(origin=action, action={**rolled.without(*rolled.origin).action, **action})
        draft = rolled.but(offer=rolled.offer or draft.offer)
    elif len(app.drafts) >= MOST_DRAFTS:
        raise RulesError(f"There are {MOST_DRAFTS} unfinished actions. Finish or discard one first.")
    app.put_draft(draft)
    app.close_menus()
    resume(app, draft.id)


def _taking_its_offer(app: App, draft: Draft) -> Draft:
    """Any button for an offered action takes the offer. A plain Deal damage is the last move's."""
    for offered in standing_offers(app):
        waiting = any(one.offer == offered.id for one in app.drafts.values())
        if not offered.is_for(draft.origin) or (waiting and draft.kind(app.table).role == "take"):
            continue
        if offered.is_latest and draft.origin.keys() <= {"do", "who"}:
            first = _new(app, offered.ways[0].action, offer=offered.id)
            if isinstance(first.preview(app.table), Outcome | MissingError):
                return first
        elif any(way.action == draft.origin for way in offered.ways):
            return draft.but(offer=offered.id)
    return draft


def _new(app: App, action: Mapping[str, Any], form: Mapping[str, Any] = {}, offer: str = "") -> Draft:
    filled, shown = app.table.prefilled(action), app.character
    own = shown and not shown.foe and not app.screen.selected and shown.id in who_of(action)
    state = FormState.load({"who_fixed": bool(filled.get("who")), **form})
    fields = {"id": new_id(), "origin": action, "action": filled, "form": state, "offer": offer}
    return Draft(fields | {"actor": shown.id if shown and own else ""})


def perform(app: App, action: Mapping[str, Any]) -> None:
    """Apply an action at once. If it needs dice or an answer, its form opens instead."""
    command = _taking_its_offer(app, _new(app, action)).but(action=action).as_typed(app.table)
    if command.resolve(app.table).complete:
        app.close_menus()
        app.submit(command)
    else:
        begin(app, action)


def swap(app: App, action: Mapping[str, Any]) -> None:
    """Swap the open action for another, which takes its `who`, its dice and every option that both have."""
    old = app.draft
    ours, theirs = old.kind(app.table).fields, action_type(app.table.game, action["do"]).fields
    alike = {key for key in ours.keys() & theirs if key == "who" or ours[key].label == theirs[key].label}
    app.discard(old.id)
    begin(
        app, {key: value for key, value in old.without("final").action.items() if key in alike} | {**action}
    )
    new = app.draft.but(faces={**old.faces, **app.draft.faces})
    new = new.but(request=old.request, context=old.context) if old.request else new
    app.put_draft(new.with_form(previous=old.with_form(previous={}).dump()))


def swap_back(app: App) -> None:
    """Return to the action that the open one was swapped for, as it was left."""
    old = Draft.load(app.draft.form.previous)
    app.discard(app.draft.id)
    app.put_draft(old)
    resume(app, old.id)


def resume(app: App, id_: str) -> None:
    """Open the form of a draft that was put off."""
    app.store.check_writable()
    app.dialogs.append(ActionForm(id_))


def roll(app: App) -> None:
    """Roll every die of the open draft that has no face yet."""
    app.put_draft(app.draft.but(faces=app.draft.command(app.table).rolled(app.table, RandomDice())))
    app.put_draft(app.draft.with_form(rolled=True))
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


def apply_and_take(app: App, action: Mapping[str, Any]) -> None:
    """Apply the open draft, and open an action that it offers.

    Where the page rolled the one and the other has its target already, the page rolls that too.
    """
    done = app.draft
    apply(app)
    if any(isinstance(shown, RulesAsk) for shown in app.dialogs):
        return  # What the rules ask comes first, and the offer waits in the dock.
    for offered in standing_offers(app):
        if offered.source.id == done.id and any(way.action == action for way in offered.ways):
            begin(app, action, offer=offered.id)
            outcome = app.draft.preview(app.table)
            if done.form.rolled and action.get("target") and isinstance(outcome, Outcome) and outcome.pending:
                roll(app)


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
    """Turn these offers down for good. A draft that was taking one goes on without it."""
    for draft in [one for one in app.drafts.values() if one.offer in ids]:
        app.put_draft(draft.but(offer=""))
    app.save(app.table, dismissed(app.store.history, ids), "")
