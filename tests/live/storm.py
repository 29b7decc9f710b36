"""A bad network and bad luck for a whole group, and what must hold once they are over."""

import asyncio
import os
import random
import time

from pyrules.dice import RandomDice
from pyrules.games import BUILT_IN, OWN_GAME
from tests.live.group import Group
from tests.page.fake_relay import FakeRelay
from web.app.drafts.concealed import rough_state
from web.app.live import unasked
from web.app.live.hiding import is_hidden, open_setup, roughly
from web.app.live.peer import lacking
from web.app.state import drafting

GAMES = [*BUILT_IN, OWN_GAME, "lantern-watch"]
SEEDS = range(int(os.environ.get("SCARSHEET_LIVE_SEEDS", "1")))


class Storm:
    """A GM, a player for each of the party and a watcher. `prepare` changes the GM's table first."""

    def __init__(self, game, seed, monkeypatch, prepare, more_players=0):
        self.chance = chance = random.Random(f"{game} {seed}")
        monkeypatch.setattr(os, "urandom", chance.randbytes)
        monkeypatch.setattr(time, "time", lambda: 1_800_000_000 + self.relay.now / 4)
        dice = RandomDice(seed)
        for module in drafting, unasked:
            monkeypatch.setattr(module, "RandomDice", lambda: dice)
        self.relay = relay = FakeRelay(seed)
        self.group = group = Group(game, relay)
        self.gm = gm = group.gm
        for _ in range(more_players):
            gm.do("duplicate", who=next(iter(gm.app.table.characters)))
        prepare(gm)
        group.start()
        party = [one for one in gm.app.table.characters.values() if not one.foe]
        self.players = [group.join(f"Play {one.name}") for one in party]
        group.join("Just watch")
        relay.delay, relay.loss, relay.duplication = 8, 0.2, 0.2

    def blow(self):
        """Time passes, and something may go wrong."""
        chance, relay = self.chance, self.relay
        for _ in range(chance.randrange(3)):
            relay.tick()
        phone, luck = chance.choice(self.group.phones), chance.random()
        if luck < 0.05:
            phone.reload()
        elif luck < 0.1:
            phone.sleep()
        elif luck < 0.3:
            phone.wake()
        elif luck < 0.31:
            relay.restart()
        elif luck < 0.36:
            asyncio.run(phone.live.beat())
        elif luck < 0.42:
            room = self.gm.live.keys.invitation
            relay.send(room.room, room.key, *chance.choice(relay.published), retain=False)

    def calm(self):
        self.relay.loss = 0
        for phone in self.group.phones:
            phone.wake()
        self.group.settle()
        self.group.beat()

    def check_copies(self):
        """Every character has one owner, and every copy is equal to the owner's as far as it may be seen."""
        host = self.gm.live.peer
        for phone in self.group.phones:
            table = phone.app.table
            assert (phone.live.status, phone.live.trouble) == ("live", "")
            assert list(table.characters) == list(host.table.characters)
            assert (open_setup(table), table.state.dump()) == (
                open_setup(host.table),
                host.table.state.dump(),
            )
            for id_, copy in table.characters.items():
                (owner,) = [one for one in self.group.phones if one.app.owns(id_)]
                real = owner.app.table.characters[id_]
                if is_hidden(host, real) and phone is not self.gm:
                    assert (copy.name, rough_state(copy)) == (real.name, roughly(real))
                else:
                    assert lacking(copy.dump(), "notes") == lacking(real.dump(), "notes")
