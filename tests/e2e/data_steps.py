"""Steps that the tests of keeping and sharing have in common. They play Roll 1, the smallest game."""

import json
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.e2e.taps import control, fill, tap, top

FILL_STORAGE = """() => {
    localStorage.removeItem("scarsheet:preview");
    for (let size = 1 << 22, n = 0; size; ) {
        try { localStorage.setItem(`other-app:${n++}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
# The page reads a chosen file in its own time, so these stay until the run ends.
_CHOSEN_FILES = tempfile.TemporaryDirectory()


def make(page, name):
    """From the first screen or the list of games."""
    tap(page, "Roll 1", "Make a character…")
    fill(page, "Name", name)
    tap(page, "Create")
    showing(page, name)


def make_another_table(page, name):
    tap(page, "Menu", "New table")
    make(page, name)


def showing(page, name):
    expect(page.get_by_role("heading", name=name, exact=True)).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def hurt(page, damage):
    tap(page, "Take damage", str(damage), "No roll", "Apply")


def close_sheets(page):
    while page.get_by_role("dialog").count():
        tap(page, "Close")


def stored(page):
    """Each saved table's raw text, by its key."""
    keys = page.evaluate("({ ...localStorage })")
    return {key: text for key, text in keys.items() if key.startswith("scarsheet:table:")}


def saved_hp(page):
    """Every saved character, as (name, HP)."""
    tables = [json.loads(text)["table"] for text in stored(page).values()]
    return sorted((one["name"], one["hp"]) for table in tables for one in table["characters"])


def downloaded(page, *names):
    with page.expect_download() as download:
        tap(page, *names)
    return download.value


def start_opening(page):
    tap(page, "Menu", "Open a file, link or text…")


def paste(page, text):
    start_opening(page)
    fill(page, "Or paste it here", text)
    tap(page, "Preview")


def choose_file(page, content, name="backup.json"):
    """Choose a real file: Playwright takes seconds to hand a page megabytes from memory."""
    file = Path(tempfile.mkdtemp(dir=_CHOSEN_FILES.name), name)
    file.write_bytes(content)
    start_opening(page)
    top(page).get_by_label("Choose a file").set_input_files(file)


def shared_link(page):
    return control(page, "Link", "textbox").input_value()
