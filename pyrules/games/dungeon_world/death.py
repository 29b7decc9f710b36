"""Last Breath, and what comes of it."""

from pyrules.dice import parse
from pyrules.engine import REQUIRED, Action, Play, Target, Toggle
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.bookkeeping import pay
from pyrules.games.dungeon_world.character import STATUSES, Creature
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.effects import MISS, STRONG, WEAK
from pyrules.games.dungeon_world.evaluator import modifiers, open_modifiers
from pyrules.games.dungeon_world.move_roll import band_of

_FATES = {
    "stable": ("cheat Death (10+)", "10+: you cheat Death"),
    "bargain": ("be offered a bargain (7-9)", "7-9: Death offers a bargain"),
    "doomed": ("be doomed (6-)", "6-: your fate is sealed, and the GM will say when"),
}


class LastBreath(WithChoices):
    """Roll 2d6 for someone who is dying."""

    do, label, role = "last_breath", "Last Breath", "follow_up"
    who = Target("Who")

    def in_play(self, everyone: Everyone) -> Effects:
        """Only a move that names this roll changes it."""
        found = open_modifiers(everyone[self.who], ["roll"], self.occasion(everyone, self.label))
        return [one for one in found if one.effect.on]

    def run(self, play: Play[Creature]) -> None:
        self.check_choices(play.characters)
        dying = play.get(self.who)
        if dying.status != "dying":
            raise RulesError(f"Only the dying take their Last Breath, and {dying.name} is not dying.")
        play.title = f"{dying.name}’s Last Breath"
        found = modifiers(dying, "roll", self.occasion(play.characters, self.label))
        helping = {one.move.name: one for one in found if one.effect.on}.values()
        how = play.ruling("breath_xp")
        forward = dying.forward if how == "move" else 0
        added = [*(f"{one.name} {one.by}" for one in helping), *[f"forward {forward:+}"] * bool(forward)]
        dice = parse("2d6").plus(forward)
        for one in helping:
            dice = dice.plus(parse(one.by))
            pay(play, one)
        dying = play.get(dying.id)
        roll = play.roll(dice, self.label, who=dying)
        status = {STRONG: "stable", WEAK: "bargain", MISS: "doomed"}[band_of(roll.total)]
        play.judge("success" if status == "stable" else "mixed" if status == "bargain" else "failure")
        for fate, (phrase, _) in _FATES.items():
            play.chance(phrase, fate == status)
        play.step(
            f"{roll}, with {', '.join(added) or 'no modifier'}",
            dying,
            ruling="breath_xp" if dying.forward or status == "doomed" else "",
        )
        for one in helping:
            if one.ruling:
                play.step(f"{one.name} counts, as they are present", dying, ruling=one.ruling)
        after = dying.but(forward=0) if forward else dying
        if status == "doomed" and how != "plain":
            after = after.but(xp=after.xp + 1)
            play.step(f"Mark XP, {dying.xp} → {after.xp}", dying, ruling="breath_xp")
        play.step(_FATES[status][1], dying)
        _meet_fate(play, after, status)


def _meet_fate(play: Play[Creature], hero: Creature, status: str) -> None:
    play.headline, after = STATUSES[status], hero.but(status=status)
    if status == "stable":
        if play.ruling("stable") == "up":
            play.headline, after = "Back up", after.with_hp(max(hero.hp, 1))
        play.step(f"{play.headline}, at {after.hp} HP", hero, ruling="stable")
    play.put(after)


class Bargain(Action):
    """Accept Death's bargain and be stable, or refuse it and die."""

    do, label, role = "bargain", "Death’s bargain", "follow_up"
    who = Target("Who")
    accept = Toggle("Accept the bargain", default=REQUIRED)

    def run(self, play: Play[Creature]) -> None:
        asked = play.get(self.who)
        if asked.status != "bargain":
            raise RulesError(f"Death has offered {asked.name} no bargain.")
        status = "stable" if self.accept else "dead"
        play.title = f"{asked.name} {'accepts' if self.accept else 'refuses'} the bargain"
        play.step("Lives" if self.accept else "Dies", asked)
        _meet_fate(play, asked, status)


class Die(Action):
    """Mark someone who is doomed as dead."""

    do, label, role = "die", "Cross over", "follow_up"
    who = Target("Who")

    def run(self, play: Play[Creature]) -> None:
        doomed = play.get(self.who)
        if doomed.status != "doomed":
            raise RulesError(f"{doomed.name} is not doomed.")
        play.put(doomed.but(status="dead"))
        play.title, play.headline = f"{doomed.name} dies", "Dead"
        play.step("Death claims them", doomed)
