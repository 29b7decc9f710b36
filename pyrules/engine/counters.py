"""Stepping a counter or an item's quantity, and refilling counters after an action."""

from collections.abc import Iterable
from typing import ClassVar

from pyrules.engine.action import Action
from pyrules.engine.character import Character, belongings
from pyrules.engine.fields import MAX_NUMBER, REQUIRED, Number, Target, Text
from pyrules.engine.play import Play
from pyrules.errors import RulesError, quoted


class Count(Action):
    """Raise or lower one of a character's counters."""

    do, label, role = "count", "Count", "follow_up"
    where: ClassVar[tuple[str, str, str]] = "counters", "value", "counter"  # The list, its number, a noun.
    who = Target("Who")
    name = Text("Name", default=REQUIRED)
    by = Number("By", low=-MAX_NUMBER, default=REQUIRED)

    def run(self, play: Play[Character]) -> None:
        owner, (key, number, noun) = play.get(self.who), self.where
        rows = belongings(owner, key)
        alike = [one for one in rows if one.name.casefold() == self.name.casefold()]
        if not alike:
            known = ", ".join(one.name for one in rows) or "none"
            raise RulesError(f"{owner.name} has no {noun} {quoted(self.name)}. They have: {known}.")
        row = next((one for one in alike if one.name == self.name), alike[0])
        was, most = row.get(number), getattr(row, "max", None)
        if was + self.by < 0:
            raise RulesError(f"{row.name}: there is only {was}, so {-self.by} cannot come off.")
        if self.by > 0 and most is not None and was + self.by > most:
            raise RulesError(f"{row.name} cannot be {was + self.by}: its maximum is {most}.")
        after = row.but(**{number: was + self.by})
        play.put(owner.but(**{key: tuple(after if one is row else one for one in rows)}))
        play.step(f"{row.name} {was} → {was + self.by}", owner)
        play.title = f"{owner.name}: {row.name} {was} → {was + self.by}"


class CountItem(Count):
    """Gain or use up some of an item in a character's inventory."""

    do, label = "count_item", "Change a quantity"
    where = "inventory", "quantity", "item"


def refill(play: Play[Character], do: str, ids: Iterable[str]) -> None:
    """Fill those counters of these characters that refill after the action `do`."""
    for owner in filter(None, map(play.characters.get, ids)):
        rows = belongings(owner, "counters")
        if due := [one for one in rows if one.refills == do and one.value < (one.max or 0)]:
            play.put(owner.but(counters=tuple(one.but(value=one.max) if one in due else one for one in rows)))
            for one in due:
                play.step(f"{one.name} refills: {one.value} → {one.max}", owner)


ACTIONS = (Count, CountItem)
