"""Stats: the five that everyone has, and those that a player adds."""

from typing import NamedTuple

from pyrules.engine import REQUIRED, Choice, Number, Record, Text

LOWEST = -3
STATS = {
    "st": ("ST", "physical"),
    "dx": ("DX", "physical"),
    "en": ("EN", "physical"),
    "willpower": ("Willpower", "mental"),
    "maturity": ("Maturity", "emotional"),
}


class Ability(NamedTuple):
    """Any stat, built in or added. `key` names it in actions."""

    key: str
    label: str
    realm: str
    now: int
    unhurt: int

    @property
    def room(self) -> int:
        """How much damage it can still take."""
        return self.now - LOWEST


class AddedStat(Record):
    """A stat that the player added to the sheet."""

    name = Text("Stat", limit=60, default=REQUIRED)
    realm = Choice("Realm", ("mental", "emotional", "other"))
    value = Number("Unhurt", low=LOWEST, high=99)
    lost = Number("Points lost", high=99 - LOWEST, rare=True)

    def ability(self) -> Ability:
        """This stat in the form that built-in stats share."""
        return Ability(self.name, self.name, self.realm, max(LOWEST, self.value - self.lost), self.value)
