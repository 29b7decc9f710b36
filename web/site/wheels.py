"""Gets pure-Python wheels with pip, and reads what they say of themselves."""

import configparser
import email
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import NamedTuple

from .tools import BuildError, Files, cache_folder, cached, digest, read_files, run, unzipped

MICROPIP = "micropip==0.11.1"
_PIP = ("-m", "pip", "--disable-pip-version-check")
_FOR_THE_PAGE = ("--python-version", "3.14", "--only-binary", ":all:", "--platform", "any", "--no-deps")
_NOT_SOURCE = (".git", ".venv", "__pycache__", "*.egg-info", "build", "dist", "node_modules")


class Wheel(NamedTuple):
    """A wheel's file, and what its metadata says."""

    file: str
    content: bytes
    name: str
    requires: list[str]
    games: dict[str, str]  # Game id to entry point


def project_name(requirement: str) -> str:
    """The normalised name in a requirement, such as `my-game` for `My_Game>=1`."""
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement.strip())[0]).lower()


def micropip() -> Files:
    """The files of the pinned micropip."""
    (wheel,) = fetch(MICROPIP)
    return unzipped(wheel.content)


def fetch(requirement: str) -> list[Wheel]:
    """The requirement's wheel, or none if its marker rules it out. Only an exact version is cached."""

    def download(folder: Path) -> None:
        run(sys.executable, *_PIP, "download", *_FOR_THE_PAGE, "--dest", folder, "--", requirement)

    if re.fullmatch(r"[\w.-]+==[\w.!+-]+", requirement):
        return _wheels_in(cached("wheels", digest(requirement), download))
    # Starting pip is most of a rebuild, so it is not asked twice whether a marker rules a requirement out.
    ruled_out = ("ruled-out", digest(requirement, sys.version, sys.platform))
    if cache_folder().joinpath(*ruled_out).exists():
        return []
    with tempfile.TemporaryDirectory() as folder:
        download(Path(folder))
        if not (found := _wheels_in(Path(folder))):
            cached(*ruled_out, lambda _: None)
        return found


def make(project: Path) -> list[Wheel]:
    """The wheel of a project folder. It is made from a copy, because pip leaves files behind."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(project, Path(scratch, "copy"), ignore=shutil.ignore_patterns(*_NOT_SOURCE))

        def build(folder: Path) -> None:
            run(sys.executable, *_PIP, "wheel", "--no-deps", "--wheel-dir", folder, copy)

        return _wheels_in(cached("wheels", digest(read_files(copy)), build))


def read(path: Path) -> Wheel:
    """Read a wheel from disk. One that is damaged or not pure Python is refused."""
    if not path.name.endswith("-none-any.whl"):
        raise BuildError(f"{path.name} is not a pure-Python wheel, so it cannot run in the page.")
    content = path.read_bytes()
    entry_points = configparser.ConfigParser(delimiters="=", interpolation=None)
    try:
        info = {name.partition(".dist-info/")[2]: text for name, text in unzipped(content).items()}
        metadata = email.message_from_bytes(info["METADATA"])
        entry_points.read_string(info.get("entry_points.txt", b"").decode())
    except (zipfile.BadZipFile, KeyError, configparser.Error) as error:
        raise BuildError(f"{path.name} is a damaged wheel: {error}") from error
    games = dict(entry_points["scarsheet.games"]) if "scarsheet.games" in entry_points else {}
    requires = metadata.get_all("Requires-Dist", [])
    return Wheel(path.name, content, project_name(metadata.get("Name", "")), requires, games)


def _wheels_in(folder: Path) -> list[Wheel]:
    return [read(path) for path in folder.glob("*.whl")]
