"""Each command, as the lines that it prints."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil
from pathlib import Path
from typing import Any

from pyrules.cli.terminal import show
from pyrules.dice import RandomDice, mean, odds, parse
from pyrules.engine import Character
from pyrules.engine.forecast import MAX_TOTALS
from pyrules.engine.wording import counted, percent
from pyrules.errors import RulesError, quoted
from pyrules.formats import importers
from pyrules.formats.backup import is_backup, read_backup
from pyrules.formats.save import verify
from pyrules.formats.text import MAX_STORAGE_BYTES, decode, read_json
from pyrules.games import load_game
from pyrules.scenario import played, simulate

BAR_WIDTH = 40
STANDARD_INPUT = 0


def play_file(options: Namespace) -> Iterator[str]:
    """Play a scenario file: each action's arithmetic, then how everyone ends up."""
    scenario = read_json(_read(options.file))
    table, result = played(scenario)
    if options.json:
        yield from _as_json(result)
        return
    for number, entry in enumerate(result["log"], 1):
        yield f"{number}. {entry['title']}" + (f": {entry['result']}" if entry["result"] else "")
        yield from (f"   {step}" for step in entry["steps"])
    if result["log"]:
        yield ""
    yield from map(_state, table.characters.values())


def simulate_file(options: Namespace) -> Iterator[str]:
    """Simulate a scenario's fight: who wins, who goes down, and what was assumed."""
    result = simulate(read_json(_read(options.file)), options.runs)
    if options.json:
        yield from _as_json(result)
        return
    won, lost, undecided, down = (
        percent(Fraction(result[key])) for key in ("party_wins", "foes_win", "undecided", "someone_down")
    )
    yield f"{counted(result['runs'], 'fight')}. Give or take {ceil(100 * result['margin'])}%."
    yield f"The party wins {won}, the foes win {lost}, and {undecided} are undecided."
    yield from result["why_undecided"]
    yield f"Someone of the party goes down in {down}."
    yield f"Rounds: {_spread(result['rounds'])}"
    yield ""
    for one in result["characters"].values():
        yield f"{one['name']}: down in {percent(Fraction(one['down']))}; health left {_spread(one['health'])}"
    yield from ("", *result["warnings"], "These tactics are assumed. Real players do better.")
    yield from (f"   {line}" for line in result["tactics"])


def _spread(spread: Mapping[str, float]) -> str:
    low, high = spread["low"], spread["high"]
    return f"usually {f'{low} to {high}' if low < high else low}, and {spread['mean']:.1f} on average"


def import_file(options: Namespace) -> Iterator[str]:
    """List the characters in a backup, a stat block or another tool's export."""
    text = _read(options.file)
    yield from (_from_backup if is_backup(text) else _from_other_tool)(text, as_json=options.json)


def _from_backup(text: str, *, as_json: bool) -> Iterator[str]:
    backup = read_backup(text)
    for name, reason in backup.unread:
        raise RulesError(f"Cannot read {quoted(name)}. {reason}")
    tables = [verify(raw, load_game(raw.game)).table for raw in backup.tables]
    if as_json:
        yield from _as_json(
            {"characters": _by_name([one for at in tables for one in at.characters.values()])}
        )
        return
    yield "Scarsheet backup"
    for table in tables:
        yield from ("", f"{table.setup.name or 'A table'}, for {table.game.title}")
        yield from (f"   {_state(character)}" for character in table.characters.values())


def _from_other_tool(text: str, *, as_json: bool) -> Iterator[str]:
    imported = importers.read(text)
    game = load_game(imported.game)
    characters = [game.character.create(one.fields) for one in imported.characters]
    if as_json:
        yield from _as_json({"characters": _by_name(characters)})
        for character, read in zip(characters, imported.characters, strict=True):
            show(sys.stderr, (f"{character.name}: not understood: {line}" for line in read.not_understood))
        return
    yield f"{imported.format}, for {game.title}"
    for character, read in zip(characters, imported.characters, strict=True):
        yield from ("", _state(character))
        yield from (f"   {line}" for line in read.understood)
        yield from (f"   Not understood: {line}" for line in read.not_understood)


def roll(options: Namespace) -> Iterator[str]:
    """Roll a dice expression."""
    yield str(RandomDice().roll(parse(" ".join(options.dice))))


def draw_odds(options: Namespace) -> Iterator[str]:
    """Give a dice expression's range and mean, and chart its totals."""
    text = " ".join(options.dice)
    dice = parse(text)
    average = f"{float(mean(dice)):.2f}".rstrip("0").rstrip(".")
    yield f"{dice}: {dice.minimum} to {dice.maximum}, mean {average}"
    if dice.maximum - dice.minimum < MAX_TOTALS:
        yield from _chart(odds(text))


def _chart(chances: Mapping[int, Fraction]) -> Iterator[str]:
    likeliest, at_least = max(chances.values()), Fraction(1)
    yield f"{'Total':>7} {'Chance':>7} {'Or more':>8}"
    for total, chance in chances.items():
        bar = "█" * round(BAR_WIDTH * chance / likeliest)
        yield f"{total:>7} {percent(chance):>7} {percent(at_least):>8}  {bar}".rstrip()
        at_least -= chance


def _read(path: str) -> str:
    try:
        with open(STANDARD_INPUT, "rb", closefd=False) if path == "-" else Path(path).open("rb") as file:
            return decode(file.read(MAX_STORAGE_BYTES + 1))
    except OSError as error:
        raise RulesError(f"Cannot read {path}: {error.strerror}.") from None


def _as_json(data: object) -> list[str]:
    return json.dumps(data, indent=2).splitlines()


def _state(character: Character) -> str:
    pools = [f"{one.label} {character.get(one.key)}/{one.maximum(character)}" for one in character.meters]
    return f"{character.name}: {', '.join([*pools, *character.badges()])}".removesuffix(": ")


def _by_name(characters: list[Character]) -> dict[str, Any]:
    """Each character's fields by name. Those who share a name are numbered."""
    named: dict[str, Any] = {}
    taken = {character.name for character in characters}
    for character in characters:
        name, number = character.name, 1
        while name in named or (number > 1 and name in taken):
            number += 1
            name = f"{character.name} {number}"
        named[name] = {key: value for key, value in character.report().items() if key != "id"}
    return named
