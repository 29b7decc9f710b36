"""Whatever is tapped or typed, the app answers with a result or a refusal, and text stays text."""

import os
import random
import re

import pytest

from pyrules.dice import RandomDice
from pyrules.formats.save import verify
from pyrules.games import BUILT_IN
from tests.page.browserless import sample
from web.app.state import drafting

HOSTILE = "<img src=x onerror=alert(1)>'\"\x01\x03&"
TEXTS = ["", " ", "0", "1", "3", "7", "12", "40", "-2", "99999", "d6", "2d4+1", "b[2d", "½", "Bo", HOSTILE]

SEEDS = int(os.environ.get("SCARSHEET_TAP_SEEDS", "2"))


def weight(call):
    return {"apply": 25, "roll": 25, "App.discard": 0.5, "App.close": 0.7}.get(call[0].partition(":")[2], 1)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", BUILT_IN)
def test_random_taps(game, seed, capsys, monkeypatch):
    chance, dice = random.Random(seed), RandomDice(seed)
    monkeypatch.setattr(drafting, "RandomDice", lambda: dice)
    session, trail = sample(game, wide=seed % 2 == 1), []
    for step in range(1, 401):
        usable = [one for one in session.controls() if "main_menu" not in str(one[1])]  # It leaves the table.
        kind, call, tag = chance.choices(usable, [weight(one[1]) for one in usable])[0]
        if kind == "input":
            call.append(value_for(tag, session.top, chance))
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
    assert session.app.store.history.done or session.app.store.history.undone


def value_for(tag, html, chance):
    if "type='checkbox'" in tag:
        return " checked" not in tag
    if tag.startswith("<select"):
        options = html.partition(tag)[2].partition("</select>")[0].split("<option value='")[1:]
        return chance.choice(options).partition("'")[0]
    return chance.choice(TEXTS)
