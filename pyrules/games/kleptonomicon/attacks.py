"""An attack with an Ability: its Test, and then the damage for the result."""

from collections.abc import Callable

from pyrules.engine import Choice, Hit, Maybe, Play, Target, Targets, Text, Toggle, names
from pyrules.errors import RulesError, quoted
from pyrules.games.kleptonomicon.abilities import STATS, Ability, basic_melee
from pyrules.games.kleptonomicon.character import Adventurer, living
from pyrules.games.kleptonomicon.damage import (
    check_can_dodge,
    dodged,
    headline,
    hurt,
    name_harms,
    roll_amount,
)
from pyrules.games.kleptonomicon.scores import Circumstances


def melee_of(attacker: Adventurer, ruling: Callable[[str], str], *, armed: bool = False) -> Ability:
    """The basic melee attack, with the Test that the table has ruled."""
    stats = ("fighter", "rogue", "mage") if ruling("basic_melee") == "best" else ("fighter",)
    return basic_melee(armed=armed).but(stat=max(stats, key=attacker.get))


class UseAbility(Circumstances, Hit):
    """Roll an Ability's Test and deal its damage. With no Ability, it is the basic melee attack."""

    do, label, role = "attack", "Attack", "deal"
    who = Target("Who")
    target = Targets("Target", default=())
    ability = Text("Ability", hint="One on the sheet, or nothing for the basic melee attack")
    weapon = Toggle("With a weapon, for 1 more")
    stat = Maybe(Choice("Test", STATS), hint="In place of the Ability's own")
    dodgers = Targets("Who Dodges", default=())

    def chosen(self, attacker: Adventurer, ruling: Callable[[str], str]) -> Ability:
        """The Ability that is used."""
        if not self.ability:
            return melee_of(attacker, ruling, armed=self.weapon)
        if self.weapon:
            raise RulesError("A weapon adds 1 to the basic melee attack only. An Ability has its own damage.")
        for one in sorted(attacker.abilities, key=lambda one: one.name != self.ability):
            if one.name.casefold() == self.ability.casefold():
                return one
        known = ", ".join(one.name for one in attacker.abilities) or "none"
        raise RulesError(f"{attacker.name} has no Ability {quoted(self.ability)}. They have: {known}.")

    def run(self, play: Play[Adventurer]) -> None:
        attacker = living(play.get(self.who))
        ability, victims = self.chosen(attacker, play.ruling), [play.get(id_) for id_ in self.target]
        play.title = f"{attacker.name}: {ability.name}" + (f" on {names(victims)}" if victims else "")
        dodgers = [one for one in victims if one.id in self.dodgers and not one.is_out()]
        for dodger in dodgers:
            check_can_dodge(dodger, ability)
        for victim in victims:
            name_harms(play, victim, victim)
        verdict, amount = self._roll(play, attacker, ability)
        left = {one.id: dodged(play, Circumstances(), play.get(one.id), amount) for one in dodgers if amount}
        if victims:
            damages = [hurt(play, self, play.get(id_), left.get(id_, amount), ability) for id_ in self.target]
            result = headline(damages, *map(play.get, self.target))
        else:
            result = f"{self.after_defences(play, amount, None)} {ability.kind} damage"
            play.step(f"Read out: {result}, before their Defenses and Shield")
        play.headline = f"{verdict}, {result}"

    def _roll(self, play: Play[Adventurer], attacker: Adventurer, ability: Ability) -> tuple[str, int]:
        """The Test's verdict, and the damage for it."""
        if not (self.ability or self.stat):
            text = f"The basic melee attack is a {ability.stat.capitalize()} Test"
            play.step(text, attacker, ruling="basic_melee")
        score = self.test(play, attacker, self.stat or ability.stat, passing="score Mixed or better")
        amount = (score.critical > 0 and ability.critical) or ability.get(score.band.lower()) or "0"
        armed = ", with 1 for the weapon" * self.weapon
        ruling = "criticals" * (score.critical < 0)
        play.step(f"{score.verdict}: {ability.name} deals {amount}{armed}", attacker, ruling=ruling)
        return score.verdict, roll_amount(play, amount, "Damage")
