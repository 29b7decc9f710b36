"""Stands in for the modules that only a browser has, so that the whole page can be imported."""

import sys
from unittest.mock import AsyncMock, MagicMock

js = MagicMock()
js.scarsheet.singleFile = False
js.navigator.userAgent, js.navigator.maxTouchPoints = "", 0
js.navigator.clipboard.writeText = js.navigator.share = js.navigator.wakeLock.request = AsyncMock()
js.location.protocol, js.location.origin, js.location.pathname = "https:", "https://scarsheet.example", "/"
ffi = MagicMock(JsException=type("JsException", (Exception,), {}), to_js=lambda value, **_: value)
sys.modules.update(
    {
        "js": js,
        "pyodide": MagicMock(ffi=ffi),
        "pyodide.ffi": ffi,
        "pyscript": MagicMock(),
        "pyscript.ffi": ffi,
    }
)
