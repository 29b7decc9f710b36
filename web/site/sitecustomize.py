"""Python in the page imports this as it starts. It makes every later import quick, and none impossible."""

import marshal
import sys
import zipimport
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

APP, LIBRARY = "/lib/scarsheet.zip", "/lib/library.zip"
_ZIP_HEADER, _PYC_HEADER = 30, 16


class Archive:
    """Imports from an uncompressed zip of bytecode. zipimport would open it and unmarshal twice a module."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._zip = zipimport.zipimporter(path)
        self._entries = self._zip._get_files()  # type: ignore[attr-defined]
        with open(path, "rb") as file:  # noqa: PTH123
            self._content = memoryview(file.read())

    def __getattr__(self, name: str) -> Any:
        """Data files and the like are left to zipimport."""
        return getattr(self._zip, name)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Tell Python's import system how to load the module, if this archive has it."""
        stem = name.replace(".", "/")
        is_package = f"{stem}/__init__.pyc" in self._entries
        file = f"{stem}/__init__.pyc" if is_package else f"{stem}.pyc"
        if file not in self._entries:
            return None
        spec = ModuleSpec(name, self, origin=f"{self._path}/{file}", loader_state=file)  # type: ignore[arg-type]
        spec.submodule_search_locations = [f"{self._path}/{stem}"] if is_package else None
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make the empty module in its usual way."""

    def exec_module(self, module: ModuleType) -> None:
        """Run the module's bytecode."""
        file = module.__dict__["__spec__"].loader_state
        _, _, size, _, offset, *_ = self._entries[file]
        start = offset + _ZIP_HEADER + len(file.encode())
        exec(marshal.loads(self._content[start + _PYC_HEADER : start + size]), module.__dict__)


class DeferredLibrary:
    """The part of the standard library that was cut. It is fetched when an import first needs it."""

    def __init__(self, names: list[str]) -> None:
        self._names = frozenset(names)
        self.mounted = False

    def mount(self, content: bytes) -> None:
        """Make the modules in `content`, the bytes of library.zip, importable."""
        with open(LIBRARY, "wb") as file:  # noqa: PTH123
            file.write(content)
        self._archive = Archive(LIBRARY)
        self.mounted = True

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Find a module that was cut, and fetch the archive first if need be."""
        if name not in self._names:
            return None
        if not self.mounted:
            self.mount(_fetch_now(name))
        return self._archive.find_spec(name)


def _fetch_now(wanted: str) -> bytes:
    import zlib

    import js

    try:
        return zlib.decompress(js.scarsheet.gzippedAssetNow("library.zip").to_bytes(), wbits=31)
    except Exception as error:
        raise ImportError(f"{wanted} could not be fetched: {error}", name=wanted) from error


_stdlib = Archive(__file__.rpartition("/")[0])
library = DeferredLibrary(_stdlib.get_data("deferred.txt").decode().split())
_before_paths = sys.meta_path.index(PathFinder)
sys.meta_path[_before_paths:_before_paths] = [_stdlib, *([Archive(APP)] if APP in sys.path else [])]
sys.meta_path.append(library)
