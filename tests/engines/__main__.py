"""Plays a short fight in Firefox and WebKitGTK, hosted and from the single file, and then together."""

import argparse
import os
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

from selenium import webdriver

from tests.engines.fight import fight, work_offline
from tests.engines.together import play_together
from web.site.builder import build
from web.site.embedded_relay import EmbeddedRelay
from web.site.server import Server


def program(*names, hint):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"{names[0]} is not on PATH. {hint}")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr", hint="Debian's package is firefox-esr.")
    options.add_argument("-headless")
    driver = program("geckodriver", hint="Mozilla and conda-forge publish it.")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit():
    driver = program("WebKitWebDriver", hint="Debian's package is webkit2gtk-driver.")
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        sys.exit("WebKitGTK needs a display. Run this under xvfb-run.")
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


def hosted(browser, site):
    server = Server(site, prefix="/scarsheet/").start()
    fight(browser, server.url)
    work_offline(browser, server)


def single_file(browser, site):
    fight(browser, (site / "scarsheet.html").as_uri())


ENGINES = {"firefox": firefox, "webkit": webkit}


def together(browser, site):
    server = Server(site, prefix="/scarsheet/").start()
    server.relay = EmbeddedRelay()
    server.relay.start()
    try:
        with ENGINES["firefox" if browser.name == "firefox" else "webkit"]() as player:
            play_together(browser, player, server.url)
    finally:
        server.relay.stop()


def attempt(engine, check, site):
    with ENGINES[engine]() as browser:
        name = f"{engine} {browser.capabilities['browserVersion']}, {check.__name__.replace('_', ' ')}"
        try:
            check(browser, site)
        except Exception:
            traceback.print_exc()
            print(
                f"FAILED {name}. The page said:\n{browser.execute_script('return document.body.innerText')}"
            )
            return False
    print(f"ok     {name}", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(prog="python build.py engines", description=__doc__)
    parser.add_argument("--only", choices=ENGINES, help="try one browser")
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as scratch:
        site = build(Path(scratch))
        engines = [only] if only else ENGINES
        results = [
            attempt(engine, check, site) for engine in engines for check in (hosted, single_file, together)
        ]
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
