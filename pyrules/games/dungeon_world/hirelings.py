"""Ordering one of the party's hirelings, and a priest's first aid."""

from pyrules.engine import REQUIRED, Play, Target, Text
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.class_sheet import same_name
from pyrules.games.dungeon_world.entries import Hireling, Move, find, swapped
from pyrules.games.dungeon_world.healing import heal, healing_received

ORDER_HIRELINGS = "Order Hirelings"


def hired(everyone: Everyone, hero: Creature) -> list[tuple[Creature, Hireling]]:
    """The hirelings of the hero's side, each after their employer. The hero's own come first."""
    others = (one for one in everyone.values() if one.id != hero.id and one.foe == hero.foe)
    return [(employer, hireling) for employer in (hero, *others) for hireling in employer.hirelings]


def hireling_named(everyone: Everyone, hero: Creature, name: str) -> tuple[Creature, Hireling]:
    """The first of those with this name. Raises RulesError if there is none."""
    party = hired(everyone, hero)
    for employer, hireling in party:
        if find([hireling], name):
            return employer, hireling
    known = ", ".join(hireling.name for _, hireling in party[:12]) or "none"
    raise RulesError(f"The party has no hireling called {quoted(name)}. It has: {known}.")


def order_hireling(play: Play[Creature], hero: Creature, move: Move, name: str) -> list[tuple[str, int]]:
    """What the hireling adds to the roll. Their loyalty forward is spent."""
    if not same_name(move.name, ORDER_HIRELINGS):
        raise RulesError(f"A hireling’s loyalty counts only for {ORDER_HIRELINGS}.")
    employer, hireling = hireling_named(play.characters, hero, name)
    if hireling.forward:
        play.put(employer.but(hirelings=swapped(employer.hirelings, hireling, hireling.but(forward=0))))
    return hireling.loyalty_parts()


class FirstAid(WithChoices):
    """A hired priest heals twice their skill, and the patient takes -1 forward."""

    do, label, role = "first_aid", "First Aid", "follow_up"
    who = Target("Patient")
    hireling = Text("Priest", default=REQUIRED)

    def in_play(self, everyone: Everyone) -> Effects:
        return healing_received(everyone, [self.who], self.occasion(everyone))

    def run(self, play: Play[Creature]) -> None:
        self.check_choices(play.characters)
        _, priest = hireling_named(play.characters, play.get(self.who), self.hireling)
        if not priest.priest:
            raise RulesError(f"{priest.name} is no priest, and gives no first aid.")
        play.title = f"{priest.name} tends {play.get(self.who).name}"
        play.step(f"{priest.as_('priest')}: 2 × {priest.priest} = {2 * priest.priest}")
        heal(play, str(2 * priest.priest), [self.who], self.occasion(play.characters))
        patient = play.get(self.who)
        play.step("It hurts: -1 forward", play.put(patient.but(forward=patient.forward - 1)))
