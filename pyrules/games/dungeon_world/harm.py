"""From a damage line to lost HP: the steps that every hit goes through."""

from collections.abc import Sequence
from fractions import Fraction

from pyrules.dice import mean
from pyrules.engine import Choice, Hit, Maybe, Number, Play, Text, Toggle, counted
from pyrules.engine.wording import hit_results
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.entries import swapped
from pyrules.games.dungeon_world.line import Line

NOBODY = "nobody"


def highest(play: Play[Creature], lines: Sequence[Line]) -> int:
    """The index of the highest of several attacks, which is the one that is rolled."""

    def rank(line: Line) -> tuple[Fraction | int, ...]:
        measures = (line.dice.maximum, mean(line.dice))
        first, second = measures if play.ruling("highest") == "maximum" else measures[::-1]
        return first, second, line.ignores_armor, line.piercing

    return lines.index(max(dict.fromkeys(lines), key=rank)) if len(set(lines)) > 1 else 0


def outnumbering(play: Play[Creature], line: Line, attackers: int) -> Line:
    """The damage with +1 for each attacker after the first."""
    if attackers > 1:
        play.step(f"+{attackers - 1} for {counted(attackers - 1, 'attacker')} after the first")
    return line._replace(dice=line.dice.plus(attackers - 1))


def half(play: Play[Creature], amount: int) -> int:
    """Half of an amount, rounded as the table has ruled."""
    return (amount + (play.ruling("halves") == "up")) // 2


class Blow(Hit):
    """An action that ends in damage."""

    halve = Toggle("Halved by Defend", rare=True)
    cover = Number("Cover", high=2, rare=True, hint="1 for partial cover, 2 for major cover")
    cancel_armor = Text("Cancel it with a point of this item’s armor", rare=True)
    cancel_debility = Maybe(Choice("Cancel it by taking a debility", DEBILITIES), rare=True)
    defender = Text("Whose Defend hold halves it", hidden=True)

    def strike(
        self, play: Play[Creature], line: Line, victims: Sequence[str], attacker: Creature | None = None
    ) -> None:
        """Roll the damage once, and deal it to each victim. With no victim it is read out."""
        total = self._halved(play, _rolled(play, line, attacker), victims)
        if not victims:
            self._read_out(play, line, total)
        results = [(one, self._land(play, line, total, one)) for one in map(play.get, victims)]
        if results:
            play.headline = hit_results(results)

    def _halved(self, play: Play[Creature], total: int, victims: Sequence[str]) -> int:
        if not (self.halve or (total and self._spends_hold(play, victims))):
            return total
        halved = half(play, total)
        play.step(
            f"Defend halves {total} to {halved}, before armor", ruling="halves" if total % 2 else "order"
        )
        return halved

    def _spends_hold(self, play: Play[Creature], victims: Sequence[str]) -> bool:
        holders = [one for one in play.characters.values() if one.hold and one.status == "ok"]
        if self.defender not in ("", NOBODY, *(one.id for one in holders)):
            raise RulesError(f"{play.get(self.defender).name} has no Defend hold to spend now.")
        if not holders or all(one.foe or one.is_out() for one in map(play.get, victims)):
            return False
        answers = {NOBODY: "No"} | {one.id: f"Spend {one.name}’s hold ({one.hold})" for one in holders}
        chosen = play.choose("defender", self.defender, "Halve it with Defend?", answers, default=NOBODY)
        if chosen != NOBODY:
            defender = play.get(chosen)
            play.put(defender.but(hold=defender.hold - 1))
            play.step(f"Defend hold {defender.hold} → {defender.hold - 1}", defender)
        return chosen != NOBODY

    def _read_out(self, play: Play[Creature], line: Line, total: int) -> None:
        play.headline = ", ".join([f"{self.after_defences(play, total, None)} damage", *line.effects])
        cover = f", with cover {self.cover}" if self.cover else ""
        play.step(f"Read out: {play.headline}. The target’s armor is still to count{cover}")

    def _land(self, play: Play[Creature], line: Line, total: int, victim: Creature) -> str:
        if victim.is_out() or victim.no_statistics:
            why = "Already dead" if victim.is_out() else f"{total} damage, but the book gives it no HP"
            play.step(f"{why}: nothing changes", victim)
            return "No effect"
        damage = self._cancelled(play, self._past_armor(play, line, total, victim), victim)
        damage = self.after_defences(play, damage, victim)
        if total and not line.ignores_armor:
            _spend_armor_bonuses(play, play.get(victim.id))
        return _suffer(play, play.get(victim.id), damage, stun=line.stun)

    def _past_armor(self, play: Play[Creature], line: Line, total: int, victim: Creature) -> int:
        armor = self._armor(play, victim)
        if line.ignores_armor:
            play.step(f"Ignores armor{f' {armor}' if armor else ''}", victim)
            return total
        if line.piercing:
            pierced = max(armor - line.piercing, 0)
            ruling = "piercing" if line.piercing > armor else ""
            play.step(f"Armor {armor} - {line.piercing} piercing = {pierced}", victim, ruling=ruling)
            armor = pierced
        if armor:
            play.step(f"{total} - {armor} armor = {max(total - armor, 0)}", victim)
        return max(total - armor, 0)

    def _armor(self, play: Play[Creature], victim: Creature) -> int:
        if not self.cover:
            return victim.armor
        adds = play.ruling("cover") == "adds"
        armor = victim.armor + self.cover if adds else victim.armor_behind(self.cover)
        play.step(f"Armor {victim.armor} with cover {self.cover} is {armor}", victim, ruling="cover")
        return armor

    def _cancelled(self, play: Play[Creature], damage: int, victim: Creature) -> int:
        if self.cancel_armor and self.cancel_debility:
            raise RulesError("A hit is cancelled at one price: a point of armor, or a debility.")
        if damage and self.cancel_armor:
            _give_up_armor(play, victim, self.cancel_armor)
        elif damage and self.cancel_debility:
            _take_debility(play, victim, self.cancel_debility)
        else:
            return damage
        return 0


def _rolled(play: Play[Creature], line: Line, attacker: Creature | None) -> int:
    roll = play.roll(line.dice, "Damage", who=attacker)
    play.step(str(roll) if line.dice.terms else f"{roll.total} damage coming")
    if line.tags:
        play.step(f"Shown only, and not counted: {', '.join(line.tags)}")
    if roll.total < 0:
        play.step("Damage is never below 0", ruling="order")
    return max(roll.total, 0)


def _give_up_armor(play: Play[Creature], victim: Creature, name: str) -> None:
    item = victim.item(name)
    if not item.gives_armor:
        raise RulesError(f"{victim.name}’s {item.name} gives no armor now, so it cannot cancel a hit.")
    dented = item.but(armor_lost=item.armor_lost + 1)
    after = play.put(victim.but(gear=swapped(victim.gear, item, dented)))
    play.step(f"Cancelled: {item.name} loses 1 armor, armor {victim.armor} → {after.armor}", victim)


def _take_debility(play: Play[Creature], victim: Creature, debility: str) -> None:
    if debility in victim.debilities or not is_adventurer(victim):
        raise RulesError(f"{victim.name} cannot become {debility} now, so that cannot cancel a hit.")
    play.put(victim.but(debilities=(*victim.debilities, debility)))
    play.step(f"Cancelled: now {DEBILITIES[debility]}", victim)


def _spend_armor_bonuses(play: Play[Creature], victim: Creature) -> None:
    spend_bonuses(play, victim, [bonus.name for bonus in victim.bonuses if bonus.on and bonus.armor])


def spend_bonuses(play: Play[Creature], owner: Creature, counted_now: Sequence[str]) -> None:
    """Switch off the one-use bonuses among those that have just counted."""
    for bonus in owner.bonuses:
        if bonus.once and bonus.on and bonus.name in counted_now:
            owner = play.put(owner.but(bonuses=swapped(owner.bonuses, bonus, bonus.but(on=False))))
            play.step(f"{bonus.name} is used up", owner, ruling="one_use")


def _suffer(play: Play[Creature], victim: Creature, damage: int, *, stun: bool) -> str:
    if stun:
        play.chance("stun {who}", damage > 0, who=victim)
        return _stun(play, victim, damage)
    after = play.put(victim.with_hp(max(victim.hp - damage, 0))) if damage else victim
    falls = after.status != victim.status
    play.chance("drop {who} to Last Breath" if is_adventurer(victim) else "kill {who}", falls, who=victim)
    play.chance("leave {who} unhurt", not damage, who=victim)
    play.step(f"{damage} damage, HP {victim.hp} → {after.hp}" if damage else "No damage", victim)
    if falls:
        play.step("Dying: take your Last Breath" if is_adventurer(victim) else "Dead", victim)
        return f"{damage} damage: {after.status}"
    return f"{damage} damage" if damage else "No damage"


def _stun(play: Play[Creature], victim: Creature, damage: int) -> str:
    if not damage:
        play.step("No stun damage gets through, so nothing happens", victim, ruling="stun")
        return "No damage"
    play.put(victim.but(stunned=True))
    effect = "must Defy Danger to act" if is_adventurer(victim) else "staggers"
    play.step(f"{damage} stun damage costs no HP: {victim.name} {effect}", victim, ruling="stun")
    return "Stunned"
