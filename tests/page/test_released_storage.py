"""A browser as version 1 left it in the middle of play. `shown` is what it showed for each draft."""

import json
from pathlib import Path

import pytest

from pyrules.frontend import in_words
from tests.page.browserless import Session, tap
from tests.store.fakes import Device
from web.app.screens.home import open_sample
from web.app.state import drafting, editing, navigation
from web.app.state.app import App

FROZEN = json.loads((Path(__file__).parents[1] / "formats/frozen/mid-play-1.json").read_bytes())


def opened(game):
    device = Device(channel=False)
    device.data |= FROZEN["localStorage"]
    session = Session(device)
    session.call(open_sample, game) if game != "dungeon-world" else None
    return session


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize("table_id", FROZEN["shown"])
def test_every_draft_opens_with_its_dice_where_they_were(table_id, reload):
    session = opened(table_id.removeprefix("sample-"))
    session = session.reloaded() if reload else session
    assert list(session.app.drafts) == list(FROZEN["shown"][table_id])
    for id_, shown in FROZEN["shown"][table_id].items():
        if shown:
            outcome = session.app.drafts[id_].preview(session.app.table)
            assert [list(roll.faces) for roll in outcome.rolls] == shown["rolls"]
            assert (outcome.pending.die.sides if outcome.pending else 0) == shown["wants"]
            assert len(in_words(outcome.steps)) == len(shown["steps"])


def test_the_open_roll_is_still_open_and_the_history_still_leads_back():
    session = opened("dungeon-world")
    assert "d8 (5) + 1 = 6" in session.top
    hp = session.app.character.hp
    tap(session, "Apply")
    assert session.app.character.hp < hp
    assert "+1d6, and be attacked" in session.page
    assert [session.call(navigation.undo) for _ in range(4)] == [None] * 4
    assert not any(one.status == "dying" for one in session.app.table.characters.values())


def test_a_waiting_damage_roll_is_the_one_that_its_move_offered():
    session = opened("dungeon-world")
    key, who = "scarsheet:desk:sample-dungeon-world", session.app.character.id
    old = {"id": "d1", "action": {"do": "attack", "who": who, "weapon": "Long Sword"}, "faces": [[10, 4]]}
    session.device.data[key] = json.dumps({"drafts": [old]})
    session = session.reloaded()
    tap(session, "Deal damage")
    assert [roll.faces for roll in session.outcome.rolls] == [(4,)]
    tap(session, "Apply")
    assert "What next" not in session.page


def test_last_breath_keeps_its_dice():
    session = opened("dungeon-world")
    session.call(App.close)
    session.call(navigation.go, "table")
    tap(session, "Last Breath")
    assert [roll.faces for roll in session.outcome.rolls] == [(2, 3)]


def test_a_half_entered_throw_keeps_its_faces():
    session = opened("go-action-fun-time")
    tap(session, "Resume")
    assert "So far: 6, 5, 4, 1" in session.top
    assert "Their attack" in session.top


def test_dice_wait_for_a_line_that_was_half_typed():
    session = opened("maso").reloaded()
    tap(session, "Resume")
    session.call(editing.change, ["damage"], "2d6+1")
    assert [roll.faces for roll in session.outcome.rolls] == [(2, 5)]


def test_edits_and_settings_are_kept():
    session = opened("roll-1")
    assert session.app.ui.no_shortcuts
    assert "Add foes" in session.page
    tap(session, "Resume")
    session.call(drafting.apply)
    assert session.app.character.skills == {"Boxing": 2, "Driving": 1, "Chess": 3}
