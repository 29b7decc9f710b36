"""One Mosquitto on loopback, set up as the docs say, under 200 simulated tables."""

import json
import os
import subprocess
import time
from pathlib import Path
from statistics import median, quantiles

from tests.bench.measure import Row
from tests.brokers import Mosquitto
from web.site.tools import node_modules

TABLES = 200
SECONDS_A_ROUND = 4
OPEN_FILES = 4096


def rows(bench):
    import resource  # Windows has none, and the other parts run there.

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))
    script, broker = Path(__file__).with_name("tables.mjs"), Mosquitto(bench.folder).start()
    command = ["node", script, node_modules(), broker.address, TABLES, SECONDS_A_ROUND * bench.rounds]
    try:
        start = time.monotonic()
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as tables:
            played = json.loads(tables.stdout.readline())
            kibibytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(broker.process.pid)]))
        seconds, before = time.monotonic() - start, os.times()
    finally:
        broker.stop()
    # A child's time is counted when it ends.
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    delays, expected = played["delays"], played["expected"]
    load = f"{cpu / seconds:.0%} of one core, {kibibytes * 1024 / 1e6:.0f} MB"
    yield Row(f"One Mosquitto with {TABLES} tables, {played['devices']:,} devices", load)
    arrived = f"{len(delays):,} of {expected:,}"
    times = f"median {median(delays):.0f} ms, p95 {quantiles(delays, n=20)[-1]:.0f} ms"
    yield Row("Messages that it delivered", f"{arrived}; {times}", "all", len(delays) == expected)
