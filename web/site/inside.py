"""Runs in Pyodide under Node, because bytecode must come from the page's own Python.

Compiles /job/source into /job/bytecode. If /job/imports.txt is there, also imports each module that it
names and writes the file of every module that came with them to /job/loaded.txt.
"""

import ast
import importlib
import importlib.util
import marshal
import sys
import traceback
from importlib.machinery import FrozenImporter
from pathlib import Path
from types import CodeType, ModuleType

JOB = Path("/job")
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
CAN_HAVE_DOCSTRING = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)


def compile_sources() -> None:
    """Write a bytecode file for each source file of the job."""
    for source in (JOB / "source").rglob("*.py"):
        name = source.relative_to(JOB / "source").as_posix()
        if FrozenImporter.find_spec(name.removesuffix(".py").replace("/", ".")):
            continue  # The interpreter has it built in.
        code = _compile(name, source.read_bytes())
        target = JOB / "bytecode" / f"{name}c"
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(UNCHECKED_HEADER + marshal.dumps(code))


def _compile(name: str, source: bytes) -> CodeType:
    """Docstrings are left out, except Pyodide's, which it reads as it starts."""
    if not name.startswith(("pyrules/", "scarsheet/")):
        optimize = 0 if name.startswith("_pyodide/") else 2
        return compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    # Optimizing would drop asserts too, and the app must do in the page what it does in its tests.
    tree = ast.parse(source, name)
    for node in ast.walk(tree):
        if isinstance(node, CAN_HAVE_DOCSTRING) and ast.get_docstring(node, clean=False):
            node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node.body[0])]
    return compile(tree, name, "exec", dont_inherit=True)


class Absent(ModuleType):
    """Stands in for a module that only a browser has."""

    def __getattr__(self, name: str) -> list[object]:
        if name.startswith("__"):
            raise AttributeError(name)
        return []


def import_all(names: list[str]) -> None:
    """Import each named module that can be imported outside a browser."""
    sys.path.append(str(JOB / "bytecode"))
    sys.modules.update({name: Absent(name) for name in ("polyscript", "_pyscript")})
    for name in names:
        try:
            importlib.import_module(name)
        except Exception:
            # Some names are a module's attributes, and some modules need a browser. Formatting the
            # error loads what the page needs to report one.
            traceback.format_exc()


def loaded_files() -> list[str]:
    """The path, within its zip file, of every module that has been imported from one."""
    origins = (getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))
    return sorted(origin.partition(".zip/")[2] for origin in origins if ".zip/" in origin)


if __name__ == "__main__":
    compile_sources()
    if (JOB / "imports.txt").exists():
        import_all((JOB / "imports.txt").read_text().split())
        (JOB / "loaded.txt").write_text("\n".join(loaded_files()))
