"""How an element names the Python function that its event calls, so that no element holds a proxy.

A handler is a function `handler(app, *args)`, which may be async. Its arguments must be plain JSON.
"""

import json
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, Concatenate, NamedTuple, ParamSpec

from ..state.app import App
from ..state.drafting import begin, perform
from .html import Attributes, Node

P = ParamSpec("P")
APP_PACKAGE = __name__.removesuffix(".widgets.events")
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=dict).encode


class Dialog(NamedTuple):
    """What a dialog shows."""

    title: str
    body: Node
    footer: Node = None
    subtitle: str = ""
    tall: bool = False  # A fixed height, so that keys stay put while the result grows.


@cache
def name_of(function: Callable[..., Any]) -> str:
    """A function's name in the HTML, such as `state.drafting:apply`."""
    return f"{function.__module__[len(APP_PACKAGE) + 1 :]}:{function.__qualname__}"


def find(name: str) -> Callable[..., Any]:
    """The function with this name. Its module is imported if need be."""
    module, _, path = name.partition(":")
    found: Any = import_module(f"{APP_PACKAGE}.{module}")
    for attribute in path.split("."):
        found = getattr(found, attribute)
    return found  # type: ignore[no-any-return]


def link(module: str, name: str) -> Callable[..., Any]:
    """A stand-in for a function of the app, which imports its module when it is first called."""

    def call(*args: Any) -> Any:
        return find(f"{module}:{name}")(*args)

    call.__module__, call.__qualname__ = f"{APP_PACKAGE}.{module}", name
    return call


def tap(handler: Callable[Concatenate[App, P], object], *args: P.args, **_: P.kwargs) -> Attributes:
    """The attributes that make a tap call `handler(app, *args)`."""
    return {"data-tap": _encode([name_of(handler), *args])}


def typed(handler: Callable[..., object], *args: Any) -> Attributes:
    """The same for each change of a field. Its value comes last: text, a checkbox's state, or a file list."""
    return {"data-input": _encode([name_of(handler), *args])}


def shows(draw: Callable[Concatenate[App, P], Dialog], *args: P.args, **_: P.kwargs) -> Attributes:
    """A tap opens the dialog `draw(app, *args)`."""
    return tap(_show, name_of(draw), *args)


def _show(app: App, name: str, *args: Any) -> None:
    app.show(find(name), *args)


def begins(do: str, title: str = "", /, **parameters: Any) -> Attributes:
    """A tap opens an action's form, filled in."""
    return tap(begin, {"do": do, **parameters}, {"title": title} if title else {})


def does(do: str, /, **parameters: Any) -> Attributes:
    """A tap applies an action at once. If it needs dice or an answer, its form opens instead."""
    return tap(perform, {"do": do, **parameters})


def edits(who: str, *keys: str, title: str = "", variant: str = "") -> Attributes:
    """A tap opens the edit form for some of a character's fields."""
    return tap(begin, {"do": "edit", "who": who}, {"only": keys, "title": title, "variant": variant})
