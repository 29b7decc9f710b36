import asyncio
import inspect

import pytest

from web.app.store import seat


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(seat, "PATIENCE", 0.05)
    monkeypatch.setattr(seat, "WATCH", 0.02)


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if not inspect.iscoroutinefunction(pyfuncitem.obj):
        return None
    arguments = {name: pyfuncitem.funcargs[name] for name in inspect.signature(pyfuncitem.obj).parameters}
    asyncio.run(asyncio.wait_for(pyfuncitem.obj(**arguments), 60))
    return True
