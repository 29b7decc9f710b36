"""What each patch to PyScript or Pyodide earns: the site without it, beside the site as it is.

A patch may earn a few percent, and one start differs from the next by more than that. So only the
stage of the start that the patch can change is compared, in CPU time of the page's main thread.
"""

import gzip
from statistics import median

from tests.bench import unpatched
from tests.bench.measure import Row
from tests.bench.unpatched import WHOLE_START
from web.site.tools import read_files

AS_IT_IS = "As it is"
AT_START = [
    "index.html",
    *(f"assets/{name}.*" for name in ("runtime", "python", "stdlib", "app", "game-dungeon-world")),
]
# At each time stamp, Chromium sends its metrics to the driver.
STAMP_THE_STAGES = """
addEventListener("py:progress", ({ detail }) => console.timeStamp(detail));
probe.ready.then(() => console.timeStamp("ready"));
console.timeStamp("begun");
"""


def rows(bench):
    removals = {AS_IT_IS: unpatched.Removal(), **unpatched.REMOVALS}
    folders = {name: f"unpatched-{number}" for number, name in enumerate(removals)}
    for name, removal in removals.items():
        unpatched.write(bench.folder / folders[name], removal)
    starts = {name: [] for name, removal in removals.items() if removal.stage}
    for turn in range(bench.rounds):
        for name in list(starts)[:: -1 if turn % 2 else 1]:
            starts[name].append(_cpu_at_each_stage(bench, folders[name]))

    def spent(name, stage):
        return median(times[stage[1]] - times[stage[0]] for times in starts[name])

    whole, size = spent(AS_IT_IS, WHOLE_START), _gzipped_size(bench.folder / folders[AS_IT_IS])
    yield Row("The site as it is", f"{whole * 1000:,.0f} ms of CPU time to start, {size / 1e6:.2f} MB")
    for name, removal in unpatched.REMOVALS.items():
        more = {"bytes": _gzipped_size(bench.folder / folders[name]) / size - 1}
        if removal.stage:
            more["start"] = (spent(name, removal.stage) - spent(AS_IT_IS, removal.stage)) / whole
        yield Row(name, "Without it: " + ", ".join(f"{what} {share:+.1%}" for what, share in more.items()))


def _cpu_time(reading):
    return next(metric["value"] for metric in reading["metrics"] if metric["name"] == "ThreadTime")


def _cpu_at_each_stage(bench, folder):
    times = {}
    with bench.phone() as context:
        context.add_init_script(STAMP_THE_STAGES)
        page = context.new_page()
        session = context.new_cdp_session(page)
        session.send("Performance.enable")
        session.on(
            "Performance.metrics", lambda reading: times.update({reading["title"]: _cpu_time(reading)})
        )
        bench.load(page, f"{folder}/#sample=dungeon-world")
        session.send("Performance.disable")  # Its answer comes after the last reading.
    return times


def _gzipped_size(site):
    return sum(len(gzip.compress(content, 6)) for content in read_files(site, AT_START).values())
