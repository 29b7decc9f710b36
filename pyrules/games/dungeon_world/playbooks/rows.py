"""The records of the book's moves and spells, and the short way to write a row of them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from pyrules.engine import Choice, Number, Text, Toggle
from pyrules.engine.fields import Field
from pyrules.games.dungeon_world.effects import MISS, STRONG, WEAK, Gain, Modifier, MoveEffect
from pyrules.games.dungeon_world.entries import Move, Spell

Row = dict[str, Any]


class Pick(NamedTuple):
    """Something that is chosen once for a move. With no `choices` and no `spells` it is free text."""

    label: str
    choices: Sequence[str] = ()
    count: int = 1  # type: ignore[assignment]
    spells: str = ""  # Whose spells it is one of: own, cleric, wizard or any.


class BookMove(Move):
    """A basic, special or class move."""

    usual_targets = Choice("Whom its form starts with as targets", ("nobody", "party", "allies"))


class ClassMove(BookMove):
    """A move of one of the book's classes. It has no words: the page finds those by its name."""

    class_ = Text("Class")
    kind = Choice("Kind", ("advanced", "starting", "race"))
    level = Number("The first level at which it can be taken", default=1)
    requires = Text("Requires")
    replaces = Text("Replaces")
    grants = Text("The further move that it brings: any, ranger, cleric_spells or race")
    casts = Text("The class whose spells it lets you prepare")
    picks: Field[tuple[Pick, ...]] = Field("What is picked for it", default=())
    built_in = Toggle("An action or the gear carries it out, so it needs no effects")

    @property
    def handling(self) -> str:
        """Whether it counts by itself ("automatic"), on the player's say ("offered"), or is only "shown"."""
        rolled = self.roll != "none"
        gains = [gain for gain in self.all_gains if gain.gives != "note"]
        unasked = [*self.modifiers, *(gain for gain in gains if rolled or gain.after)]
        if self.built_in or self.grants or any(map(_needs_no_say, unasked)):
            return "automatic"
        return "offered" if gains or self.modifiers else "shown"


_ASKED_FOR = ("dent", "grit", "deflect", "shunt", "boost", "more_targets", "double_option")


def _needs_no_say(effect: MoveEffect) -> bool:
    asked = isinstance(effect, Modifier) and effect.changes in _ASKED_FOR
    return not (asked or effect.option or (effect.choice and not (effect.usual or effect.otherwise)))


class BookSpell(Spell):
    """A spell of the book. Its modifiers count while it lasts."""

    class_ = Text("Class")
    ongoing = Toggle("Ongoing")
    upkeep = Toggle("It is -1 to cast while it is ongoing")
    lingers = Toggle("It lasts, though the book does not call it ongoing")
    for_battle = Toggle("It ends with the battle")
    single = Toggle("Casting it again ends the earlier one")
    aim = Choice("Whom it is cast on", ("nobody", "friend", "foe", "anyone", "weapon"))


def modifier(changes: str, by: str = "", on: str | Sequence[str] = (), **conditions: Any) -> Modifier:
    """One of a row's modifiers."""
    return Modifier({"changes": changes, "by": by, "on": _several(on), **conditions})


def gain(gives: str, by: str = "", on: str | Sequence[str] = (), **conditions: Any) -> Gain:
    """One of a row's gains."""
    return Gain({"gives": gives, "by": by, "on": _several(on), **conditions})


def _several(names: str | Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def holds(strong: int, weak: int, miss: int = 0) -> list[Gain]:
    """The hold that each result of a roll gives."""
    amounts = {STRONG: strong, WEAK: weak, MISS: miss}
    return [gain("hold", str(amount), result=band) for band, amount in amounts.items()]


def row(name: str, *effects: MoveEffect, choose: Sequence[int] = (), **fields: Any) -> Row:
    """A move's or a spell's fields. `choose` is how many options a 10+, a 7-9 and a 6- allow."""
    return {
        "name": name,
        "modifiers": tuple(one for one in effects if isinstance(one, Modifier)),
        "gains": tuple(one for one in effects if isinstance(one, Gain)),
        **dict(zip(("choose_strong", "choose_weak", "choose_miss"), choose, strict=False)),
        **fields,
    }


def playbook(
    class_: str,
    *,
    race: Iterable[Row],
    starting: Iterable[Row],
    level_2: Iterable[Row],
    level_6: Iterable[Row],
) -> tuple[ClassMove, ...]:
    """A class's moves, in the order of its chapter."""
    parts = (("race", 1, race), ("starting", 1, starting), ("advanced", 2, level_2), ("advanced", 6, level_6))
    return tuple(
        ClassMove({"class": class_, "kind": kind, "level": level, **fields})
        for kind, level, rows in parts
        for fields in rows
    )


def spell_list(class_: str, levels: dict[int, Iterable[Row]]) -> tuple[BookSpell, ...]:
    """A class's spells, by level."""
    return tuple(
        BookSpell({"class": class_, "level": level, "ongoing": fields.get("upkeep", False), **fields})
        for level, rows in levels.items()
        for fields in rows
    )
