"""The built site, served under a sub-path, and a Chromium in which any error fails the test."""

import json
import re
from contextlib import ExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.e2e.evening import evening  # noqa: F401
from tests.e2e.relays import broker, mosquitto_site  # noqa: F401
from tests.e2e.shared_pages import SharedPages
from web.site import chromium
from web.site.builder import build
from web.site.server import Server
from web.site.tools import digest, node_modules, pinned

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
SUB_PATH = "/tables/scarsheet/"
START_MS = 120_000
STEP_MS = 20_000
# Optimising the interpreter's WebAssembly doubles the cost of a page load, and no test wins that back.
# A larger heap spares a short-lived page most of its garbage collection.
SHORT_LIVED = (
    "--js-flags=--liftoff-only --wasm-lazy-validation --min-semi-space-size=64 --initial-old-space-size=512"
)

RUN_PYTHON = """async (code) => {
    const { interpreter } = await globalThis[Symbol.for("@pyscript/core")].whenDefined("py");
    const scope = interpreter.toPy({ code });
    try {
        return await interpreter.runPythonAsync(
            "import json, pyodide.code; json.dumps(await pyodide.code.eval_code_async(code, {}))",
            { globals: scope },
        );
    } finally {
        scope.destroy();
    }
}"""
RUN_AXE = """async (rules) => {
    if (!window.axe) return null;
    const options = { preload: false, resultTypes: ["violations"], selectors: false };
    const { violations } = await axe.run(rules.length ? { ...options, runOnly: rules } : options);
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
}"""


class Problems:
    """Console errors, page errors, JavaScript dialogs and foreign requests, from every context."""

    _EVENTS = ("console", "weberror", "dialog", "request")

    def __init__(self):
        self.seen = []
        self.origins = set()
        self._expected = []

    def expect(self, *patterns):
        """Let problems that match any of these regular expressions pass."""
        self._expected += patterns

    def unexpected(self):
        return [text for text in self.seen if not any(re.search(p, text) for p in self._expected)]

    def watch(self, context):
        for event in self._EVENTS:
            context.on(event, getattr(self, f"_on_{event}"))

    def unwatch(self, context):
        for event in self._EVENTS:
            context.remove_listener(event, getattr(self, f"_on_{event}"))

    def _on_weberror(self, failure):
        self.seen.append(f"page error: {failure.error}")

    def _on_console(self, message):
        if message.type == "error":
            self.seen.append(f"console error: {message.text} ({message.location['url']})")

    def _on_dialog(self, dialog):
        self.seen.append(f"dialog: {dialog.type} {dialog.message}")
        dialog.dismiss()

    def _on_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("blob", "data", "file") and url.netloc not in self.origins:
            self.seen.append(f"foreign request: {request.url}")


@pytest.fixture(scope="session")
def built_with(tmp_path_factory, worker_id):
    """The folder of the site that this pyscript.toml makes. All workers share it, so it is only read."""
    shared = tmp_path_factory.getbasetemp()
    shared = shared if worker_id == "master" else shared.parent

    def built_with(config):
        folder = shared / f"site-{digest(config)}"
        if not folder.exists():
            draft = tmp_path_factory.mktemp("draft")
            (draft / "pyscript.toml").write_text(config, encoding="utf-8")
            build(draft / "dist", config=draft / "pyscript.toml")
            with suppress(OSError):  # Another worker got there first.
                (draft / "dist").rename(folder)
        return folder

    return built_with


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder that holds the built site, scarsheet.html included."""
    return build(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="package")
def browser():
    """The Chromium that the tests share. It ends with this folder, as other tests need the event loop."""
    expect.set_options(timeout=STEP_MS)
    with sync_playwright() as playwright:
        arguments = [*chromium.ARGUMENTS, SHORT_LIVED]
        yield playwright.chromium.launch(executable_path=chromium.lightest(), args=arguments)


@pytest.fixture
def launch_stock(browser):
    """Start the whole Chromium that a player has, with any further command-line arguments."""
    with ExitStack() as launched:
        yield lambda *arguments: launched.enter_context(
            browser.browser_type.launch(
                executable_path=chromium.installed(),
                channel="chromium",  # Playwright's own would otherwise be its headless shell.
                args=[*chromium.ARGUMENTS, *arguments],
            )
        )


@pytest.fixture
def problems():
    problems = Problems()
    yield problems
    assert not problems.unexpected(), "\n".join(problems.unexpected())


@pytest.fixture
def serve(problems):
    """Serve a folder. The server has `.url` and `.stop()`, and setting `.folder` deploys another."""
    servers = []

    def serve(folder):
        servers.append(Server(folder, prefix=SUB_PATH).start())
        problems.origins.add(urlsplit(servers[-1].url).netloc)
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture
def site(serve, built):
    return serve(built)


@pytest.fixture
def site_with(serve, built_with):
    """Build and serve the site with these add-ons (paths or requirements) in its pyscript.toml."""

    def site_with(*packages):
        return serve(built_with(f"packages = {json.dumps([str(each) for each in packages])}"))

    return site_with


def _device(browser, *, laptop=False, **options):
    defaults = {**(LAPTOP if laptop else PHONE), "service_workers": "block"}
    context = browser.new_context(**defaults | options)
    context.set_default_timeout(STEP_MS)
    context.set_default_navigation_timeout(START_MS)
    return context


@pytest.fixture
def new_context(request, browser, launch_stock, problems, serve):
    """A new device: a phone unless `laptop`. Other options are Playwright's."""
    if stock := request.node.get_closest_marker("stock_browser"):
        browser = launch_stock(*stock.args)
    contexts = []

    def new_context(**options):
        context = _device(browser, **options)
        problems.watch(context)
        contexts.append(context)
        return context

    yield new_context
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_context):
    return new_context().new_page()


@pytest.fixture(scope="package")
def shared_pages(browser, built):
    server = Server(built, prefix=SUB_PATH).start()
    yield SharedPages(server.url, partial(_device, browser))
    server.stop()


@pytest.fixture
def shared_page(shared_pages, problems, wait_ready):
    """Another device on its first visit, ready for taps, without the cost of starting Python."""
    with ExitStack() as borrowed:
        yield lambda fragment="", **device: wait_ready(
            borrowed.enter_context(shared_pages.borrowed(fragment, problems, **device))
        )


@pytest.fixture
def wait_ready(problems):
    def wait_ready(page):
        page.wait_for_selector(
            "html[data-ready], #boot-failure:not([hidden])", state="attached", timeout=START_MS
        )
        assert page.locator("html[data-ready]").count(), "\n".join(problems.seen)
        return page

    return wait_ready


@pytest.fixture
def open_app(site, shared_pages, wait_ready):
    """Load the page afresh and wait until taps work. `url` may be another site, or a file."""

    def open_app(page, fragment="", *, url=None):
        own_site = shared_pages if shared_pages.lent(page.context) else site
        address = (url or own_site.url) + (f"#{fragment.removeprefix('#')}" if fragment else "")
        if "#" in address and page.url.partition("#")[0] == address.partition("#")[0]:
            page.goto("about:blank")  # A change of fragment alone would not load anything.
        page.goto(address)
        return wait_ready(page)

    return open_app


@pytest.fixture(scope="session")
def run_python():
    """Run code in the page's Python. Returns its last expression, by way of JSON; `await` is allowed."""
    return lambda page, code: json.loads(page.evaluate(RUN_PYTHON, code))


@pytest.fixture(scope="session")
def axe():
    """The violations that axe-core finds on a page, one line each: of the named rules, or of all."""
    source = node_modules(pinned("devDependencies")) / "axe-core/axe.min.js"

    def axe(page, *rules):
        if (violations := page.evaluate(RUN_AXE, rules)) is None:
            page.evaluate(source.read_text(encoding="utf-8"))
            violations = page.evaluate(RUN_AXE, rules)
        return violations

    return axe
