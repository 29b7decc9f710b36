"""Python for the page: the app and the standard library as bytecode, cut by when they are needed."""

import json
import re
import tempfile
from pathlib import Path

from . import example, wheels
from .imports import imported_by, module_name
from .tools import (
    SITE,
    WEB,
    BuildError,
    Files,
    cache_folder,
    cached,
    cached_bytes,
    digest,
    node_modules,
    read_files,
    run,
    unzipped,
    write_files,
    zipped,
)

_COMMAND_LINE = ("pyrules/__main__.py", "pyrules/cli/")
# Python's interactive prompt needs a terminal. pdb and pydoc import the parts that stay.
_PROMPT = re.compile(r"_pyrepl/(?!(__init__|pager|trace|types|utils)\.pyc)")
_OF_A_GAME = re.compile(r"(?:pyrules|scarsheet/app)/games/(\w+)/")
_IMPORTER = ("sitecustomize.py", "lazy_modules.py", "precompiled.py")
_PRECOMPILED = "precompiled.bin"
_IMPORT_READER = (SITE / "imports.py").read_bytes()


def app_sources() -> Files:
    """The source and data files of the rules and the app, by their paths in the page."""
    patterns = ("**/*.py", "**/*.json")
    rules = read_files(WEB.parent / "pyrules", patterns, "pyrules/")
    return {
        **{name: source for name, source in rules.items() if not name.startswith(_COMMAND_LINE)},
        **read_files(WEB / "app", patterns, "scarsheet/app/"),
        "scarsheet/__init__.py": b"",
        example.FILE: example.worked_hit(),
    }


def archives(sources: Files, data: Files) -> Files:
    """Compile `sources`, and pack them with `data` into zip files. docs/building.md says what each holds."""
    library = unzipped(_whole_library().read_bytes())
    job = _job(sources)
    first = {*(job / "first.txt").read_text().splitlines(), *(f"{name}c" for name in _IMPORTER)}
    app, later = _split(unzipped((job / "app.zip").read_bytes()), first)
    stdlib, rest = _split(library, first)
    needed_later, rest = _split(rest, set((job / "all.txt").read_text().splitlines()))
    rest = {name: content for name, content in rest.items() if not _PROMPT.match(name)}
    deferred = {"later.zip": later | needed_later, "library.zip": rest}
    for name in list(app):
        if game := _OF_A_GAME.match(name):
            deferred.setdefault(f"game-{game[1].replace('_', '-')}.zip", {})[name] = app.pop(name)
    index = "\n".join("\t".join([asset, *files]) for asset, files in deferred.items())
    at_start = {
        "stdlib.zip": stdlib,
        "app.zip": {**app, **data, "deferred.txt": index.encode(), **read_files(job, [_PRECOMPILED])},
    }
    return {asset: zipped(files) for asset, files in (at_start | deferred).items()}


def home_screen(sources: Files) -> str:
    """The HTML that the app draws on a first visit."""
    return (_job(sources) / "home.html").read_text(encoding="utf-8")


def _job(sources: Files) -> Path:
    traced = sources | read_files(SITE, ["first_screens.py"], "scarsheet/site/")

    def fill(folder: Path) -> None:
        _compile_app(traced, unzipped(_whole_library().read_bytes()), folder)

    return cached("app", digest(_toolchain(), traced), fill)


def _split(files: Files, names: set[str]) -> tuple[Files, Files]:
    """The files with these names, and the others."""
    chosen = {name: content for name, content in files.items() if name in names}
    return chosen, {name: content for name, content in files.items() if name not in names}


def _toolchain() -> str:
    scripts = read_files(SITE, ("pyodide.mjs", "inside.py", "imports.py", "bytecode.py", *_IMPORTER))
    return digest(node_modules().parent.name, wheels.MICROPIP, scripts)


def _data_of(files: Files) -> Files:
    return {name: content for name, content in files.items() if not name.endswith(".py")}


def _whole_library() -> Path:
    def fill(folder: Path) -> None:
        print("Compiling Python's standard library, once...", flush=True)
        sources = {
            **unzipped((node_modules() / "pyodide/python_stdlib.zip").read_bytes()),
            **read_files(node_modules() / "@pyscript/core/src/stdlib", ["pyscript/*.py"]),
            **read_files(SITE, _IMPORTER),
            **{name: code for name, code in wheels.micropip().items() if name.endswith(".py")},
        }
        with tempfile.TemporaryDirectory() as job:
            write_files(Path(job, "source"), sources)
            run("node", SITE / "pyodide.mjs", node_modules(), job)
            compiled = read_files(Path(job, "bytecode"))
        (folder / "library.zip").write_bytes(zipped(compiled))

    return cached("library", _toolchain(), fill) / "library.zip"


def _compile_app(sources: Files, library: Files, folder: Path) -> None:
    """Compile the files that no earlier build has, then run them to see what they load."""
    toolchain = _toolchain()
    code = {name: source for name, source in sources.items() if name.endswith(".py")}
    keys = {name: digest(toolchain, name, source) for name, source in code.items()}
    known = {name: _recall(key) for name, key in keys.items()}
    with tempfile.TemporaryDirectory() as scratch:
        job = Path(scratch)
        write_files(job / "source", {name: code[name] for name in code if known[name] is None})
        write_files(job / "bytecode", {f"{name}c": found for name, found in known.items() if found})
        write_files(job / "bytecode", _data_of(sources))
        (job / "imports.txt").write_text("\n".join(_modules_to_try(code, library)))
        doing = "Compiling the app, and drawing its first screens with web/site/first_screens.py"
        run("node", SITE / "pyodide.mjs", node_modules(), job, _whole_library(), doing=doing)
        compiled = read_files(job / "bytecode")
        write_files(folder, read_files(job, ("first.txt", "all.txt", "home.html", _PRECOMPILED)))
    for name, key in keys.items():
        cached_bytes("bytecode", key, compiled[f"{name}c"].__bytes__)
    shipped = {name: content for name, content in compiled.items() if not name.startswith("scarsheet/site/")}
    (folder / "app.zip").write_bytes(zipped(shipped))


def _recall(key: str) -> bytes | None:
    path = cache_folder() / "bytecode" / key / "data"
    return path.read_bytes() if path.exists() else None


def _modules_to_try(code: Files, library: Files) -> list[str]:
    pyscript = read_files(node_modules() / "@pyscript/core/src/stdlib", ["pyscript/*.py"])
    named = {module for pair in (code | pyscript).items() for module in _imports(*pair)}
    available = {module_name(name) for name in library if not name.startswith("micropip/")}
    return [*sorted(named & available), *map(module_name, code), "no_such_module"]


def _imports(name: str, source: bytes) -> list[str]:
    def read() -> bytes:
        try:
            return json.dumps(sorted(imported_by(source))).encode()
        except SyntaxError as error:
            raise BuildError(f"{name}, line {error.lineno}: {error.msg}") from error

    names: list[str] = json.loads(cached_bytes("imports", digest(_IMPORT_READER, source), read))
    return names
