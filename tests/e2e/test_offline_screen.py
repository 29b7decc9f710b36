"""What the player is told about offline use, updates and installing."""

import pytest
from playwright.sync_api import expect

from tests.e2e.data_steps import FILL_STORAGE
from tests.e2e.taps import control, reloading, tap

OFFER_TO_INSTALL = """() => dispatchEvent(
    Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.prompted = true) })
)"""
SLOW_WORKER = """() => {
    const { postMessage } = ServiceWorker.prototype;
    ServiceWorker.prototype.postMessage = function (...message) {
        setTimeout(() => postMessage.apply(this, message), 500);
    };
}"""


def first_visit(new_context, open_app, fragment=""):
    page = open_app(new_context(service_workers="allow").new_page(), fragment)
    expect(page.get_by_text("Ready for offline use.")).to_be_visible(timeout=120_000)
    return page


@pytest.fixture
def next_version(built_with):
    return built_with('name = "Next"')


def deploy_an_update(page, site, folder):
    site.folder = folder
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.get_by_text("A new version is ready.")).to_be_visible(timeout=120_000)


def test_it_says_when_it_is_ready_and_then_opens_a_new_game_with_no_server(new_context, open_app, site, axe):
    page = first_visit(new_context, open_app)
    site.stop()
    open_app(page, "sample=roll-1")
    tap(page, "Menu", "Offline use Ready for offline use")
    expect(page.get_by_role("dialog")).to_contain_text("every game works with no signal")
    expect(page.get_by_text("Ready for offline use.")).to_have_count(0)
    assert axe(page) == []


def test_an_update_can_be_put_off_and_keeps_the_table(
    new_context, open_app, site, next_version, wait_ready, axe
):
    page = first_visit(new_context, open_app, "sample=roll-1")
    table = page.get_by_role("heading", level=1).inner_text()
    deploy_an_update(page, site, next_version)
    assert axe(page) == []
    tap(page, "Later")
    expect(control(page, "Update now")).to_have_count(0)
    page.evaluate(SLOW_WORKER)
    with reloading(page):
        tap(page, "Menu", "Update now…")
    wait_ready(page)
    assert '"name": "Next"' in page.locator("script[type=py]").get_attribute("config")
    expect(page.get_by_role("heading", level=1)).to_have_text(table)


def test_an_update_is_refused_while_it_would_lose_unsaved_play(new_context, open_app, site, next_version):
    page = first_visit(new_context, open_app)
    deploy_an_update(page, site, next_version)
    page.evaluate(FILL_STORAGE)
    page.evaluate("location.hash = 'sample=roll-1'")
    expect(control(page, "Undo…")).to_be_visible()
    tap(page, "Update now")
    expect(page.get_by_text("would lose what is not saved")).to_be_visible()


def test_the_browsers_offer_to_install_becomes_a_menu_entry(page, open_app):
    open_app(page, "sample=roll-1")
    tap(page, "Menu")
    expect(control(page, "Offline use Not available here")).to_be_visible()
    expect(control(page, "Install the app…")).to_have_count(0)
    page.evaluate(OFFER_TO_INSTALL)
    tap(page, "Install the app…")
    assert page.evaluate("window.prompted")
    expect(control(page, "Install the app…")).to_have_count(0)
