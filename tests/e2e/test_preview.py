"""A returning player's own sheet, shown before Python starts."""

import json

import pytest
from playwright.sync_api import expect

KEY = "scarsheet:preview"


@pytest.fixture
def without_python(page):
    """Load an address with the interpreter held back. Returns the way to let it in."""

    def load(url):
        held = []
        page.goto("about:blank")
        page.route("**/python.*.wasm", lambda route: held.append(route), times=1)
        page.goto(url, wait_until="domcontentloaded")
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_role("progressbar")).not_to_have_js_property("value", 0)
        return lambda: held[0].continue_()

    return load


def test_the_last_sheet_is_shown_inert_and_then_comes_alive(page, open_app, site, without_python, wait_ready):
    open_app(page, "sample=roll-1")
    sheet = page.locator("#app").inner_html()
    let_python_in = without_python(site.url)
    assert page.locator("#app").inner_html() == sheet
    expect(page.locator("html[data-preview][data-game=roll-1]:not([data-ready]) #app[inert]")).to_be_visible()
    expect(page.get_by_text("Not ready for taps yet")).to_be_in_viewport()
    let_python_in()
    wait_ready(page).get_by_role("button", name="Menu", exact=True).tap()
    expect(page.get_by_role("dialog")).to_be_visible()


def test_it_is_not_shown_for_a_link_another_build_or_damage(page, open_app, site, without_python):
    open_app(page, "sample=roll-1")
    without_python(f"{site.url}#sample=maso")
    expect(page.locator("#app")).to_be_empty()
    kept = json.loads(page.evaluate("key => localStorage[key]", KEY))
    for text in (json.dumps({**kept, "build": "older"}), json.dumps({**kept, "attributes": 3}), "{", "null"):
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        without_python(site.url)
        expect(page.locator("#app")).to_be_empty()


def test_one_that_is_too_large_leaves_no_stale_one(page, site, without_python):
    without_python(site.url)
    keep = "text => { app.textContent = text; scarsheet.keepPreview() }"
    page.evaluate(keep, "small")
    page.wait_for_function("key => localStorage.getItem(key)?.includes('small')", arg=KEY)
    page.evaluate(keep, "x" * 300_000)
    page.wait_for_function("key => localStorage.getItem(key) === null", arg=KEY)
