"""Tests: a d10 and a modifier, read as Low, Mixed or High."""

from typing import NamedTuple

from pyrules.dice import Expression, Term
from pyrules.engine import REQUIRED, Action, Choice, Number, Play, Record, Target, counted
from pyrules.games.kleptonomicon.abilities import STATS
from pyrules.games.kleptonomicon.character import Adventurer, living

MAX_ADVANTAGES = 3
MIXED_FROM, HIGH_FROM = 7, 10
NATURAL = 10
_COIN = Expression((Term(1, 2),))
_BANDS = {
    "Critical failure": "fail critically",
    "Low": "score Low (6 or less)",
    "Mixed": "score Mixed (7 to 9)",
    "High": "score High (10 or more)",
    "Critical success": "succeed critically",
}


class Score(NamedTuple):
    """A Test's result, which sorts from worst to best. `critical` is -1 (failure), 1 (success) or 0."""

    critical: int
    total: int

    @property
    def band(self) -> str:
        """Low, Mixed or High."""
        if self.critical:
            return "High" if self.critical > 0 else "Low"
        return "High" if self.total >= HIGH_FROM else "Mixed" if self.total >= MIXED_FROM else "Low"

    @property
    def verdict(self) -> str:
        """The band, or the kind of critical."""
        return {1: "Critical success", -1: "Critical failure"}.get(self.critical, self.band)

    @property
    def passed(self) -> bool:
        """Whether it is Mixed or better."""
        return self.band != "Low"


def roll_test(
    play: Play[Adventurer], roller: Adventurer, stat: str, *, net: int = 0, bonus: int = 0
) -> Score:
    """Roll a Test of one modifier. `net` is Advantages less Disadvantages."""
    name, modifier = stat.capitalize(), roller.get(stat) + bonus
    dice = Expression((_d10s(play, roller, net),), modifier)
    roll = play.roll(dice, f"{roller.name}: {name}", who=roller, purpose="Test", better="neither")
    sum_ = f"{name} {roller.get(stat):+}{f', bonus {bonus:+}' if bonus else ''}: {roll}"
    if roll.total - modifier != NATURAL:
        score = Score(0, roll.total)
        play.step(f"{sum_}, {score.band}", roller)
        return score
    play.step(f"{sum_}, a natural 10", roller)
    coin = play.roll(_COIN, "The coin: 2 succeeds, 1 fails", who=roller, purpose="Coin", better="neither")
    won = coin.total == 2
    score = Score(1 if won else -1, roll.total)
    play.step(f"The coin says: {score.verdict.lower()}", roller, ruling="criticals")
    return score


def _d10s(play: Play[Adventurer], roller: Adventurer, net: int) -> Term:
    if not net:
        return Term(1, 10)
    extra = min(abs(net), MAX_ADVANTAGES)
    kind, kept = ("Advantage", "highest") if net > 0 else ("Disadvantage", "lowest")
    capped = f", of which {extra} count" if extra < abs(net) else ""
    play.step(f"{counted(abs(net), kind)}{capped}: the {kept} of {extra + 1} d10s", roller)
    return Term(extra + 1, 10, "best" if net > 0 else "worst")


class Circumstances(Record):
    """What a player may add to any Test."""

    advantages = Number("Advantages", high=20, rare=True)
    disadvantages = Number("Disadvantages", high=20, rare=True)
    bonus = Number("Bonus", low=-99, high=99, rare=True)

    def test(
        self,
        play: Play[Adventurer],
        roller: Adventurer,
        stat: str,
        net: int = 0,
        *,
        passing: str = "",
    ) -> Score:
        """Roll a Test in these circumstances. `passing` names a pass for the odds."""
        net += self.advantages - self.disadvantages
        score = roll_test(play, roller, stat, net=net, bonus=self.bonus)
        play.judge("success" if score.band == "High" else "mixed" if score.passed else "failure", roller)
        if passing:
            play.chance(passing, score.passed, who=roller)
        for verdict, phrase in _BANDS.items():
            play.chance(phrase, score.verdict == verdict, who=roller)
        return score


class RollTest(Circumstances, Action):
    """Roll any Test or Save."""

    do, label = "test", "Roll a Test"
    who = Target("Who")
    stat = Choice("Modifier", STATS, default=REQUIRED)

    def run(self, play: Play[Adventurer]) -> None:
        roller = living(play.get(self.who))
        play.title = f"{roller.name}’s {self.stat.capitalize()} Test"
        score = self.test(play, roller, self.stat, passing="pass")
        result = "passed" if score.passed else "failed"
        play.headline = score.verdict if score.critical else f"{score.total}: {score.band}, {result}"
