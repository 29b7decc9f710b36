"""A shared page keeps nothing of the test that had it before."""

import pytest
from playwright.sync_api import expect

from tests.e2e.data_steps import FILL_STORAGE, hurt, make, saved_hp
from tests.e2e.taps import tap

STATE = """async () => [
    document.body.innerHTML,
    Object.keys(localStorage).filter((key) => key !== "scarsheet:preview"),
    Object.keys(sessionStorage),
    (await navigator.locks.query()).held,
    [location.href, history.state, innerWidth, matchMedia("(prefers-color-scheme: dark)").matches],
]"""


def test_the_next_test_finds_a_first_visit_and_one_app(shared_pages, problems, wait_ready):
    with shared_pages.borrowed("", problems) as page:
        first_visit = wait_ready(page).evaluate(STATE)
        make(page, "Ava")
        tap(page, "Take damage", "3")
        page.evaluate(FILL_STORAGE)
        page.set_viewport_size({"width": 1280, "height": 800})
        page.emulate_media(color_scheme="dark")
        with pytest.raises(AssertionError, match="a page of its own"):
            page.add_init_script("")

    with shared_pages.borrowed("", problems) as again:
        assert again is page
        assert wait_ready(page).evaluate(STATE) == first_visit
        make(page, "Bo")
        hurt(page, 1)
        assert saved_hp(page) == [("Bo", 7)]  # An app that still listened would have acted too.
        expect(page.get_by_role("alert")).to_have_count(0)
        with page.expect_console_message():
            page.evaluate("console.error('still heard')")
    assert "still heard" in problems.seen.pop()
