"""The Play together dialog: starting, inviting, who is at the table, and leaving."""

from pyrules import RulesError
from pyrules.engine import Character, counted

from ...live import lifecycle, ownership, requests
from ...live.session import Session
from ...platform.relay import Transport
from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import button, chip, group, hint, menu_item, notice
from ...widgets.events import Dialog, shows, tap
from ...widgets.html import Html, Node, h
from .. import links
from ..data.share import copy_link, qr_code
from ..menus import switch
from .choosing import is_live, open_choices
from .status import live_of, name_of_device, presence, sentence, state_of


class Together:
    """The dialog's state: the relay that is picked, and the invitation's QR code once it is drawn."""

    def __init__(self, transport: Transport) -> None:
        self.transport, self.relay = transport, 0
        self.code: Node = h("div.qr.waiting", "Drawing the code…")


async def open_together(app: App) -> None:
    """Load the client, which dials nothing, and show the dialog."""
    together = Together(await app.store.host.load_transport())
    app.close_menus()
    app.show(_together_dialog, together)
    await _draw_code(app, together)


async def _draw_code(app: App, together: Together) -> None:
    app.settle()
    app.refresh()
    if app.live:
        together.code = await qr_code(together.transport.link(app.live.keys.invitation))


@dialog(menu=True)
def _together_dialog(app: App, together: Together) -> Dialog:
    return _at_table(app, app.live, together) if app.live else _before_start(app, together)


def _before_start(app: App, together: Together) -> Dialog:
    relays, table = together.transport.relays(), app.store.table
    paste = menu_item(
        "Paste an invitation", shows(links.open_dialog), "Or scan the GM’s code with your camera"
    )
    if table is None or not relays:
        why = "This site lists no relay." if table else "The GM opens a table first, and starts it from here."
        return Dialog("Play together", (notice(why), h("div.menu", paste)))
    chips = [chip(one.label, tap(_pick, at), pressed=at == together.relay) for at, one in enumerate(relays)]
    body = (
        h("p", f"Put “{table.setup.name}” on everyone’s phones, with you as the GM. Players scan a code."),
        hint("Players see each foe’s name, and whether it is hurt. Its numbers and your notes stay here."),
        group("Relay", chips),
        hint(relays[together.relay].note, " Messages are encrypted, so it cannot read them."),
        h("div.menu", paste),
    )
    return Dialog("Play together", body, button("Start", tap(_start), "primary wide", data_key="Enter"))


def _pick(app: App, relay: int) -> None:
    app.dialog_state(Together).relay = relay


async def _start(app: App) -> None:
    together = app.dialog_state(Together)
    if app.live is None:
        lifecycle.start(app.store, together.transport, together.transport.relays()[together.relay].address)
        app.ui = app.ui.but(tab="table")
        await _draw_code(app, together)


def _at_table(app: App, live: Session, together: Together) -> Dialog:
    peer, link = live.peer, together.transport.link(live.keys.invitation)
    invitation = (
        together.code,
        h(
            "div.field",
            h("label", "Invitation link", for_="share-link"),
            h("input", value=link, readonly=True, id="share-link"),
        ),
        hint(
            "Anyone who has this link can join.",
            peer.is_host and " To show them a foe’s numbers, use the menu on its sheet.",
        ),
    )
    devices = [_device(live, device) for device in peer.devices()]
    waiting = [
        h("li", h("span", sent.title), button("Withdraw", tap(_withdraw, sent.request.id), "quiet"))
        for sent in peer.ledger.sent
        if requests.status_of(peer, sent.request) == "waiting"
    ]
    settings = (
        peer.is_host
        and switch(
            "Apply hits on foes without asking", tap(_toggle, "accept_hits"), on=peer.ledger.accept_hits
        ),
        switch("Apply every request without asking", tap(_toggle, "accept_all"), on=peer.ledger.accept_all),
        not peer.is_host and menu_item("Choose a character", tap(open_choices)),
        menu_item(
            "End for everyone" if peer.is_host else "Leave this table", shows(_leave_dialog), class_="danger"
        ),
    )
    people = (
        h("h3.form-section", "At the table"),
        h("ul.live-list", devices) if devices else hint("Nobody has joined yet."),
        waiting and (h("h3.form-section", "Waiting for an answer"), h("ul.live-list", waiting)),
    )
    body = (
        (invitation, people, h("div.menu", settings))
        if peer.is_host
        else (people, h("div.menu", settings), invitation)
    )
    buttons = button("Copy link", tap(copy_link, link)), button("Done", tap(App.close), "primary")
    joined = sum(device in live.present for device in peer.devices())
    return Dialog(
        "Play together",
        body,
        h("div.buttons", buttons),
        state_of(app) + f" · {joined} connected" * bool(joined),
    )


def _device(live: Session, device: str) -> Html:
    name = sentence(name_of_device(live.peer, device))
    remove = live.peer.is_host and button(
        "Remove", shows(_remove_dialog, device), "quiet", aria_label=f"Remove {name}"
    )
    return h("li", h("span", h("b", name), " ", h("small", presence(live, device))), remove)


def _toggle(app: App, key: str) -> None:
    with live_of(app).changing() as peer:
        peer.note(**{key: not peer.ledger.get(key)})


def _withdraw(app: App, id_: str) -> None:
    with live_of(app).changing() as peer:
        sent = peer.ledger.sent
        peer.note(
            sent=tuple(
                one.but(request=one.request.but(withdrawn=True)) if one.request.id == id_ else one
                for one in sent
            )
        )


def _confirm(title: str, words: str, label: str, action: Node) -> Dialog:
    go = h("button.button.primary", label, action)
    return Dialog(title, h("p", words), h("div.buttons", button("Cancel", tap(App.close), "quiet"), go))


@dialog(needs=is_live)
def _remove_dialog(app: App, device: str) -> Dialog:
    words = "You take over their characters, and the invitation changes. Everyone else stays at the table."
    return _confirm(
        f"Remove {name_of_device(live_of(app).peer, device)}?", words, "Remove", tap(_remove, device)
    )


async def _remove(app: App, device: str) -> None:
    lifecycle.remove(live_of(app), device)
    app.close()
    await _draw_code(app, app.dialog_state(Together))


@dialog(needs=is_live)
def _leave_dialog(app: App) -> Dialog:
    live = live_of(app)
    peer = live.peer
    count = len(live.inbox.waiting()) + sum(
        requests.status_of(peer, one.request) == "waiting" for one in peer.ledger.sent
    )
    words = f" {counted(count, 'request has', 'requests have')} no answer yet." * bool(count)
    words += " This device is not connected, so the others will not be told." * (live.status != "live")
    if peer.is_host:
        lead = "Everyone keeps the table as it is now. To carry on next time, you need not end it."
        return _confirm("End for everyone?", lead + words, "End", tap(_leave))
    lead = "You keep the table as it is now, and the GM takes over their copy of your character."
    return _confirm("Leave this table?", lead + words, "Leave", tap(_leave))


def _leave(app: App) -> None:
    lifecycle.leave(live_of(app))
    app.dialogs = []


def character_entries(app: App, character: Character) -> Node:
    """What the GM can do with a character at a live table."""
    peer, id_ = live_of(app).peer, character.id
    if peer.is_host and character.foe:
        return switch("Reveal its numbers", tap(_toggle_revealed, id_), on=id_ in peer.ledger.revealed)
    detail = "For a lost phone. You get the sheet as it was last heard of"
    return peer.is_host and not peer.owns(id_) and menu_item("Take over", tap(_take_over, id_), detail)


def _toggle_revealed(app: App, id_: str) -> None:
    with live_of(app).changing() as peer:
        peer.note(revealed=tuple(sorted({*peer.ledger.revealed} ^ {id_})))


def _take_over(app: App, id_: str) -> None:
    with live_of(app).changing() as peer:
        if not peer.is_host:
            raise RulesError("Only the GM can take a character over.")
        ownership.hand(peer, id_, peer.me)
    app.close_menus()
