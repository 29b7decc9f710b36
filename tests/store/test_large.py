"""Whatever the browser can hold can be backed up and restored, and nothing larger is made."""

import asyncio
import json

import pytest

from pyrules import RulesError
from pyrules.formats.backup import read_backup
from pyrules.formats.text import MAX_BYTES, MAX_STORAGE_BYTES
from tests.store.fakes import Device, act, names, new_table
from web.app.storage import backups


def crowd(store, count, letter):
    act(store, do="add", set={"name": "Scribe", "notes": letter * 20_000}, count=count)


def started(*tables):
    async def start():
        store = await Device(channel=False).tab()
        for number, (count, letter) in enumerate(tables):
            await new_table(store, f"Table {number}")
            crowd(store, count, letter)
        return store

    return asyncio.run(start())


def rescue(store):
    document = {"format": "scarsheet-storage", "version": 1, "keys": store.host.device.data}
    return json.dumps(document, ensure_ascii=False, separators=(",", ":"))


def everything(store):
    return backups.backup_text(store)


@pytest.mark.parametrize("take", [rescue, everything])
@pytest.mark.parametrize("tables", [[(100, "龍")], [(100, "é"), (100, "é")]])
def test_data_that_fits_the_browser_is_restored_even_past_five_megabytes(take, tables):
    old, new = started(*tables), started()
    data = take(old).encode()
    assert len(data) > MAX_BYTES
    backups.restore(new, [(raw, "both") for raw in read_backup(data).tables])
    for summary in old.tables():
        assert new.saved.read(summary.id) == old.saved.read(summary.id)


def test_a_large_offline_copy_still_knows_its_site():
    text = backups.backup_text(started((100, "龍")), site="https://example.org/")
    assert read_backup(text).site == "https://example.org/"


def test_more_than_a_browser_could_hold_is_refused():
    with pytest.raises(RulesError, match="16 MB at most"):
        read_backup(b'{"format":"scarsheet-storage",' + b" " * MAX_STORAGE_BYTES)


def test_a_table_cannot_grow_past_what_can_be_opened_again():
    store = started((200, "x"))
    with pytest.raises(RulesError, match="too large to save"):
        crowd(store, 100, "x")
    assert len(names(store)) == len(store.saved.read(store.table.id).characters) == 200


def test_a_step_whose_undo_would_not_fit_in_a_save_is_refused():
    store = started((200, "x"))
    with pytest.raises(RulesError, match="with its Undo"):
        act(store, do="edit", who=list(store.table.characters), set={"notes": "y" * 20_000})
    assert {one["notes"][0] for one in store.saved.read(store.table.id).characters} == {"x"}
