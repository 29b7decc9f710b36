"""Installs the Debian packages that the tests need."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def install(*packages: str) -> bool:
    """Whether they could be installed, which takes apt-get and root."""
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    command = ("apt-get", "install", "-y", "--no-install-recommends", *packages)
    return succeeds("apt-get", "update") and succeeds(*command)


def succeeds(*command: str | Path) -> bool:
    """Run an installer, which may ask no questions."""
    return subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"}).returncode == 0
