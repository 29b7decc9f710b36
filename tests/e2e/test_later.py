"""The part of the app that no first screen needs, which is fetched once the page is ready."""

from playwright.sync_api import expect

from pyrules.games import BUILT_IN
from tests.e2e.taps import says, tap

LATER = "**/later.*.bin"
IS_UNPACKED = "import sitecustomize; sitecustomize.later.mounted"
MONSTERS = "from pyrules.games.dungeon_world.book import bestiary; len(bestiary())"


def test_no_first_screen_needs_it_and_it_outlasts_the_server(new_context, open_app, site, run_python):
    page = new_context(laptop=True).new_page()
    with page.expect_request_finished(lambda request: "/later." in request.url):
        open_app(page)
    for game in BUILT_IN:
        page.goto(f"{site.url}#sample={game}")
        expect(page.locator("html")).to_have_attribute("data-game", game)
    with page.expect_request_finished(lambda request: "/later." in request.url):
        open_app(page)
    assert run_python(page, IS_UNPACKED) is False

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.stop()
    assert run_python(page, MONSTERS) > 100
    tap(page, "Menu")
    says(page, "Your tables")


def test_a_tap_fetches_it_if_it_has_not_come_and_can_try_again(page, open_app, problems):
    problems.expect("console error")
    page.route(LATER, lambda route: route.fulfill(body="<h1>Sign in to this network</h1>"))
    with page.expect_request_finished(lambda request: "/later." in request.url):
        open_app(page)
    tap(page, "Menu")
    says(page, "Check your connection")
    page.unroute(LATER)
    tap(page, "Dismiss", "Menu")
    says(page, "Your tables")
