"""The parts of the app that the first screen does not need, which are fetched once the page is ready."""

from playwright.sync_api import expect

from pyrules.games import BUILT_IN
from tests.e2e.taps import says, tap

LATER = "**/later.*.bin"
ONCE_UNPACKED = """
import asyncio, gc, sitecustomize
async with asyncio.timeout(60):
    while not sitecustomize.deferred["later.zip"].mounted:
        await asyncio.sleep(0.02)
gc.isenabled()
"""
# Which archives are asked for before the page is ready, and how many are kept for an import to read.
NOTE_REQUESTS = """{
    const [{ fetch }, { createObjectURL }] = [window, URL];
    Object.assign(window, { beforeReady: [], kept: 0 });
    const note = (url) => {
        const archive = /^assets.(game-[^.]+|later)/.exec(url)?.[1];
        if (archive && !("ready" in document.documentElement.dataset)) beforeReady.push(archive);
    };
    window.fetch = (url, ...rest) => (note(url), fetch(url, ...rest));
    const { open } = XMLHttpRequest.prototype;
    XMLHttpRequest.prototype.open = function (...given) {
        note(given[1]);
        open.apply(this, given);
    };
    URL.createObjectURL = (blob) => {
        blob.slice(0, 1).bytes().then(([first]) => (kept += first === 0x1f)); // Gzip
        return createObjectURL(blob);
    };
}"""
ASKED_FOR_TWICE = """
import asyncio
from scarsheet.app.platform import packages
await packages.unpack("later")
fetch, fetched = packages.fetch_asset, []
packages.fetch_asset = lambda name: fetched.append(name) or fetch(name)
await asyncio.gather(packages.unpack("library"), packages.unpack("library"))
fetched
"""
MONSTERS = "from pyrules.games.dungeon_world.book import bestiary; len(bestiary())"


def test_a_start_fetches_one_game_and_the_rest_outlasts_the_server(new_context, open_app, site, run_python):
    page = new_context(laptop=True).new_page()
    page.add_init_script(NOTE_REQUESTS)
    for fragment, game in (("sample=dungeon-world", "dungeon-world"), ("sample=maso", "maso"), ("", "maso")):
        open_app(page, fragment)
        assert page.evaluate("beforeReady") == [f"game-{game}"]
        page.wait_for_function("count => kept === count", arg=len(BUILT_IN) + 1)
        assert run_python(page, ONCE_UNPACKED) is True  # With no tap

    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    site.stop()
    for game in list(BUILT_IN)[1:]:  # Dungeon World's words would be asked for.
        page.goto(f"{site.url}#sample={game}")
        expect(page.locator("html")).to_have_attribute("data-game", game)
    assert run_python(page, MONSTERS) > 100
    tap(page, "Menu")
    says(page, "Your tables")


def test_an_archive_is_unpacked_once_however_many_ask(page, open_app, run_python):
    open_app(page)
    assert run_python(page, ASKED_FOR_TWICE) == ["library.zip"]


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
