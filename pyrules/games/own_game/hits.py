"""A hit: armor, then damage types, then the pools in order, then the triggers."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pyrules.engine import REQUIRED, Dice, Hit, Number, Play, Target, Targets, Toggle, names
from pyrules.engine.wording import hit_results, read_out
from pyrules.errors import MissingError
from pyrules.games.own_game.character import Figure
from pyrules.games.own_game.fields import Defined
from pyrules.games.own_game.parts import Trigger
from pyrules.games.own_game.results import bring_about, note_status_odds, with_new_status


class _Drain(NamedTuple):
    """What a hit did to one pool."""

    was: int
    reached: int  # The damage that got as far as this pool.
    maximum: int

    def sets_off(self, when: str, *, critical: bool) -> bool:
        """Whether a trigger with this `when` fires."""
        was, reached = self.was, self.reached
        fired = {
            "damaged": was > 0,
            "emptied": 0 < was <= reached,
            "emptied_exactly": was == reached,
            "overwhelmed": reached > was and reached - was >= self.maximum,
            "hit_at_zero": was == 0,
            "critical_at_zero": was == 0 and critical,
        }
        return reached > 0 and fired[when]


class Blow(Hit):
    """The options of any hit. Each game has subclasses whose `type` knows its damage types."""

    type = Defined("Damage type", {})
    piercing = Number("Armor piercing")
    ignores_armor = Toggle("Ignores armor")
    critical = Toggle("From a critical hit")

    @classmethod
    def completed(cls, data: Mapping[str, Any]) -> Mapping[str, Any]:
        """Damage that is typed as "2d6 fire" names its type."""
        damage, field = data.get("damage"), cls.fields["type"]
        if isinstance(damage, str) and isinstance(field, Defined):
            text = damage.strip().removesuffix(" damage")
            for word in sorted(field.choices, key=len, reverse=True):
                if text.lower().endswith(f" {word.lower()}"):
                    return {**data, "damage": text[: -len(word)].strip(), "type": word}
        return data

    def land(self, play: Play[Figure], ids: Sequence[str], rolled: int, kind: str) -> None:
        """Hit each victim with damage that was rolled once for all."""
        results = [(victim, self._hit(play, victim, max(rolled, 0), kind)) for victim in map(play.get, ids)]
        play.headline = hit_results(results)

    def _hit(self, play: Play[Figure], victim: Figure, rolled: int, kind: str) -> str:
        if victim.is_out():
            play.step("Already dead: nothing changes", victim)
            return "Already dead"
        damage = _after_type(play, victim, self._after_armor(play, victim, rolled), kind)
        damage = self.after_defences(play, damage, victim)
        drains = _drain(play, victim, damage)
        fired = [
            trigger
            for trigger in victim.rules.triggers
            if trigger.only != ("party" if victim.foe else "foes")
            and drains[trigger.pool].sets_off(trigger.when, critical=self.critical)
        ]
        for trigger in fired:
            _fire(play, victim.id, trigger)
        _note_odds(play, victim, drains)
        return with_new_status(f"{damage} damage", victim, play.get(victim.id))

    def _after_armor(self, play: Play[Figure], victim: Figure, rolled: int) -> int:
        rules, name, left = victim.rules, victim.fields["armor"].label, rolled
        if victim.armor and self.ignores_armor:
            play.step(f"{name} is ignored", victim)
        elif victim.armor:
            roll = play.roll(victim.armor, name, who=victim, purpose="Armor")
            armor, words = max(roll.total, 0), f"{name} {roll}"
            if rules.armor.at_most is not None and armor > rules.armor.at_most:
                armor, words = rules.armor.at_most, f"{words}, of which {rules.armor.at_most} counts"
            if self.piercing:
                armor, words = max(armor - self.piercing, 0), f"{words}, less {self.piercing} piercing"
            left = max(rolled - armor, 0)
            play.step(f"{words}: {rolled} - {armor} leaves {left}", victim)
        if rolled > 0 and left < rules.minimum_damage:
            left = rules.minimum_damage
            play.step(f"A hit does at least {left}", victim)
        return left


def _after_type(play: Play[Figure], victim: Figure, damage: int, kind: str) -> int:
    if kind in victim.immune:
        play.step(f"Immune to {kind}: {damage} becomes 0", victim)
        return 0
    if kind in victim.resists:
        play.step(f"Resists {kind}: {damage} is halved to {damage // 2}", victim)
        damage //= 2
    if kind in victim.weak_to:
        play.step(f"Weak to {kind}: {damage} is doubled to {damage * 2}", victim)
        damage *= 2
    return damage


def _drain(play: Play[Figure], victim: Figure, damage: int) -> dict[str, _Drain]:
    drains, left = {}, damage
    for pool in victim.rules.pools:
        was = victim.get(pool.id)
        drains[pool.id] = _Drain(was, left, victim.maximum(pool))
        if lost := max(min(was, left), 0):
            left -= lost
            play.put(play.get(victim.id).but(**{pool.id: was - lost}))
            play.step(f"{pool.name} {was} → {was - lost}" + f", with {left} left over" * bool(left), victim)
    if left == damage:
        play.step(f"No pool is left to take the {damage}" if damage else "No damage", victim)
    return drains


def _fire(play: Play[Figure], id_: str, trigger: Trigger) -> None:
    bring_about(play, id_, trigger)
    victim = play.get(id_)
    if trigger.roll and not victim.is_out():
        name = next(roll.name for roll in victim.rules.rolls if roll.id == trigger.roll)
        play.step(f"Next: {name}", play.put(victim.but(asked=(*victim.asked, trigger.roll))))


def _note_odds(play: Play[Figure], before: Figure, drains: Mapping[str, _Drain]) -> None:
    rules, after = before.rules, play.get(before.id)
    note_status_odds(play, before)
    for roll in rules.rolls:
        asked = after.asked.count(roll.id) > before.asked.count(roll.id)
        play.chance(f"make {{who}} roll: {roll.name}", asked, who=before)
    with_status = {one.pool for one in rules.triggers if one.when == "emptied" and one.status}
    for pool in reversed(rules.pools):
        if pool.id not in with_status:
            emptied = drains[pool.id].sets_off("emptied", critical=False)
            play.chance(f"empty {{who}}'s {pool.name}", emptied, who=before)


class TakeDamage(Blow):
    """One hit on one character or several."""

    do, label, role = "take_damage", "Take damage", "take"
    who = Targets("Who")
    damage = Dice("Damage", default=REQUIRED)

    def run(self, play: Play[Figure]) -> None:
        play.title = f"Hit on {names(map(play.get, self.who))}"
        roll = play.roll(self.damage, "Damage")
        play.step(f"Damage: {roll} {self.type}".strip())
        self.land(play, self.who, roll.total, self.type)


class Attack(Blow):
    """A character's damage, on targets at this table or to be read out."""

    do, label, role = "attack", "Deal damage", "deal"
    who = Target("Who")
    target = Targets("Target", default=())
    damage = Dice("Damage")

    def run(self, play: Play[Figure]) -> None:
        attacker = play.get(self.who)
        attacker.check_alive("takes no action")
        if not (self.damage or attacker.damage):
            raise MissingError("Damage", "damage")
        kind = self.type or ("" if self.damage else attacker.usual_type)
        victims = names(map(play.get, self.target))
        play.title = f"{attacker.name} hits {victims}" if victims else f"{attacker.name} deals damage"
        roll = play.roll(self.damage or attacker.damage, "Damage", who=attacker)
        play.step(f"Damage: {roll} {kind}".strip(), attacker)
        if self.target:
            self.land(play, self.target, roll.total, kind)
        else:
            total = self.after_defences(play, max(roll.total, 0), None)
            tags = [f"{self.piercing} piercing" * bool(self.piercing), "ignores armor" * self.ignores_armor]
            words = " ".join(filter(None, (str(total), kind, "damage")))
            play.headline = read_out(", ".join(filter(None, (words, *tags))))
