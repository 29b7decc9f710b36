"""The game's own check, and the rolls that its triggers and statuses ask for."""

from collections.abc import Iterator
from typing import cast

from pyrules.engine import Action, Number, Offer, Play, Prompt, Table, Target, Toggle
from pyrules.engine.outcome import Grade
from pyrules.errors import MissingError, RulesError
from pyrules.games.own_game.character import Figure
from pyrules.games.own_game.fields import Defined, capital
from pyrules.games.own_game.parts import Band, Check, Result, RollRule
from pyrules.games.own_game.results import bring_about, note_status_odds, with_new_status


class _Rolling(Action):
    who = Target("Who")
    bonus = Number("Bonus", low=-99, high=99)

    def make(self, play: Play[Figure], check: Check, stat: str) -> None:
        """Roll, read the result, and carry it out."""
        before = play.get(self.who)
        roll = play.roll(check.dice, check.name, who=before, better="lower" if check.under else "higher")
        play.step(f"{check.name}: {roll}", before)
        score = (before.get(stat) if stat else 0) + self.bonus
        parts = [f"{before.rules.numbers[stat]} {before.get(stat)}"] if stat else []
        parts += [f"bonus {self.bonus}"] * bool(self.bonus)
        result: Result | None
        if check.under:
            natural = check.naturals and roll.total in (roll.expression.minimum, roll.expression.maximum)
            passed = roll.total == roll.expression.minimum if natural else roll.total <= score
            if natural:
                play.step(f"A {roll.total} always {'succeeds' if passed else 'fails'}", before)
            else:
                play.step(f"{roll.total} is {'within' if passed else 'over'} {' + '.join(parts)}", before)
            play.judge("success" if passed else "failure")
            play.chance("succeed", passed, never="Cannot succeed")
            result, words = (check.success, "Success") if passed else (check.failure, "Failure")
        else:
            total = roll.total + score
            if parts:
                play.step(f"{' + '.join([str(roll.total), *parts])} = {total}", before)
            result = _band(play, check, total)
            words = f"{total}: {result.say}" if result and 0 < len(result.say) <= 40 else f"Total {total}"
        if result:
            bring_about(play, before.id, result)
        note_status_odds(play, before)
        play.headline = with_new_status(words, before, play.get(before.id))


def _band(play: Play[Figure], check: Check, total: int) -> Band | None:
    """The band that a total falls in. Each band is named for the odds, the highest first."""
    bands = sorted(check.bands, key=lambda band: (band.from_ is not None, band.from_ or 0), reverse=True)
    found = next((band for band in bands if band.from_ is None or band.from_ <= total), None)
    if found and found.grade:
        play.judge(cast("Grade", found.grade))
    top = None
    for band in bands:
        low = band.from_
        if low is None:
            span = "anything" if top is None else f"{top} or less"
        else:
            span = f"{low} or more" if top is None else str(low) if low == top else f"{low} to {top}"
        play.chance(f"get {span}" + f" ({band.say})" * (0 < len(band.say) <= 40), band is found)
        top = (low or 0) - 1
    if not bands:
        play.chart("Total", total)
    return found


class MakeCheck(_Rolling):
    """The definition's own roll, with one of the character's stats or pools."""

    do, label = "check", "Check"
    stat = Defined("Stat", {})

    def run(self, play: Play[Figure]) -> None:
        figure = play.get(self.who)
        figure.check_alive("takes no action")
        rules = figure.rules
        if rules.check is None:
            raise RulesError(f"{rules.name} has no check. Give it one under “Change the game”.")
        if rules.check.under and not self.stat:
            raise MissingError("Stat", "stat")
        play.title = f"{figure.name}: {rules.numbers.get(self.stat, '')} {rules.check.name}".replace(
            "  ", " "
        )
        self.make(play, rules.check, self.stat)


class MakeRoll(_Rolling):
    """A roll that the rules are asking for. `skip` drops one that a trigger asked for."""

    do, label, role = "roll", "Roll", "follow_up"
    name = Defined("Roll", {})
    skip = Toggle("Skip this roll")

    def run(self, play: Play[Figure]) -> None:
        figure = play.get(self.who)
        roll = next((one for one in due(figure) if self.name in ("", one.id)), None)
        if roll is None:
            raise RulesError(f"The rules are not asking {figure.name} for that roll.")
        play.title = f"{figure.name}: {roll.name}"
        if roll.id in figure.asked:
            at = figure.asked.index(roll.id)
            play.put(figure.but(asked=figure.asked[:at] + figure.asked[at + 1 :]))
        if self.skip:
            play.step(f"{roll.name} is skipped", figure)
            play.headline = "Skipped"
        else:
            self.make(play, roll, roll.stat)


def due(figure: Figure) -> list[RollRule]:
    """The rolls that are asked of a character now."""
    rolls = () if figure.is_out() else figure.rules.rolls
    return [roll for roll in rolls if roll.id in figure.asked or roll.during == figure.state]


def prompts(table: Table, figure: Figure) -> Iterator[Prompt]:
    """A prompt for each roll that is due."""
    for roll in due(figure):
        count = figure.asked.count(roll.id)
        text = f"{roll.name}{f' ({count} are due)' * (count > 1)}." if count else ""
        action = {"do": MakeRoll.do, "who": figure.id, "name": roll.id}
        text = text or f"{capital(figure.state)}: {roll.name} on each of their turns."
        yield Prompt(text, [Offer(f"Roll: {roll.name}", action)], urgent=True)
