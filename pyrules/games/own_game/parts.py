"""The parts that a definition is made of. docs/own-game.md explains each key."""

from collections.abc import Collection
from typing import Self

from pyrules.engine import REQUIRED, Choice, Dice, Group, MapOf, Maybe, Number, Record, Text, Toggle
from pyrules.errors import MissingError, RulesError
from pyrules.games.own_game.fields import MAX_WORD, Id, Rows, Share, StatusWord

OK, DEAD = "ok", "dead"
MAX_VALUE = 9999
WHEN = {
    "emptied": "reaches 0",
    "damaged": "loses anything",
    "emptied_exactly": "reaches exactly 0",
    "overwhelmed": "overflows by its maximum",
    "hit_at_zero": "is hit while at 0",
    "critical_at_zero": "takes a critical hit at 0",
}


def _name() -> Text:
    return Text("Name", limit=MAX_WORD, default=REQUIRED)


class StatRule(Record):
    """A number on every sheet."""

    id = Id()
    name = _name()
    default = Number("Starts at", low=-MAX_VALUE, high=MAX_VALUE)
    rolled = Toggle("Checks are rolled with it", default=True)


class PoolRule(Record):
    """Something that damage drains."""

    id = Id()
    name = _name()
    max = Number("Usual maximum", high=MAX_VALUE, default=10)
    temporary = Toggle("Temporary: starts at 0, with no maximum")
    stacks = Toggle("A new amount adds to the old", default=True)
    rolled = Toggle("Checks are rolled with it")


class ArmorRule(Record):
    """What is taken off each hit."""

    name = Text("What it is called", limit=MAX_WORD, default="Armor")
    at_most = Maybe(Number("The most that counts", high=MAX_VALUE))
    rare = Toggle("Few characters have any")


class Result(Record):
    """What comes of a trigger or a roll. It cannot deal damage, so nothing can set off a trigger again."""

    status = StatusWord("Status")
    say = Text("Say", limit=300)
    mark = Text("Mark a tally", limit=MAX_WORD)
    marks = Number("Marks", low=1, high=20, default=1)
    regain = Number("Regain in the last pool", high=MAX_VALUE)


class Band(Result):
    """The result of totals from one number up to the next band's. One without a number takes the lowest."""

    from_ = Maybe(Number("From", low=-MAX_VALUE, high=MAX_VALUE))
    grade = Maybe(Choice("Shown as", {"success": "Success", "mixed": "Mixed", "failure": "Failure"}))


class Check(Record):
    """A roll that is read against a stat, or else added to it and read on bands."""

    name = Text("Name", limit=MAX_WORD, default="Check")
    dice = Dice("Dice", default="d20")
    under = Toggle("Roll the stat or under")
    naturals = Toggle("The lowest roll always succeeds, and the highest always fails")
    success = Group("On a success", Result, default=Result())
    failure = Group("On a failure", Result, default=Result())
    bands = Rows("Bands", "Band", Band, most=20)

    def results(self) -> tuple[Result, ...]:
        """All that can come of it."""
        return (self.success, self.failure) if self.under else self.bands

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        if not (self.dice and self.name):
            raise MissingError("Name" if self.dice else "Dice")
        starts = [band.from_ for band in self.bands]
        for start in starts:
            if starts.count(start) > 1:
                shared = "have no “from”" if start is None else f"start from {start}"
                raise RulesError(f"Two bands {shared}.")
        return self


class RollRule(Check):
    """A roll that the rules ask for: once when a trigger says so, or `during` a status."""

    id = Id()
    name = _name()
    stat = Text("Stat", limit=MAX_WORD)
    during = StatusWord("Asked for as long as the status is")

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        if self.under and not self.stat:
            raise MissingError("The stat to roll under", "stat")
        return super().settled(before, changed)


class Tally(Record):
    """Marks that set a status when there are enough. Any change of status clears them."""

    id = Id()
    name = _name()
    at = Number("Full at", low=1, high=20, default=3)
    status = StatusWord("Status when it is full", default=REQUIRED)


class Trigger(Result):
    """What happens when a hit does something to a pool."""

    when = Choice("When", WHEN, default=REQUIRED)
    pool = Text("Pool", limit=MAX_WORD, default=REQUIRED)
    only = Choice("For", {"all": "Everyone", "party": "The party", "foes": "Foes"})
    roll = Text("Ask for a roll", limit=MAX_WORD)


class RestRule(Record):
    """A named way to get pools back."""

    name = _name()
    restores = MapOf("Restores", Share())
