"""With storage full, the page says what is not stored, and only the player gives anything up."""

import pytest

from tests.page.browserless import Session, sample, tap
from web.app.screens import links
from web.app.screens.data.wording import date
from web.app.screens.home import open_sample
from web.app.state import drafting, editing, navigation
from web.app.state.app import App
from web.app.storage import backups


def edit(session, **changes):
    assert not session.call(drafting.perform, {"do": "edit", "who": session.app.character.id, "set": changes})


def played(game="roll-1", steps=12):
    session = sample(game)
    for number in range(steps):
        edit(session, notes=f"Step {number}")
    return session


def fill(session, leaving=0):
    session.device.room = session.device.used() + leaving


def preview(session, text):
    assert session.call(links.read, text) is None


def test_replacing_is_refused_if_the_old_table_cannot_be_kept():
    session = played()
    backup = backups.backup_text(session.app.store)
    edit(session, notes="Later")
    fill(session)
    before = dict(session.device.data)
    preview(session, backup)
    tap(session, "Replace mine")
    tap(session, "Restore 1 table")
    assert "did not fit" in session.top
    assert session.device.data == before
    assert session.reloaded().app.character.notes == "Later"


def test_logs_are_left_out_of_a_restore_only_by_choice():
    backup, session = backups.backup_text(played(steps=60).app.store), Session()
    fill(session, leaving=len(backup) // 2)
    preview(session, backup)
    tap(session, "Restore 1 table")
    assert (session.app.store.tables(), session.app.message) == ([], None)
    tap(session, "Go on without logs")
    assert session.app.message.text == "Restored 1 table, without logs."

    session.device.room = 10**9
    preview(session, backup)
    assert "Already here" not in session.top
    tap(session, "Restore 1 table")
    assert (len(session.app.store.tables()), len(session.app.store.history.done)) == (1, 60)


def test_a_restore_into_blocked_storage_says_how_long_it_lasts():
    backup, session = backups.backup_text(played().app.store), Session()
    session.device.blocked = True
    preview(session, backup)
    tap(session, "Restore 1 table")
    assert session.app.message.text == "Restored 1 table, only until this page closes."


@pytest.mark.parametrize(("choice", "log"), [("Clear Undo", 12), ("Erase the log", 0)])
def test_a_hit_takes_no_other_tables_log_until_the_player_gives_it_up(choice, log):
    session = played()
    session.call(open_sample, "maso")
    fill(session)
    before = session.app.store.saved.text("sample-roll-1")
    edit(session, notes="New")
    assert "Not saved." in session.page
    assert session.app.store.saved.text("sample-roll-1") == before
    tap(session, "Make room")
    assert "To make room" in session.top
    tap(session, "More for Roll 1 sample")
    tap(session, choice)
    assert session.app.store.saved.text("sample-roll-1") == before
    tap(session, choice)
    assert "All is saved." in session.top
    session = session.reloaded()
    other = session.app.store.saved.read("sample-roll-1")
    assert (session.app.character.notes, len(other.log()), other.history.get("done", [])) == ("New", log, [])


def test_a_deleted_table_is_there_to_bring_back_until_it_is_deleted_for_good():
    session = played()
    session.app.store.delete("sample-roll-1")
    session.call(open_sample, "maso")
    fill(session)
    edit(session, notes="New")
    session = session.reloaded()
    assert session.app.store.saved.read("sample-roll-1").log()
    edit(session, notes="New")
    tap(session, "Make room")
    tap(session, "Delete Roll 1 sample for good")
    tap(session, "Delete for good")
    assert session.reloaded().app.character.notes == "New"


def test_a_deletion_that_is_not_stored_is_said_to_be_so():
    session = played()
    session.call(open_sample, "maso")
    fill(session)
    session.call("screens.data.tables:_delete_table", "sample-roll-1")
    assert "Not saved." in session.page
    assert session.reloaded().app.store.has("sample-roll-1")


def test_an_unfinished_action_that_is_not_stored_is_said_to_be_so():
    session = played()
    fill(session)
    session.call(drafting.begin, {"do": "edit", "who": session.app.character.id, "set": {}})
    assert "Not saved." in session.page


def test_a_very_large_character_can_be_brought_back_after_more_play_and_a_reload():
    session = played("dungeon-world")
    name, moves = session.app.character.name, [{"name": f"M{n}", "text": "x" * 1900} for n in range(120)]
    edit(session, moves=moves)
    session.call(drafting.perform, {"do": "remove", "who": session.app.character.id})
    assert len(session.app.store.history.done[-1].json) > 200_000
    edit(session, notes="Later")
    session = session.reloaded()
    assert [session.call(navigation.undo) for _ in range(14)] == [None] * 14
    assert name in [one.name for one in session.app.table.characters.values()]


def test_cancel_at_the_import_preview_keeps_the_pasted_text():
    session, text = Session(), "Goblin\nSpear (d6 damage) 3 HP 1 Armor"
    tap(session, "Open a file, link or text")
    session.call("screens.data.open_file:_paste", text)
    tap(session, "Preview")
    assert "Add Goblin" in session.top
    tap(session, "Cancel")
    assert f"{text}</textarea>" in session.top


def test_a_put_off_edit_of_rations_does_not_bring_back_the_one_that_was_eaten():
    session = sample("dungeon-world")
    who, gear = session.app.character.id, [{"name": "Rations", "tags": "ration", "uses": 3}]
    edit(session, gear=gear)
    session.call(drafting.begin, {"do": "edit", "who": who, "set": {}})
    session.call(editing.change, ["set", "gear", 0, "name"], "Biscuits")
    draft = session.app.draft.id
    session.call(App.close)
    edit(session, gear=[gear[0] | {"uses": 2}])
    session.call(drafting.resume, draft)
    assert session.call(drafting.apply) == "Say first which change should stand."
    assert session.app.character.gear[0].uses == 2


def test_the_log_shows_days_and_goes_on_past_undo():
    session = played(steps=230)
    session.call(navigation.go, "log")
    while "Show older" in session.page:
        tap(session, "Show older")
    assert (session.page.count("<details class='entry'"), session.page.count("entry brief")) == (200, 30)
    assert f"<h3>{date(session.app.store.history.done[-1].time).partition(',')[0]}</h3>" in session.page
    assert "the last 5,000 steps" in session.page
