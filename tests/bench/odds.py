"""Exact odds against icepool. Each figure comes from a new process, so no cache helps either."""

import subprocess
import sys
from statistics import median

from tests.bench.measure import Row
from web.site.tools import ROOT

# Both give each total's probability as a fraction. Imports are not timed.
CALLS = {
    "pyrules": "dict(pyrules.odds('{count}d{sides}'))",
    "icepool": "({count} @ icepool.d({sides})).probabilities()",
}
TIMED = "import time, {0}; start = time.perf_counter(); {1}; print(1000 * (time.perf_counter() - start))"


def rows(bench):
    for count, sides in ((40, 6), (100, 10)):
        runs = [[_time(library, count, sides) for library in CALLS] for _ in range(bench.rounds)]
        ours, theirs = map(median, zip(*runs, strict=True))
        result = f"{theirs / ours:.1f} times ({ours:.2f} / {theirs:.2f} ms)"
        yield Row(
            f"Odds of {count}d{sides}, against icepool", result, "at least 10 times", theirs / ours >= 10
        )


def _time(library, count, sides):
    code = TIMED.format(library, CALLS[library].format(count=count, sides=sides))
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=ROOT))
