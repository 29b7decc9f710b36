"""Installs the wheels that ship with the site, on first use, so that start-up pays nothing for them."""

import asyncio
import functools
import json
import pkgutil
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any

from pyrules import RulesError
from pyrules.frontend import quoted
from pyrules.games import load_game

_installed: set[str] = set()
_one_at_a_time = asyncio.Lock()
_unpacking = {"later": asyncio.Lock(), "library": asyncio.Lock()}


class PackageError(RulesError):
    """A package is not on this site, or could not be fetched. Its message is for the player."""


def addons() -> dict[str, str]:
    """The add-on games of this site: id to title."""
    return {game: entry["title"] for game, entry in _shipped()["games"].items()}


async def install_game(game_id: str) -> None:
    """Install an add-on's wheel and load its game, so that `pyrules` knows it from now on."""
    if game_id not in addons():
        raise PackageError(f"This site does not have the add-on game {quoted(game_id)}.")
    await install(_shipped()["games"][game_id]["package"])
    load_game(game_id)


async def install(name: str) -> None:
    """Make a shipped package importable. Calling this again costs nothing, and retries a failure."""
    files = _shipped()["packages"].get(name)
    if files is None:
        raise PackageError(f"This site does not have the package {quoted(name)}.")
    async with _one_at_a_time:
        if missing := [file for file in files if file not in _installed]:
            await _install_wheels(missing)
            _installed.update(missing)


async def unpack(name: str) -> None:
    """Make the archive "later" or "library" importable, so that no import has to block or can fail."""
    archive = import_module("sitecustomize").deferred[f"{name}.zip"]
    async with _unpacking[name]:  # Several may ask at once, just after the start.
        if not archive.mounted:
            archive.mount(await fetch_asset(f"{name}.zip"))


async def _install_wheels(files: list[str]) -> None:
    await unpack("library")
    for file in files:
        Path("/tmp", file).write_bytes(await fetch_asset(file))
    import micropip

    await micropip.install([f"emfs:/tmp/{file}" for file in files], deps=False)
    invalidate_caches()


async def fetch_asset(asset: str) -> bytes:
    """The content of one of the site's files, from the server, the offline cache or the single file."""
    import js
    from pyodide.ffi import JsException

    try:
        return bytes((await js.scarsheet.asset(asset)).to_bytes())
    except JsException as error:
        raise PackageError("Part of the app could not be downloaded. Check your connection.") from error


@functools.cache
def _shipped() -> Any:
    """The index that the build writes. Outside a built page there is none."""
    try:
        return json.loads(pkgutil.get_data(__name__.rsplit(".", 2)[0], "shipped.json") or b"")
    except OSError:
        return {"packages": {}, "games": {}}
