"""Faults of real browsers that the page works around."""

from tests.e2e.taps import has_hp, says, tap

# Safari 16.4 and 16.5 can lose the end of what they compress (WebKit bug 254021).
CUT_THE_LAST_OUTPUT = """
window.CompressionStream = class extends CompressionStream {
    get readable() {
        let held;
        const transform = (chunk, output) => (held && output.enqueue(held), void (held = chunk));
        return super.readable.pipeThrough(new TransformStream({ transform }));
    }
};
"""
COPY = "async () => (await scarsheet.offlineCopy('')).text()"


def test_a_copy_works_though_the_browser_cuts_what_it_compresses(new_context, open_app, tmp_path):
    page = new_context().new_page()
    page.add_init_script(CUT_THE_LAST_OUTPUT)
    (tmp_path / "copy.html").write_text(open_app(page).evaluate(COPY), encoding="utf-8")
    open_app(page, "sample=dungeon-world", url=(tmp_path / "copy.html").as_uri())
    tap(page, "Take damage", "5", "Apply")
    has_hp(page, 16)


def test_the_rest_of_the_library_imports_offline(new_context, open_app, site, run_python):
    """A blocking request passes the service worker by, so the browser's own cache is emptied first."""
    device = new_context(service_workers="allow")
    first_visit = open_app(device.new_page())
    first_visit.wait_for_function("() => scarsheet.offline.state === 'ready'", timeout=120_000)
    device.new_cdp_session(first_visit).send("Network.clearBrowserCache")
    site.stop()
    with_link = open_app(device.new_page(), "share=damaged")  # Read before the page is ready
    says(with_link, "This link")
    for page in (first_visit, with_link):
        assert run_python(page, "import colorsys; colorsys.rgb_to_hsv(1, 0, 0)") == [0, 1, 1]
