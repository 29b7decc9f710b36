"""Regaining HP, and gaining and losing conditions."""

from collections.abc import Sequence

from pyrules.engine import REQUIRED, Action, Choice, Dice, Play, Target, Targets, Toggle, names
from pyrules.engine.wording import by_name, read_out
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.entries import read_healing

STUN = "stun"


def check_can_heal(patient: Creature) -> Creature:
    """Refuse healing for the dead, and otherwise give the patient back."""
    if patient.is_out():
        raise RulesError(f"{patient.name} is dead, and cannot be healed. The GM can overrule that.")
    return patient


def regain(play: Play[Creature], patient: Creature, amount: int) -> int:
    """Restore HP up to the maximum. Gives how many were regained."""
    gained = min(amount, check_can_heal(patient).max_hp - patient.hp)
    after = play.put(patient.with_hp(patient.hp + gained)) if gained else patient
    play.chart("HP regained", gained, patient)
    capped = ", the maximum" if gained < amount else ""
    play.step(f"Regains {gained}, HP {patient.hp} → {after.hp}{capped}", patient)
    if after.status != patient.status:
        dying = patient.status == "dying"
        play.step("No longer dying" if dying else "Back on their feet", patient, ruling="rescue" * dying)
    return gained


def heal(play: Play[Creature], amount: str, patients: Sequence[str]) -> None:
    """Roll the healing once for all the patients. With no patient, the number is read out."""
    for patient in patients:
        check_can_heal(play.get(patient))
    roll = play.roll(read_healing(amount), "Healing")
    total = max(roll.total, 0)
    if roll.expression.terms:
        play.step(str(roll))
    gains = [(one, f"Heals {regain(play, one, total)}") for one in map(play.get, patients)]
    play.headline = by_name(gains) or read_out(f"heal {total} HP")
    if not patients:
        play.chart("HP regained", total)
        play.step(f"Read out: heal {total} HP, up to the maximum")


def cure(play: Play[Creature], patient: Creature, debility: str) -> Creature:
    """Remove a debility. Gives the patient afterwards."""
    play.step(f"No longer {DEBILITIES[debility]}", patient)
    return play.put(patient.but(debilities=tuple(one for one in patient.debilities if one != debility)))


class Heal(Action):
    """Regain HP."""

    do, label, role = "heal", "Heal", "heal"
    who = Targets("Who")
    amount = Dice("HP to heal", check=read_healing, default=REQUIRED)

    def run(self, play: Play[Creature]) -> None:
        play.title = f"Heal {names(map(play.get, self.who))}"
        heal(play, self.amount, self.who)


class GiveHealing(Action):
    """Heal others, or roll a number to read out."""

    do, label, role = "give_healing", "Heal someone", "follow_up"
    who = Target("Healer")
    target = Targets("Patient", default=())
    amount = Dice("HP to heal", check=read_healing, default=REQUIRED)

    def run(self, play: Play[Creature]) -> None:
        healer = play.get(self.who)
        if healer.is_out():
            raise RulesError(f"{healer.name} is dead, and heals nobody.")
        play.title = f"{healer.name} heals {names(map(play.get, self.target)) or 'someone'}"
        heal(play, self.amount, self.target)


class Condition(Action):
    """Add or clear a debility, or the stun from stun damage."""

    do, label, role = "condition", "Debility or stun", "condition"
    who = Targets("Who")
    name = Choice("Condition", {STUN: "Stunned by damage", **DEBILITIES}, default=REQUIRED)
    clear = Toggle("Clear it")

    def run(self, play: Play[Creature]) -> None:
        label = Condition.name.choices[self.name]
        play.title = f"{names(map(play.get, self.who))}: {'no longer ' * self.clear}{label}"
        for creature in map(play.get, self.who):
            if creature.is_out():
                play.step("Already dead: nothing changes", creature)
            elif self.name == STUN:
                play.put(creature.but(stunned=not self.clear))
                play.step("No longer stunned" if self.clear else label, creature)
            elif self.clear:
                cure(play, creature, self.name)
            elif not is_adventurer(creature):
                play.step("A monster has no stats for a debility to lower", creature)
            else:
                play.put(creature.but(debilities=tuple(dict.fromkeys((*creature.debilities, self.name)))))
                play.step(f"{label}: -1 to that modifier", creature)
