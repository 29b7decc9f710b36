"""The wheels that ship with the site, and the index by which the page installs them."""

import json
import re
import sys
import tempfile
from pathlib import Path

from . import wheels
from .tools import WEB, BuildError, run, unzipped, write_files
from .wheels import Wheel

ALWAYS = ("segno==1.6.6",)
_DESCRIBE = """
import json, pathlib, sys
sys.path[:0] = sys.argv[1:3]
from pyrules import RulesError, games
try:
    titles = {game: games.load_game(game).title for game in sys.argv[3:]}
except RulesError as error:
    sys.exit(str(error))
if taken := titles.keys() & games.BUILT_IN.keys():
    sys.exit(f"The id {min(taken)} belongs to a built-in game.")
pathlib.Path(sys.argv[1], "titles.json").write_text(json.dumps(titles))
"""


def collect(entries: list[str], folder: Path) -> dict[str, Wheel]:
    """The wheels for `entries` and all that they need, by name. Paths in `entries` start from `folder`."""
    found = {wheel.name: wheel for entry in [*ALWAYS, *entries] for wheel in _wheels_for(entry, folder)}
    unread = list(found.values())
    while unread:
        for requirement in _needs(unread.pop()):
            if wheels.project_name(requirement) not in found:
                fetched = wheels.fetch(requirement)
                found |= {wheel.name: wheel for wheel in fetched}
                unread += fetched
    return found


def index(found: dict[str, Wheel]) -> bytes:
    """The JSON that tells the page which files each package needs, and which package has each game."""
    titles = _titles(list(found.values()))
    games = {game: {"title": titles[game], "package": w.name} for w in found.values() for game in w.games}
    packages = {name: [found[each].file for each in _with_needs(name, found)] for name in found}
    return json.dumps({"packages": packages, "games": games}).encode()


def _wheels_for(entry: str, folder: Path) -> list[Wheel]:
    if not _is_path(entry):
        return wheels.fetch(entry)
    path = folder / Path(entry).expanduser()
    if not path.exists():
        raise BuildError(f"The add-on {entry} was not found at {path.resolve()}.")
    return wheels.make(path) if path.is_dir() else [wheels.read(path)]


def _is_path(entry: str) -> bool:
    """As for pip, a bare name is a requirement: a folder needs its ./"""
    return "://" not in entry and bool(re.search(r"^\.|[/\\]|\.whl$", entry))


def _needs(wheel: Wheel) -> list[str]:
    """The site itself provides scarsheet. Extras are not shipped."""
    return [
        requirement
        for requirement in wheel.requires
        if wheels.project_name(requirement) != "scarsheet" and not re.search(r";.*\bextra\b", requirement)
    ]


def _with_needs(name: str, found: dict[str, Wheel]) -> list[str]:
    names = [name]
    for each in names:
        needed = {wheels.project_name(requirement) for requirement in _needs(found[each])}
        names += sorted(needed & found.keys() - set(names))
    return names


def _titles(found: list[Wheel]) -> dict[str, str]:
    """Load each game in a process of its own, so that a broken add-on stops the build, not a player."""
    games = [game for wheel in found for game in wheel.games]
    if twice := {game for game in games if games.count(game) > 1}:
        raise BuildError(f"Two add-ons register the game {min(twice)}.")
    if not games:
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        for wheel in found:
            write_files(Path(scratch), unzipped(wheel.content))
        run(sys.executable, "-I", "-c", _DESCRIBE, scratch, WEB.parent, *games, doing="Loading the add-ons")
        titles: dict[str, str] = json.loads(Path(scratch, "titles.json").read_bytes())
    return titles
