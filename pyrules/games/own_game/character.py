"""The sheet that a definition describes."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar, Self, cast

from pyrules.engine import Character, Counter, Dice, Game, ListOf, Meter, Number, Stat, Text
from pyrules.engine.fields import MAX_NUMBER, Field
from pyrules.errors import RulesError
from pyrules.games.own_game.definition import Definition
from pyrules.games.own_game.fields import Defined, capital
from pyrules.games.own_game.parts import DEAD, OK, PoolRule

DEFENCES = {"resists": "Resists", "weak_to": "Weak to", "immune": "Immune to"}


class Figure(Character):
    """Anyone in a game of your own. `sheet_for` adds the fields, which depend on the `rules`."""

    rules: ClassVar[Definition]
    armor: str
    damage: str
    damage_type: str
    resists: tuple[str, ...]
    weak_to: tuple[str, ...]
    immune: tuple[str, ...]
    status: str
    asked: tuple[str, ...]

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """The game's defaults become the character's own numbers, so that a new default leaves them alone."""
        usual = {stat.id: stat.default for stat in cls.rules.stats}
        usual |= {f"max_{pool.id}": pool.max for pool in cls.rules.pools if not pool.temporary}
        return {**data, **{key: value for key, value in usual.items() if data.get(key) is None}}

    @classmethod
    def carried_over(cls, before: Character) -> Self:
        """A number that was only a default stays what it was, and a pool keeps within its bounds."""
        after = super().carried_over(before)
        defaults = sorted((before.fields.keys() & after.fields.keys()) - before.given.keys())
        after = after.but(**{key: before.get(key) for key in defaults if before.get(key) != after.get(key)})
        for pool in cls.rules.pools:
            if (value := after.get(pool.id)) < 0:
                after = after.but(**{pool.id: 0})
            elif value > after.maximum(pool) and not pool.temporary:
                after = after.but(**{f"max_{pool.id}": value})
        return after

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        after = self.with_damage_kept(before, changed)
        if before is None:
            return after
        if "status" in changed:
            return after.but(status=before.status).with_status(after.status)
        for pool in self.rules.pools:
            if after.get(pool.id) > before.get(pool.id) and after.state in self.rules.ended_by(pool.id):
                return after.with_status(OK)
        full = (one for one in self.rules.tallies if one.id in changed and after.get(one.id) >= one.at)
        return after.with_status(next((tally.status for tally in full), after.status))

    @property
    def state(self) -> str:
        """The status that counts. One that the game no longer has is kept, but counts as `ok`."""
        return self.status if self.status in self.rules.statuses else OK

    def with_status(self, status: str) -> Self:
        """With this status. A change clears the tallies, and nothing more is asked of the dead."""
        if status == self.status:
            return self
        cleared: dict[str, Any] = {tally.id: 0 for tally in self.rules.tallies if self.get(tally.id)}
        if status == DEAD and self.asked:
            cleared["asked"] = ()
        return self.but(**{"status": status, **cleared})

    def maximum(self, pool: PoolRule) -> int:
        """The most that a pool can hold."""
        return MAX_NUMBER if pool.temporary else int(self.get(f"max_{pool.id}"))

    @property
    def usual_type(self) -> str:
        """The type of their usual attack, if the game still has it."""
        return self.damage_type if self.damage_type in self.rules.damage_types else ""

    def attack_in_words(self) -> str:
        """Their usual attack, such as "d6 fire"."""
        return self.damage and f"{self.damage} {self.usual_type}".strip()

    def check_alive(self, so: str) -> None:
        """Refuse an action of the dead, or for them."""
        if self.is_out():
            raise RulesError(f"{self.name} is dead, and {so}. Edit their status to overrule that.")

    def is_down_or_out(self) -> bool:
        return self.is_down()

    def is_out(self) -> bool:
        return self.status == DEAD

    def is_down(self) -> bool:
        """Whether they are out of the fight, dead or not."""
        return self.is_out() or self.state in self.rules.down

    def badges(self) -> Sequence[str]:
        return [] if self.state == OK else [capital(self.state)]

    def read_out(self) -> str:
        return self.damage and f"Take {self.attack_in_words()} damage"

    def wear(self) -> Sequence[str]:
        return [*(one.get("id") for one in (*self.rules.pools, *self.rules.tallies)), "status", "asked"]


def rules_of(game: Game) -> Definition:
    """The checked definition that a game was made from."""
    return cast("type[Figure]", game.character).rules


def damage_types(rules: Definition, label: str = "Damage type") -> Defined:
    """A field for one of the game's damage types."""
    return Defined(label, {word: capital(word) for word in rules.damage_types})


def sheet_for(rules: Definition) -> type[Figure]:
    """The class of a definition's characters."""
    # An id is data, so it must not hide a method. A field named `wits_` is saved as "wits".
    fields: dict[str, Field[Any]] = {}
    for pool in rules.pools:
        if pool.temporary:
            fields[f"{pool.id}_"] = Counter(pool.name)
        else:
            fields[f"{pool.id}_"] = Meter(pool.name, of=f"max_{pool.id}")
            fields[f"max_{pool.id}"] = Number(f"Max {pool.name}", default=pool.max)
    fields |= {f"{one.id}_": Stat(one.name, low=-MAX_NUMBER, default=one.default) for one in rules.stats}
    untyped = not rules.damage_types
    fields["armor"] = _Armor(rules.armor.name or "Armor")
    fields["damage"] = Dice("Usual attack")
    fields["damage_type"] = damage_types(rules)
    fields["damage_type"].hidden = untyped
    for key, label in DEFENCES.items():
        fields[key] = ListOf(label, damage_types(rules, label), once=True, rare=True, hidden=untyped)
    statuses = {status: "OK" if status == OK else capital(status) for status in rules.statuses}
    fields["status"] = Defined("Status", statuses, default=OK)
    fields |= {f"{one.id}_": Counter(one.name, high=one.at, hidden=True) for one in rules.tallies}
    fields["asked"] = ListOf("Rolls that are due", Text("Roll"), hidden=True)
    return type("Figure", (Figure,), {"rules": rules, **fields})


class _Armor(Dice):
    """A number or dice, and empty for none. A plain number is saved and reported as a number."""

    def read(self, raw: object, *, stored: bool = False) -> str:
        text = super().read(raw, stored=stored)
        return "" if text == "0" else text

    def dump(self, value: str) -> int | str:
        return int(value or 0) if re.fullmatch(r"[0-9]{0,4}", value) else value

    def show(self, value: str) -> str:
        return value or "0"
