"""Camp, recovery and new levels."""

from pyrules.engine import (
    REQUIRED,
    Action,
    Choice,
    Choices,
    Number,
    Play,
    Target,
    Targets,
    Toggle,
    counted,
    names,
)
from pyrules.engine.wording import by_name
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.classes import DEBILITIES, MAX_SCORE, STATS
from pyrules.games.dungeon_world.gear import ration_of, spend
from pyrules.games.dungeon_world.harm import half
from pyrules.games.dungeon_world.healing import cure, regain


def can_level(creature: Creature) -> bool:
    """Whether this is a living adventurer with the XP for the next level."""
    return is_adventurer(creature) and creature.xp >= creature.next_level_xp and not creature.is_out()


def why_not_rest(creature: Creature) -> str:
    """Why Make Camp and Recover should wait, or "". The actions allow it, since they heal as `heal` does."""
    return f"{creature.name} is dying, and must take their Last Breath first." * (creature.status == "dying")


class MakeCamp(Action):
    """Heal half of max HP, and eat a ration or offer to."""

    do, label, role = "make_camp", "Make Camp", "heal"
    who = Targets("Who")
    ration = Toggle("Eat a ration")

    def run(self, play: Play[Creature]) -> None:
        play.title = f"Camp for {names(map(play.get, self.who))}"
        gains = []
        for camper in map(play.get, self.who):
            amount = half(play, camper.max_hp)
            play.step(
                f"Half of {camper.max_hp} max HP is {amount}", camper, ruling="halves" * (camper.max_hp % 2)
            )
            gains.append((camper, f"Heals {regain(play, camper, amount)}"))
            self._eat(play, play.get(camper.id))
        play.headline = by_name(gains)

    def _eat(self, play: Play[Creature], camper: Creature) -> None:
        ration = ration_of(camper)
        if ration and self.ration:
            spend(play, camper, ration)
        elif ration:
            play.offer(f"{camper.name} eats a ration", "use_item", who=camper.id, item=ration.name)
        elif self.ration:
            play.step("No ration left to eat", camper)


class Recover(Action):
    """Rest for some days, to regain all HP and lose debilities."""

    do, label, role = "recover", "Recover", "heal"
    who = Targets("Who")
    days = Number("Days of rest", low=1, high=999, default=1, hint="In comfort and safety")
    healer = Toggle("In a healer’s care")
    first = Choices("Debilities to lose first", DEBILITIES)

    def run(self, play: Play[Creature]) -> None:
        play.title = f"Recovery for {names(map(play.get, self.who))}"
        play.headline = f"{counted(self.days, 'day')} of rest"
        for patient in map(play.get, self.who):
            regain(play, patient, patient.max_hp - patient.hp)
            if patient.debilities:
                self._mend(play, play.get(patient.id))

    def _mend(self, play: Play[Creature], patient: Creature) -> None:
        period = 2 if self.healer else 3
        play.step(f"One debility goes for every {period} days", patient, ruling="recovery")
        queue = sorted(patient.debilities, key=lambda debility: debility not in self.first)
        for debility in queue[: self.days // period]:
            patient = cure(play, patient, debility)


class LevelUp(Action):
    """Spend XP on a level, and raise one score."""

    do, label, role = "level_up", "Level up", "follow_up"
    who = Target("Who")
    stat = Choice("Score to raise", STATS, default=REQUIRED)

    def run(self, play: Play[Creature]) -> None:
        hero = self._checked(check_can_act(play.get(self.who)))
        score = hero.get(self.stat)
        after = hero.but(level=hero.level + 1, xp=hero.xp - hero.next_level_xp, **{self.stat: score + 1})
        play.title, play.headline = f"{hero.name} levels up", f"Level {after.level}"
        play.step(f"Level {after.level} costs {hero.next_level_xp} XP, XP {hero.xp} → {after.xp}", hero)
        play.step(f"{STATS[self.stat]} {score} → {score + 1}", hero)
        if self.stat == "con":
            after = (after.but(max_hp=hero.max_hp + 1) if "max_hp" in hero.given else after).with_hp(
                hero.hp + 1
            )
            play.step(f"HP {hero.hp} of {hero.max_hp} → {after.hp} of {after.max_hp}", hero)
        play.put(after)
        play.step("Choose a new move from your class, and add it under Moves", hero)
        if hero.class_ == "wizard":
            play.step("Add a new spell too, of your level or lower", hero)

    def _checked(self, hero: Creature) -> Creature:
        if not is_adventurer(hero):
            raise RulesError("Monsters have no levels.")
        if not can_level(hero):
            raise RulesError(
                f"Level {hero.level + 1} costs {hero.next_level_xp} XP, and {hero.name} has {hero.xp}."
            )
        if hero.get(self.stat) >= MAX_SCORE:
            raise RulesError(f"{STATS[self.stat]} is {MAX_SCORE} already, and no score goes higher.")
        if hero.level >= Creature.level.high:
            raise RulesError(f"The sheet counts levels up to {hero.level}.")
        return hero
