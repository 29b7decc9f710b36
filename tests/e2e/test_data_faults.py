"""Each fault is caused for real, and no character is lost to it."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.e2e.data_steps import (
    FILL_STORAGE,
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
from tests.e2e.taps import control, fill, has_hp, says, tap

BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, {
    get() { throw new DOMException("Access is denied for this document.", "SecurityError"); },
})"""
HANG_AT_WRITE = """(left) => {
    const write = Storage.prototype.setItem;
    const hang = () => { console.log("hanging"); for (;;); };
    Storage.prototype.setItem = function (key, value) {
        if (key === "scarsheet:preview") return;
        if (left-- === 0) hang();
        write.call(this, key, value);
        if (left === 0 && key.startsWith("scarsheet:desk")) hang();
    };
}"""
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Version/17.5 Safari/604.1"


def not_saved(page):
    return page.get_by_role("alert").filter(has_text="Not saved")


def backed_up_now(page):
    backup = json.loads(downloaded(page, "Back up now", "Download a backup…").path().read_bytes())
    close_sheets(page)
    return [(one["name"], one["hp"]) for one in backup["tables"][0]["table"]["characters"]]


def add(page, name):
    tap(page, "New character")
    fill(page, "Name", name)
    tap(page, "Create")


def test_full_storage_says_not_saved_until_the_player_makes_room(shared_page, axe):
    page = shared_page()
    make(page, "Ava")
    for _ in range(8):
        tap(page, "Boost Points plus 1", "Boost Points minus 1")
    page.evaluate(FILL_STORAGE)
    add(page, "Bo")
    expect(not_saved(page)).to_be_visible()
    assert saved_hp(page) == [("Ava", 8)]
    tap(page, "Make room")
    assert axe(page) == []
    tap(page, "More for Roll 1", "Clear Undo…", "Clear Undo")
    says(page, "All is saved")
    close_sheets(page)
    assert saved_hp(page) == [("Ava", 8), ("Bo", 8)]
    assert len(json.loads(*stored(page).values())["history"]["earlier"]) == 18
    expect(not_saved(page)).to_have_count(0)

    tap(page, "Edit")
    fill(page, "Notes", "A long story. " * 1000)
    tap(page, "Save")
    hurt(page, 3)
    has_hp(page, 5)
    page.mouse.wheel(0, 2000)
    expect(not_saved(page)).to_be_in_viewport()
    assert axe(page) == []
    assert saved_hp(page) == [("Ava", 8), ("Bo", 8)]
    assert backed_up_now(page) == [("Ava", 8), ("Bo", 5)]

    page.evaluate("localStorage.removeItem('other-app:0')")
    hurt(page, 1)
    expect(not_saved(page)).to_have_count(0)
    assert saved_hp(page) == [("Ava", 8), ("Bo", 4)]


def test_blocked_storage_lets_play_go_on_and_warns_before_leaving(page, open_app, problems):
    page.add_init_script(BLOCK_STORAGE)
    make(open_app(page), "Ava")
    hurt(page, 3)
    expect(not_saved(page)).to_contain_text("blocks storage")
    assert backed_up_now(page) == [("Ava", 5)]
    problems.expect("dialog: beforeunload")
    with page.expect_event("dialog"):
        page.close(run_before_unload=True)


def test_damaged_newer_and_gameless_saves_are_kept_and_the_rest_opens(shared_page, open_app, axe):
    page = shared_page()
    make(page, "Ava")
    ((_, text),) = stored(page).items()
    bad = {
        "scarsheet:table:cut": text.replace("Roll 1", "Cut short")[:-30],
        "scarsheet:table:new": text.replace("Roll 1", "Next year").replace('"version":1', '"version":2'),
        "scarsheet:table:moon": text.replace("Roll 1", "Moon base").replace("roll-1", "moon-miners"),
    }
    page.evaluate("(keys) => Object.assign(localStorage, keys)", bad)
    page.evaluate("sessionStorage['scarsheet:last'] = 'cut'")
    open_app(page)
    says(page, "“Next year” needs a newer Scarsheet")
    damaged = page.locator(".notice", has_text="“Cut short” is damaged")
    with page.expect_download() as download:
        damaged.get_by_role("button", name="Download it").tap()
    assert download.value.path().read_text() == bad["scarsheet:table:cut"]

    tap(page, "Your tables")
    assert axe(page) == []
    tap(page, "Moon base…")
    says(page, "needs the add-on game “moon-miners”")
    tap(page, "Close", "Roll 1…")
    showing(page, "Ava")
    hurt(page, 2)
    has_hp(page, 6)
    tap(page, "Menu", "Your tables…", "Cut short…", "Recover characters…", "Restore 1 table")
    showing(page, "Cut short (recovered)")
    has_hp(page, 8)
    assert stored(page).items() >= bad.items()


@pytest.mark.parametrize("locks", [True, False], ids=["web locks", "no web locks"])
def test_a_second_tab_follows_takes_over_and_outlives_the_first(new_context, open_app, wait_ready, locks):
    context = new_context()
    if not locks:
        context.add_init_script("delete Navigator.prototype.locks; delete Crypto.prototype.randomUUID")
    first = open_app(context.new_page())
    make(first, "Ava")
    second = open_app(context.new_page())
    hurt(first, 1)
    has_hp(second, 7)
    tap(second, "Take damage")
    says(second, "Tap “Play here”")

    hurt(first, 1)
    tap(first, "Take damage", "3", "No roll")
    tap(second, "Play here")
    expect(second.get_by_role("dialog")).to_be_visible()
    tap(second, "Apply")
    has_hp(first, 3)
    expect(control(first, "Play here")).to_be_visible()
    tap(second, "Undo…", "Undo…")
    has_hp(second, 7)

    second.reload()
    hurt(wait_ready(second), 2)
    has_hp(first, 5)
    second.close()
    expect(control(first, "Play here")).to_have_count(0)
    hurt(first, 1)
    assert saved_hp(first) == [("Ava", 4)]


@pytest.mark.parametrize(("writes", "hp"), [(0, 8), (1, 5), (2, 5)])
def test_a_tab_killed_during_a_save_opens_before_or_after_it(new_context, open_app, writes, hp):
    context = new_context()
    page = open_app(context.new_page())
    make(page, "Ava")
    tap(page, "Take damage", "3", "No roll")
    page.evaluate(HANG_AT_WRITE, writes)
    with page.expect_console_message(lambda message: message.text == "hanging"):
        control(page, "Apply").evaluate("(button) => { setTimeout(() => button.click(), 50); }")
    page.close()

    page = open_app(context.new_page())
    assert saved_hp(page) == [("Ava", hp)]
    if hp == 8:
        tap(page, "Apply")
    showing(page, "Ava")
    has_hp(page, 5)
    tap(page, "Undo…")
    has_hp(page, 8)


def test_data_rescued_without_python_can_be_restored(page, shared_page, open_app, problems):
    make(open_app(page), "Ava")
    hurt(page, 3)
    problems.expect("wasm|fetch|ERR_FAILED")
    page.route("**/*.wasm", lambda route: route.abort())
    page.reload()
    text = downloaded(page, "Download my data").path().read_text()
    other = shared_page()
    paste(other, text)
    tap(other, "Restore 1 table")
    has_hp(other, 5)


def test_an_error_in_the_app_leaves_the_last_good_state(page, open_app, run_python, problems):
    make(open_app(page), "Ava")
    hurt(page, 1)
    before = stored(page)
    problems.expect("console error")
    run_python(
        page, "from pyrules.formats.save import Save\nSave.whole, Save.text = Save.text, lambda *_: 1 / 0"
    )
    hurt(page, 3)
    says(page, "Something went wrong in the app (ZeroDivisionError")
    assert stored(page) == before
    run_python(page, "from pyrules.formats.save import Save\nSave.text = Save.whole")
    tap(page, "Apply")
    has_hp(page, 4)


def test_deleting_a_character_or_a_table_is_undone_even_after_a_reload(shared_page, open_app):
    page = shared_page()
    make(page, "Ava")
    make_another_table(page, "Bo")
    tap(page, "More for this character", "Delete…")
    tap(open_app(page), "Undo: Delete Bo")
    showing(page, "Bo")

    tap(page, "Menu", "Your tables…", "More for Roll 1 2", "Delete…", "Undo")
    tap(page, "More for Roll 1 2", "Delete…")
    tap(open_app(page), "Your tables", "Bring back Roll 1 2", "Roll 1 2…")
    showing(page, "Bo")

    tap(
        page,
        "Menu",
        "Your tables…",
        "More for Roll 1",
        "Delete…",
        "Delete Roll 1 for good",
        "Delete for good",
    )
    assert saved_hp(page) == [("Bo", 8)]


def test_a_backup_is_suggested_gently_and_persistence_is_asked_for(page, open_app):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    make(open_app(page), "Ava")
    for _ in range(10):
        tap(page, "Boost Points plus 1", "Boost Points minus 1")
    assert page.evaluate("window.asked")
    expect(page.get_by_text("has no backup yet")).to_have_count(0)
    says(open_app(page), "has no backup yet")
    downloaded(page, "Back up", "Download a backup…")
    close_sheets(page)
    expect(page.get_by_text("has no backup yet")).to_have_count(0)
    tap(page, "Menu")
    says(page, "Last backup: today")

    key = next(iter(stored(page))).replace("table", "backed-up")
    page.evaluate("(keys) => Object.assign(localStorage, keys)", {key: int(time.time()) - 9 * 86_400})
    says(open_app(page), "last backed up 9 days ago")
    tap(page, "Later")
    expect(open_app(page).get_by_text("last backed up")).to_have_count(0)


def test_ios_safari_is_told_of_the_home_screen_before_the_first_character(new_context, open_app):
    page = open_app(new_context(user_agent=IPHONE).new_page())
    tap(page, "Roll 1")
    says(page, "Add to Home Screen")
    page.add_init_script("navigator.standalone = true")
    tap(open_app(page), "Roll 1")
    expect(control(page, "Make a character…")).to_be_visible()
    expect(page.get_by_text("Add to Home Screen")).to_have_count(0)
