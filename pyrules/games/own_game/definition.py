"""A game as plain data. It may come from anyone, so it is checked whole before anything is made of it."""

import json
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import Any, Self

from pyrules.engine import REQUIRED, Group, Maybe, Number, Record, Text
from pyrules.errors import NewerVersionError, RulesError, quoted
from pyrules.games.own_game.fields import MAX_WORD, Rows, StatusWord, Words, check_once
from pyrules.games.own_game.parts import (
    DEAD,
    MAX_VALUE,
    OK,
    ArmorRule,
    Check,
    PoolRule,
    RestRule,
    Result,
    RollRule,
    StatRule,
    Tally,
    Trigger,
)

FORMAT, VERSION = "scarsheet-game", 1
MAX_SIZE = 20_000  # Characters of JSON
# Written out, since an id that one release accepts must be accepted by all that follow.
RESERVED = frozenset(
    {"id", "name", "foe", "effects", "notes", "counters", "inventory", "concealed", "status", "asked"}
    | {"armor", "resists", "weak_to", "immune", "damage", "damage_type", "self"}
)


class Definition(Record):
    """All that a table has said of its game."""

    format = Text("Format", hidden=True)
    version = Number("Version", low=1, hidden=True)
    name = Text("Name of the game", limit=60, default=REQUIRED)
    credit = Text("Credit", limit=1000)
    stats = Rows("Stats", "Stat", StatRule, most=24)
    pools = Rows("Pools", "Pool", PoolRule, most=8, default=REQUIRED)
    armor = Group("Armor", ArmorRule, default=ArmorRule())
    minimum_damage = Number("The least that a hit does", high=MAX_VALUE)
    damage_types = Words("Damage types", Text("A damage type", limit=MAX_WORD, default=REQUIRED), most=24)
    triggers = Rows("Triggers", "Trigger", Trigger, most=24)
    rolls = Rows("Rolls", "Roll", RollRule, most=12)
    tallies = Rows("Tallies", "Tally", Tally, most=6)
    down = Words("Statuses that are out of the fight", StatusWord("A status", default=REQUIRED), most=24)
    rests = Rows("Rests", "Rest", RestRule, most=8)
    check = Maybe(Group("Check", Check))

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """The header is read first, since a newer version's keys would be refused for the wrong reason."""
        format_, version = data.get("format", FORMAT), data.get("version", VERSION)
        if str(format_).strip().lower() != FORMAT:
            raise RulesError(f"A game's “format” must be “{FORMAT}”, not {quoted(format_)}.")
        if type(version) is not int or version < 1:
            raise RulesError(f"A game's “version” must be a whole number from 1, not {quoted(version)}.")
        if version > VERSION:
            raise NewerVersionError(
                f"This game is from a newer Scarsheet (version {quoted(version)}). Update the app to open it."
            )
        header = {"format": FORMAT, "version": VERSION}
        return {**header, **data, **header}

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        self._check_ids()
        for place, kind, named, known in self._references():
            if named and named not in known:
                raise RulesError(f"{place}: there is no {kind} {quoted(named)}.")
        for rest in self.rests:
            for id_, share in rest.restores.items():
                if share in ("all", "half") and (pool := self.pool(id_)).temporary:
                    raise RulesError(f"{rest.name}: {pool.name} has no maximum to regain {share} of.")
        if (size := len(json.dumps(self.dump(), ensure_ascii=False, separators=(",", ":")))) > MAX_SIZE:
            raise RulesError(f"A game can take {MAX_SIZE:,} characters at most, and this takes {size:,}.")
        return self

    def pool(self, id_: str) -> PoolRule:
        """The pool with this id."""
        return next(pool for pool in self.pools if pool.id == id_)

    @cached_property
    def numbers(self) -> dict[str, str]:
        """The names of what can be rolled with, by id: the pools and the stats."""
        return {one.id: one.name for one in self.pools} | {one.id: one.name for one in self.stats}

    @cached_property
    def statuses(self) -> tuple[str, ...]:
        """Every status that a character can have, `ok` first and `dead` last."""
        named = [result.status for _, result in self._results()] + [tally.status for tally in self.tallies]
        return (*dict.fromkeys([OK, *(one for one in named if one not in ("", DEAD))]), DEAD)

    def ended_by(self, pool: str) -> set[str]:
        """The statuses that end when this pool is healed: those that follow from its being empty."""
        triggers = [one for one in self.triggers if one.pool == pool and one.when != "damaged"]
        asked, first = {one.roll for one in triggers}, {one.status for one in triggers} - {""}
        rolls = [roll for roll in self.rolls if roll.id in asked]
        first |= {result.status for roll in rolls for result in roll.results()} - {""}
        rolls += [roll for roll in self.rolls if roll.during in first]
        results = [*triggers, *(result for roll in rolls for result in roll.results())]
        marked = {result.mark for result in results}
        statuses = {one.status for one in results} | {one.status for one in self.tallies if one.id in marked}
        return statuses - {"", OK, DEAD}

    def _results(self) -> Iterator[tuple[str, Result]]:
        yield from ((f"Trigger {number}", one) for number, one in enumerate(self.triggers, 1))
        for roll in (*self.rolls, *([self.check] if self.check else [])):
            yield from ((roll.name, result) for result in roll.results())

    def _check_ids(self) -> None:
        ids = [one.get("id") for one in (*self.stats, *self.pools, *self.tallies)]
        for id_ in ids:
            if id_ in RESERVED or id_.startswith("max_"):
                raise RulesError(f"The id {quoted(id_)} is one of Scarsheet's own. Choose another.")
        check_once("The ids of stats, pools and tallies", ids)
        check_once("The ids of rolls", [roll.id for roll in self.rolls])
        check_once("Stats and pools", list(self.numbers.values()))
        check_once("Rests", [rest.name for rest in self.rests])

    def _references(self) -> Iterator[tuple[str, str, str, Collection[str]]]:
        """Where each reference stands, to what kind of thing, what it names, and what it may name."""
        pools = [pool.id for pool in self.pools]
        for place, result in self._results():
            yield place, "tally", result.mark, [tally.id for tally in self.tallies]
            if isinstance(result, Trigger):
                yield place, "pool", result.pool, pools
                yield place, "roll", result.roll, [roll.id for roll in self.rolls]
        for roll in self.rolls:
            yield roll.name, "stat or pool", roll.stat, self.numbers
            yield roll.name, "status", roll.during, self.statuses
        for rest in self.rests:
            yield from ((rest.name, "pool", id_, pools) for id_ in rest.restores)
        yield from (("Out of the fight", "status", status, self.statuses) for status in self.down)
