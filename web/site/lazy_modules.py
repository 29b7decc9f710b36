"""Runs in the page. Some modules that Pyodide imports as it starts are not run until they are used."""

import sys
from importlib import import_module

TYPE_CHECKING = False  # Importing `typing` this early would go through zipimport.
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType

# Each with the constants that the rest of asyncio reads from it while being imported.
LAZY: dict[str, dict[str, object]] = {
    "_colorize": {},
    "asyncio": {},
    "concurrent.futures": {name: name for name in ("FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED")},
    "html": {},
    "logging": {"DEBUG": 10},
    "signal": {},
    "socket": {"AF_UNSPEC": 0, "AI_PASSIVE": 1},
    "subprocess": {"PIPE": -1},
}
# The rest of asyncio is for sockets and processes, which a page does not have.
_ASYNCIO_CORE = ("events", "futures", "tasks", "exceptions", "coroutines", "runners", "locks", "timeouts")


def postpone(module: "ModuleType", run: "Callable[[ModuleType], None]") -> None:
    """Call `run(module)` when something is first asked of the module that it does not have."""
    members, name = vars(module), module.__name__

    def load() -> None:
        before = members.copy()
        assigned = {key: value for key, value in before.items() if key not in stand_ins}
        for key in stand_ins:
            del members[key]
        try:
            run(module)
        except BaseException:  # Such as a download that failed. The next use tries again.
            members.clear()
            members.update(before)
            raise
        members.update(assigned)  # Pyodide replaces `asyncio.run`.

    def find(key: str) -> object:
        if name == "asyncio" and (found := _in_asyncio(key)):
            members[key] = found
            return found
        load()
        return getattr(module, key)

    def listed() -> list[str]:
        load()
        return dir(module)

    stand_ins = {**LAZY[name], "__getattr__": find, "__dir__": listed}
    members.update(stand_ins)


def _in_asyncio(key: str) -> object:
    if key == "DefaultEventLoopPolicy":  # Pyodide's policy extends it, and replaces all its methods.
        return import_module("asyncio.events")._BaseDefaultEventLoopPolicy
    # A part that imports another must not load the whole package, which would import it in a circle.
    if any(finder.find_spec(f"asyncio.{key}", []) for finder in sys.meta_path):
        return import_module(f"asyncio.{key}")
    parts = (import_module(f"asyncio.{part}") for part in _ASYNCIO_CORE)
    return next((getattr(part, key) for part in parts if key in part.__all__), None)
