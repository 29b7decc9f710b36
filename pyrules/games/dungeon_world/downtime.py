"""Camp and recovery."""

from pyrules.engine import Action, Choices, Number, Play, Targets, Toggle, counted, names
from pyrules.engine.wording import by_name
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers, open_gains, open_modifiers
from pyrules.games.dungeon_world.gains import give
from pyrules.games.dungeon_world.gear import needs_no_ration, ration_of, spend
from pyrules.games.dungeon_world.harm import half
from pyrules.games.dungeon_world.healing import added_healing, cure, regain

_AT_CAMP = ("camp", "healed", "ration")


def why_not_rest(creature: Creature) -> str:
    """Why Make Camp and Recover should wait, or "". The actions allow it, since they heal as `heal` does."""
    return f"{creature.name} is dying, and must take their Last Breath first." * (creature.status == "dying")


class MakeCamp(WithChoices):
    """Heal half of max HP, and eat a ration or offer to."""

    do, label, role = "make_camp", "Make Camp", "heal"
    who = Targets("Who")
    ration = Toggle("Eat a ration")

    def in_play(self, everyone: Everyone) -> Effects:
        occasion, campers = self.occasion(everyone, self.label), [everyone[id_] for id_ in self.who]
        found = [one for camper in campers for one in open_modifiers(camper, _AT_CAMP, occasion)]
        return [*found, *(one for camper in campers for one in open_gains(camper, occasion))]

    def run(self, play: Play[Creature]) -> None:
        self.check_choices(play.characters)
        play.title = f"Camp for {names(map(play.get, self.who))}"
        occasion, gains = self.occasion(play.characters, self.label), []
        for camper in map(play.get, self.who):
            amount = half(play, camper.max_hp)
            play.step(
                f"Half of {camper.max_hp} max HP is {amount}", camper, ruling="halves" * (camper.max_hp % 2)
            )
            amount += added_healing(play, camper, "camp", occasion) + _in_sanctuary(play, camper, occasion)
            amount = max(amount, 0)
            gains.append((camper, f"Heals {regain(play, play.get(camper.id), amount)}"))
            if not needs_no_ration(play, camper, occasion):
                self._eat(play, play.get(camper.id))
            _refresh(play, play.get(camper.id), mends=play.ruling("mending") == "camp")
        for camper in map(play.get, self.who):
            give(play, camper, occasion)
        play.headline = by_name(gains)

    def _eat(self, play: Play[Creature], camper: Creature) -> None:
        ration = ration_of(camper)
        if ration and self.ration:
            spend(play, camper, ration)
        elif ration:
            play.offer(f"{camper.name} eats a ration", "use_item", who=camper.id, item=ration.name)
        elif self.ration:
            play.step("No ration left to eat", camper)


def _in_sanctuary(play: Play[Creature], camper: Creature, occasion: Occasion) -> int:
    """What moves that add to healing received add to a night's rest."""
    counts = play.ruling("camp_healing") == "sanctuary"
    for found in modifiers(camper, "healed", occasion)[:1]:
        verb = "adds" if counts else "does not add"
        play.step(f"{found.name} {verb} to a night’s rest", camper, ruling="camp_healing")
    return added_healing(play, camper, "healed", occasion) if counts else 0


def _refresh(play: Play[Creature], rested: Creature, *, mends: bool = True) -> None:
    if worn := [one.name for one in rested.hirelings if one.worn]:
        if mends:
            rested = play.put(rested.but(hirelings=tuple(one.but(worn=0) for one in rested.hirelings)))
        play.step(f"{'Mended' if mends else 'Not mended yet'}: {', '.join(worn)}", rested, ruling="mending")
    if rested.spent:
        play.put(rested.but(spent=()))
        play.step(f"Ready again: {', '.join(rested.spent)}", rested)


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
            _refresh(play, play.get(patient.id))
            if patient.debilities:
                self._mend(play, play.get(patient.id))

    def _mend(self, play: Play[Creature], patient: Creature) -> None:
        period = 2 if self.healer else 3
        play.step(f"One debility goes for every {period} days", patient, ruling="recovery")
        queue = sorted(patient.debilities, key=lambda debility: debility not in self.first)
        carries = play.ruling("recovery") == "carried"
        cured, left = divmod(self.days + patient.days_rested * carries, period)
        for debility in queue[:cured]:
            patient = cure(play, patient, debility)
        if (left := left if carries and patient.debilities else 0) != patient.days_rested:
            play.put(patient.but(days_rested=left))
        if left:
            play.step(f"{counted(left, 'day')} toward the next", patient)
