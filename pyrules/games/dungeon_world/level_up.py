"""Level Up."""

from pyrules.engine import (
    REQUIRED,
    Action,
    Choice,
    Play,
    Target,
)
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.classes import MAX_SCORE, STATS


def can_level(creature: Creature) -> bool:
    """Whether this is a living adventurer with the XP for the next level."""
    return is_adventurer(creature) and creature.xp >= creature.next_level_xp and not creature.is_out()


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
