"""What the benchmarks share."""

from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.e2e.conftest import PHONE

SAMPLE = "scarsheet/#sample=dungeon-world"
PROBE = Path(__file__).with_name("probe.js")


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool = True


class Bench(NamedTuple):
    browser: object
    folder: Path
    url: str
    rounds: int

    @contextmanager
    def phone(self):
        """A device that has never seen any of the pages."""
        with self.browser.new_context(**PHONE, service_workers="block") as context:
            context.set_default_timeout(180_000)
            context.add_init_script(path=PROBE)
            yield context

    def load(self, page, path):
        page.goto(self.url + path, wait_until="commit")
        page.evaluate("probe.ready")
        return page


def ratio(measure, value, base, most, unit="ms"):
    result = f"{value / base:.2f} ({value:,.1f} / {base:,.1f} {unit})"
    return Row(measure, result, f"at most {most}" if most else "", not most or value / base <= most)
