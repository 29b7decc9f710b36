"""The live tests run the whole page without a browser, and with the example add-on installed."""

import runpy
from pathlib import Path

import pytest

import tests.page.conftest  # noqa: F401
from pyrules import games
from web.app.platform import packages

pytest.register_assert_rewrite("tests.live.group", "tests.live.storm")

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples/lantern-watch/lantern_watch.py"))["GAME"]


@pytest.fixture(autouse=True)
def example_add_on(monkeypatch):
    monkeypatch.setitem(games._loaded, EXAMPLE.id, EXAMPLE)
    monkeypatch.setattr(packages, "addons", lambda: {EXAMPLE.id: EXAMPLE.title})
