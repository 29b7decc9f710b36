import itertools
import json

import pytest

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.formats.backup import read_backup
from pyrules.games import load_game
from tests.store.fakes import Device, Killed, act, add, names, new_table
from web.app.storage import backups


@pytest.fixture
def device():
    return Device()


async def reloaded(device):
    for tab in list(device.tabs):
        tab.kill()
    return await device.tab()


def scribble(store, times):
    for number in range(times):
        act(store, do="edit", who=next(iter(store.table.characters)), set={"notes": f"{number}" * 300})


async def test_a_reload_brings_back_table_history_and_ui_state(device):
    store = await device.tab()
    await new_table(store, "Crew", "Ava", "Bo")
    store.save_ui_state({"draft": {"faces": [3]}})
    store = await reloaded(device)
    store.commit(*store.history.undo(store.table))
    assert (names(store), store.ui_state) == (["Ava"], {"draft": {"faces": [3]}})
    assert all(key.startswith("scarsheet:") for key in device.data)


async def test_full_storage_gives_up_the_preview_and_nothing_else(device):
    store = await device.tab()
    await new_table(store, "Old", "Zed")
    scribble(store, 60)
    store.delete(await new_table(store, "Deleted", "Yan"))
    await new_table(store, "Crew", "Ava")
    device.data |= {"scarsheet:preview": "x" * 1000, "another-app": "theirs"}
    device.room = device.used()
    add(store, "Bo")
    assert "scarsheet:preview" not in device.data
    before = dict(device.data)
    add(store, "Cy", notes="x" * 5000)
    assert (device.data, store.saved.unsaved()) == (before, {store.table.id})


@pytest.mark.parametrize(("fault", "value", "mended"), [("room", 0, 10**9), ("blocked", True, False)])
async def test_play_goes_on_unsaved_and_is_saved_once_it_can_be(device, fault, value, mended):
    store = await device.tab()
    setattr(device, fault, value)
    first = await new_table(store, "Crew", "Ava")
    second = await new_table(store, "Other", "Zed")
    await store.open(first)
    assert sorted(store.saved.unsaved()) == sorted([first, second])
    assert len(read_backup(backups.backup_text(store)).tables) == 2
    setattr(device, fault, mended)
    add(store, "Bo")
    assert not store.saved.unsaved()
    assert sorted(summary.characters for summary in (await reloaded(device)).tables()) == [1, 2]


async def test_a_deleted_table_stays_however_long_ago_it_was_deleted(device):
    store = await device.tab()
    id_ = await new_table(store, "Crew", "Ava")
    store.delete(id_)
    device.data[f"scarsheet:deleted:{id_}"] = "1000"
    store = await reloaded(device)
    assert (store.table, store.tables()) == (None, [])
    assert [summary.id for summary in store.saved.summaries(deleted=True)] == [id_]
    store.saved.destroy(id_)
    assert not any(id_ in key for key in device.data)


async def test_a_tab_killed_at_any_write_of_a_replacement_still_has_the_old_table():
    for writes in itertools.count():
        device = Device()
        store, raw = await backed_up_then_changed(device)
        device.writes_left = writes
        try:
            backups.restore(store, [(raw, "replace")])
        except Killed:
            device.writes_left = None
            saved = (await reloaded(device)).saved
            assert 2 in [one.characters for one in (*saved.summaries(), *saved.summaries(deleted=True))]
        else:
            break
    assert writes >= 3


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda text: text[:200], "damaged"),
        (lambda text: text.replace('"hp":8', '"hp":"lots"'), "damaged"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer"),
    ],
)
async def test_an_unreadable_save_is_set_aside_and_never_overwritten(device, spoil, fault):
    store = await device.tab()
    good = await new_table(store, "Good", "Zed")
    bad = await new_table(store, "Crew", "Ava")
    spoilt = device.data[f"scarsheet:table:{bad}"] = spoil(device.data[f"scarsheet:table:{bad}"])
    store = await reloaded(device)
    assert (store.table, store.saved.summary(bad).name, store.saved.summary(bad).fault) == (
        None,
        "Crew",
        fault,
    )
    await store.open(good)
    device.room = device.used()
    add(store, "Bo", notes="x" * 5000)
    assert json.loads(backups.backup_text(store))["set_aside"] == [spoilt]
    device.room = 10**9
    await store.create(Table.new(load_game("roll-1"), id_=bad))
    assert spoilt in device.data.values()


async def test_a_save_whose_game_is_missing_is_kept_whole(device):
    store = await device.tab()
    id_ = await new_table(store, "Crew", "Ava")
    key = f"scarsheet:table:{id_}"
    text = device.data[key] = device.data[key].replace("roll-1", "moon-miners")
    store = await reloaded(device)
    assert "needs the add-on game “moon-miners”" in store.saved.news
    assert device.data[key] == text
    backup = await backups.checked(read_backup(backups.backup_text(store)))
    assert [table.data for table in backup.tables] == [json.loads(text)]


async def backed_up_then_changed(device):
    store = await device.tab()
    await new_table(store, "Crew", "Ava")
    (raw,) = read_backup(backups.backup_text(store)).tables
    assert backups.compare(store, raw).same
    add(store, "Bo")
    assert not backups.compare(store, raw).same
    return store, raw


async def test_restoring_adds_and_knows_its_copy_next_time(device):
    store, raw = await backed_up_then_changed(device)
    backups.restore(store, [(raw, "both")])
    assert sorted((summary.name, summary.characters) for summary in store.tables()) == [
        ("Crew", 2),
        ("Crew (copy)", 1),
    ]
    assert backups.compare(store, raw).same


async def test_a_replaced_table_joins_the_deleted(device):
    store, raw = await backed_up_then_changed(device)
    backups.restore(store, [(raw, "replace")])
    await store.open(raw.id)
    assert names(store) == ["Ava"]
    assert [summary.characters for summary in store.saved.summaries(deleted=True)] == [2]


async def test_a_backup_that_will_not_fit_changes_nothing(device):
    store, raw = await backed_up_then_changed(device)
    small, big = raw.with_table(id="small"), raw.with_table(id="big", extra="x" * 9000)
    device.room, before = device.used() + 5000, dict(device.data)
    with pytest.raises(RulesError, match="nothing was changed"):
        backups.restore(store, [(raw, "replace"), (small, "both"), (big, "both")])
    assert (device.data, names(store), len(store.tables())) == (before, ["Ava", "Bo"], 1)
