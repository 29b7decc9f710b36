"""Any change to a real backup of any game gives a table that works, or a clear error."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pyrules import RulesError
from pyrules.formats.backup import Backup, read_backup
from pyrules.formats.save import RawSave, Save, verify
from pyrules.games import BUILT_IN, load_game
from pyrules.scenario import table_with
from tests.formats.saves import act, played, spoilt


def sample_backup(game):
    save = Save.new(table_with(game, game.sample)._replace(id="sample"), 1000, writer="w")
    first, second, *_ = game.sample
    save = act(act(save, 2000, do="keep_foe", who=first), 3000, do="remove", who=second)
    return json.loads(Backup([save.raw()], 5000).text())


def use(data):
    with suppress(RulesError):
        for raw in read_backup(data).tables:
            save = verify(raw, load_game(raw.game, search=False))
            break
        else:
            return
        with suppress(RulesError):
            save = save.after(*save.history.undo(save.table), 6000)
        # Outside the guard: what was accepted must be saved and opened again without any error.
        reopen(save)


def reopen(save):
    try:
        assert RawSave.parse(save.text()).open(save.table.game).table.dump() == save.table.dump()
    except RulesError as error:
        pytest.fail(f"Accepted, but would not open again: {error}")


@pytest.mark.slow
@pytest.mark.parametrize("game", BUILT_IN)
def test_a_spoilt_value(game):
    @settings(max_examples=150)
    @given(spoilt(sample_backup(load_game(game))))
    def check(data):
        use(json.dumps(data))

    check()


TEXT = Backup([played().raw()]).text().encode()


@settings(max_examples=300)
@given(st.integers(0, len(TEXT)), st.integers(0, 9), st.binary(max_size=3))
def test_spoilt_bytes(at, removed, inserted):
    use(TEXT[:at] + inserted + TEXT[at + removed :])
