"""What every stage of the build shares: the sources, the cache, and other programs."""

import contextlib
import gzip
import hashlib
import io
import json
import os
import shutil
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

Files = dict[str, bytes]

SITE = Path(__file__).resolve().parent
WEB = SITE.parent
STATIC = WEB / "static"
# An installed package holds the files that a checkout keeps at its top.
ROOT = WEB if (WEB / "index.html").exists() else WEB.parent


class BuildError(Exception):
    """The build cannot go on, for a reason that its message gives."""


def run(program: str, *arguments: str | Path, cwd: Path | None = None, doing: str = "") -> None:
    """Run a program quietly. Its output is shown only if it fails."""
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"{program} is not on PATH. The build needs Node.js 20 or later, with npm.")
    command = [path, *map(str, arguments)]
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        raise BuildError(f"{doing or ' '.join(command)} failed:\n{result.stdout}{result.stderr}".rstrip())


def digest(*parts: str | bytes | Mapping[str, bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        if isinstance(part, Mapping):
            part = digest(*(item for pair in sorted(part.items()) for item in pair))
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()[:12]


def cache_folder() -> Path:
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
    return (cached(kind, key, lambda folder: (folder / "data").write_bytes(make())) / "data").read_bytes()


def pinned(group: str) -> dict[str, str]:
    versions: dict[str, str] = json.loads((ROOT / "package.json").read_bytes())[group]
    return versions


def node_modules(versions: Mapping[str, str] | None = None) -> Path:
    """Fetch npm packages: by default, those that the site is made from."""
    manifest = json.dumps({"dependencies": versions or pinned("dependencies")})

    def install(folder: Path) -> None:
        print("Fetching packages with npm...", flush=True)
        (folder / "package.json").write_text(manifest)
        run("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cached("npm", digest(manifest), install) / "node_modules"


def read_files(folder: Path, patterns: Iterable[str] = ("**/*",), prefix: str = "") -> Files:
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(folder: Path, files: Files) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def unzipped(archive: bytes) -> Files:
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
    return cached_bytes("gzip", digest(content), lambda: gzip.compress(content, 9, mtime=0))
