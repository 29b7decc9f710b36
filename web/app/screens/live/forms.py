"""What an action's form and the bar of buttons gain at a live table."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules import RulesError
from pyrules.engine import Character, ListOf, Offer, Table, names
from pyrules.frontend import Command, action_type

from ...drafts.concealed import rough_state
from ...drafts.partial import PartialCommand
from ...games import view_of
from ...live import requests
from ...live.hiding import is_hidden
from ...live.routing import handed_to, named_in
from ...state import drafting
from ...state.app import App
from ...widgets.basic import button, chip, group, hint
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Node, h
from .status import live_of, name_of_device, sentence, state_of


def _recipients(app: App, form: Form) -> list[str]:
    """The devices that Send would go to. It is empty if the action is finished here."""
    peer = live_of(app).peer
    if form.outcome is None:
        return []
    addresses = handed_to(
        peer, PartialCommand.of(form.draft.command(form.table), form.draft.request), form.outcome
    )
    return list(dict.fromkeys(map(peer.owner, addresses)))


def send_buttons(app: App, form: Form) -> Node:
    """The buttons of an action that is another's to finish."""
    devices, peer = _recipients(app, form), live_of(app).peer
    if not devices:
        return None
    who = name_of_device(peer, devices[0]) if len(devices) == 1 else f"{len(devices)} players"
    return h(
        "div.buttons",
        button("Decline", tap(decline, form.draft.request), "quiet")
        if form.draft.request
        else button("Cancel", tap(App.discard, form.draft.id), "quiet"),
        form.outcome and form.outcome.pending and button("Roll here", tap(drafting.roll), "quiet"),
        button(f"Send to {who}", tap(drafting.apply), "primary", id="primary", data_key="Enter"),
    )


def sending_note(app: App, form: Form) -> Node:
    """What sending will mean. It stands by the buttons, so that it moves no field as it comes and goes."""
    live = live_of(app)
    peer = live.peer
    if live.status != "live":
        return hint(f"{state_of(app)}. The others hear of this once you are connected.")
    if form.draft.request:
        return None
    named = peer.table.named(named_in(peer.table, form.draft.action), Character)
    kind = form.draft.kind(form.table)
    if all(peer.owns(one.id) for one in named) and not _recipients(app, form):
        aimless = kind.role == "deal" and "target" in kind.fields and not form.draft.action.get("target")
        return aimless and hint("With no target, this is only read out.")
    attacks = kind.role == "deal" and any(is_hidden(peer, one) for one in named if one.id in form.draft.who)
    away = [one for one in named if not peer.owns(one.id) and peer.owner(one.id) not in live.present]
    if away:
        return hint(f"{sentence(name_of_device(peer, peer.owner(away[0].id)))} is away, and gets this later.")
    if attacks:
        return hint("Only its attack is shown to them.")
    return any(map(rough_state, named)) and hint("The GM’s device counts its defences.")


def attack_on(app: App, foes: Sequence[str]) -> Offer | None:
    """The main attack of this player's character, aimed at these foes."""
    peer = live_of(app).peer
    own = [one for one in peer.party_of(peer.me) if not one.is_out()]
    action = _attack(peer.table, own[0], foes) if own else None
    return Offer(f"Attack {names(peer.table.named(foes, Character))}", action) if action else None


def _attack(table: Table, attacker: Character, victims: Sequence[str]) -> dict[str, Any] | None:
    """The action of the attacker's own button, if it can be aimed at these."""
    bar = view_of(table.game.id).bar(table, attacker)
    deal = bar[1] if bar[1:] else None
    target = deal and action_type(table.game, deal.action["do"]).fields.get("target")
    if not (deal and target and (isinstance(target, ListOf) or len(victims) == 1)):
        return None
    return {**deal.action, "target": list(victims) if isinstance(target, ListOf) else victims[0]}


def foes_to_ask(app: App, form: Form) -> Node:
    """Where the rules offer a hit of no stated size, a player can ask for a hidden foe's attack."""
    table, draft = form.table, form.draft
    offer = next((one for one in drafting.standing_offers(app) if one.id == draft.offer), None)
    if not offer or draft.kind(table).role != "take" or draft.origin.keys() != {"do", "who"}:
        return None
    foes = [one for one in table.characters.values() if rough_state(one) not in ("", "down")]
    fought = named_in(table, offer.source.action)
    chips = [
        chip(f"{foe.name}’s attack", tap(_ask_for_attack, action))
        for foe in [one for one in foes if one.id in fought] or foes
        if (action := _attack(table, foe, draft.who))
    ]
    return chips and (group("Ask the GM for", chips), hint("Or enter the damage that the GM says."))


def _ask_for_attack(app: App, action: Mapping[str, Any]) -> None:
    app.submit(Command({"id": app.draft.id, "action": action, "offer": app.draft.offer}))


def open_request(app: App, id_: str) -> None:
    """Open a request's form, as it was left if it has been opened before."""
    inbox = live_of(app).inbox
    if (one := inbox.find(id_)) is None:
        raise RulesError("That request has been answered or withdrawn.")
    begun = [draft for draft in app.drafts.values() if draft.request == id_]
    draft = begun[0] if begun else inbox.draft_of(one)
    app.store.check_writable()
    app.put_draft(draft)
    drafting.resume(app, draft.id)


def decline(app: App, id_: str) -> None:
    """Turn a request down. Its sender is told."""
    live = live_of(app)
    if one := live.inbox.find(id_):
        with live.changing() as peer:
            requests.answer(peer, one.request.to, id_, status="declined")


def bar_for_a_copy(app: App, bar: Sequence[Offer | None]) -> Sequence[Offer | None]:
    """A player who looks at a foe can attack it, and one who looks at a friend can hit or heal them."""
    peer, shown = live_of(app).peer, app.character
    if peer.is_host or shown is None:
        return bar
    if not shown.foe:
        return [None if at == 1 else offer for at, offer in enumerate(bar)]
    attack = attack_on(app, [shown.id])
    return [None, attack] if attack else bar[:1]
