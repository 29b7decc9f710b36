"""Measures Scarsheet beside its baselines. docs/performance.md has the method."""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.bench import baselines, odds, patches, relay_load, simulation, start, taps, together
from tests.bench.measure import Bench
from web.site import chromium
from web.site.builder import build
from web.site.server import Server

USUAL_PARTS = {
    "start": start,
    "taps": taps,
    "odds": odds,
    "simulation": simulation,
    "relay": relay_load,
    "together": together,
}
PARTS = {**USUAL_PARTS, "patches": patches}


def main():
    parser = argparse.ArgumentParser(prog="python build.py bench", description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run one part; patches runs only when named")
    parser.add_argument("--rounds", type=int, choices=range(1, 51), default=7, metavar="N", help="default: 7")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        baselines.write(folder, build(folder / "scarsheet", single_file=False))
        browser = playwright.chromium.launch(executable_path=chromium.installed(), args=chromium.ARGUMENTS)
        bench = Bench(browser, folder, Server(folder).start().url, options.rounds)
        return report(bench, [PARTS[options.only]] if options.only else USUAL_PARTS.values())


def report(bench, parts):
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"{machine}, Chromium {bench.browser.version}\n\n| Measure | Result | Target |\n|---|---|---|")
    missed = False
    for row in (row for part in parts for row in part.rows(bench)):
        print(f"| {row.measure} | {row.result} | {row.target}{'' if row.met else ': MISSED'} |", flush=True)
        missed |= not row.met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
