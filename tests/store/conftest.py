import asyncio
import inspect
import selectors
from types import SimpleNamespace

import pytest

from web.app.storage import election


class Clock(selectors.DefaultSelector):
    """Time that passes only when every task is waiting, so that a busy machine cannot use up a patience."""

    now = 0.0

    def select(self, timeout=None):
        self.now += timeout or 0
        return super().select(0)


def new_loop():
    clock = Clock()
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now
    return loop


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(election, "PATIENCE", 0.05)
    monkeypatch.setattr(election, "WATCH", 0.02)
    monkeypatch.setattr(election, "time", SimpleNamespace(time=lambda: asyncio.get_running_loop().time()))


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(pyfuncitem.obj).parameters}
    with asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(asyncio.wait_for(pyfuncitem.obj(**arguments), 60))
    return True
