"""A request's form: whom it is from, and only those controls that are the recipient's to use."""

from collections.abc import Iterator

from pyrules.engine import Character, ListOf, Table, names

from ...drafts.partial import with_context
from ...live.messages import Request
from ...live.peer import Peer
from ...live.results import differences
from ...live.routing import lead_of, named_in
from ...state.app import App
from ...widgets.basic import button
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Html, Node, escape, h, join
from .status import live_of, name_of_device


def table_of_request(app: App, id_: str) -> Table:
    """The table as a request's form shows it: with the others as they were when it was made."""
    return with_context(app.table, app.drafts[id_].context)


def request_fields(app: App, form: Form, controls: Node) -> Node:
    """What stands in place of the action's usual controls, until the recipient asks for them all."""
    live, state = live_of(app), form.draft.form
    if not (one := live.inbox.find(form.draft.request)):
        return controls
    peer, request, parts = live.peer, one.request, list(_parts(controls))
    kept = _recipients_parts(peer, request, form, parts) if state.brief else parts
    left_out = join(part for part in parts if part not in kept)
    mine = names(peer.table.named([request.to], Character)) or "the foes and the turn"
    note = (
        h("b", f"From {name_of_device(peer, one.sender)}."),
        f" Only what it does to {mine} is applied here."
        if request.done
        else [f" {words}." for words in form.held_in(left_out) if form.do != "edit"],
    )
    can_change = state.variant != "result" and (left_out or state.final_dice)
    return (
        h("p.live-note", note),
        form.do == "edit" and not kept and _entries_changed(form),
        can_change and button("Change what was sent", tap(_show_whole_form), "quiet"),
        kept,
    )


def _show_whole_form(app: App) -> None:
    app.put_draft(app.draft.with_form(brief=False, final_dice=False))


def _parts(controls: Node) -> Iterator[Html]:
    if isinstance(controls, tuple | list):
        for control in controls:
            yield from _parts(control)
    elif part := join(controls):
        yield part


def _recipients_parts(peer: Peer, request: Request, form: Form, parts: list[Html]) -> list[Html]:
    """All of an action that is theirs to take. Of a hit on them or a question, what the sender left open."""
    role, asks = form.draft.kind(form.table).role, form.readable and form.readable.questions
    lead, named = (set(map(peer.address, ids(form.table, request.action))) for ids in (lead_of, named_in))
    if form.do == "edit":
        return []
    if role != "take" and (request.to in lead or not (lead or request.done)):
        return parts
    if not (asks or (request.to in (lead if role == "take" else named) and role in ("take", "deal"))):
        return []
    asked = {question.parameter for question in asks or ()}
    sent = [escape(call) for key in request.action.keys() - asked if (call := form.control_of((key,)))]
    return [part for part in parts if not any(call in part for call in sent)]


def _entries_changed(form: Form) -> Node:
    """What a result does to a sheet's lists, by name."""
    after = form.outcome.table.characters if form.outcome else {}
    return [
        h("p", f"{field.label} {verb}: ", h("b", ", ".join(entries)))
        for old in form.table.named(form.draft.who, Character)
        for key, field in old.fields.items()
        if isinstance(field, ListOf) and (new := after.get(old.id))
        for verb, entries in differences(field, old.get(key), new.get(key)).items()
        if entries
    ]
