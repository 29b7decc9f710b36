"""How HTML names the Python function that an event calls, so that no element holds a proxy."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from .html import Attributes, Node

if TYPE_CHECKING:
    from ..state import App

P = ParamSpec("P")
F = TypeVar("F", bound=Callable[..., Any])
APP_PACKAGE = __name__.removesuffix(".ui.commands")
_registered: dict[str, Callable[..., Any]] = {}
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=dict).encode


class Sheet(NamedTuple):
    """What a bottom sheet shows."""

    title: str
    body: Node
    footer: Node = None
    subtitle: str = ""
    tall: bool = False  # A fixed height, so that keys stay put while the result grows.


def name_of(function: Callable[..., Any] | str) -> str:
    if isinstance(function, str):
        return function
    return f"{function.__module__[len(APP_PACKAGE) + 1 :]}:{function.__name__}"


def command(function: F) -> F:
    """Let events call `function(app, ...)`. It may be async. The page is drawn afterwards."""
    _registered[name_of(function)] = function
    return function


def sheet(
    function: Callable[Concatenate["App", P], Sheet | None],
) -> Callable[Concatenate["App", P], Sheet | None]:
    """Let `app.show` open `function(app, ...)` as a bottom sheet. It closes when it gives None."""
    return command(function)


def find(name: str) -> Callable[..., Any]:
    """A command or sheet by its name, `module:function`. Its module is imported on first use."""
    if name not in _registered:
        import_module(f"{APP_PACKAGE}.{name.partition(':')[0]}")
    return _registered[name]


def tap(function: Callable[..., Any] | str, *args: Any) -> Attributes:
    return {"data-tap": _encode([name_of(function), *args])}


def typed(function: Callable[..., Any] | str, *args: Any) -> Attributes:
    """Call it on each change of a field, with the value last: text, a checkbox's state, or a file list."""
    return {"data-input": _encode([name_of(function), *args])}


def shows(function: Callable[..., Sheet | None] | str, *args: Any) -> Attributes:
    """Open a sheet on top of the others."""
    return tap("state:show", name_of(function), *args)


def begins(do: str, **parameters: Any) -> Attributes:
    """Open an action's form, filled in. A parameter that starts with _ is for the form alone."""
    return tap("drafts:begin", {"do": do, **parameters})


def does(do: str, **parameters: Any) -> Attributes:
    """Apply an action at once. If it needs dice or an answer, its form opens instead."""
    return tap("drafts:perform", {"do": do, **parameters})


def edits(who: str, *keys: str, title: str = "") -> Attributes:
    """Open the edit form for some of a character's fields."""
    return begins("edit", who=who, set={}, _only=keys, _title=title)
