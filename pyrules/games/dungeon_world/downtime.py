"""Camp and recovery."""

from pyrules.engine import (
    Action,
    Choices,
    Number,
    Play,
    Targets,
    Toggle,
    counted,
    names,
)
from pyrules.engine.wording import by_name
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.gear import ration_of, spend
from pyrules.games.dungeon_world.harm import half
from pyrules.games.dungeon_world.healing import cure, regain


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
