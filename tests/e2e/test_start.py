"""From the first byte to data-ready, and what happens when that goes wrong."""

import json
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.e2e.taps import reloading
from web.site import bytecode
from web.site.builder import build
from web.site.imports import module_name

BLOCK_STORAGE = """
for (const [owner, name] of [[window, "localStorage"], [window, "indexedDB"], [navigator, "serviceWorker"]])
    Object.defineProperty(owner, name, { get() { throw new DOMException("denied", "SecurityError"); } });
"""
IMPORT_THE_APP = """
import importlib, sitecustomize
for module in {}:
    importlib.import_module(module)
sitecustomize.deferred["library.zip"].mounted
"""

USE_THE_COMPILED_MODULES = """
import bz2, ctypes, decimal, importlib, lzma, sqlite3, sys, time, unicodedata, zlib
from compression import zstd
from xml.etree import ElementTree

for name in sys.builtin_module_names:
    importlib.import_module(name)
make_text = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_char_p)(("PyUnicode_FromString", ctypes.pythonapi))
called_back = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int)(lambda number: number + 1)
[
    *(packer.decompress(packer.compress(b"ok")).decode() for packer in (bz2, lzma, zlib, zstd)),
    sqlite3.connect(":memory:").execute("select lower('OK')").fetchone()[0],
    ElementTree.fromstring("<ok/>").tag,
    unicodedata.normalize("NFKC", "\\uff4fk".encode("shift_jis").decode("shift_jis")),
    time.strftime("ok"),
    make_text(b"ok"),
    chr(called_back(int(decimal.Decimal("110.2")))) + "k",
]
"""


def test_the_page_runs_bytecode(shared_page, run_python):
    page = shared_page()
    code = "import json, pyscript, scarsheet.app as app\n[m.__file__[-4:] for m in (json, pyscript, app)]"
    assert run_python(page, code) == [".pyc"] * 3
    expect(page.locator("#boot")).to_have_count(0)
    assert page.evaluate("document.getElementById('app').inert") is False


def test_the_cut_library_holds_all_that_the_app_imports_and_the_rest_still_loads(page, open_app, run_python):
    open_app(page)
    modules = [module_name(file) for file in bytecode.app_sources() if file.endswith(".py")]
    assert run_python(page, IMPORT_THE_APP.format(modules)) is False
    assert run_python(page, "import colorsys; colorsys.rgb_to_hsv(1, 0, 0)") == [0, 1, 1]
    assert run_python(page, "import doctest, pydoc; doctest.ELLIPSIS") == 8
    assert run_python(page, "list('я'.encode('koi8-r'))") == [0xD1]


def test_the_compiled_parts_of_the_library_work_without_linking(shared_page, run_python):
    assert run_python(shared_page(), USE_THE_COMPILED_MODULES) == ["ok"] * 10


def test_the_progress_bar_follows_the_downloads(page, site, wait_ready, axe):
    held = []
    page.route("**/python.*.wasm", lambda route: held.append(route))
    page.goto(site.url, wait_until="domcontentloaded")
    bar = page.get_by_role("progressbar")
    expect(bar).not_to_have_js_property("value", 0)
    assert axe(page) == []
    assert bar.evaluate("bar => bar.value") < 0.3
    expect(page.locator("html[data-ready]")).to_have_count(0)
    held[0].continue_()
    wait_ready(page)


@pytest.mark.parametrize(
    ("asset", "fault"),
    [
        ("runtime.*.js", lambda route: route.abort()),
        ("python.*.wasm", lambda route: route.fulfill(body=b"\0asm", content_type="application/wasm")),
        ("stdlib.*.bin", lambda route: route.fulfill(status=404)),
        ("app.*.bin", lambda route: route.fulfill(body="<h1>Sign in to this network</h1>")),
    ],
    ids=["no script", "damaged wasm", "no library", "wrong app"],
)
def test_a_failed_start_offers_the_data_and_a_retry(page, site, wait_ready, problems, asset, fault):
    problems.expect("console error")
    saved = {"scarsheet:x": '{"name": "Ćira"', "scarsheet:y": ""}
    page.route(f"**/{asset}", fault)
    page.goto(site.url)
    page.evaluate(
        "keys => Object.assign(localStorage, keys)", {**saved, "scarsheet:preview": "", "other": ""}
    )
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("could not start")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my data").tap()
    rescued = json.loads(Path(download.value.path()).read_bytes())
    assert rescued == {"format": "scarsheet-storage", "version": 1, "keys": saved}

    page.unroute(f"**/{asset}")
    with reloading(page):
        page.get_by_role("button", name="Retry").tap()
    wait_ready(page)


def test_a_download_that_hangs_offers_the_data_while_it_goes_on(page, site, wait_ready):
    held = []
    page.clock.install()
    page.add_init_script("localStorage['scarsheet:x'] = 'kept'")
    page.route("**/assets/*.{wasm,bin}", lambda route: held.append(route))
    page.goto(site.url, wait_until="domcontentloaded")
    page.clock.fast_forward(31_000)
    expect(page.get_by_role("button", name="Download my data")).to_be_visible()
    for route in held:
        route.continue_()
    wait_ready(page)


def test_a_crashed_interpreter_is_not_left_looking_alive(page, open_app, run_python, problems):
    problems.expect("console error", "page error")
    open_app(page, "sample=dungeon-world")
    run_python(page, "import asyncio, os; asyncio.get_event_loop().call_later(0.2, os.abort); None")
    expect(page.get_by_role("alert")).to_contain_text("Scarsheet has stopped")
    expect(page.get_by_role("button", name="Download my data")).to_be_visible()
    expect(page.locator("html[data-ready]")).to_have_count(0)


def test_an_exception_at_start_is_shown(page, serve, problems, tmp_path, monkeypatch, axe):
    problems.expect("no dice")
    sources = bytecode.app_sources()
    sources["scarsheet/app/shell/main.py"] += b"async def start():\n    raise KeyError('no dice')"
    monkeypatch.setattr(bytecode, "app_sources", lambda: sources)
    page.goto(serve(build(tmp_path, single_file=False)).url)
    expect(page.get_by_role("alert")).to_contain_text("KeyError: 'no dice'", timeout=120_000)
    expect(page.get_by_role("button", name="Download my data")).to_be_hidden()
    assert axe(page) == []


def test_it_starts_with_every_kind_of_storage_blocked(new_context, open_app):
    page = new_context(service_workers="allow").new_page()
    page.add_init_script(BLOCK_STORAGE)
    open_app(page)
    assert page.evaluate("scarsheet.offline.state") == "unavailable"


@pytest.mark.stock_browser("--host-resolver-rules=MAP laptop.test 127.0.0.1", "--no-proxy-server")
def test_it_starts_over_plain_http_on_a_home_network(new_context, site, problems, open_app):
    url = site.url.replace("127.0.0.1", "laptop.test")
    problems.origins.add(urlsplit(url).netloc)
    page = new_context(laptop=True, service_workers="allow").new_page()
    open_app(page, "sample=dungeon-world", url=url)
    assert page.evaluate("[isSecureContext, scarsheet.offline.state]") == [False, "unavailable"]


def test_the_policy_keeps_the_page_from_another_origin(page, open_app, serve, built, problems):
    problems.expect("Content Security Policy")
    other = serve(built).url
    reach = "url => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"
    for url in (None, (built / "scarsheet.html").as_uri()):
        open_app(page, url=url)
        assert page.evaluate(reach, other) is False
        assert page.evaluate(reach, page.url) is (url is None)


def test_python_never_runs_on_a_switched_stack(shared_page, run_python):
    """Chromium's garbage collector can crash the tab on one."""
    assert run_python(shared_page(), "from pyodide.ffi import can_run_sync; can_run_sync()") is False
