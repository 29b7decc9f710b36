import json

import pytest

from pyrules.engine.resolve import actions_of
from tests.page.browserless import Session, sample
from web.app.screens.home import open_sample
from web.app.state import drafting, editing, navigation
from web.app.state.app import App


@pytest.fixture
def hit():
    """A Dungeon World hit of d8 whose die shows 5."""
    session = sample("dungeon-world")
    session.call(drafting.begin, {"do": "take_damage", "who": session.app.character.id, "damage": "d8"})
    session.call(drafting.enter_face, 5)
    return session


def rolls(session):
    return [roll.faces for roll in session.outcome.rolls]


def test_a_roll_outlives_a_change_of_options_but_not_of_dice(hit):
    hit.call(editing.change, ["damage"], "d8+d4 ignores armor")
    hit.call(drafting.enter_face, 2)
    assert rolls(hit) == [(5, 2)]
    hit.call(editing.change, ["damage"], "d6")
    assert rolls(hit) == []


def test_a_rolled_draft_waits_as_a_banner_and_cancel_drops_it(hit):
    id_ = hit.app.draft.id
    hit.call(App.close)
    session = hit.reloaded()
    assert "Unfinished" in session.page
    session.call(drafting.resume, id_)
    assert rolls(session) == [(5,)]
    session.call(App.discard, id_)
    assert "Unfinished" not in session.reloaded().page


def test_a_tab_killed_between_the_table_and_the_ui_state_does_not_hit_twice(hit):
    key = f"scarsheet:desk:{hit.app.table.id}"
    before = hit.device.data[key]
    hit.call(drafting.apply)
    hit.device.data[key] = before
    session = hit.reloaded()
    assert (len(session.app.store.history.done), session.app.drafts) == (1, {})


@pytest.mark.parametrize(
    "damaged",
    [
        5,
        {"action": {"do": "heal", "who": 5}},
        {"action": {"do": "fly"}},
        {"action": {"do": "heal"}, "faces": [1]},
    ],
)
def test_a_damaged_draft_is_reported_and_spares_the_others(hit, damaged):
    key = f"scarsheet:desk:{hit.app.table.id}"
    ui = json.loads(hit.device.data[key])
    hit.device.data[key] = json.dumps(ui | {"unfinished": [damaged, *ui["unfinished"]]})
    session = hit.reloaded()
    assert "could not be read back" in session.top
    assert (session.call(drafting.apply), session.app.drafts) == (None, {})


def test_a_hundred_steps_undo_and_redo_after_a_reload():
    session = sample("dungeon-world")
    start, who = session.app.table.dump(), session.app.character.id
    for _ in range(50):
        session.call(
            drafting.begin, {"do": "take_damage", "who": who, "damage": "b[2d4]+1 damage, 1 piercing"}
        )
        session.call(drafting.roll)
        session.call(drafting.apply)
        session.call(drafting.perform, {"do": "heal", "who": who, "amount": 9})
    end, session = session.app.table.dump(), session.reloaded()
    assert [session.call(navigation.undo) for _ in range(100)] == [None] * 100
    assert session.app.table.dump() == start
    session = session.reloaded()
    assert [session.call(navigation.redo) for _ in range(100)] == [None] * 100
    assert session.app.table.dump() == end


def test_a_step_that_no_play_could_have_recorded_is_not_undone(hit):
    hit.call(drafting.apply)
    key, who = f"scarsheet:table:{hit.app.table.id}", hit.app.character.id
    save = json.loads(hit.device.data[key])
    save["history"]["done"][-1]["patch"][who]["hp"] = [10**8]
    hit.device.data[key] = json.dumps(save)
    session = hit.reloaded()
    before = session.app.table
    assert "record is damaged. Character “Brannoc”: HP" in session.call(navigation.undo)
    assert session.app.table is before


def test_an_edit_keeps_what_a_later_version_stored_on_an_item():
    session = sample("dungeon-world")
    key = f"scarsheet:table:{session.app.table.id}"
    save = json.loads(session.device.data[key])
    save["table"]["characters"][0]["gear"][0]["rune"] = "ash"
    session.device.data[key] = json.dumps(save)
    session = session.reloaded()
    session.call(drafting.begin, {"do": "edit", "who": session.app.character.id, "set": {}})
    session.call(editing.change, ["set", "gear", 0, "name"], "Renamed")
    session.call(drafting.apply)
    item = session.app.character.dump()["gear"][0]
    assert (item["name"], item["rune"]) == ("Renamed", "ash")


def test_a_name_typed_twice_in_a_map_is_refused_and_not_merged():
    session = sample("roll-1")
    session.call(drafting.begin, {"do": "edit", "who": session.app.character.id, "set": {}})
    session.call(editing.change, ["set", "skills", 1, 0], "Boxing ")
    assert "“Boxing” is listed twice" in session.top


def test_an_unknown_sample_names_the_cause():
    assert "no sample “chess”. It has: dungeon-world" in Session().call(open_sample, "chess")


def test_a_draft_that_the_rules_choke_on_can_be_discarded_and_spares_the_others(hit, monkeypatch):
    hit.call(App.close)
    hit.call(drafting.begin, {"do": "heal", "who": hit.app.character.id, "amount": "d4"})
    hit.call(drafting.enter_face, 2)
    good, bad = hit.app.drafts
    monkeypatch.setattr(actions_of(hit.app.table.game)["heal"], "run", lambda *_: min([]))
    session = hit.reloaded()
    assert "Something went wrong" in session.top
    session.call(App.close)
    assert [call[1] for _, call, _ in session.controls() if call[0].endswith("discard")] == [good, bad]
