"""Taking damage, dealing it, and hazards."""

from collections.abc import Sequence

from pyrules.dice import parse
from pyrules.engine import (
    REQUIRED,
    Choice,
    Dice,
    ListOf,
    Maybe,
    Number,
    Play,
    Record,
    Targets,
    Text,
    Toggle,
    names,
)
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.character import RANGED, Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.entries import Addition, Bonus, Item, find
from pyrules.games.dungeon_world.gear import spend
from pyrules.games.dungeon_world.harm import Blow, highest, outnumbering, spend_bonuses
from pyrules.games.dungeon_world.line import Line, read_bonus, read_line
from pyrules.games.dungeon_world.moves import offer_their_attack, remind
from pyrules.games.dungeon_world.tags import read_tags

HAZARD_DICE = {"bruises": "d4", "blood": "d6", "bones": "d8", "deadly": "d10"}
SEVERITIES = {
    "bruises": "Bruises and scrapes (d4)",
    "blood": "Spills blood (d6)",
    "bones": "Breaks bones (d8)",
    "deadly": "Could kill a commoner (d10)",
}
RECENT_ATTACKS = 4
TOLD = ("messy", "forceful")  # Tags that change no number, but that the GM should hear.


class Memory(Record):
    """The table's recent attacks, to pick again."""

    recent = ListOf("Recent attacks", Text("Attack"))


class TakeDamage(Blow):
    """Take a hit from one attacker or several."""

    do, label, role = "take_damage", "Take damage", "take"
    who = Targets("Who")
    damage = ListOf("Damage", Dice("Damage", check=read_line, default=REQUIRED), default=REQUIRED)
    piercing = Number("Piercing", high=999)
    ignores_armor = Toggle("Ignores armor")
    stun = Toggle("Stun damage", rare=True)
    others = Number("More attackers", high=499, rare=True, hint="With the same attack or a weaker one")

    def run(self, play: Play[Creature]) -> None:
        play.title = f"Hit on {names(map(play.get, self.who))}"
        first, *rest = map(read_line, self.damage)
        lines = [self._tagged(first), *rest]
        line = lines[highest(play, lines)]
        attack = line.named()
        if len(set(lines)) > 1:
            play.step(f"The highest of {len(lines)} attacks is {attack}", ruling="highest")
            if line != lines[0] != first:
                play.step(f"The tags that were set belong to {lines[0].named()}, and do not count")
        elif line.name:
            play.step(attack)
        self.strike(play, outnumbering(play, line, len(lines) + self.others), self.who)
        if line.dice.terms:
            recent = tuple(dict.fromkeys((attack, *play.state(Memory).recent)))
            play.put_state(play.state(Memory).but(recent=recent[:RECENT_ATTACKS]))

    def _tagged(self, line: Line) -> Line:
        tags = Line(ignores_armor=self.ignores_armor, stun=self.stun)
        return line.plus(tags)._replace(piercing=self.piercing or line.piercing)


class Hazard(Blow):
    """Take damage from the surroundings, by how bad it can be."""

    do, label, role = "hazard", "Hazard", "take"
    who = Targets("Who")
    severity = Choice("Worst it can do", SEVERITIES, default=REQUIRED)
    ignores_armor = Toggle("Ignores armor", hint="Huge things, magic and poison ignore armor")

    def run(self, play: Play[Creature]) -> None:
        play.title = f"Hazard to {names(map(play.get, self.who))}"
        play.step(SEVERITIES[self.severity])
        self.strike(play, Line(parse(HAZARD_DICE[self.severity]), ignores_armor=self.ignores_armor), self.who)


class Attack(Blow):
    """Deal a character's damage, with their weapon and bonuses."""

    do, label, role = "attack", "Deal damage", "deal"
    who = Targets("Attacker")
    target = Targets("Target", default=())
    weapon = Text("Weapon")
    extra = Addition("Extra damage", check=read_bonus, hint="Such as +1d4-1")
    instead = Dice("Instead of your damage", check=read_line, rare=True, hint="Where a move states its own")
    bonuses = Maybe(ListOf("Bonuses", Text("Bonus"), once=True), hidden=True)
    ammo = Text("Spend 1 ammo from", rare=True)
    exposed = Toggle("The enemy attacks in return", hidden=True)

    def run(self, play: Play[Creature]) -> None:
        attackers = [check_can_act(play.get(id_)) for id_ in self.who]
        verb = "attack" if len(attackers) > 1 else "attacks"
        play.title = f"{names(attackers)} {verb} {names(map(play.get, self.target))}".strip()
        attacker = self._leader(play, attackers) if len(attackers) > 1 else attackers[0]
        remind(play, attacker)
        parts = self.parts(attacker)
        if len(parts) > 1 or len(attackers) == 1:
            added = (f"{name} {line.as_bonus()}".strip() for name, line in parts[1:])
            ruling = "piercing_adds" if sum(bool(line.piercing) for _, line in parts) > 1 else ""
            play.step("; ".join([f"{parts[0][0]}: {parts[0][1]}", *added]), ruling=ruling)
        line = outnumbering(play, _sum(parts), len(attackers))
        if line.dice.terms and not self.target and not is_adventurer(attacker):
            play.step(f"For the victim’s player to roll: {line}")
        self.strike(play, line, self.target, attacker)
        self._pay(play, play.get(attacker.id))
        if self.exposed:
            offer_their_attack(play, attacker)

    def _leader(self, play: Play[Creature], attackers: Sequence[Creature]) -> Creature:
        if any(map(is_adventurer, attackers)):
            raise RulesError("Only monsters attack together. Each adventurer deals their own damage.")
        lines = [_sum(self.parts(attacker)) for attacker in attackers]
        chosen = highest(play, lines)
        leader = attackers[chosen]
        play.step(
            f"The highest attack is {leader.name}’s {leader.attack or 'damage'}: {lines[chosen]}",
            ruling="highest" if len({str(line) for line in lines}) > 1 else "",
        )
        return leader

    def parts(self, attacker: Creature) -> list[tuple[str, Line]]:
        """The base damage, then all that is added to it, in the order of rolling."""
        parts = [("The move’s damage", read_line(self.instead)) if self.instead else _own_damage(attacker)]
        if self.weapon:
            weapon = attacker.item(self.weapon)
            parts.append((weapon.name, _as_weapon(weapon.tags)))
        if self.extra:
            parts.append(("extra", read_bonus(self.extra)))
        return parts + [(bonus.name, read_bonus(bonus.damage)) for bonus in self._bonuses(attacker)]

    def _bonuses(self, attacker: Creature) -> list[Bonus]:
        if self.bonuses is None:
            return [bonus for bonus in attacker.bonuses if bonus.on and bonus.damage]
        found = {name: find(attacker.bonuses, name) for name in self.bonuses}
        for name, bonus in found.items():
            if bonus is None:
                raise RulesError(f"{attacker.name} has no bonus called {quoted(name)}.")
        return [bonus for bonus in attacker.bonuses if bonus in found.values() and bonus.damage]

    def _pay(self, play: Play[Creature], attacker: Creature) -> None:
        if self.weapon:
            weapon = attacker.item(self.weapon)
            in_melee = {} if weapon.read.has(*RANGED) else {"melee_weapon": weapon.name}
            attacker = play.put(attacker.but(weapon=weapon.name, **in_melee))
        if self.ammo:
            attacker = spend(play, attacker, attacker.item(self.ammo))
        spend_bonuses(play, attacker, [bonus.name for bonus in self._bonuses(attacker)])


def _own_damage(attacker: Creature) -> tuple[str, Line]:
    if not attacker.damage:
        raise RulesError(f"{attacker.name} has no damage listed. Give it some, or state the damage.")
    line = _listed(attacker)
    return attacker.attack or line.name or "Base damage", line


def _listed(attacker: Creature) -> Line:
    """The damage line with the attack's tags. Piercing that is printed in both counts once."""
    line = read_line(attacker.damage)
    try:
        tags = _as_weapon(attacker.attack_tags)
    except RulesError as error:
        raise RulesError(f"{attacker.name}’s attack tags: {error}") from None
    return line.plus(tags)._replace(piercing=max(line.piercing, tags.piercing))


def _as_weapon(tags: str) -> Line:
    added = read_tags(tags).attack
    return added._replace(tags=tuple(tag for tag in TOLD if tag in added.tags))


def attack_in_brief(monster: Creature) -> str:
    """A monster's attack as short text that reads back the same, such as Bite (d8+1)."""
    try:
        line = _listed(monster)
    except RulesError:  # Using it says what is wrong.
        return monster.damage
    return line._replace(name=monster.attack or line.name).named()


def usual_attack(attacker: Creature, weapon: Item | None) -> Line:
    """What Deal damage would roll now, with the bonuses that are on."""
    return _sum(Attack({"weapon": weapon.name if weapon else ""}).parts(attacker))


def _sum(parts: Sequence[tuple[str, Line]]) -> Line:
    total = Line()
    for _, line in parts:
        total = total.plus(line)
    return total
