"""Reads which modules some source could import, without running it."""

import ast
import encodings.aliases
import re
from collections.abc import Iterator

_CODEC_NAME = re.compile(r"[A-Za-z][\w-]{2,15}", re.ASCII)
# Functions that import a module from C, or late, where no import statement of the caller shows it.
_IMPORTED_BY_CALL = {"strptime": "_strptime", "most_common": "heapq"}


def imported_by(source: bytes) -> set[str]:
    """Every absolute import, at any depth, and every codec named. Some of these will not be modules."""
    return {name for node in ast.walk(ast.parse(source)) for name in _names(node)}


def _names(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Import(names=aliases):
            yield from (alias.name for alias in aliases)
        case ast.ImportFrom(module=str(module), names=aliases, level=0):
            yield module
            yield from (f"{module}.{alias.name}" for alias in aliases)
        case ast.Attribute(attr=attribute) if attribute in _IMPORTED_BY_CALL:
            yield _IMPORTED_BY_CALL[attribute]
        case ast.Constant(value=str(text)) if _CODEC_NAME.fullmatch(text):
            codec = encodings.normalize_encoding(text.lower())
            yield f"encodings.{encodings.aliases.aliases.get(codec, codec)}"


def module_name(file: str) -> str:
    """The dotted name of the module in a file, such as `a.b` for `a/b/__init__.pyc`."""
    return file.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
