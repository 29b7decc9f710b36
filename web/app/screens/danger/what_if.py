"""The fight that the GM is trying out. Only `put_in_place` changes the table."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from pyrules.engine import Character, Record, Table
from pyrules.simulation import FoeKind, kinds_of

from ...state import drafting
from ...state.app import App


class WhatIf:
    """What has been chosen in the dialog. `fight` names a prepared one, and is empty for the table's own."""

    def __init__(self, fight: str = "") -> None:
        self.choose(fight)

    def choose(self, fight: str) -> None:
        """Look at a fight as it really is."""
        self.fight = fight
        self.counts: dict[str, int] = {}  # By the key of a kind of foe.
        self.added: list[FoeKind] = []
        self.sought, self.one_in = "", 0  # The kind whose number is sought, and for what chance.

    def kinds(self, table: Table) -> list[FoeKind]:
        """The kinds of foe that stand in the fight, and then those that were added."""
        tactics = table.game.tactics() if table.game.tactics else None
        own = kinds_of(one for one in self._real_foes(table) if tactics and not tactics.is_down(one))
        keys = {kind.key for kind in own}
        return own + [kind for kind in self.added if kind.key not in keys]

    def count(self, kind: FoeKind) -> int:
        """How many of a kind are being tried."""
        return self.counts.get(kind.key, len(kind.members))

    def foes(self, kinds: Sequence[FoeKind], instead: Mapping[str, int] = {}) -> list[Character]:
        """The foes that are being tried, with any other counts by key."""
        return [foe for kind in kinds for foe in kind.numbering(instead.get(kind.key, self.count(kind)))]

    def differs(self, kinds: Sequence[FoeKind]) -> bool:
        """Whether it is not the real fight."""
        return any(self.count(kind) != len(kind.members) for kind in kinds)

    def _real_foes(self, table: Table) -> Sequence[Character]:
        if not self.fight:
            return [one for one in table.characters.values() if one.foe]
        prepared = next((one for one in table.setup.prepared if one.name == self.fight), None)
        return _loaded(table.game.character.load, prepared) if prepared else ()


@lru_cache(maxsize=4)
def _loaded(load: Callable[[Mapping[str, Any]], Character], fight: Record) -> Sequence[Character]:
    return [load(foe) for foe in fight.get("foes")]


def levers_of(app: App) -> dict[str, Any]:
    """The levers that the GM has set, without anyone who has since left the party."""
    party = [id_ for id_, one in app.table.characters.items() if not one.foe]
    levers = {
        key: [id_ for id_ in party if id_ in value] if isinstance(value, list) else value
        for key, value in sorted(app.screen.levers.items())
    }
    return {key: value for key, value in levers.items() if value != []}


def set_lever(app: App, key: str, value: object) -> None:
    """Set one of the tactics' levers, for every fight of this table."""
    app.screen.levers = {**app.screen.levers, key: value}


def choose_fight(app: App, name: str) -> None:
    """Look at a prepared fight, or at the table's own, with no changes."""
    app.dialog_state(WhatIf).choose(name)


def set_count(app: App, key: str, count: int) -> None:
    """Try another number of one kind of foe."""
    app.dialog_state(WhatIf).counts[key] = count


def add_foe(app: App, fields: Mapping[str, Any]) -> None:
    """Try one more foe, who is given as they are saved."""
    what_if = app.dialog_state(WhatIf)
    (new,) = kinds_of([app.table.game.character.load({**fields, "foe": True})])
    kind = next((one for one in what_if.kinds(app.table) if one.key == new.key), None)
    if kind is None:
        what_if.added.append(kind := FoeKind(new.fresh))
    what_if.counts[kind.key] = what_if.count(kind) + 1


def put_in_place(app: App) -> None:
    """Make the real fight the one that was tried, as one step of Undo."""
    what_if = app.dialog_state(WhatIf)
    kinds = what_if.kinds(app.table)
    foes = what_if.foes(kinds)
    if what_if.fight:
        action = {"do": "revise_fight", "name": what_if.fight, "foes": [one.dump() for one in foes]}
    else:
        gone = [one.id for kind in kinds for one in kind.members[what_if.count(kind) :]]
        action = {"do": "change_foes", "remove": gone, "add": [one.dump() for one in foes if not one.id]}
    drafting.perform(app, action)
    app.say(f"{what_if.fight or 'The table'} now has these foes. Undo takes that back.")
    what_if.choose(what_if.fight)
