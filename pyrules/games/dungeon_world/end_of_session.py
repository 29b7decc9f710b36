"""End of Session: XP for a resolved bond, for alignment and for the three questions."""

import re

from pyrules.engine import Action, Group, MapOf, Play, Record, Table, Targets, Text, Toggle, names
from pyrules.engine.wording import by_name
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.level_up import can_level

QUESTIONS = ("learned", "overcame", "looted")
BLANK = re.compile("_{2,}")


def party_of(table: Table) -> list[Creature]:
    """The living adventurers who are not foes."""
    everyone = table.named(table.characters, Creature)
    return [one for one in everyone if is_adventurer(one) and not one.foe and not one.is_out()]


class BondChange(Record):
    """The bond that someone resolves, and the one that they write."""

    resolved = Text("Resolved bond", limit=1000)
    new = Text("New bond", limit=1000)
    about = Text("Name for the blank", limit=100)

    def written(self, hero: Creature) -> str:
        """The new bond, with the name in its blank."""
        if BLANK.search(self.new) and not self.about:
            raise MissingError(f"Whom {hero.name}’s new bond is with")
        return Creature.bonds.item.read(BLANK.sub(lambda _: self.about, self.new))


class EndOfSession(Action):
    """Mark the XP that a session earned, and replace the bonds that it resolved."""

    do, label, lengthy = "end_of_session", "End of Session", True
    who = Targets("Who")
    bond = Targets("Resolved a bond", default=())
    bonds = MapOf("Bonds", Group("Bond", BondChange))
    alignment = Targets("Fulfilled their alignment", default=())
    learned = Toggle("We learned something new and important about the world")
    overcame = Toggle("We overcame a notable enemy")
    looted = Toggle("We looted a memorable treasure")

    def run(self, play: Play[Creature]) -> None:
        if absent := [id_ for id_ in (*self.bond, *self.alignment) if id_ not in self.who]:
            raise RulesError(f"{play.get(absent[0]).name} is not among those who end the session.")
        if unresolved := [id_ for id_ in self.bonds if id_ not in self.bond]:
            raise RulesError(f"{play.get(unresolved[0]).name} is not among those who resolved a bond.")
        party = [check_can_act(play.get(id_)) for id_ in self.who]
        gains = [(hero, f"+{self._mark(play, hero)} XP") for hero in party]
        play.title = f"End of Session for {names(party)}"
        play.headline = by_name(gains) if party[1:] else gains[0][1]
        for hero in filter(can_level, map(play.get, self.who)):
            play.offer(f"Level up {hero.name}", "level_up", who=hero.id)

    def _mark(self, play: Play[Creature], hero: Creature) -> int:
        if not is_adventurer(hero):
            raise RulesError(f"{hero.name} is a monster, and marks no XP.")
        if hero.id in self.bonds:
            hero = _rewritten(play, hero, self.bonds[hero.id])
        earned = {"bond": hero.id in self.bond, "alignment": hero.id in self.alignment}
        reasons = [name for name, met in (earned | {key: self.get(key) for key in QUESTIONS}).items() if met]
        after = play.put(hero.edited({"xp": hero.xp + len(reasons)}))
        sum_ = ", ".join(f"{reason} +1" for reason in reasons)
        play.step(f"XP {hero.xp} → {after.xp}: {sum_}" if reasons else f"XP stays {hero.xp}", hero)
        return len(reasons)


def _rewritten(play: Play[Creature], hero: Creature, change: BondChange) -> Creature:
    bonds = list(hero.bonds)
    if change.resolved:
        if change.resolved not in bonds:
            raise RulesError(f"{hero.name} has no bond {quoted(change.resolved)}.")
        bonds.remove(change.resolved)
        play.step(f"Resolved: {change.resolved}", hero)
    if change.new:
        bonds.append(change.written(hero))
        play.step(f"New bond: {bonds[-1]}", hero)
    return hero.edited({"bonds": bonds})
