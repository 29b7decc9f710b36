"""Steps that pass out of Undo's reach stay in the log, in brief."""

import itertools
import json

import pytest

from pyrules import RulesError
from pyrules.engine.history import MAX_ENTRIES
from pyrules.formats import long_record
from pyrules.formats.backup import read_backup
from pyrules.formats.long_record import MOST_LINES, PAGE_LINES, LongRecord
from tests.store.fakes import Device, Killed, act, new_table
from tests.store.test_large import everything, rescue
from tests.store.test_saving import reloaded
from web.app.storage import backups

FIRST_PAGE = MAX_ENTRIES + PAGE_LINES


def rename(store, numbers):
    for number in numbers:
        act(store, do="edit", who=next(iter(store.table.characters)), set={"name": f"N{number}"})


async def played(device, steps):
    store = await device.tab()
    await new_table(store, "Crew", "N0")
    rename(store, range(1, steps))
    return store


def told(store):
    """The number in the name that each step of the whole log left."""
    return [
        int(text.rpartition("N")[2].rstrip("”"))
        for _, text in backups.raw_save_of(store, store.table.id).log()
    ]


async def test_every_step_is_told_once_through_undo_redo_and_reloads():
    device = Device()
    store = await played(device, 380)
    for _ in range(MAX_ENTRIES):
        store.commit(*store.history.undo(store.table))
    assert told(store) == list(range(180))
    store = await reloaded(device)
    for _ in range(20):
        store.commit(*store.history.redo(store.table))
    rename(store, range(200, 460))
    assert told(await reloaded(device)) == list(range(460))


async def test_what_a_tap_writes_does_not_grow_with_the_record():
    device = Device()
    store = await played(device, 300)
    early = len(store.saved.text(store.table.id))
    rename(store, range(300, 600))
    before = dict(device.data)
    rename(store, [600])
    (written,) = (text for key, text in device.data.items() if before.get(key) != text)
    assert len(written) < early * 1.02


@pytest.mark.parametrize("take", [everything, rescue])
async def test_it_travels_in_a_backup_and_is_filed_again(take):
    (raw,) = read_backup(take(await played(Device(), 420))).tables
    store = await Device().tab()
    backups.restore(store, [(raw, "both")])
    await store.open(raw.id)
    rename(store, [420])
    assert told(store) == list(range(421))
    assert len(store.open_table.save.record.earlier) < PAGE_LINES


async def test_a_replaced_table_takes_its_record_along():
    store = await played(Device(), 300)
    (raw,) = read_backup(everything(store)).tables
    rename(store, range(300, 360))
    backups.restore(store, [(raw, "replace")])
    (old,) = store.saved.summaries(deleted=True)
    store.saved.undelete(old.id)
    for id_, steps in ((raw.id, 300), (old.id, 360)):
        await store.open(id_)
        assert told(store) == list(range(steps))


async def test_a_tab_killed_while_it_files_a_page_tells_no_step_twice():
    for writes in itertools.count():
        device = Device()
        store = await played(device, FIRST_PAGE - 1)
        device.writes_left = writes
        try:
            rename(store, [FIRST_PAGE - 1])
        except Killed:
            device.writes_left = None
            store = await reloaded(device)
            rename(store, range(FIRST_PAGE - 1, FIRST_PAGE + 5))
            assert told(store) == list(range(FIRST_PAGE + 5))
        else:
            break
    assert writes == 2


def test_the_oldest_page_goes_once_the_limit_is_passed():
    pages, record = {}, LongRecord()
    for number in range(MOST_LINES + 2 * PAGE_LINES + 7):
        record = record.extended([{"time": number, "title": "x" * 500}])
        record = record.filed("t", lambda *page: not pages.update([page]), lambda key: pages.pop(key, None))
    lines = list(record.newest_first("t", pages.get))
    assert [time for time, _ in lines] == list(range(number, 2 * PAGE_LINES - 1, -1))
    assert (len(pages) * PAGE_LINES, len(lines[0][1])) == (MOST_LINES, 160)


def test_a_damaged_page_is_said_to_be_so():
    pages = {
        f"{long_record.PAGE_PREFIX}{n}:t": text for n, text in enumerate([json.dumps([[5, "Hit"]]), "[[5"])
    }
    lines = [text for _, text in LongRecord(pages=2).newest_first("t", pages.get)]
    assert lines == ["Some steps here are damaged, and cannot be read.", "Hit"]


@pytest.mark.parametrize(
    "history", [{"pages": -1}, {"pages": "2"}, {"earlier": [[1]]}, {"earlier": [[1e30, ""]]}]
)
def test_a_record_of_the_wrong_shape_is_refused(history):
    with pytest.raises(RulesError, match="must be"):
        LongRecord.read(history)
