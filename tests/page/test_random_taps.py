"""Whatever is tapped or typed gets a result or a refusal, text stays text, and the log replays."""

import json
import os
import random
import re

import pytest

from pyrules import play
from pyrules.dice import RandomDice
from pyrules.formats.save import verify
from pyrules.frontend import scenario_of
from pyrules.games import BUILT_IN
from pyrules.games.dungeon_world.playbooks import CASTERS, PLAYBOOKS, moves_of, spells_of
from tests.page.browserless import sample
from tests.page.player import random_call
from web.app.state import drafting

SEEDS = int(os.environ.get("SCARSHEET_TAP_SEEDS", "2"))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", BUILT_IN)
def test_random_taps(game, seed, capsys, monkeypatch):
    tap_at_random(sample(game, wide=seed % 2 == 1), seed, capsys, monkeypatch)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_random_taps_with_every_kind_of_class_move(seed, capsys, monkeypatch, book_words):
    session, chance = sample("dungeon-world"), random.Random(seed)
    spells = [f"{spell.class_}: {spell.name}" for class_ in CASTERS for spell in spells_of(class_)]
    for class_ in chance.sample(PLAYBOOKS, 3):
        moves = [*moves_of(class_), *chance.sample(moves_of(chance.choice(PLAYBOOKS)), 8)]
        hero = {
            "name": class_,
            "class": class_,
            "class_moves": [f"{move.class_}: {move.name}" for move in moves],
            "prepared": chance.sample(spells, 8),
            "sustained": ["Bless", "Cloudkill"],
            "companion": {"ferocity": 2, "cunning": 1},
            "gear": [{"name": "Dagger", "tags": "hand"}, {"name": "Mail", "tags": "1 armor"}],
        }
        assert session.call(drafting.perform, {"do": "add", "set": hero}) is None
    tap_at_random(session, seed, capsys, monkeypatch)


def tap_at_random(session, seed, capsys, monkeypatch):
    chance, dice, trail = random.Random(seed), RandomDice(seed), []
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    for step in range(1, 401):
        call = random_call(session, chance)
        trail.append(call)
        assert "damaged" not in (session.call(*call) or ""), trail[-8:]
        assert capsys.readouterr().err == "", trail[-8:]
        assert "<img" not in session.top + session.page, trail[-8:]
        islands = re.findall("\x01(.*?)\x02", session.page + (session.top if session.app.dialogs else ""))
        assert len(islands) == len(set(islands)), (islands, trail[-8:])
        if step % 100 == 0:
            table, waiting = session.app.table.dump(), set(session.app.drafts)
            session = session.reloaded()
            assert (session.app.table.dump(), set(session.app.drafts)) == (table, waiting)
            assert (
                verify(session.app.store.open_table.save.raw(), session.app.table.game).table.dump() == table
            )
    scenario = json.loads(json.dumps(scenario_of(session.app.table, session.app.store.history)))
    assert play(scenario)["table"] == session.app.table.dump()
    assert session.app.store.history.done or session.app.store.history.undone
