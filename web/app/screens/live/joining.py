"""Opening an invitation."""

from functools import partial

from pyrules import RulesError

from ...live import copies, lifecycle
from ...live.lifecycle import Knock
from ...platform.relay import OWN_RELAY, Invitation, Relay, Transport, read_invitation, relay_of
from ...state.app import App
from ...state.dialogs import Shown
from ...widgets.basic import button, hint, notice
from ...widgets.events import Dialog, tap
from ...widgets.html import Node, h
from .choosing import open_choices
from .status import live_of

_WAITING = {
    "connecting": "Connecting…",
    "live": "Waiting for the GM. Their Scarsheet must be open at this table.",
    "offline": "Not live: the relay cannot be reached. Scarsheet keeps trying.",
}


class Joining:
    """An invitation that is open. Nothing is dialled before it has a `knock`."""

    def __init__(self, transport: Transport, invitation: Invitation, relay: Relay) -> None:
        self.transport, self.invitation, self.relay = transport, invitation, relay
        self.knock: Knock | None = None
        self.role, self.entering = "undecided", False


async def open_invitation(app: App, text: str) -> None:
    """Go to the table if this device is at it already, and otherwise offer to join."""
    invitation = read_invitation(text)
    transport = await app.store.host.load_transport()
    relay = relay_of(invitation, transport.relays())
    app.dialogs, app.visit.pasted = [], ""
    if hosted := lifecycle.table_joined(app.store, invitation, as_host=True):
        await app.store.open(hosted[0])
        if app.store.writable:  # Otherwise the GM plays in another tab, and this one may be for the TV.
            app.say("This is your own table’s invitation. Open it on another device, or in a second window.")
            return
    if joined := lifecycle.table_joined(app.store, invitation, as_host=False):
        await app.store.open(joined[0])
        app.settle()
        # Another link may be an old or a wrong one, so the keys stay until the host answers to it.
        if app.live and not (app.store.writable and joined[1].invitation != invitation):
            return
    app.show(_join_dialog, Joining(transport, invitation, relay))
    # The page's own server, or a relay that this table uses already, is no new host to contact.
    if invitation.relay in (OWN_RELAY, joined and joined[1].invitation.relay):
        _knock(app, "undecided")


def _join_dialog(app: App, joining: Joining) -> Dialog:
    relay, knock = joining.relay, joining.knock
    through = hint("This table plays through ", h("b", relay.label), f". {relay.note}")
    cancel = button("Cancel", tap(_cancel), "quiet")
    if knock:
        state = (
            notice(knock.trouble, kind="urgent")
            if knock.trouble
            else h("p", _WAITING[knock.status], role="status")
        )
        return Dialog("Join a table", (state, through), h("div.buttons", cancel))
    body: Node = h("p", "You are invited to play together. You need no account."), through
    buttons = (
        button("Just watch", tap(_knock, "watcher")),
        button("Join", tap(_knock, "undecided"), "primary"),
    )
    return Dialog("Join a table", body, h("div.buttons", cancel, buttons))


def _knock(app: App, role: str) -> None:
    joining = app.dialog_state(Joining)
    if joining.knock is None:
        joining.role = role
        joining.knock = Knock(joining.transport, joining.invitation, partial(_answered, app, joining))


def _cancel(app: App) -> None:
    if knock := app.dialog_state(Joining).knock:
        knock.close()
    app.close()


def _answered(app: App, joining: Joining) -> None:
    if joining.knock and Shown(_join_dialog, (joining,)) not in app.dialogs:
        joining.knock.close()
    elif joining.knock and joining.knock.report and not joining.entering:
        joining.entering = True
        app.jobs.append(partial(_enter, app, joining, joining.knock))
    app.refresh()


async def _enter(app: App, joining: Joining, knock: Knock) -> None:
    if (live := app.live) and not live.peer.is_host and live.peer.host == joining.invitation.host:
        knock.close()
        app.dialogs = []
        live.move(live.keys._replace(invitation=joining.invitation))
        return
    try:
        report = await knock.enter(app.store, joining.role)
    except RulesError as error:
        knock.trouble = str(error)
        return
    app.dialogs = []
    app.settle()
    with live_of(app).changing() as peer:
        copies.hear(peer, peer.host, report)
    app.ui = app.ui.but(tab="table")
    if joining.role == "undecided":
        open_choices(app)
