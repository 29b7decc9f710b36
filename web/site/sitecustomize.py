"""Python in the page imports this as it starts. It keeps the cut part of the standard library importable."""

import sys
import zipimport
from importlib.machinery import ModuleSpec

LIBRARY = "/lib/library.zip"


class DeferredLibrary:
    """The last finder that an import tries. Fetches the rest of the library when it is first needed."""

    def __init__(self, names: list[str]) -> None:
        self.names = frozenset(names)
        self.mounted = False

    def mount(self, archive: bytes) -> None:
        with open(LIBRARY, "wb") as file:  # noqa: PTH123
            file.write(archive)
        self.mounted = True

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        if not self.mounted:
            self.mount(_fetch_now(name))
        return zipimport.zipimporter("/".join([LIBRARY, *name.split(".")[:-1]])).find_spec(name)


def _fetch_now(wanted: str) -> bytes:
    import zlib

    import js

    try:
        return zlib.decompress(js.scarsheet.gzippedAssetNow("library.zip").to_bytes(), wbits=31)
    except Exception as error:
        raise ImportError(f"{wanted} could not be fetched: {error}", name=wanted) from error


_stdlib = zipimport.zipimporter(__file__.rpartition("/")[0])
library = DeferredLibrary(_stdlib.get_data("deferred.txt").decode().split())
sys.meta_path.append(library)
