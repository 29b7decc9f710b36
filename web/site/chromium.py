"""Finds or fetches a Chromium for the tests and the benchmark."""

import os
import shutil
from pathlib import Path

from . import debian
from .tools import BuildError

SETTING = "SCARSHEET_CHROMIUM"
ARGUMENTS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
)
_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_SHELL = "chromium-headless-shell"
_FONTS = "fonts-liberation"  # What the page's font lists come to on Linux, and so what layout tests measure


def installed() -> str | None:
    """The browser in the setting or on PATH. None leaves the choice to Playwright."""
    if chosen := os.environ.get(SETTING):
        if found := shutil.which(chosen):
            return found
        raise BuildError(f"{SETTING} is {chosen}, which is not a program.")
    return next(filter(None, map(shutil.which, _NAMES)), None)


def lightest() -> str | None:
    """Chromium's headless shell, which has no windows to draw, if it is on PATH and no browser is set."""
    return (None if os.environ.get(SETTING) else shutil.which(_SHELL)) or installed()


def ensure(python: Path) -> None:
    """Install a Chromium if there is none: Playwright's, or else Debian's."""
    playwrights = (python, "-m", "playwright", "install", "chromium")
    if installed() or debian.succeeds(*playwrights) or debian.install("chromium", _SHELL, _FONTS):
        return
    raise BuildError(f"The tests need Chromium or Chrome. Put one on PATH, or set {SETTING} to its path.")
