"""The modules of Python's library that the page starts without running."""

from tests.e2e.taps import has_hp, tap

NOT_RUN = """
import lazy_modules, sys
[name for name in lazy_modules.LAZY if "__builtins__" not in vars(sys.modules[name])]
"""
WHOLE_ONCE_USED = """
import asyncio, sys, lazy_modules, pyodide.webloop
import asyncio.streams, concurrent.futures.thread, html.parser, logging.handlers  # Each part before its whole
for name, constants in lazy_modules.LAZY.items():
    module = sys.modules[name]
    assert len(dir(module)) > 12 and "__builtins__" in vars(module), name
    assert {key: getattr(module, key) for key in constants} == constants, name
from asyncio import *
async with TaskGroup() as group:
    task = group.create_task(sleep(0, html.unescape("&lt;")))
[task.result(), asyncio.run is pyodide.webloop._run, asyncio.get_event_loop() is asyncio.get_running_loop()]
"""
USE_LOGGING = """
import logging
try:
    answer = logging.getLevelName(logging.INFO)
except ImportError as error:
    answer = str(error)
answer
"""


def test_play_does_not_run_them_and_each_is_whole_once_it_is_used(page, open_app, run_python):
    open_app(page, "sample=dungeon-world")
    tap(page, "Take damage", "5", "Apply")
    has_hp(page, 16)
    assert run_python(page, NOT_RUN) == run_python(page, "import lazy_modules; list(lazy_modules.LAZY)")
    assert run_python(page, WHOLE_ONCE_USED) == ["<", True, True]


def test_one_whose_download_failed_is_tried_again(page, open_app, problems, run_python):
    problems.expect("console error")
    page.route("**/{later,library}.*.bin", lambda route: route.abort())
    open_app(page)
    assert "Check your connection" in run_python(page, USE_LOGGING)
    page.unroute_all()
    assert run_python(page, USE_LOGGING) == "INFO"
