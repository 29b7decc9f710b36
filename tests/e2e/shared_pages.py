"""Pages whose Python has already started, which one test after another borrows.

Starting Python is most of a short test. Between two tests the app is stopped, all that it stored or drew is
removed, and it is started anew in the same interpreter. Only its imported modules stay.
"""

from collections import defaultdict
from contextlib import contextmanager
from urllib.parse import urlsplit

# Every listener that Python adds can be removed at once.
TRACK_LISTENERS = """{
    window.pythonListeners = new AbortController();
    const { addEventListener } = EventTarget.prototype;
    EventTarget.prototype.addEventListener = function (type, listener, options) {
        if (listener?.[Symbol.toStringTag] === "PyProxy") {
            const given = typeof options === "object" ? options : { capture: options };
            options = { ...given, signal: pythonListeners.signal };
        }
        addEventListener.call(this, type, listener, options);
    };
}"""
PYTHON = '(await globalThis[Symbol.for("@pyscript/core")].whenDefined("py")).interpreter'
STOP = f"""async () => {{
    await new Promise(scarsheet.afterPaint);
    dispatchEvent(new PageTransitionEvent("pagehide"));
    pythonListeners.abort();
    window.pythonListeners = new AbortController();
    await {PYTHON}.runPythonAsync(`
        import asyncio
        await asyncio.gather(*(
            task for task in asyncio.all_tasks() - {{asyncio.current_task()}} if task.cancel()
        ), return_exceptions=True)
        None`);
    document.getElementById("dialog").close();
    for (const id of ["app", "dialog", "announcer"]) document.getElementById(id).replaceChildren();
    for (const name of ["data-game", "data-ready", "style"]) document.documentElement.removeAttribute(name);
    scrollTo(0, 0);
}}"""
START = f"""async (address) => {{
    localStorage.clear();
    sessionStorage.clear();
    history.replaceState(null, "", address);
    await {PYTHON}.runPythonAsync("from scarsheet.app.shell.main import start; await start()");
}}"""
IS_READY = "() => document.documentElement.hasAttribute('data-ready')"


def _refuse(*_, **__):
    raise AssertionError("This would outlast the test. Use a page of its own: `page` or `new_context`.")


class SharedPages:
    """The idle pages of one browser, which all show the site at `url`."""

    def __init__(self, url, make_context):
        self.url, self._make_context = url, make_context
        self._idle = defaultdict(list)
        self._contexts = []

    def lent(self, context):
        """Whether this context is one of the shared ones."""
        return context in self._contexts

    @contextmanager
    def borrowed(self, fragment, problems, *, laptop=False, device_scale_factor=1):
        """A page on which the app has just been started with `fragment`, as on a first visit."""
        idle = self._idle[laptop, device_scale_factor]
        address = self.url + (fragment and f"#{fragment.removeprefix('#')}")
        page = idle.pop() if idle else self._new_page(laptop=laptop, device_scale_factor=device_scale_factor)
        context, size = page.context, page.viewport_size
        problems.origins.add(urlsplit(self.url).netloc)
        problems.watch(context)
        if page.url == "about:blank":
            page.goto(address)
        else:
            page.evaluate(START, address)
        yield page
        if page.is_closed() or not page.url.startswith(self.url) or not page.evaluate(IS_READY):
            context.close()
            return
        for tab in context.pages:
            if tab is not page:
                tab.close()
        page.evaluate(STOP)
        page.set_viewport_size(size)
        page.emulate_media(media="null", color_scheme="light", reduced_motion="reduce", forced_colors="none")
        context.clear_permissions()
        problems.unwatch(context)
        idle.append(page)

    def _new_page(self, **device):
        context = self._make_context(**device, reduced_motion="reduce")
        self._contexts.append(context)
        context.add_init_script(TRACK_LISTENERS)
        page = context.new_page()
        for owner in (page, context):
            owner.add_init_script = owner.route = owner.route_web_socket = owner.set_offline = _refuse
        clock = context.clock
        clock.install = clock.set_system_time = clock.set_fixed_time = clock.fast_forward = _refuse
        return page
