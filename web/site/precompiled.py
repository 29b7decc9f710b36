"""Regular expressions and named tuples, which Python would compile at every start, compiled by the build."""

import collections
import marshal
import re

TYPE_CHECKING = False  # `typing` makes named tuples, so it must be imported after `use`.
if TYPE_CHECKING:
    from typing import Any

_compiler: "Any" = vars(re)["_compiler"]
_sre = _compiler._sre
_WITHOUT_REFERENCES = 2  # This version of marshal gives the same bytes in every build.


def collect() -> bytes:
    """Compile again each that this interpreter has made so far, and keep the results."""
    found: dict[object, object] = {}

    def parts(pattern: str, flags: int, code: list[int], *groups: object) -> object:
        return int(flags), [*map(int, code)], *groups

    def note(source: str, names: "Any") -> object:
        found[source] = compile(source, "<string>", "eval")
        return eval(source, names)

    build, _sre.compile, vars(collections)["eval"] = _sre.compile, parts, note
    for _, pattern, flags in list(vars(re)["_cache"]):
        found[pattern, int(flags)] = _compiler.compile(pattern, flags)
    for kind in tuple.__subclasses__():
        if hasattr(kind, "_field_defaults"):
            collections.namedtuple("Again", vars(kind)["_fields"], rename=True)
    _sre.compile, vars(collections)["eval"] = build, eval
    return marshal.dumps({key: found[key] for key in sorted(found, key=str)}, _WITHOUT_REFERENCES)


def use(data: bytes) -> None:
    """Have `re` and `namedtuple` take what `collect` gave, and compile anything else as usual."""
    found, compile_pattern = marshal.loads(data), _compiler.compile

    def pattern_for(pattern: object, flags: int = 0) -> object:
        known = found.get((pattern, flags))
        return _sre.compile(pattern, *known) if known else compile_pattern(pattern, flags)

    _compiler.compile = pattern_for
    vars(collections)["eval"] = lambda source, names: eval(found.get(source, source), names)
