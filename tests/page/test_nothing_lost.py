"""Nothing stored is lost unless the player chose it, and whatever is not stored is said to be so."""

import itertools
import json
import os
import random
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from pyrules.dice import RandomDice
from pyrules.engine import history
from pyrules.formats import long_record
from pyrules.games import BUILT_IN
from tests.page.browserless import sample
from tests.page.player import WEIGHTS, handler_of, random_call
from tests.store.fakes import Device, Tab
from web.app.platform import host
from web.app.screens import links
from web.app.screens.home import open_sample
from web.app.state import drafting, navigation
from web.app.storage import Store, backups

SEEDS = int(os.environ.get("SCARSHEET_TAP_SEEDS", "1"))
MANAGING = {"_delete_table": 6, "_bring_back": 2, "open_table": 1, "_give_up": 9, "_confirm": 5, "_choose": 3}
DIALOGS = ("table_dialog", "give_up_dialog")


class Held(NamedTuple):
    """All that a table holds, whatever its id and name."""

    table: str
    log: list
    undo: list
    drafts: list


def holdings(store):
    """What a store holds, and whether it is deleted, by id."""
    found = {}
    for id_ in store.storage.ids("scarsheet:table:"):
        raw = backups.raw_save_of(store, id_)
        undo = [entry["id"] for stack in ("done", "undone") for entry in raw.history.get(stack, ())]
        drafts = json.loads(store.storage.get(f"scarsheet:desk:{id_}") or "{}").get("unfinished", [])
        table = json.dumps(raw.with_table(id="", name="").data["table"], sort_keys=True)
        found[id_] = Held(table, raw.log(), undo, drafts), store.saved.is_deleted(id_)
    return found


def after_a_reload(device):
    copy = Device()
    copy.data = dict(device.data)
    return holdings(Store(lambda: None, Tab(copy)))


def weight_in_play(call):
    return 0 if "screens.data" in str(call) else WEIGHTS.get(handler_of(call), 1)


def weight_in_a_data_dialog(call):
    if handler_of(call) == "_show":
        return 2 * call[1].endswith(DIALOGS)
    return MANAGING.get(handler_of(call), 0.3 * (handler_of(call) == "App.close"))


def calls(chance, game, current, taken):
    """The endless calls of a player who mixes play with looking after their data."""
    while True:
        app = current().app
        turn = chance.choice(
            ["play"] * 4 + ["undo", "manage", "manage", "restore", "restore", "room", "reload"]
        )
        if app.store.table is None:
            yield [open_sample, game]
        if turn == "play":
            for step in range(8):
                if app.store.table and app.character and step % 3 == 0:
                    notes = {"notes": "x" * chance.randrange(400)}
                    yield [drafting.perform, {"do": "edit", "who": app.character.id, "set": notes}]
                if app.store.table:
                    yield random_call(current(), chance, weight_in_play)
            if app.store.table:
                taken.append(backups.backup_text(app.store, [app.table.id]))
        elif turn == "undo" and app.store.table:
            yield from ([chance.choice([navigation.undo] * 2 + [navigation.redo])] for _ in range(3))
        elif turn in ("room", "reload"):
            yield [turn]
        elif turn == "manage" or taken:
            yield [links.read, chance.choice(taken)] if turn == "restore" else [show_tables]
            for _ in range(5):
                if app.dialogs and "screens.data" in current().top:
                    yield random_call(current(), chance, weight_in_a_data_dialog)
            app.dialogs = []
            current().draw()


def show_tables(app):
    app.show(links.tables_dialog)


def check_nothing_went(before, after, call, played):
    """Every table is still held as it was, apart from what this call was meant to change."""
    kept = [held for held, _ in after.values()]
    for id_, (held, _) in before.items():
        if call[0] == "screens.data.tables:_give_up" and call[2] == id_:
            left = {"table": [], "log": [held._replace(log=[], undo=[])], "undo": [held._replace(undo=[])]}
            assert [one[:3] for one in left[call[1]]] == [
                one[0][:3] for key, one in after.items() if key == id_
            ]
        elif id_ == played and held not in kept:
            log = after[id_][0].log
            assert held.log in (log, log[:-1]) or held.log[:-1] == log
        else:
            assert held[:3] in [one[:3] for one in kept]
            assert not held.drafts or any(one.drafts for one in kept if one[:3] == held[:3])


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", BUILT_IN)
def test_nothing_is_lost_without_the_players_say(game, seed, monkeypatch, capsys):
    chance, dice, clock = random.Random(f"{game}{seed}"), RandomDice(seed), itertools.count(1_800_000_000)
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    monkeypatch.setattr(host, "os", SimpleNamespace(urandom=chance.randbytes))
    monkeypatch.setattr(host, "time", SimpleNamespace(time=clock.__next__))
    monkeypatch.setattr(history, "MAX_ENTRIES", 5)  # So that a short game reaches the long record.
    monkeypatch.setattr(long_record, "PAGE_LINES", 3)
    session, warnings = sample(game), set()
    device = session.device
    shown, stored = holdings(session.app.store), after_a_reload(device)
    for call in itertools.islice(calls(chance, game, lambda: session, []), 300):  # noqa: B023
        table = session.app.store.table
        managing = "screens.data" in str(call[0]) or call[0] in (links.read, show_tables, open_sample)
        if call == ["room"]:
            device.room = device.used() + chance.choice([0, 0, 300, 6000, 10**9])
        elif call == ["reload"]:
            session, shown, managing = session.reloaded(), stored, True
        else:
            session.call(*call)
        was_shown, was_stored = shown, stored
        shown, stored = holdings(session.app.store), after_a_reload(device)
        check_nothing_went(was_shown, shown, call, table and not managing and table.id)
        for id_, (held, _) in was_stored.items():  # Storage keeps what it had, or catches up with the page.
            now = [one[:3] for one, _ in stored.values()]
            assert held[:3] in now or (shown[id_][0][:3] in now if id_ in shown else "_give_up" in call[0])
        warnings.add(warned := "Not saved." in session.page)
        assert warned or shown == stored
        assert capsys.readouterr().err == ""
    assert SEEDS > 1 or warnings == {True, False}
