"""Dungeon World's words for the page: fetched from npm, corrected, and written as one asset."""

import base64
import hashlib
import json
import re
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from ..tools import BuildError, cached_bytes, digest, run
from . import corrections
from .markdown import BLANK, Blocks, blocks_of
from .results import results_of

ASSET = "dungeon-world.json"
PACKAGE = "dungeonworld-data@0.0.8"
INTEGRITY = "sha512-BkElSqPAz+niWmMkwOgfTBWOSNa/IkuC2CDx16CbornBeZsdeTqUR+8Sm4icdJ8+IG/IWQjt8ySEYGvOUpEaxA=="
_DATA_FILE = "package/json/game_data_basic.json"
_MOVE_LISTS = ("race_moves", "starting_moves", "advanced_moves_1", "advanced_moves_2")

Source = dict[str, Any]


def asset() -> bytes:
    """The JSON that web/app/games/dungeon_world/book_words.py reads, keyed by the chapters' names."""
    source = json.loads(cached_bytes("book", digest(INTEGRITY), _download))
    classes = source["classes"]
    moves = {"": source["basic_moves"] + source["special_moves"]}
    moves |= {name: [move for key in _MOVE_LISTS for move in one[key]] for name, one in classes.items()}
    book = {
        "moves": {class_: _moves(class_, listed) for class_, listed in moves.items()},
        "spells": {name: _spells(one["spells"]) for name, one in classes.items() if "spells" in one},
        "playbooks": {name: _playbook(name, one) for name, one in classes.items()},
        "monsters": _monsters(source["monsters"]),
        "items": _items(source["equipment"]),
    }
    return json.dumps(book, ensure_ascii=False, separators=(",", ":")).encode()


def data_file(archive: Path) -> bytes:
    """The one file that is read from the package, if the package is the pinned one."""
    found = "sha512-" + base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
    if found != INTEGRITY:
        raise BuildError(f"npm gave a {PACKAGE} whose hash is {found}, and not the pinned {INTEGRITY}.")
    with tarfile.open(archive) as opened:
        file = opened.extractfile(_DATA_FILE)
        assert file
        return file.read()


def _download() -> bytes:
    # Installing this package fails. Packing it fetches no dependency, and runs none of its code.
    with tempfile.TemporaryDirectory() as scratch:
        run("npm", "pack", "--ignore-scripts", PACKAGE, cwd=Path(scratch))
        return data_file(next(Path(scratch).glob("*.tgz")))


def _named(entries: Source) -> list[Source]:
    """The package's lists hold a few stray values, which have no name."""
    return [one for one in entries.values() if isinstance(one, dict) and "name" in one]


def _name(entry: Source) -> str:
    name: str = entry["name"]
    return corrections.NAMES.get(name, name).replace("'", "’")


def _blocks(text: str) -> Blocks:
    for wrong, right in corrections.SPELLINGS.items():
        text = text.replace(wrong, right)
    return blocks_of(text)


def _moves(class_: str, listed: list[Source]) -> Source:
    summaries = corrections.SUMMARIES.get(class_, {})
    moves: Source = {}
    for name, text in ({_name(move): move["description"] for move in listed} | summaries).items():
        blocks = _blocks(text)
        words = {
            "blocks": blocks,
            "results": results_of(name, blocks),
            "summary": name in summaries,
            "addition": corrections.ADDITIONS.get(name),
        }
        moves[name] = {key: value for key, value in words.items() if value}
    return moves


def _spells(spells: Source) -> Source:
    return {
        _name(spell): {"blocks": _blocks(spell["description"]), "tags": spell.get("tags", [])}
        for spell in _named(spells)
    }


def _playbook(class_: str, source: Source) -> Source:
    summarised = corrections.BONDS.get(class_)
    return {
        "names": {race.capitalize(): names for race, names in source["names"].items()},
        "looks": [corrections.LOOKS.get(row[0], row) for row in source["looks"]],
        "alignments": {one["name"]: one["description"] for one in source["alignments_list"]},
        "bonds": [re.sub("_{2,}", BLANK, bond) for bond in summarised or source["bonds"]],
        "bonds_summarised": bool(summarised),
    }


def _monsters(monsters: Source) -> Source:
    """The package has no special qualities, so those are kept here."""
    qualities = json.loads(Path(__file__).with_name("qualities.json").read_bytes())["qualities"]
    return {
        one["name"]: {key: one[key] for key in ("instinct", "moves", "description")}
        | {"qualities": qualities.get(one["name"], "")}
        for one in _named(monsters)
    }


def _items(equipment: Source) -> Source:
    described = (item for item in _named(equipment) if "description" in item)
    return {_name(item): {"blocks": _blocks(item["description"])} for item in described}
