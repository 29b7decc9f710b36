"""HTML as strings, escaped unless they are already `Html`."""

import re
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast
from weakref import WeakKeyDictionary

P = ParamSpec("P")
K = TypeVar("K")
R = TypeVar("R")
Attributes: TypeAlias = dict[str, Any]
# Text, a number, Html, Attributes, or any iterable of these. It is `object` so that `x and h(...)` types.
Node: TypeAlias = object

# Control characters mark islands, so text never keeps them.
AS_IT_WAS, ISLAND_START, ISLAND_BODY, ISLAND_END = "\x00", "\x01", "\x02", "\x03"
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&#39;"}
_SPECIAL = re.compile("[&<>'\x00-\x03]")
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # Hebrew, Arabic and their neighbours.
_OVERRIDES = "\u202a-\u202e\u2066-\u2069"  # Unseen characters that turn the rest of a line round.
_TURNS = re.compile(f"[{_RIGHT_TO_LEFT}{_OVERRIDES}]")
_VOID = frozenset(("br", "hr", "img", "input"))
_AS_TYPED = frozenset(("textarea", "option"))  # These, and prose, take their direction from their text.
CACHES: list[MutableMapping[Any, Any]] = []  # Every remembered drawing.


class Html(str):
    """Text that is HTML already, and is not escaped again."""

    __slots__ = ()


def _entity(match: re.Match[str]) -> str:
    return _ENTITIES.get(match[0], "")


def escape(text: str) -> str:
    """Text made safe as an element's content, or inside single quotes."""
    return _SPECIAL.sub(_entity, text)


def _isolated(text: str) -> str:
    """Each right-to-left name is set apart, so that it does not reorder the words and numbers beside it."""
    run = f'[{_RIGHT_TO_LEFT}]+(?:[ ,."()\u200c\u200d-]+[{_RIGHT_TO_LEFT}]+)*'
    isolated = re.sub(run, r"<bdi>\g<0></bdi>", escape(re.sub(f"[{_OVERRIDES}]", "", text)))
    return f"<bdi dir='ltr'>{isolated}</bdi>"  # One element, so that a flex or grid parent sees one item.


def h(spec: str, /, *children: Node, **attributes: Any) -> Html:
    """An element: `h("button.chip", "Text", tap(...), aria_pressed=True)`.

    A dict among the children adds attributes. None and False are left out, as is an empty class.
    """
    tag, classes = _parsed(spec)
    parts: list[str] = []
    _collect(children, parts, attributes, as_typed=tag in _AS_TYPED or "prose" in classes)
    if extra := attributes.pop("class_", None):
        classes = f"{classes} {escape(extra)}"
    written = _written(attributes) if attributes else ""
    opening = f"<{tag} class='{classes}'{written}>" if classes else f"<{tag}{written}>"
    return Html(opening if tag in _VOID else f"{opening}{''.join(parts)}</{tag}>")


def join(*children: Node) -> Html:
    """Several nodes as one piece of HTML."""
    parts: list[str] = []
    _collect(children, parts, {})
    return Html("".join(parts))


def island(id_: str, spec: str, /, *children: Node, **attributes: Any) -> Html:
    """An element that is patched by itself, and only when its own HTML changes."""
    return Html(f"{ISLAND_START}{id_}{ISLAND_BODY}{h(spec, *children, id=id_, **attributes)}{ISLAND_END}")


def kept(id_: str, spec: str) -> Html:
    """An island that is not drawn again: it stays as it was last drawn, or else is empty."""
    return Html(f"{ISLAND_START}{id_}{ISLAND_BODY}{AS_IT_WAS}{h(spec, id=id_)}{ISLAND_END}")


def dom_id(prefix: str, key: str) -> str:
    """An element id for any text."""
    return f"{prefix}-{key.encode(errors='replace').hex()}"


def forget_drawings() -> None:
    """Have every remembered part drawn afresh, because something that it shows has arrived."""
    for drawings in CACHES:
        drawings.clear()


def memo(render: Callable[Concatenate[K, P], R]) -> Callable[Concatenate[K, P], R]:
    """Draw a record again only when it, or another argument, has changed."""
    last: WeakKeyDictionary[Any, tuple[object, R]] = WeakKeyDictionary()
    CACHES.append(last)

    @wraps(render)
    def remembered(record: K, /, *args: P.args, **kwargs: P.kwargs) -> R:
        known = last.get(record)
        if known is None or known[0] != (args, kwargs):
            known = last[record] = ((args, kwargs), render(record, *args, **kwargs))
        return known[1]

    return cast("Callable[Concatenate[K, P], R]", remembered)


def unaffected_by(*keys: str) -> Callable[[Callable[[K], Html]], Callable[[K], Html]]:
    """For a part of a sheet that does not show these fields: a change to them alone does not redraw it."""

    def decorate(render: Callable[[K], Html]) -> Callable[[K], Html]:
        last: dict[str, Any] = {}
        CACHES.append(last)

        @wraps(render)
        def remembered(record: Any) -> Html:
            shown = {key: value for key, value in record.given.items() if key not in keys}
            if last.get("shown") != shown:
                last.update(html=render(record), shown=shown)
            return cast("Html", last["html"])

        return remembered

    return decorate


@cache
def _parsed(spec: str) -> tuple[str, str]:
    tag, *classes = spec.split(".")
    return tag, " ".join(classes)


def _collect(
    children: Iterable[Any], parts: list[str], attributes: Attributes, *, as_typed: bool = False
) -> None:
    for child in children:
        kind = type(child)
        if kind is Html:
            parts.append(child)
        elif child is None or kind is bool:
            continue
        elif isinstance(child, str):
            plain = child.isascii() or as_typed or not _TURNS.search(child)
            parts.append(_SPECIAL.sub(_entity, child) if plain else _isolated(child))
        elif kind is int:
            parts.append(str(child))
        elif kind is dict:
            attributes.update(child)
        else:
            _collect(child, parts, attributes, as_typed=as_typed)


def _written(attributes: Mapping[str, Any]) -> str:
    text = ""
    for key, value in attributes.items():
        if value is None:
            continue
        name = _attribute_name(key)
        if type(value) is not bool:
            text += f" {name}='{_SPECIAL.sub(_entity, str(value))}'"
        elif name.startswith("aria-"):
            text += f" {name}='{'true' if value else 'false'}'"
        elif value:
            text += f" {name}"
    return text


@cache
def _attribute_name(key: str) -> str:
    return key.removesuffix("_").replace("_", "-")
