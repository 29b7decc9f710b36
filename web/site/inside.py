"""Runs in Pyodide under Node, because bytecode must come from the page's own Python.

Compiles /job/source into /job/bytecode. If /job/imports.txt is there, also draws the first screens, and lists
the files that they used in /job/first.txt. It then imports each module that imports.txt names, and lists all
that has been used in /job/all.txt. The home screen's HTML goes to /job/home.html, and the first screens'
regular expressions and named tuples to /job/precompiled.bin.
"""

import ast
import importlib
import importlib.util
import marshal
import re
import sys
import traceback
from importlib.machinery import FrozenImporter
from pathlib import Path
from types import CodeType

JOB = Path("/job")
BYTECODE = JOB / "bytecode"
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
CAN_HAVE_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def compile_sources() -> None:
    """Write a bytecode file for each source file of the job."""
    for source in (JOB / "source").rglob("*.py"):
        name = source.relative_to(JOB / "source").as_posix()
        module = name.removesuffix(".py").replace("/", ".")
        if FrozenImporter.find_spec(module) or module.startswith("importlib._bootstrap"):
            continue  # The interpreter has it built in.
        code = _compile(name, source.read_bytes())
        target = BYTECODE / f"{name}c"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(UNCHECKED_HEADER + marshal.dumps(code))


def _compile(name: str, source: bytes) -> CodeType:
    """Docstrings are left out, except Pyodide's, which it reads. So are the app's functions' annotations."""
    if not name.startswith(("pyrules/", "scarsheet/")):
        optimize = 0 if name.startswith("_pyodide/") else 2
        return _without_lines(compile(source, name, "exec", dont_inherit=True, optimize=optimize))
    # Optimizing would drop asserts too, and the app must do in the page what it does in its tests.
    tree = ast.parse(source, name)
    for node in ast.walk(tree):
        if isinstance(node, CAN_HAVE_DOCSTRING) and ast.get_docstring(node, clean=False):
            node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
        # Python 3.14 makes a second function for each that has annotations. A class's are its fields.
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return compile(tree, name, "exec", dont_inherit=True)


def _without_lines(code: CodeType) -> CodeType:
    """A traceback then gives the first line of each function. The page has no source to look into."""
    whole, rest = divmod(len(code.co_code) // 2, 8)
    # In CPython's InternalDocs/code_objects.md, these entries say "the same line" of 1 to 8 instructions.
    table = b"\xef\0" * whole + (bytes([0xE7 + rest, 0]) if rest else b"")
    inner = (_without_lines(one) if isinstance(one, CodeType) else one for one in code.co_consts)
    return code.replace(co_linetable=table, co_consts=tuple(inner))


async def trace_imports() -> None:
    """Write which files the first screens need, and which the whole app does."""
    sys.path.append(str(BYTECODE))
    opened: set[str] = set()
    sys.addaudithook(lambda event, args: opened.add(str(args[0])) if event == "open" else None)
    home = await importlib.import_module("scarsheet.site.first_screens").draw()
    (JOB / "home.html").write_text(home, encoding="utf-8")
    (JOB / "precompiled.bin").write_bytes(importlib.import_module("precompiled").collect())
    traceback.format_exception(ValueError())  # An error is reported even when nothing more can be downloaded.
    (JOB / "first.txt").write_text(_files_used(opened))
    for name in (JOB / "imports.txt").read_text().split():
        try:
            importlib.import_module(name)
        except Exception:
            # Some names are a module's attributes. Formatting the error loads what the page needs to
            # report one.
            traceback.format_exc()
    (JOB / "all.txt").write_text(_files_used(opened))


def _files_used(opened: set[str]) -> str:
    """The path, within its archive, of each module that was imported and each file that was opened."""
    origins = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    paths = (re.fullmatch(rf"(?:.*\.zip|{BYTECODE})/(.+)", path) for path in origins | opened)
    return "\n".join(sorted(path[1] for path in paths if path))


async def main() -> None:
    """Do the job."""
    compile_sources()
    if (JOB / "imports.txt").exists():
        await trace_imports()
