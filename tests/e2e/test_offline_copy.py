"""The whole app in one file, with the player's tables inside."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.data_steps import (
    choose_file,
    close_sheets,
    downloaded,
    hurt,
    make,
    make_another_table,
    saved_hp,
    shared_link,
    showing,
)
from tests.e2e.taps import has_hp, says, tap, top

CHOICES = [
    ("Keep both", "Take in 1 table", [5, 7]),
    ("Replace mine", "Take in 1 table", [5]),
    ("Keep mine", "Done", [7]),
]
SET_STORAGE = """(held) => [localStorage, sessionStorage].forEach((area, at) => {
    area.clear();
    Object.assign(area, held[at]);
})"""


@pytest.fixture
def save_copy(tmp_path):
    def save_copy(page, name):
        downloaded(page, "Menu", "Save offline copy…").save_as(tmp_path / name)
        close_sheets(page)
        return tmp_path / name

    return save_copy


@pytest.fixture
def other_device(new_context):
    return lambda: new_context(offline=True).new_page()


def test_a_copy_opens_elsewhere_when_moved_and_from_inside_a_copy(
    shared_page, open_app, save_copy, other_device, tmp_path
):
    page, name = shared_page(), "</script> Zoë"
    make(page, name)
    hurt(page, 1)
    copy = save_copy(page, "copy.html")
    assert copy.stat().st_size <= 10_000_000

    laptop = open_app(other_device(), url=copy.as_uri())
    showing(laptop, name)
    says(laptop, "Play is saved in this browser, not in the file")
    hurt(laptop, 2)

    (tmp_path / "a folder").mkdir()
    moved = copy.rename(tmp_path / "a folder" / "renamed é.html")
    showing(open_app(laptop, url=moved.as_uri()), name)
    has_hp(laptop, 5)

    third = open_app(other_device(), url=save_copy(laptop, "copy of a copy.html").as_uri())
    assert saved_hp(third) == [(name, 5)]
    tap(third, "Undo…", "More for this character", "Share…")
    assert shared_link(third).startswith(f"{page.url}#share=")


def test_each_copy_reopens_at_its_own_table(shared_page, open_app, save_copy, other_device):
    page = shared_page()
    make(page, "Ava")
    first = save_copy(page, "first.html")
    make_another_table(page, "Bo")
    second = save_copy(page, "second.html")
    laptop = other_device()
    for copy, name in ((first, "Ava"), (second, "Bo"), (first, "Ava")):
        showing(open_app(laptop, url=copy.as_uri()), name)


def test_a_copy_is_restored_like_a_backup(shared_page, save_copy, built):
    page = shared_page()
    make(page, "Zoë")
    other = shared_page()
    empty = (built / "scarsheet.html").read_bytes()
    for content, cause in ((empty, "has no tables inside"), (empty[:-5000], "is incomplete")):
        choose_file(other, content, "scarsheet.html")
        says(other, cause)
        close_sheets(other)
    choose_file(other, save_copy(page, "copy.html").read_bytes(), "copy.html")
    tap(other, "Restore 1 table")
    showing(other, "Zoë")


def test_a_newer_file_shows_both_dates_and_asks_once(
    page, open_app, save_copy, other_device, tmp_path, subtests
):
    make(open_app(page), "Ava")
    older = save_copy(page, "old.html").as_uri()
    page.clock.set_system_time("2041-03-05T12:00:00")
    hurt(page, 3)
    newer = save_copy(page, "new.html").as_uri()
    laptop = open_app(other_device(), url=older)
    hurt(laptop, 1)
    blank = tmp_path / "blank.html"  # All files share one storage, and here no app writes to it.
    blank.touch()
    laptop.goto(blank.as_uri())
    played = laptop.evaluate("[{ ...localStorage }, { ...sessionStorage }]")

    for choice, button, kept in CHOICES:
        with subtests.test(choice):
            laptop.goto(blank.as_uri())
            laptop.evaluate(SET_STORAGE, played)
            open_app(laptop, url=newer)
            expect(top(laptop)).to_contain_text(re.compile(r"Changed5 Mar 2041, [0-9:]+ newer"))
            expect(top(laptop).get_by_role("columnheader")).to_have_text(["In the file", "In this browser"])
            tap(laptop, choice, button)
            has_hp(laptop, kept[0])

            showing(open_app(laptop, url=newer), "Ava")
            has_hp(laptop, kept[0])
            tap(laptop, "Menu", "Your tables…")
            expect(top(laptop).get_by_role("button", name="More for")).to_have_count(len(kept))
            # Replaced is not lost.
            assert saved_hp(laptop) == [("Ava", hp) for hp in ([7] if kept == [7] else [5, 7])]
