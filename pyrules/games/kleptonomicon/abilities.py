"""A player's own Abilities: a Test, and the damage for each of its results."""

from pyrules.engine import REQUIRED, Choice, Dice, Record, Text
from pyrules.games.kleptonomicon.kinds import Typed, check_amount

SAVES = ("edge", "grit")
STATS = (
    *SAVES,
    "might",
    "artifice",
    "tuning",
    "fighter",
    "rogue",
    "mage",
    "deception",
    "insight",
    "sincerity",
)
RESULTS = ("low", "mixed", "high", "critical")


class _Tested(Record):
    name = Text("Ability", limit=60, default=REQUIRED)
    stat = Choice("Test", STATS, default=REQUIRED)


class Ability(Typed, _Tested):
    """An attack that rolls a Test. Each result has its damage, as a number or dice."""

    low = Dice("Low", check=check_amount, default="0")
    mixed = Dice("Mixed", check=check_amount, default="0")
    high = Dice("High", check=check_amount, default="0")
    critical = Dice("Critical", check=check_amount, default=lambda self: self.high)

    def in_brief(self) -> str:
        """Its Test and its damage, such as "Fighter: 0 / 1 / 2 / 3 Solid/Blunt"."""
        return f"{self.stat.capitalize()}: {' / '.join(self.get(key) or '0' for key in RESULTS)} {self.kind}"


def basic_melee(*, armed: bool) -> Ability:
    """The attack that everyone has. A weapon adds 1 to each result."""
    amounts = {key: str(at + armed) for at, key in enumerate(RESULTS)}
    return Ability({"name": "Basic melee", "stat": "fighter", "major": "solid", "minor": "blunt", **amounts})
