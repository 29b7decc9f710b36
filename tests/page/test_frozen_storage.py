"""A browser in the middle of play, with commands, faces, a dismissed offer, drafts and the long record.

The fixtures are never regenerated: a failure here calls for a migration.
"""

import json
from pathlib import Path

import pytest

from pyrules import play
from pyrules.frontend import open_offers, scenario_of
from tests.page.browserless import Session
from tests.store.fakes import Device
from web.app.screens import links
from web.app.state import drafting, navigation
from web.app.storage import backups

FROZEN = json.loads((Path(__file__).parents[1] / "formats/frozen/mid-play-2.json").read_bytes())


def opened(frozen=FROZEN):
    device = Device(channel=False)
    device.data |= frozen["localStorage"]
    return Session(device)


@pytest.mark.parametrize("table_id", FROZEN["shown"])
def test_each_table_opens_with_its_log_offers_and_drafts_and_its_log_replays(table_id):
    session, shown = opened(), FROZEN["shown"][table_id]
    session.call(links.open_table, table_id)
    app, history = session.app, session.app.store.history
    assert list(map(list, backups.raw_save_of(app.store, table_id).log())) == shown["log"]
    assert [offer.id for offer in open_offers(history.done)] == shown["offers"]
    assert {id_: draft.dump()["action"] for id_, draft in app.drafts.items()} == shown["drafts"]
    assert play(scenario_of(app.table, history))["table"] == app.table.dump()
    assert [session.call(navigation.undo) for _ in history.done] == [None] * len(history.done)
    assert app.character.notes != "Owes Bo a drink"


def test_the_open_roll_keeps_its_first_die_and_redo_still_works():
    session = opened()
    session.call(drafting.enter_face, 1)
    assert [roll.faces for roll in session.outcome.rolls] == [(4, 1)]
    session.call(navigation.redo)
    assert session.app.character.notes == "Undone"


def test_house_rules_keep_their_answers_and_what_they_put_into_actions():
    session = opened(
        json.loads((Path(__file__).parents[1] / "formats/frozen/house-rules-1.json").read_bytes())
    )
    table = session.app.table
    answers = [table.ruling(id_) for id_ in ("doubled", "sunder", "level_zero", "borrowed_level")]
    assert answers == ["total", "after", "rote", "whole"]
    assert session.app.character.moves[0].modifiers[0].paid_by == "Knack"
    assert play(scenario_of(table, session.app.store.history))["table"] == table.dump()
    (hound,) = (one for one in session.outcome.table.characters.values() if one.foe)
    assert (hound.hp, hound.armor) == (6, 0)
