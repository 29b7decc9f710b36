"""Regaining HP, and gaining and losing conditions."""

from collections.abc import Sequence

from pyrules.dice import Expression, parse
from pyrules.engine import REQUIRED, Action, Choice, Dice, Play, Target, Targets, Text, Toggle, names
from pyrules.engine.wording import by_name, read_out
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.bookkeeping import bonuses_for, pay, spend_bonuses
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.effects import DEBILITY, HEALING
from pyrules.games.dungeon_world.entries import read_healing
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers, open_gains, open_modifiers
from pyrules.games.dungeon_world.gains import give
from pyrules.games.dungeon_world.harm import doubled, suffer

STUN = "stun"


def check_can_heal(patient: Creature) -> Creature:
    """Refuse healing for the dead, and otherwise give the patient back."""
    if patient.is_out():
        raise RulesError(f"{patient.name} is dead, and cannot be healed. The GM can overrule that.")
    return patient


def regain(play: Play[Creature], patient: Creature, amount: int) -> int:
    """Restore HP up to the maximum. Gives how many were regained."""
    gained = min(amount, check_can_heal(patient).max_hp - patient.hp)
    if gained and patient.status == "dying" and play.ruling("rescue") == "waits":
        play.step("Dying: healing does nothing before Last Breath", patient, ruling="rescue")
        gained = amount = 0
    after = play.put(patient.with_hp(patient.hp + gained)) if gained else patient
    play.chart("HP regained", gained, patient)
    capped = ", the maximum" if gained < amount else ""
    play.step(f"Regains {gained}, HP {patient.hp} → {after.hp}{capped}", patient)
    if after.status != patient.status:
        dying = patient.status == "dying"
        play.step("No longer dying" if dying else "Back on their feet", patient, ruling="rescue" * dying)
    return gained


def heal(
    play: Play[Creature],
    amount: str,
    patients: Sequence[str],
    occasion: Occasion,
    healer: Creature | None = None,
    *,
    double: bool = False,
) -> int:
    """Roll the healing once for all the patients, or to read out. Gives the HP that they regained in all."""
    for patient in patients:
        check_can_heal(play.get(patient))
    dice, for_others = read_healing(amount), Expression()
    if healer:
        dice, for_others = _with_healers_moves(play, healer, dice, occasion)
    roll = play.roll(dice, "Healing")
    total = max(roll.total, 0)
    if roll.expression.terms:
        play.step(str(roll))
    total = doubled(play, total) if double else total
    more = play.roll(for_others, "Healing for others")
    if more.total:
        play.step(f"The others also get {more}" + ", doubled" * double)
    gains = []
    for one in map(play.get, patients):
        own = total + (0 if healer and one.id == healer.id else more.total * (1 + double))
        own += added_healing(play, one, "healed", occasion)
        gains.append((one, regain(play, play.get(one.id), max(own, 0))))
    play.headline = by_name([(one, f"Heals {gain}") for one, gain in gains]) or read_out(f"heal {total} HP")
    if not patients:
        play.chart("HP regained", total)
        play.step(f"Read out: heal {total} HP, up to the maximum")
    return sum(gain for _, gain in gains) if patients else total


def _with_healers_moves(
    play: Play[Creature], healer: Creature, dice: Expression, occasion: Occasion
) -> tuple[Expression, Expression]:
    """The dice for every patient, and those that a healer who is among the patients does not get."""
    bonuses = [bonus for bonus in bonuses_for(healer, "healing", occasion) if bonus.on]
    found, for_others = modifiers(healer, "healing", occasion), Expression()
    for bonus in bonuses:
        play.step(f"{bonus.name}: {bonus.healing}", healer)
        dice = dice.plus(parse(bonus.healing))
    spend_bonuses(play, healer, bonuses)
    for one in found:
        play.step(f"{one.name}: {one.by}", healer, ruling=one.ruling)
        if one.effect.when == "someone_else" and healer.id in occasion.targets:
            for_others = for_others.plus(parse(one.by))
        else:
            dice = dice.plus(parse(one.by))
        pay(play, one)
    return dice, for_others


def added_healing(play: Play[Creature], patient: Creature, changes: str, occasion: Occasion) -> int:
    """Roll what moves of this kind add to the healing that someone gets. One move counts once."""
    total = 0
    for found in {one.move.name: one for one in modifiers(patient, changes, occasion)}.values():
        roll = play.roll(parse(found.by), found.name, who=patient)
        play.step(f"{found.name}: {roll} more", patient, ruling=found.ruling)
        total += roll.total
        pay(play, found)
    return total


def healing_received(everyone: Everyone, patients: Sequence[str], occasion: Occasion) -> Effects:
    """The effects on healing that these patients get from anyone."""
    return [found for id_ in patients for found in open_modifiers(everyone[id_], ["healed"], occasion)]


def cure(play: Play[Creature], patient: Creature, debility: str) -> Creature:
    """Remove a debility. Gives the patient afterwards."""
    play.step(f"No longer {DEBILITIES[debility]}", patient)
    after = patient.but(debilities=tuple(one for one in patient.debilities if one != debility))
    return play.put(after.but(days_rested=0) if after.days_rested and not after.debilities else after)


class Heal(WithChoices):
    """Regain HP."""

    do, label, role = "heal", "Heal", "heal"
    who = Targets("Who")
    amount = Dice("HP to heal", check=read_healing, default=REQUIRED)

    def in_play(self, everyone: Everyone) -> Effects:
        return healing_received(everyone, self.who, self.occasion(everyone))

    def run(self, play: Play[Creature]) -> None:
        self.check_choices(play.characters)
        play.title = f"Heal {names(map(play.get, self.who))}"
        heal(play, self.amount, self.who, self.occasion(play.characters))


class GiveHealing(WithChoices):
    """Heal others, or roll a number to read out."""

    do, label, role = "give_healing", "Heal someone", "follow_up"
    who = Target("Healer")
    target = Targets("Patient", default=())
    amount = Dice("HP to heal", check=read_healing, default=REQUIRED)
    move = Text("The move that heals", limit=100, hidden=True)
    transfer = Toggle("The healer takes the damage that is healed", hidden=True)
    doubled = Toggle("The total is doubled", hidden=True)

    def in_play(self, everyone: Everyone) -> Effects:
        healer, occasion = everyone[self.who], self.occasion(everyone, self.move, targets=self.target)
        added, after = open_modifiers(healer, ["healing"], occasion), open_gains(healer, Occasion([HEALING]))
        return [*added, *after, *healing_received(everyone, self.target, occasion)]

    def run(self, play: Play[Creature]) -> None:
        self.check_choices(play.characters)
        healer = play.get(self.who)
        if healer.is_out():
            raise RulesError(f"{healer.name} is dead, and heals nobody.")
        play.title = f"{healer.name} heals {names(map(play.get, self.target)) or 'someone'}"
        occasion = self.occasion(play.characters, self.move, targets=self.target)
        healed = heal(play, self.amount, self.target, occasion, healer, double=self.doubled)
        give(play, healer, occasion._replace(names=[HEALING]))
        if self.transfer:
            play.step(f"{self.move or 'The move'} passes the {healed} on to you", healer, ruling="transfer")
            play.headline += f". {healer.name}: {suffer(play, play.get(healer.id), healed)}"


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
                if self.name not in creature.debilities:
                    give(play, creature, Occasion([DEBILITY]))
