"""Whatever is played on one device comes out the same when the characters are on several devices."""

import random

import pytest

from pyrules.dice import RandomDice
from pyrules.frontend import History, submit
from tests.live.group import Group
from tests.live.storm import GAMES, SEEDS
from tests.page.browserless import sample
from tests.page.player import WEIGHTS, handler_of, random_call
from web.app.live.hiding import turns
from web.app.live.routing import lead_of
from web.app.state import drafting
from web.app.state.dialogs import ActionForm

TEXTS = ["0", "1", "3", "7", "d6", "2d4+1", "Bo"]


def weight(call):
    """Each of these would change who is a foe, or who owns whom, or would leave the table."""
    skipped = (
        "undo",
        "redo",
        "screens.data",
        "'foe'",
        "'kind'",
        "'role'",
        "duplicate",
        "notes",
        "change_game",
    )
    return 0 if any(word in str(call) for word in skipped) else WEIGHTS.get(handler_of(call), 1)


def played_alone(game, seed, monkeypatch):
    chance, dice = random.Random(seed), RandomDice(seed)
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    session = sample(game, wide=True)
    if session.app.table.game.clock:
        session.call(drafting.perform, {"do": "set_order", "order": list(session.app.table.characters)})
    start, commands = session.app.table, []
    while len(commands) < 50:
        was = session.app.store.history
        session.call(*random_call(session, chance, weight, TEXTS))
        commands += [one.command() for one in session.app.store.history.done[-1:] if not was.holds(one.id)]
    return start, commands


def sheets(table):
    values = {
        (one.name, key): value for one in table.characters.values() for key, value in one.report().items()
    }
    return values | turns(table)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_each_command_sent_from_its_own_device_gives_what_it_gives_alone(game, seed, monkeypatch):
    start, commands = played_alone(game, seed, monkeypatch)
    group = Group(game)
    gm = group.gm
    gm.app.store.commit(start, History())
    group.start()
    for one in [one for one in start.characters.values() if not one.foe][:2]:  # A third stays with the GM.
        group.join(f"Play {one.name}")
    for command in commands:
        table = gm.app.table
        alone = submit(table, History(), command).table
        lead = lead_of(table, command.action)
        sender = next(one for one in group.phones if one.app.owns(lead[0] if lead else ""))
        sender.app.submit(command)
        for _ in range(3):
            group.settle()
            for phone in group.phones:
                phone.app.dialogs = [one for one in phone.app.dialogs if isinstance(one, ActionForm)]
                phone.draw()
                if phone.app.open_forms:
                    assert phone.call(drafting.apply) is None, command
        assert sheets(gm.app.table) == sheets(alone), command
