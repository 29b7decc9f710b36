"""The site, built again without one of its patches to PyScript or Pyodide. docs/runtime.md lists them."""

import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from web.site import builder
from web.site.lazy_modules import LAZY
from web.site.page import Asset
from web.site.tools import ROOT, WEB, node_modules, read_files, run, unzipped, write_files, zipped

BUNDLE, BOOT, INTERPRETER = "site/bundle.mjs", "static/boot.js", "static/runtime/interpreter.js"
# Each stage runs from one time stamp to another. The two about the interpreter are PyScript's own.
WHOLE_START = ("begun", "ready")
SCRIPTS = ("begun", "Loading interpreter")
PYTHON = ("Loading interpreter", "ready")
PYSCRIPT_PYTHON = ("Loaded interpreter", "app")
START_THE_APP = "from scarsheet"
IMPORTED_BY_LAZY_MODULES = (
    "asyncio/",
    "concurrent/",
    "html/",
    "string/",
    "_ssl.",
    "ssl.",
    "selectors.",
    "locale.",
)


class Removal(NamedTuple):
    """How to take a patch out."""

    edits: tuple[tuple[str, str, str], ...] = ()  # A script under web/, some of its text, and the new text
    stdlib: Callable = lambda stdlib, library: stdlib  # From the start's and the rest, to the start's
    stage: tuple[str, str] | None = WHOLE_START  # The part of the start to time, if any
    pyodide: Callable = builder.interpreter  # The folder of its WebAssembly and JavaScript


def _as_source(stdlib, library):
    published = unzipped((node_modules() / "pyodide/python_stdlib.zip").read_bytes())
    lazy = tuple(name.replace(".", "/") for name in LAZY)  # The importer postpones only bytecode.
    eager = [name[:-1] for name in stdlib if not name.startswith(lazy)]
    sources = {name: published[name] for name in eager if name in published}
    return {name: code for name, code in stdlib.items() if name[:-1] not in sources} | sources


def _lacking(prefix):
    return lambda stdlib, library: {name: stdlib[name] for name in stdlib if not name.startswith(prefix)}


def _eager(stdlib, library):
    return stdlib | {
        name: code for name, code in library.items() if name.startswith(IMPORTED_BY_LAZY_MODULES)
    }


def _stubbed(module, source):
    return lambda stdlib, library: _lacking(module)(stdlib, library) | {f"{module}.py": source}


def _disable(script, line):
    return (script, line, f"// {line}")


_LET_PYODIDE_FETCH_THE_WASM = (
    (BOOT, "wasm = compile()", 'wasm = build.assets["python.wasm"].url'),
    (INTERPRETER, '"data:,"', "`${files.wasm}#`"),
    (INTERPRETER, ".finally(useCompiled(files))", ""),
)
REMOVALS = {
    "No change: the noise of this run": Removal(),
    "The standard library as bytecode": Removal(stdlib=_as_source, stage=PYTHON),
    "Python in parts": Removal(stdlib=lambda stdlib, library: stdlib | library, stage=None),
    "No linking of compiled packages": Removal(pyodide=lambda: node_modules() / "pyodide"),
    "The importer, and with it the next two": Removal(
        stdlib=lambda stdlib, library: _lacking("sitecustomize")(_eager(stdlib, library), library),
        stage=PYTHON,
    ),
    "Lazy modules": Removal(
        stdlib=lambda stdlib, library: _stubbed("lazy_modules", b"LAZY = ()")(
            _eager(stdlib, library), library
        ),
        stage=PYTHON,
    ),
    "Precompiled patterns and named tuples": Removal(
        stdlib=_stubbed("precompiled", b"use = len"), stage=PYTHON
    ),
    "PyScript's Python as bytecode": Removal(
        (_disable(BUNDLE, r"replace(/^\.\/stdlib"),), _lacking("pyscript/"), PYSCRIPT_PYTHON
    ),
    "No IndexedDB": Removal((_disable(BUNDLE, "replace(/^@webreflection"),), stage=SCRIPTS),
    "No stack switching": Removal((_disable(INTERPRETER, "for (const name of"),), stage=PYTHON),
    "WebAssembly compiled by the page": Removal(_LET_PYODIDE_FETCH_THE_WASM),
}


def write(folder, removal):
    """Write the hosted page and its assets to `folder`, with `removal` applied."""
    page = builder._page(ROOT / "pyscript.toml", public_relays=False, url="")
    contents = {asset.name: asset.content for asset in page.assets}
    scripts = _bundle(removal.edits, removal.pyodide())
    contents["python.wasm"] = (removal.pyodide() / "pyodide.asm.wasm").read_bytes()
    rest = {}
    for name in contents.keys() - {"stdlib.zip", "app.zip", "game-dungeon-world.zip"}:
        rest |= unzipped(contents[name]) if name.endswith(".zip") else {}
    stdlib = removal.stdlib(unzipped(contents["stdlib.zip"]), rest)
    contents |= {"runtime.js": scripts["runtime.js"], "stdlib.zip": zipped(stdlib)}
    page = page._replace(boot=scripts["boot.js"].decode(), assets=[Asset(*pair) for pair in contents.items()])
    html = page.hosted().replace(START_THE_APP, f"import js; js.console.timeStamp('app'); {START_THE_APP}", 1)
    write_files(folder, {"index.html": html.encode(), **{a.url: a.served for a in page.assets}})


def _bundle(edits, pyodide):
    with tempfile.TemporaryDirectory() as scratch:
        web = shutil.copytree(WEB, Path(scratch, "web"), ignore=shutil.ignore_patterns("app"))
        for script, old, new in edits:
            text = (web / script).read_text("utf-8")
            assert text.count(old) == 1, f"{script} must hold this once: {old}"
            (web / script).write_text(text.replace(old, new), "utf-8")
        run("node", web / BUNDLE, node_modules(), Path(scratch, "out"), pyodide)
        return read_files(Path(scratch, "out"))
