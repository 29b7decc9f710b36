"""Tap to paint, and whether a long evening leaves the page larger or slower."""

import json
from contextlib import ExitStack
from statistics import quantiles

from tests.bench.measure import SAMPLE, Row, ratio
from tests.e2e.conftest import RUN_PYTHON

# A hit and its healing on the sheet, then the same from the table: four actions.
CYCLE = [
    *("Take damage", "5", "Apply", "Heal", "5", "Apply", "Table"),
    *("Select Brannoc", "Hit", "5", "Apply", "Heal", "5", "Apply", "Sheet"),
]
ACTIONS_A_CYCLE = 4
SAMPLE_SIZE = 4
TRACK_PROXIES = "import pyodide_js; pyodide_js._module.enable_pyproxy_allocation_tracing()"
COUNT_OBJECTS = """
import gc, pyodide_js
gc.collect()
runtime = pyodide_js._module
{
    "Live Python objects": len(gc.get_objects()),
    "Python's references to JavaScript": runtime._hiwire_num_refs(),
    "JavaScript's proxies of Python": runtime.pyproxy_alloc_map.size,
}
"""
COUNT_PAGE = """({
    "DOM nodes": document.evaluate("count(//node())", document).numberValue,
    "Stored characters, without the long record": Object.entries(localStorage)
        .filter(([key]) => !key.startsWith("scarsheet:record:")).flat().join("").length,
})"""


def rows(bench):
    with ExitStack() as stack:
        new_page = lambda: stack.enter_context(bench.phone()).new_page()  # noqa: E731
        pages = {
            "bare": (bench.load(new_page(), "bare.html"), ["Hit"] * len(CYCLE)),
            "12": (table_of(bench, new_page(), 12), CYCLE),
            "120": (table_of(bench, new_page(), 120), CYCLE),
            "long": (table_of(bench, new_page(), 12), CYCLE),
        }
        growth = list(_play_an_evening(pages["long"][0]))
        p95 = _take_turns(pages, cycles=3 * bench.rounds)
    yield ratio("Tap to paint, p95, 12 characters, against the bare page", p95["12"], p95["bare"], 2)
    yield ratio("With 120 characters, against 12", p95["120"], p95["12"], 2)
    yield ratio("After 2,000 actions, against none", p95["long"], p95["12"], 2)
    yield from growth


def table_of(bench, page, characters):
    bench.load(page, SAMPLE)
    goblin = {"name": "Goblin", "kind": "monster", "max_hp": 3, "damage": "d6"}
    add = {"do": "add", "set": goblin, "count": characters - SAMPLE_SIZE}
    page.evaluate("probe.repeat(['Table'], 1)")
    page.evaluate("call => probe.handle(call)", ["state.drafting:perform", add])
    assert page.get_by_role("checkbox").count() == characters
    page.evaluate("probe.repeat(['Sheet'], 1)")
    return page


def _take_turns(pages, cycles):
    times = {name: [] for name in pages}
    sessions = {name: page.context.new_cdp_session(page) for name, (page, _) in pages.items()}
    for page, names in pages.values():
        page.evaluate("names => probe.time(names)", names * 2)  # A screen's first use imports it.
    for _ in range(cycles):
        for name, (page, names) in pages.items():
            # Only while it is timed, because a throttled page keeps a core busy.
            sessions[name].send("Emulation.setCPUThrottlingRate", {"rate": 4})
            times[name] += page.evaluate("names => probe.time(names)", names)
            sessions[name].send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return {name: quantiles(each, n=20)[-1] for name, each in times.items()}


def _play_an_evening(page):
    page.evaluate(RUN_PYTHON, TRACK_PROXIES)
    early, late = _play_and_count(page, 500), _play_and_count(page, 1500)
    for name, count in late.items():
        result = f"{count:,} after 2,000 actions, {early[name]:,} after 500"
        yield Row(name, result, "at most 10% more", count <= early[name] * 1.1)


def _play_and_count(page, actions):
    page.evaluate("([names, count]) => probe.repeat(names, count)", [CYCLE, actions // ACTIONS_A_CYCLE])
    page.wait_for_timeout(1500)  # For the preview to be stored.
    return json.loads(page.evaluate(RUN_PYTHON, COUNT_OBJECTS)) | page.evaluate(COUNT_PAGE)
