import asyncio
import random

import pytest

from pyrules import RulesError
from tests.store.fakes import Device, add, names, new_table, settle
from web.app.storage import backups


@pytest.fixture(params=[True, False], ids=["web locks", "no web locks"])
def device(request):
    return Device(locks=request.param)


async def two_tabs(device):
    first = await device.tab()
    await new_table(first, "Crew", "Ava")
    return first, await device.tab()


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


async def test_the_second_tab_follows_and_cannot_write(device):
    first, second = await two_tabs(device)
    add(first, "Bo")
    await settle()
    assert (first.writable, second.writable, names(second)) == (True, False, ["Ava", "Bo"])
    with pytest.raises(RulesError, match="Play here"):
        add(second, "Cy")
    second.save_ui_state({"draft": 1})
    assert not any(key.startswith("scarsheet:desk") for key in device.data)


async def test_a_handover_loses_nothing_though_storage_lags(device):
    first, second = await two_tabs(device)
    second.host.local.stale = dict(device.data)
    add(first, "Bo")
    first.save_ui_state({"draft": {"do": "harm"}})
    await second.take_over()
    add(second, "Cy")
    await settle()
    assert (first.writable, second.writable) == (False, True)
    assert names(first) == names(second) == ["Ava", "Bo", "Cy"]
    assert second.ui_state == {"draft": {"do": "harm"}}
    assert len(second.history.done) == 3


async def test_a_handover_carries_what_full_storage_refused(device):
    first, second = await two_tabs(device)
    device.room = 0
    add(first, "Bo", notes="x" * 5000)
    await second.take_over()
    assert names(second) == ["Ava", "Bo"]
    assert second.saved.unsaved() == {second.table.id}


async def test_a_follower_knows_what_is_not_saved_for_as_long_as_it_is_not(device):
    first, second = await two_tabs(device)
    device.room = 0
    add(first, "Bo")
    await settle()
    third = await device.tab()
    assert second.saved.unsaved() == third.saved.unsaved() == {first.table.id}
    device.room = 10**9
    first.storage.retry()
    await settle()
    assert first.saved.unsaved() == second.saved.unsaved() == third.saved.unsaved() == set()
    assert len(third.tables()) == 1


@pytest.mark.parametrize("by_writer", [True, False])
async def test_undo_given_up_in_either_tab_is_given_up_in_both(device, by_writer):
    first, second = await two_tabs(device)
    backups.shorten_log(first if by_writer else second, first.table.id, keep_record=True)
    await settle()
    add(first, "Bo")
    await settle()
    assert [len(tab.history.done) for tab in (first, second)] == [1, 1]
    assert (names(second), len(second.tables()), second.writable) == (["Ava", "Bo"], 1, False)


async def test_a_killed_writer_locks_nothing(device):
    first, second = await two_tabs(device)
    first.host.kill()
    await until(lambda: second.writable)
    second.host.kill()
    assert (await device.tab()).writable


async def test_a_reloaded_writer_gets_its_seat_back(device):
    first, second = await two_tabs(device)
    first.host.listeners["leaving"]()
    first.host.kill()
    await until(lambda: second.writable)
    again = await device.tab()
    assert (again.writable, second.writable) == (True, False)


async def test_a_frozen_writer_wakes_as_a_follower(device):
    first = await device.tab()
    await new_table(first, "Crew", "Ava")
    first.host.frozen = True
    second = await device.tab()
    add(second, "Bo")
    add(second, "Cy")
    first.host.thaw()
    await settle()
    assert (first.writable, second.writable, names(first)) == (False, True, ["Ava", "Bo", "Cy"])
    assert len(first.tables()) == 1


async def test_play_in_two_tabs_at_once_keeps_both(device):
    first = await device.tab()
    await new_table(first, "Crew", "Ava")
    first.host.frozen = True
    second = await device.tab()
    add(second, "Bo")
    add(first, "Cy")
    first.host.thaw()
    await settle()
    for tab in (first, second):
        tab.host.kill()
    reader = await device.tab()
    kept = [[one["name"] for one in reader.saved.read(summary.id).characters] for summary in reader.tables()]
    assert sorted(kept) == [["Ava", "Bo"], ["Ava", "Cy"]]


async def test_tabs_that_cannot_message_still_take_up_each_others_saves():
    first, second = await two_tabs(Device(channel=False))
    add(second, "Bo")
    await settle()
    add(first, "Cy")
    await settle()
    assert names(first) == names(second) == ["Ava", "Bo", "Cy"]


async def test_tabs_on_different_tables_both_write(device):
    first, second = await two_tabs(device)
    await new_table(second, "Other", "Zed")
    add(first, "Bo")
    await settle()
    assert sorted((summary.name, summary.characters) for summary in first.tables()) == [
        ("Crew", 2),
        ("Other", 1),
    ]
    assert first.tables() == second.tables()


async def test_deleting_a_table_closes_it_in_other_tabs(device):
    first, second = await two_tabs(device)
    second.delete(second.table.id)
    await settle()
    assert (first.table, first.tables()) == (None, [])
    assert (first.saved.news, second.saved.news) == ("“Crew” was deleted in another tab.", "")


async def test_a_newer_apps_write_is_not_overwritten(device):
    first, second = await two_tabs(device)
    key = f"scarsheet:table:{first.table.id}"
    newer = device.data[key].replace('"version":1', '"version":2')
    second.host.local.set(key, newer)
    await settle()
    assert first.table is None
    assert device.data[key] == newer
    assert sorted((summary.name, summary.fault) for summary in first.saved.summaries()) == [
        ("Crew", "newer"),
        ("Crew (other tab)", ""),
    ]


@pytest.mark.parametrize("seed", range(10))
async def test_three_tabs_that_grab_and_lag_lose_no_character(device, seed):
    chance = random.Random(seed)
    tabs = [*await two_tabs(device), await device.tab()]
    added, grabs = {"Ava"}, []
    for number in range(60):
        tab = chance.choice(tabs)
        if tab.writable:
            added.add(f"N{number}")
            add(tab, f"N{number}")
        else:
            grabs.append(asyncio.ensure_future(tab.take_over()))
        tab.host.frozen = chance.random() < 0.2
        tab.host.deliver()
        await asyncio.sleep(chance.choice([0, 0, 0, 0.01]))
    for tab in tabs:
        tab.host.thaw()
    await asyncio.gather(*grabs)
    await settle()
    await until(lambda: sum(tab.writable for tab in tabs) == 1)
    await settle()
    assert names(tabs[0]) == names(tabs[1]) == names(tabs[2])
    saved = (await device.tab()).saved
    assert {
        one["name"] for summary in saved.summaries() for one in saved.read(summary.id).characters
    } == added
