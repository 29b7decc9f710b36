"""The wheels that ship with the site, for micropip to install on first use."""

import configparser
import email
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from .tools import BuildError, Files, cached, digest, read_files, run, unzipped

MICROPIP = "micropip==0.11.1"
BUILT_IN = ("segno==1.6.6",)
_PIP = ("-m", "pip", "--disable-pip-version-check")
_FOR_THE_PAGE = ("--python-version", "3.14", "--only-binary", ":all:", "--platform", "any", "--no-deps")


class Wheel(NamedTuple):
    file: str
    content: bytes
    name: str
    requires: list[str]
    games: dict[str, str]  # Game id to entry point


def micropip() -> Files:
    return unzipped(fetch(MICROPIP).content)


def fetch(requirement: str) -> Wheel:
    def download(folder: Path) -> None:
        run(sys.executable, *_PIP, "download", *_FOR_THE_PAGE, "--dest", folder, "--", requirement)

    if re.fullmatch(r"[\w.-]+==[\w.!+-]+", requirement):
        return _only_wheel(cached("wheels", digest(requirement), download))
    with tempfile.TemporaryDirectory() as folder:
        download(Path(folder))
        return _only_wheel(Path(folder))


def _only_wheel(folder: Path) -> Wheel:
    ((file, content),) = read_files(folder, ["*.whl"]).items()
    return read(file, content)


def read(file: str, content: bytes) -> Wheel:
    if not file.endswith("-none-any.whl"):
        raise BuildError(f"{file} is not a pure-Python wheel, so it cannot run in the page.")
    info = {name.partition(".dist-info/")[2]: text for name, text in unzipped(content).items()}
    metadata = email.message_from_bytes(info["METADATA"])
    entry_points = configparser.ConfigParser(delimiters="=", interpolation=None)
    entry_points.read_string(info.get("entry_points.txt", b"").decode())
    games = dict(entry_points["scarsheet.games"]) if "scarsheet.games" in entry_points else {}
    return Wheel(file, content, metadata["Name"], metadata.get_all("Requires-Dist", []), games)
