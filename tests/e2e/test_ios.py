"""iOS 18 passes Pyodide's test for wasm-gc and then crashes on it (WebKit bug 293113).

Pyodide 314.0.7 keeps iOS off wasm-gc and 314.0.8 does not, so these tests guard the pin.
"""

import pytest

from tests.e2e.taps import has_hp, tap

SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.4"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) {SAFARI} Mobile/15E148 Safari/604.1"
MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {SAFARI} Safari/605.1.15"
# Only its touch screen tells an iPad from a Mac.
DEVICES = {"iPhone": (IPHONE, "iPhone", 5), "iPad": (MAC, "MacIntel", 5), "Mac": (MAC, "MacIntel", 0)}
# Pyodide has two small modules that use wasm-gc. Each is known here by one of its exports.
WASM_GC = {"trampoline_call", "JsvError_Check"}
RECORD_EXPORTS = """
window.exported = [];
const record = (instance) => (exported.push(...Object.keys(instance.exports)), instance);
const { instantiate, Instance } = WebAssembly;
WebAssembly.Instance = new Proxy(Instance, { construct: (_, given) => record(new Instance(...given)) });
WebAssembly.instantiate = (...given) => instantiate(...given).then((it) => (record(it.instance ?? it), it));
"""


@pytest.mark.parametrize(
    ("device", "single_file", "expected"),
    [("iPhone", False, set()), ("iPad", True, set()), ("Mac", False, WASM_GC)],
    ids=["an iPhone", "an iPad with the single file", "a Mac"],
)
def test_only_ios_plays_without_wasm_gc(new_context, open_app, built, device, single_file, expected):
    user_agent, platform, touch_points = DEVICES[device]
    page = new_context(user_agent=user_agent).new_page()
    for name, value in {"platform": platform, "maxTouchPoints": touch_points}.items():
        page.add_init_script(f"Object.defineProperty(navigator, {name!r}, {{ value: {value!r} }})")
    page.add_init_script(f"{{{RECORD_EXPORTS}}}")
    open_app(page, "sample=dungeon-world", url=(built / "scarsheet.html").as_uri() if single_file else None)

    before = int(page.get_by_role("meter", name="HP", exact=True).get_attribute("value"))
    tap(page, "Take damage", "5", "Ignores armor", "Apply")
    has_hp(page, before - 5)
    exported = set(page.evaluate("exported"))
    assert "Py_Initialize" in exported
    assert exported & WASM_GC == expected
