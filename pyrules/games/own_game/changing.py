"""Changing a table's game in play."""

from collections.abc import Iterator

from pyrules.engine import REQUIRED, Action, Character, Group, Play, Record
from pyrules.games.own_game.character import rules_of
from pyrules.games.own_game.definition import Definition

_ON_SHEETS = ("pools", "stats", "tallies")


class ChangeGame(Action):
    """Give the table another definition. Every value stays, and those that lose their field stay unseen."""

    do, label, lengthy = "change_game", "Change the game", True
    definition = Group("The game", Definition, default=REQUIRED)

    def run(self, play: Play[Character]) -> None:
        old, new = rules_of(play.game), self.definition
        table = play.table().redefined(new.dump())
        play.game, play.characters = table.game, dict(table.characters)
        if play.setup.name.rstrip("0123456789 ") == old.name.rstrip("0123456789 ") and new.name != old.name:
            play.setup = play.setup.but(name=new.name)
        for change in _changes(old, new):
            play.step(change)
        play.title = f"Change {new.name}" if play.characters else f"Set up {new.name}"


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
