"""From a damage line to lost HP: the steps that every hit goes through."""

from collections.abc import Sequence
from fractions import Fraction

from pyrules.dice import mean
from pyrules.engine import Choice, Hit, Maybe, Number, Play, Text, Toggle, counted
from pyrules.engine.wording import hit_results
from pyrules.errors import RulesError
from pyrules.games.dungeon_world import defences
from pyrules.games.dungeon_world.bookkeeping import pay, spend_bonuses
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.effects import HURT
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers, open_modifiers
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


def doubled(play: Play[Creature], total: int) -> int:
    """Twice a rolled total, with a step that says so."""
    play.step(f"Doubled: 2 × {total} = {2 * total}", ruling="doubled")
    return 2 * total


class Blow(Hit, WithChoices):
    """An action that ends in damage."""

    halve = Toggle("Halved by Defend", rare=True)
    cover = Number("Cover", high=2, rare=True, hint="1 for partial cover, 2 for major cover")
    cancel_armor = Text("Cancel it with a point of this item’s armor", rare=True)
    cancel_debility = Maybe(Choice("Cancel it by taking a debility", DEBILITIES), rare=True)
    doubled = Toggle("The total is doubled", hidden=True)
    defender = Text("Whose Defend hold halves it", hidden=True)
    deflect = Text("The ongoing spell that is ended against it", hidden=True)

    def in_play(self, everyone: Everyone) -> Effects:
        """The victims are `target` where the action has one, and otherwise `who`."""
        occasion, ids = (
            self.occasion(everyone, HURT, self.label),
            self.get("target" if "target" in self.fields else "who"),
        )
        first = everyone[self.get("who")[0]]
        found = [one for id_ in ids for one in open_modifiers(everyone[id_], defences.ON_A_HIT, occasion)]
        return [*found, *open_modifiers(first, ["reroll"], occasion)]

    def strike(
        self, play: Play[Creature], line: Line, victims: Sequence[str], attacker: Creature | None = None
    ) -> int:
        """Roll the damage once, and deal it to each victim. With no victim it is read out. Gives the roll."""
        self.check_choices(play.characters)
        occasion = self.occasion(play.characters, HURT, self.label)
        rolled = _rolled(play, line, attacker, attacker or play.get(victims[0]), occasion)
        halved = self.halve or bool(rolled and self._spends_hold(play, victims))
        late = halved and play.ruling("order") == "after_armor"
        early = halved and not late
        full, times = (doubled(play, rolled), 2) if self.doubled else (rolled, 1)
        total = _halved(play, full) if early else full
        if not victims:
            self._read_out(play, line, total)
            if late:
                play.step("Defend halves what gets past it", ruling="order")
        results = []
        for victim in map(play.get, victims):
            now = occasion._replace(others=[play.get(one.id) for one in occasion.others])  # Prices get paid.
            worse = full if victim.is_out() else defences.worsened(play, line, full, victim, now, times)
            coming = total if worse == full else _halved(play, worse) if early else worse
            results.append((victim, self._land(play, line, coming, victim, now, halve=late)))
        if results:
            play.headline = hit_results(results)
        return total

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

    def _land(
        self,
        play: Play[Creature],
        line: Line,
        total: int,
        victim: Creature,
        occasion: Occasion,
        *,
        halve: bool,
    ) -> str:
        if victim.is_out() or victim.no_statistics:
            why = "Already dead" if victim.is_out() else f"{total} damage, but the book gives it no HP"
            play.step(f"{why}: nothing changes", victim)
            return "No effect"
        if defences.hits_a_decoy(play, victim, occasion):
            return suffer(play, play.get(victim.id), self.after_defences(play, 0, victim))
        damage = self._past_armor(play, line, total, victim, occasion)
        if total:
            damage += defences.past_armor(play, victim, occasion)
        if halve:
            damage = _halved(play, damage, victim)
        if damage and self.deflect:
            damage = defences.deflected(play, damage, victim, self.deflect)
        damage = self._cancelled(play, damage, play.get(victim.id))
        damage = self.after_defences(play, defences.after_moves(play, damage, victim, occasion), victim)
        if total and (not line.ignores_armor or play.ruling("one_use") == "any_hit"):
            spend_bonuses(play, play.get(victim.id), [one for one in victim.bonuses if one.on and one.armor])
        return suffer(play, play.get(victim.id), damage, stun=line.stun)

    def _past_armor(
        self, play: Play[Creature], line: Line, total: int, victim: Creature, occasion: Occasion
    ) -> int:
        chosen = 0 if line.ignores_armor else defences.chosen_armor(play, victim, occasion)
        armor = max(self._armor(play, victim) + chosen, 0)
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
            defences.give_up_armor(play, victim, self.cancel_armor)
        elif damage and self.cancel_debility:
            defences.take_debility(play, victim, self.cancel_debility)
        else:
            return damage
        return 0


def _halved(play: Play[Creature], total: int, victim: Creature | None = None) -> int:
    halved, when = half(play, total), play.ruling("order").replace("_", " ")
    play.step(f"Defend halves {total} to {halved}, {when}", victim, ruling="order")
    if total % 2:
        play.step(f"The half is rounded {play.ruling('halves')}", victim, ruling="halves")
    return halved


def _rolled(
    play: Play[Creature], line: Line, attacker: Creature | None, first: Creature, occasion: Occasion
) -> int:
    roll = play.roll(line.dice, "Damage", who=attacker)
    play.step(str(roll) if line.dice.terms else f"{roll.total} damage coming")
    for found in modifiers(first, "reroll", occasion)[:1] if line.dice.terms else ():
        play.count_only(roll, ())
        roll = play.roll(line.dice, "Damage again", who=attacker)
        play.step(f"{found.name} rolls it again: {roll}")
        pay(play, found)
    if line.tags:
        play.step(f"Shown only, and not counted: {', '.join(line.tags)}")
    if roll.total < 0:
        play.step("Damage is never below 0")
    return max(roll.total, 0)


def suffer(play: Play[Creature], victim: Creature, damage: int, *, stun: bool = False) -> str:
    """Take damage that is past all defences. Gives the result in brief."""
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
    if damage:
        defences.after_being_hurt(play, after)
    return f"{damage} damage: {after.status}" if falls else f"{damage} damage" if damage else "No damage"


def _stun(play: Play[Creature], victim: Creature, damage: int) -> str:
    if not damage:
        play.step("No stun damage gets through, so nothing happens", victim, ruling="stun")
        return "No damage"
    hp = max(victim.hp - damage, min(victim.hp, 1)) if play.ruling("stun") == "hp" else victim.hp
    play.put(victim.but(stunned=True) if hp == victim.hp else victim.but(stunned=True, hp=hp))
    effect = "must Defy Danger to act" if is_adventurer(victim) else "staggers"
    cost = " costs no HP" if hp == victim.hp else f", HP {victim.hp} → {hp}"
    play.step(f"{damage} stun damage{cost}: {victim.name} {effect}", victim, ruling="stun")
    if hp < victim.hp:
        defences.after_being_hurt(play, play.get(victim.id))
    return "Stunned"
