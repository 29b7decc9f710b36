"""Python in the page imports this as it starts. It makes every later import quick, and none impossible."""

import gc
import marshal
import os
import sys
import zipimport
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

TYPE_CHECKING = False  # Importing `typing` this early would go through zipimport.
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

    from . import lazy_modules
else:
    import lazy_modules

APP = "/lib/scarsheet.zip"
_ZIP_HEADER, _PYC_HEADER = 30, 16


class Archive:
    """Imports from an uncompressed zip of bytecode. zipimport would open it and unmarshal twice a module."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._zip = zipimport.zipimporter(path)
        self._entries = self._zip._get_files()  # type: ignore[attr-defined]
        with open(path, "rb") as file:  # noqa: PTH123
            self._content = memoryview(file.read())

    def __getattr__(self, name: str) -> "Any":
        """Whatever else is asked of a loader is left to zipimport."""
        return getattr(self._zip, name)

    def get_data(self, path: str) -> bytes:
        """A data file, for `pkgutil.get_data`. It need not be in the same archive as its package."""
        file = path.removeprefix(f"{self._path}/")
        holders = (one.archive() for one in deferred.values() if file in one.files)
        return (self if file in self._entries else next(holders, _archives[-1]))._zip.get_data(file)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Tell Python's import system how to load the module, if this archive has it."""
        if not (file := _file_of(name, self._entries)):
            return None
        spec = ModuleSpec(name, self, origin=f"{self._path}/{file}", loader_state=file)  # type: ignore[arg-type]
        folder, _, last = f"{self._path}/{file}".rpartition("/")
        spec.submodule_search_locations = [folder] if last == "__init__.pyc" else None
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make the empty module in its usual way."""

    def exec_module(self, module: "ModuleType") -> None:
        """Run the module's bytecode, now or on its first use."""
        if module.__name__ in lazy_modules.LAZY:
            lazy_modules.postpone(module, self._run)
        else:
            self._run(module)

    def _run(self, module: "ModuleType") -> None:
        file = module.__dict__["__spec__"].loader_state
        _, _, size, _, offset, *_ = self._entries[file]
        start = offset + _ZIP_HEADER + len(file.encode())
        exec(marshal.loads(self._content[start + _PYC_HEADER : start + size]), module.__dict__)


class Deferred:
    """An archive that the page starts without. It is unpacked when one of its files is first needed."""

    def __init__(self, asset: str, files: list[str]) -> None:
        self._asset, self._path, self.files = asset, f"/lib/{asset}", frozenset(files)
        self._archive = Archive(self._path) if os.path.exists(self._path) else None  # noqa: PTH110

    @property
    def mounted(self) -> bool:
        """Whether its modules can be imported without a download."""
        return self._archive is not None

    def mount(self, content: bytes) -> Archive:
        """Make the modules in `content`, the bytes of the archive, importable."""
        with open(self._path, "wb") as file:  # noqa: PTH123
            file.write(content)
        self._archive = Archive(self._path)
        return self._archive

    def archive(self) -> Archive:
        """The archive. If it has not arrived, the page is blocked until it does."""
        return self._archive or self.mount(_fetch_now(self._asset))

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Tell Python's import system how to load the module, if this archive has it."""
        return self.archive().find_spec(name) if _file_of(name, self.files) else None


def _file_of(module: str, files: frozenset[str]) -> str | None:
    stem = module.replace(".", "/")
    return next((file for file in (f"{stem}/__init__.pyc", f"{stem}.pyc") if file in files), None)


def _fetch_now(asset: str) -> bytes:
    import zlib

    import js

    try:
        return zlib.decompress(js.scarsheet.gzippedAssetNow(asset).to_bytes(), wbits=31)
    except Exception as error:
        raise ImportError(f"{asset} could not be downloaded. Check your connection, or reload.") from error


_archives = [Archive(__file__.rpartition("/")[0])]
deferred: dict[str, Deferred] = {}
if APP in sys.path:  # The build runs without it.
    gc.disable()  # Imports leave little garbage. web/app/shell/warm_up.py turns it on again.
    _archives.append(Archive(APP))
    for _line in _archives[1].get_data("deferred.txt").decode().splitlines():
        _asset, *_files = _line.split("\t")
        deferred[_asset] = Deferred(_asset, _files)
_before_paths = sys.meta_path.index(PathFinder)
sys.meta_path[_before_paths:_before_paths] = [*_archives, *deferred.values()]
if APP in sys.path:
    import_module("precompiled").use(_archives[1].get_data("precompiled.bin"))
