"""How a player takes part: with a character of their own, one of the party, a new one, or none."""

from contextlib import suppress
from typing import NamedTuple

from pyrules import RulesError
from pyrules.engine import Character

from ...games import view_of
from ...live import ownership
from ...state import drafting
from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import menu_item
from ...widgets.events import Dialog, tap
from ...widgets.html import Node, h
from .status import live_of

MOST_TO_BRING = 12


class Brought(NamedTuple):
    """The characters of this game on this device, by id, each with the name of its table."""

    characters: dict[str, tuple[Character, str]]


def is_live(app: App, *_: object) -> bool:
    """For dialogs that need a live table."""
    return app.live is not None


def open_choices(app: App) -> None:
    """Show the ways to take part. Of a character who is at several tables, the latest sheet is offered."""
    game, found = app.table.game, dict[str, tuple[int, Character, str]]()
    for summary in app.store.tables():
        if summary.is_of(game) and summary.id != app.table.id:
            with suppress(RulesError):
                save = app.store.saved.read(summary.id).open(game)
                for id_, one in save.table.characters.items():
                    if not one.foe and save.time_of(id_) > found.get(id_, (-1,))[0]:
                        found[id_] = save.time_of(id_), one, summary.name
    latest = sorted(found.items(), key=lambda item: -item[1][0])[:MOST_TO_BRING]
    app.close_menus()
    app.show(_choices_dialog, Brought({id_: (one, table) for id_, (_, one, table) in latest}))


@dialog(menu=True, needs=is_live)
def _choices_dialog(app: App, brought: Brought) -> Dialog:
    live = live_of(app)
    peer = live.peer
    own = [
        menu_item(f"Bring {one.name}", tap(_bring, id_), f"From your table “{table}”")
        for id_, (one, table) in brought.characters.items()
        if not peer.holding(id_).owner
    ]
    party = [one for one in peer.table.characters.values() if not (one.foe or peer.owns(one.id))]
    free = [
        menu_item(f"Play {one.name}", tap(_ask_for, one.id), one.summary())
        for one in party
        if peer.owner(one.id) == peer.host
    ]
    taken = [
        menu_item(
            f"Ask for {one.name}", tap(_ask_for, one.id), "Another device has them, so the GM must agree"
        )
        for one in party
        if peer.owner(one.id) != peer.host
    ]
    rest = (
        menu_item(
            "Make a character",
            tap(drafting.begin, {"do": view_of(peer.table.game.id).new_character}),
            "It takes under a minute",
        ),
        not peer.party_of(peer.me) and menu_item("Just watch", tap(watch), "The party in large print"),
    )
    body = (
        _section("Your characters", own),
        _section("The party", free),
        h("div.menu", rest),
        _section("On a new phone?", taken),
    )
    return Dialog(f"Join {peer.table.setup.name}", body)


def _section(title: str, items: Node) -> Node:
    return items and (h("h3.form-section", title), h("div.menu", items))


def _bring(app: App, id_: str) -> None:
    with live_of(app).changing() as peer:
        ownership.bring(peer, app.dialog_state(Brought).characters[id_][0])
    app.close_menus()


def _ask_for(app: App, id_: str) -> None:
    with live_of(app).changing() as peer:
        ownership.ask_for(peer, id_)
    app.close_menus()


def watch(app: App) -> None:
    """Show the party in large print, and play nobody."""
    with live_of(app).changing() as peer:
        peer.note(role="watcher", wants={})
    app.close_menus()
