"""Finds or fetches Mosquitto, the broker that the tests and the benchmark use beside the embedded one."""

import os
import shutil

from . import debian
from .tools import BuildError

# Debian and Homebrew put it where a user's PATH may not lead.
_FOLDERS = ("/usr/sbin", "/usr/local/sbin", "/opt/homebrew/sbin")


def ensure() -> str:
    """The program's path. If there is none, Debian's is installed."""
    if found := _installed() or (debian.install("mosquitto") and _installed()):
        return found
    raise BuildError(
        "The tests need Mosquitto 2 on PATH: `sudo apt-get install mosquitto` or `brew install mosquitto`."
    )


def _installed() -> str | None:
    return shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), *_FOLDERS]))
