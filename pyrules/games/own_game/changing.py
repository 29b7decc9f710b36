"""Changing a table's game in play."""

from collections.abc import Iterator
from typing import Any

from pyrules.engine import REQUIRED, Action, Group, Play, Record
from pyrules.games.own_game.character import Figure, rules_of
from pyrules.games.own_game.definition import Definition

_ON_SHEETS = ("pools", "stats", "tallies")


class ChangeGame(Action):
    """Give the table another definition. Every value stays, and those that lose their field stay unseen."""

    do, label, lengthy = "change_game", "Change the game", True
    definition = Group("The game", Definition, default=REQUIRED)

    def run(self, play: Play[Figure]) -> None:
        old, new, before = rules_of(play.game), self.definition, dict(play.characters)
        play.game = play.game.defined_by(new.dump())
        for character in before.values():
            play.put(_carried(character, play.game.character.load(character.dump())))
        if play.setup.name.rstrip("0123456789 ") == old.name.rstrip("0123456789 ") and new.name != old.name:
            play.setup = play.setup.but(name=new.name)
        for change in _changes(old, new):
            play.step(change)
        play.title = f"Change {new.name}" if before else f"Set up {new.name}"


def _carried(before: Figure, after: Any) -> Figure:
    """A number that was only a default stays what it was, and a pool keeps within its bounds."""
    moved = {
        key: before.get(key)
        for key in sorted(before.fields.keys() & after.fields.keys() - before.given.keys())
        if before.get(key) != after.get(key)
    }
    figure: Figure = after.but(**moved)
    for pool in figure.rules.pools:
        if (value := figure.get(pool.id)) < 0:
            figure = figure.but(**{pool.id: 0})
        elif not pool.temporary and value > figure.maximum(pool):
            figure = figure.but(**{f"max_{pool.id}": value})
    return figure


def _changes(old: Definition, new: Definition) -> Iterator[str]:
    was, now = _on_sheets(old), _on_sheets(new)
    if added := [now[id_].get("name") for id_ in now if id_ not in was]:
        yield f"Sheets gain {', '.join(added)}"
    if gone := [was[id_].get("name") for id_ in was if id_ not in now]:
        yield f"Sheets no longer show {', '.join(gone)}. The values are kept"
    before, after = old.report(), new.report()
    if changed := [field.label.lower() for key, field in new.fields.items() if before[key] != after[key]]:
        yield f"Changed: {', '.join(changed)}"


def _on_sheets(rules: Definition) -> dict[str, Record]:
    return {part.get("id"): part for key in _ON_SHEETS for part in rules.get(key)}
