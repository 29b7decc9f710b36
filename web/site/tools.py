"""What every stage of the build shares: the sources, the cache, and other programs."""

import contextlib
import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

Files = dict[str, bytes]

WINDOWS = sys.platform == "win32"
SITE = Path(__file__).resolve().parent
WEB = SITE.parent
STATIC = WEB / "static"
# An installed package holds the files that a checkout keeps at its top.
ROOT = WEB if (WEB / "index.html").exists() else WEB.parent


class BuildError(Exception):
    """The build cannot go on, for a reason that its message gives."""


def run(program: str, *arguments: str | Path, cwd: Path | None = None, doing: str = "") -> None:
    """Run a program quietly. Its output is shown only if it fails."""
    # On Windows, Python 3.12.0 would find the shell script `npm` that stands beside `npm.cmd`.
    path = shutil.which("npm.cmd" if WINDOWS and program == "npm" else program)
    if path is None:
        raise BuildError(f"{program} is not on PATH. The build needs Node.js 20 or later, with npm.")
    command = [path, *map(str, arguments)]
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        raise BuildError(f"{doing or ' '.join(command)} failed:\n{result.stdout}{result.stderr}".rstrip())


def digest(*parts: str | bytes | Mapping[str, bytes]) -> str:
    """A short hash of some texts, bytes and sets of files."""
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = digest(*(item for pair in sorted(part.items()) for item in pair))
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:12]


def cache_folder() -> Path:
    """The folder where builds keep their downloads and bytecode."""
    user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("SCARSHEET_CACHE") or user_cache / "scarsheet").resolve()


def cached(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder that `fill` makes, made once per key. It appears whole, so builds may share a cache."""
    folder = cache_folder() / kind / key
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another build got there first.
                    raise
    folder.touch()
    return folder


def prune_cache() -> None:
    """Drop what no build has used for a month."""
    for folder in cache_folder().glob(f"*/{'[0-9a-f]' * 12}"):
        with contextlib.suppress(OSError):
            if time.time() - folder.stat().st_mtime > 30 * 24 * 3600:
                shutil.rmtree(folder.rename(folder.with_suffix(".old")))


def cached_bytes(kind: str, key: str, make: Callable[[], bytes]) -> bytes:
    """The bytes that `make` returns, made once per key."""
    return (cached(kind, key, lambda folder: (folder / "data").write_bytes(make())) / "data").read_bytes()


def pinned(group: str) -> dict[str, str]:
    """The versions in one group of package.json, such as `dependencies`."""
    versions: dict[str, str] = json.loads((ROOT / "package.json").read_bytes())[group]
    return versions


def node_modules(versions: Mapping[str, str] | None = None) -> Path:
    """The folder of these npm packages, fetched once. By default, those that the site is made from."""
    manifest = json.dumps(
        {"dependencies": versions or pinned("dependencies"), "overrides": pinned("overrides")}
    )

    def install(folder: Path) -> None:
        print("Fetching packages with npm...", flush=True)
        (folder / "package.json").write_text(manifest)
        run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cached("npm", digest(manifest), install) / "node_modules"


def read_files(folder: Path, patterns: Iterable[str] = ("**/*",), prefix: str = "") -> Files:
    """The files in `folder` that match, each under `prefix` and its path from the folder."""
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    """Write the files into `folder`, making folders as needed."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unzipped(archive: bytes) -> Files:
    """The files in a zip archive."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def zipped(files: Files) -> bytes:
    """An uncompressed zip: gzipped whole it is smaller, and the browser unpacks it faster than Python."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()


def gzipped(content: bytes) -> bytes:
    """`content` in gzip format, the same bytes on every build."""
    return cached_bytes("gzip", digest(content), lambda: gzip.compress(content, 9, mtime=0))
