"""Level Up, and taking later what a level earned. The playbooks' rules for both load on first use."""

from pyrules.engine import REQUIRED, Action, Choice, ListOf, Play, Target, Text
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.classes import MAX_SCORE, STATS
from pyrules.games.dungeon_world.owed import LAST_LEVEL, moves_owed, owed_in_words, owed_level


def can_level(creature: Creature) -> bool:
    """Whether this is a living adventurer with the XP for the next level."""
    return is_adventurer(creature) and creature.xp >= creature.next_level_xp and not creature.is_out()


class Advance(Action):
    """The choice of a new move and of new spells."""

    role, lengthy = "follow_up", True
    who = Target("Who")
    move = Text("Move", limit=100)
    borrow = Text("Further move", limit=100)
    picks = ListOf("Picks", Text("Pick", default=REQUIRED))
    spell = ListOf("Spell", Text("Spell", limit=100, default=REQUIRED))

    def _take(self, play: Play[Creature], level: int, *, new_level: bool) -> None:
        from pyrules.games.dungeon_world import advancing

        if not self.move and (stray := self.borrow or "".join(self.picks[:1])):
            raise RulesError(f"{quoted(stray)} can only come with a new move.")
        if self.move:
            moves = advancing.take_move(play, play.get(self.who), level, self.move, self.borrow)
            advancing.take_picks(play, play.get(self.who), advancing.asking_move(moves), self.picks)
            play.headline = ": ".join(filter(None, (play.headline, moves[0].name)))
        if self.spell:
            advancing.take_spells(play, play.get(self.who), self.spell, new_level=new_level)
        hero = play.get(self.who)
        if owed := owed_in_words(hero):
            play.step(f"Still to choose, now or later: {owed}", hero, ruling="owed")
            play.headline += f", with {owed} to choose" * bool(hero.class_moves and play.headline)


class TakeOwed(Advance):
    """Choose a move or spells that earlier levels earned."""

    do, label = "take_owed", "Choose what is owed"

    def run(self, play: Play[Creature]) -> None:
        # What is chosen now fixes the level that they cast at, as a Level Up does.
        hero = play.put(check_can_act(play.get(self.who)).as_ruled(play.ruling))
        if self.move and not moves_owed(hero):
            raise RulesError(f"{hero.name} has a move for every level, so {quoted(self.move)} is not owed.")
        if not (self.move or self.spell):
            raise MissingError("A move" if moves_owed(hero) else "A spell")
        play.title = f"{hero.name} takes {'a move' if self.move else 'a spell'}"
        self._take(play, owed_level(hero), new_level=False)
        if owed_in_words(play.get(self.who)):
            play.offer("Choose the next", self.do, who=hero.id)


class LevelUp(Advance):
    """Spend XP on a level, raise one score, and take that level's move and spell."""

    do, label = "level_up", "Level up"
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
        if undated := hero.undated_casting:  # A move that was edited in must rise from where it casts now.
            since = hero.as_ruled(play.ruling).casting_since
            after = after.but(casting_since={**dict.fromkeys(undated, hero.level), **since})
        play.put(after)
        self._take(play, after.level, new_level=True)
        if after.level > LAST_LEVEL:
            ways = "retire, take an apprentice or change class"
            play.step(f"Past level {LAST_LEVEL} the book has you {ways} instead", hero, ruling="past_ten")
        elif not self.move and not moves_owed(after):
            play.step("Choose a new move from your class, and add it under Moves", hero)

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
