"""Backing up, restoring and importing."""

import json

from playwright.sync_api import expect

from tests.e2e.data_steps import (
    FILL_STORAGE,
    choose_file,
    close_sheets,
    downloaded,
    hurt,
    make,
    make_another_table,
    paste,
    saved_hp,
    showing,
    stored,
)
from tests.e2e.taps import has_hp, says, tap, top

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files }) => { window.shared = await files[0].text(); };
"""
NOTE_GESTURES = """
window.during = [];
navigator.canShare = () => true;
navigator.share = navigator.clipboard.writeText = async () => { during.push(window.event?.type); };
"""


def back_up(page, *choices):
    data = downloaded(page, "Menu", "Back up…", *choices, "Download a backup…").path().read_bytes()
    close_sheets(page)
    return data


def test_everything_moves_to_another_device_with_its_undo(shared_page, axe):
    page = shared_page()
    make(page, "Ava")
    make_another_table(page, "<img src=x onerror=alert(1)>")
    hurt(page, 3)
    assert len(json.loads(back_up(page, "Only Roll 1 2"))["tables"]) == 1
    from_windows = back_up(page).decode().encode("utf-16")

    other = shared_page()
    choose_file(other, from_windows)
    expect(top(other)).to_contain_text("<img src=x onerror=alert(1)>")
    assert axe(other) == []
    assert not stored(other)
    tap(other, "Restore 2 tables")
    has_hp(other, 5)
    assert saved_hp(other) == saved_hp(page)
    tap(other, "Undo…")
    has_hp(other, 8)


def test_restoring_adds_and_replaces_only_when_asked(page, open_app):
    page.add_init_script(SHARE_SHEET)
    make(open_app(page), "Ava")
    tap(page, "Menu", "Back up…", "Send a backup…")
    says(page, "The backup was handed over")
    text = page.evaluate("window.shared")
    close_sheets(page)
    paste(page, text)
    says(page, "Already here, and the same")
    tap(page, "Done")
    showing(page, "Ava")

    hurt(page, 3)
    paste(page, text)
    tap(page, "Replace mine", "Restore 1 table")
    has_hp(page, 8)
    tap(page, "Menu", "Your tables…", "Bring back Roll 1 (replaced)")
    close_sheets(page)
    hurt(page, 1)

    paste(page, text)
    tap(page, "Restore 1 table")
    showing(page, "Roll 1 (copy)")
    assert saved_hp(page) == [("Ava", 5), ("Ava", 7), ("Ava", 8)]


def test_copying_and_sharing_begin_inside_the_tap_as_webkit_requires(page, open_app):
    page.add_init_script(NOTE_GESTURES)
    make(open_app(page), "Ava")
    tap(page, "Menu", "Back up…", "Send a backup…", "Copy as text…")
    says(page, "Copied.")
    close_sheets(page)
    tap(page, "More for this character", "Share…", "Send", "Copy link")
    says(page, "The link is copied.")
    assert page.evaluate("window.during") == ["click"] * 4


def test_a_backup_that_will_not_fit_is_refused_whole(shared_page):
    page = shared_page()
    make(page, "Ava")
    backup = json.loads(back_up(page))
    (save,) = backup["tables"]
    big = {"id": "big", "characters": [{"id": "b", "name": "Big", "notes": "x" * 19_000}]}
    backup["tables"] = [
        save | {"table": save["table"] | changes} for changes in ({"id": "small", "name": "S"}, big)
    ]
    page.evaluate("localStorage.spare = 'x'.repeat(8000)")
    page.evaluate(FILL_STORAGE)
    page.evaluate("localStorage.removeItem('spare')")
    before = stored(page)
    choose_file(page, json.dumps(backup).encode())
    tap(page, "Restore 2 tables")
    says(page, "nothing was changed")
    assert stored(page) == before


def test_input_past_a_limit_or_unreadable_is_refused_with_its_cause(shared_page):
    page = shared_page()
    make(page, "Ava")
    good = back_up(page)
    crowd = json.loads(good)
    crowd["tables"][0]["table"]["characters"] = [{"id": str(n), "name": "Rat"} for n in range(501)]
    before = stored(page)
    for content, cause in [
        (b" " * 5_300_000, "5 MB at most"),
        (b'{"format": "scarsheet-backup", "tables": ' + b"[" * 200_000, "50 levels"),
        (json.dumps(crowd).encode(), "500 characters at most"),
        (good[:-40], "part of it is missing"),
        (good.replace(b'"version":1', b'"version":9'), "newer Scarsheet"),
        (b"Dear diary", "No stat block was found"),
    ]:
        choose_file(page, content)
        says(page, cause)
        close_sheets(page)
    assert stored(page) == before


def test_a_download_of_storage_is_restored_past_five_megabytes(shared_page):
    page = shared_page()
    make(page, "Ava")
    ((key, text),) = stored(page).items()
    save = json.loads(text)
    save["table"]["characters"] += [{"id": str(n), "name": "Rat", "notes": "龍" * 20_000} for n in range(90)]
    keys = {key: json.dumps(save, ensure_ascii=False)}
    file = json.dumps(
        {"format": "scarsheet-storage", "version": 1, "keys": keys}, ensure_ascii=False
    ).encode()
    assert len(file) > 5 * 2**20
    other = shared_page()
    choose_file(other, file)
    tap(other, "Restore 1 table")
    says(other, "Restored 1 table")
    assert json.loads(stored(other)[key])["table"] == save["table"]


def test_stat_blocks_are_previewed_and_arrive_as_one_undo_step(shared_page, axe):
    page = shared_page()
    paste(
        page,
        "Goblin Orkaster  Solitary, Small, Magical\nAcid orb (d10+1 damage ignores armor)  12 HP  0 Armor\n"
        "Near, Far\n\nMud Crab  Group, Small\nPinch (d6 damage)  4 HP  2 Armor\nClose",
    )
    expect(top(page)).to_contain_text("Understood")
    expect(top(page)).to_contain_text("d10+1")
    assert axe(page) == []
    assert not stored(page)
    tap(page, "Add Goblin Orkaster and Mud Crab")
    says(page, "Bring in Goblin Orkaster and Mud Crab")
    assert saved_hp(page) == [("Goblin Orkaster", 12), ("Mud Crab", 4)]
    tap(page, "Undo…")
    assert saved_hp(page) == []
