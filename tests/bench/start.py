"""Time and bytes until taps work. The pages take turns, so that a busy machine slows them alike."""

import gzip
from statistics import median

from tests.bench.measure import SAMPLE, Row, ratio


def rows(bench):
    pages = {"stock": "stock.html", "floor": "floor.html", "app": SAMPLE}
    times, sizes = {name: [] for name in (*pages, "preview", "return")}, {}
    for _ in range(bench.rounds):
        for name, path in pages.items():
            with bench.phone() as context:
                page = bench.load(context.new_page(), path)
                times[name].append(page.evaluate("probe.ready"))
                sizes[name] = sizes.get(name) or _gzipped_size(bench, page)
                if name == "app":
                    _come_back(bench, page, times)
    stock = median(times["stock"])
    yield ratio("Cold start, against the stock page", median(times["app"]), stock, 0.31)
    yield ratio("The floor: Pyodide alone", median(times["floor"]), stock, None)
    yield ratio("Returning player sees their sheet", median(times["preview"]), stock, 0.10)
    yield ratio("Returning player can tap", median(times["return"]), stock, None)
    result = f"{sizes['app'] / 1e6:.2f} MB (stock: {sizes['stock'] / 1e6:.2f})"
    yield Row("Gzipped bytes before ready", result, "at most 4.7 MB", sizes["app"] <= 4.7e6)


def _come_back(bench, page, times):
    page.wait_for_function("() => localStorage.getItem('scarsheet:preview')")
    page.close()
    page = bench.load(page.context.new_page(), "scarsheet/")
    assert page.evaluate("Promise.race([probe.previewed, null])"), "No preview was shown"
    times["preview"].append(page.evaluate("probe.previewed"))
    times["return"].append(page.evaluate("probe.ready"))


def _gzipped_size(bench, page):
    urls = page.evaluate(
        """async () => {
            const ready = await probe.ready;
            const entries = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
            return entries.filter((entry) => entry.startTime <= ready).map((entry) => entry.name);
        }"""
    )
    paths = {bench.folder / url.removeprefix(bench.url).partition("#")[0] for url in urls}
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
