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
from pyrules.games.dungeon_world.attack_lines import as_weapon, own_damage, summed
from pyrules.games.dungeon_world.basic_moves import HACK_AND_SLASH, basic_move
from pyrules.games.dungeon_world.bookkeeping import bonuses_for, end_spell, pay, spend_bonuses, sunder
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.choosing import Effects, Everyone
from pyrules.games.dungeon_world.defences import spell_to_end
from pyrules.games.dungeon_world.effects import DEALING, SLASHING, TARGET_ATTACKS
from pyrules.games.dungeon_world.entries import Addition, Bonus, Item, find
from pyrules.games.dungeon_world.evaluator import (
    STATED,
    Occasion,
    gains,
    modifiers,
    open_gains,
    open_modifiers,
    ruling_of,
)
from pyrules.games.dungeon_world.follow_ups import offer_their_attack
from pyrules.games.dungeon_world.gains import give, tell_spells_on
from pyrules.games.dungeon_world.gear import spend
from pyrules.games.dungeon_world.harm import Blow, highest, outnumbering
from pyrules.games.dungeon_world.line import Line, read_bonus, read_line
from pyrules.games.dungeon_world.moves import remind
from pyrules.games.dungeon_world.words import RANGED

HAZARD_DICE = {"bruises": "d4", "blood": "d6", "bones": "d8", "deadly": "d10"}
SEVERITIES = {
    "bruises": "Bruises and scrapes (d4)",
    "blood": "Spills blood (d6)",
    "bones": "Breaks bones (d8)",
    "deadly": "Could kill a commoner (d10)",
}
RECENT_ATTACKS = 4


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
    move = Text("The move that deals it", limit=100, hidden=True)
    shunt = Text("The ongoing spell that is ended into it", hidden=True)
    sunder = Number("Armor that the targets lose afterwards", high=99, hidden=True)

    def run(self, play: Play[Creature]) -> None:
        attackers = [check_can_act(play.get(id_)) for id_ in self.who]
        verb = "attack" if len(attackers) > 1 else "attacks"
        play.title = f"{names(attackers)} {verb} {names(map(play.get, self.target))}".strip()
        attacker = self._leader(play, attackers) if len(attackers) > 1 else attackers[0]
        remind(play, attacker)
        occasion = self.occasion_for(attacker, play.characters)
        left_out = self._left_out(play, attacker, occasion)
        parts = [part for part in self.parts(attacker, play.characters) if part[0] not in left_out]
        if len(parts) > 1 or len(attackers) == 1:
            added = (f"{name} {line.as_bonus()}".strip() for name, line in parts[1:])
            found = modifiers(attacker, "damage", occasion)
            ruling = "piercing_adds" if sum(bool(line.piercing) for _, line in parts) > 1 else ""
            ruling = ruling or ruling_of(one for one in found if one.name not in left_out)
            play.step("; ".join([f"{parts[0][0]}: {parts[0][1]}", *added]), ruling=ruling)
        line = outnumbering(play, summed(parts, play.ruling("piercing_adds")), len(attackers))
        if line.dice.terms and not self.target and not is_adventurer(attacker):
            play.step(f"For the victim’s player to roll: {line}")
        victims = [play.get(id_) for id_ in self.target]
        dealt = self.strike(play, line, self.target, attacker) > 0
        self._pay(play, attacker, occasion, left_out)
        if self.sunder:
            self._sunder(play)
        if dealt and victims and play.ruling("dealing") == "harmed":
            dealt = any(
                (play.get(one.id).hp, play.get(one.id).stunned) != (one.hp, one.stunned) for one in victims
            )
            if not dealt and gains(attacker, occasion._replace(names=[DEALING])):
                play.step("Nobody is harmed, so no damage is dealt", attacker, ruling="dealing")
        events = [*[DEALING] * dealt, *[SLASHING] * (basic_move(self.move) is HACK_AND_SLASH)]
        give(play, attacker, occasion._replace(names=events))
        for one in attackers:
            tell_spells_on(play, one, TARGET_ATTACKS)
        if self.exposed:
            offer_their_attack(play, attacker)

    def _sunder(self, play: Play[Creature]) -> None:
        name, what = self.move or "Sundered", f"-{self.sunder} armor, until it is repaired"
        for victim in map(play.get, self.target):
            play.step(f"{name}: {what}", victim, ruling="sunder")
            sunder(play, victim, name, -self.sunder)
        if not self.target:
            play.step(f"{name}, to read out: {what}", ruling="sunder")

    def _left_out(self, play: Play[Creature], attacker: Creature, occasion: Occasion) -> list[str]:
        """The names of the bonuses that the table keeps off a move's own damage."""
        if not self.instead:
            return []
        general = [bonus.name for bonus in self._bonuses(attacker, occasion) if not bonus.move]
        general += [found.name for found in modifiers(attacker, "damage", occasion) if not found.effect.on]
        adds = play.ruling("stated_damage") == "add"
        if general:
            text = f"{'Added' if adds else 'Not added'} to the move’s own damage: {', '.join(general)}"
            play.step(text, ruling="stated_damage")
        return [] if adds else general

    def _leader(self, play: Play[Creature], attackers: Sequence[Creature]) -> Creature:
        if any(map(is_adventurer, attackers)):
            raise RulesError("Only monsters attack together. Each adventurer deals their own damage.")
        lines = [summed(self.parts(attacker, play.characters)) for attacker in attackers]
        chosen = highest(play, lines)
        leader = attackers[chosen]
        play.step(
            f"The highest attack is {leader.name}’s {leader.attack or 'damage'}: {lines[chosen]}",
            ruling="highest" if len({str(line) for line in lines}) > 1 else "",
        )
        return leader

    def occasion_for(self, attacker: Creature, everyone: Everyone) -> Occasion:
        """What is happening, for the attacker's moves."""
        weapon = attacker.item(self.weapon) if self.weapon else None
        names = (self.move, DEALING, *[STATED] * bool(self.instead))
        return self.occasion(everyone, *names, weapon=weapon, targets=self.target)

    def in_play(self, everyone: Everyone) -> Effects:
        attacker = everyone[self.who[0]]
        occasion = self.occasion_for(attacker, everyone)
        own = open_modifiers(attacker, ["damage"] if self.instead else ["damage", "die"], occasion)
        after = open_gains(attacker, occasion._replace(names=[DEALING]))
        return [*own, *after, *super().in_play(everyone)]

    def parts(self, attacker: Creature, everyone: Everyone) -> list[tuple[str, Line]]:
        """The base damage, then all that is added to it, in the order of rolling."""
        occasion = self.occasion_for(attacker, everyone)
        own_move = "" if basic_move(self.move) else self.move
        if self.instead:
            parts = [(self.move or "The move’s damage", read_line(self.instead))]
        else:
            dice = [(found.name, read_line(found.by)) for found in modifiers(attacker, "die", occasion)]
            parts = [max([own_damage(attacker), *dice], key=lambda part: part[1].dice.maximum)]
        if occasion.weapon:
            parts.append((occasion.weapon.name, as_weapon(occasion.weapon.tags)))
        if self.extra:
            parts.append(("extra" if self.instead else own_move or "extra", read_bonus(self.extra)))
        bonuses = sorted(self._bonuses(attacker, occasion), key=lambda bonus: bonus.fleeting)  # Moves' last.
        parts += [(bonus.name, read_bonus(bonus.damage)) for bonus in bonuses]
        parts += [(found.name, read_bonus(found.by)) for found in modifiers(attacker, "damage", occasion)]
        if self.shunt:
            level = spell_to_end(attacker, "shunt", self.shunt).level
            parts.append((modifiers(attacker, "shunt")[0].name, read_bonus(f"+{level}")))
        return parts

    def _bonuses(self, attacker: Creature, occasion: Occasion) -> list[Bonus]:
        if self.bonuses is None:
            return [bonus for bonus in bonuses_for(attacker, "damage", occasion) if bonus.on]
        found = {name: find(attacker.bonuses, name) for name in self.bonuses}
        for name, bonus in found.items():
            if bonus is None:
                raise RulesError(f"{attacker.name} has no bonus called {quoted(name)}.")
        return [bonus for bonus in attacker.bonuses if bonus in found.values() and bonus.damage]

    def _pay(self, play: Play[Creature], before: Creature, occasion: Occasion, left_out: list[str]) -> None:
        attacker = play.get(before.id)
        if weapon := occasion.weapon:
            in_melee = {} if weapon.read.has(*RANGED) else {"melee_weapon": weapon.name}
            attacker = play.put(attacker.but(weapon=weapon.name, **in_melee))
        if self.ammo:
            attacker = spend(play, attacker, attacker.item(self.ammo))
        if self.shunt:
            attacker = end_spell(play, attacker, spell_to_end(before, "shunt", self.shunt))
        spend_bonuses(
            play, attacker, [one for one in self._bonuses(before, occasion) if one.name not in left_out]
        )
        kinds = ["damage", *["die"] * (not self.instead), *["shunt"] * bool(self.shunt)]
        for found in (one for kind in kinds for one in modifiers(before, kind, occasion)):
            if found.name not in left_out:
                pay(play, found)


def usual_attack(attacker: Creature, weapon: Item | None, piercing: str = "adds") -> Line:
    """What Deal damage would roll now, with the bonuses that are on."""
    return summed(Attack({"weapon": weapon.name if weapon else ""}).parts(attacker, {}), piercing)
