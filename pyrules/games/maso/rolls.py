"""Checks and attacks: 3d6 and a stat against a target, with every penalty counted."""

from collections.abc import Sequence

from pyrules.dice import Expression, Term
from pyrules.engine import REQUIRED, Action, Choice, Dice, Number, Play, Target, Targets, Text, Toggle, names
from pyrules.engine.compound import named_apart
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.maso.amounts import read_damage
from pyrules.games.maso.character import STATS, Combatant, hit_in_words, living
from pyrules.games.maso.damage import Damaging

USUAL_TARGET = 15
BEST_ROLL = 18
Parts = Sequence[tuple[str, int]]
_WHILE = {"Concussed": "Concussed", "Pain": "in Pain", "Fractured arms": "the arms are broken"}


def roll_against(
    play: Play[Combatant], roller: Combatant, parts: Parts, target: int, label: str, *, by_faces: bool = False
) -> tuple[bool, tuple[int, ...]]:
    """Whether 3d6 and the parts meet the target, and the faces rolled."""
    shown = [parts[0], *(part for part in parts[1:] if part[1])]
    play.step(f"3d6, {', '.join(f'{name} {amount:+}' for name, amount in shown)}, against {target}", roller)
    dice = Expression((Term(3, 6),), sum(amount for _, amount in parts))
    roll = play.roll(dice, label, who=roller, purpose="Check", by_faces=by_faces)
    verdict = "meets" if roll.total == target else "beats" if roll.total > target else "misses"
    play.step(f"{roll} {verdict} {target}", roller, ruling="meeting" if roll.total == target else "")
    return roll.total >= target, roll.faces


def why_never(verb: str, parts: Parts, target: int) -> str:
    """Why no roll can reach the target. Penalties are named only if they make the difference."""
    causes = [_WHILE[name] for name, _ in parts if name in _WHILE]
    if causes and BEST_ROLL + sum(amount for name, amount in parts if name not in _WHILE) >= target:
        return f"cannot {verb} while {' and '.join(causes)}"
    return f"cannot {verb} against {target}"


def _critical(play: Play[Combatant], roller: Combatant, faces: Sequence[int]) -> bool:
    kinds = len(set(faces))
    critical = kinds == 1 or (kinds == 3 and max(faces) - min(faces) == 2)
    if critical:
        play.step(f"{'A triple' if kinds == 1 else 'A run'}: a critical", roller, ruling="criticals")
    return critical


class Rolling(Action):
    """An action in which `who` rolls 3d6 against a target number."""

    who = Target("Who")
    modifier = Number("Modifier", low=-99, high=99)
    against = Number("Target number", default=USUAL_TARGET)


class Check(Rolling):
    """Roll 3d6 and a stat against a target number."""

    do, label = "check", "Check"
    stat = Choice("Stat", STATS, default=REQUIRED)

    def run(self, play: Play[Combatant]) -> None:
        roller, stat = living(play.get(self.who)), self.stat.capitalize()
        play.title = f"{stat} check by {roller.name}"
        parts = [(stat, roller.get(self.stat)), *roller.penalties(to_hit=False), ("modifier", self.modifier)]
        success, faces = roll_against(play, roller, parts, self.against, f"{stat} check", by_faces=True)
        critical = _critical(play, roller, faces)
        play.chance("succeed", success, never=why_never("succeed", parts, self.against))
        play.chance("roll a critical", critical)
        play.headline = ("Success" if success else "Failure") + (", and a critical" if critical else "")


class Attack(Rolling, Damaging):
    """Roll to hit, and on a hit deal a weapon's damage."""

    do, label, role = "attack", "Attack", "deal"
    target = Targets("Target", default=())
    weapon = Text("Weapon", hint="One on the sheet. Its damage and penetration count unless others are given")
    damage = Dice("Damage", check=read_damage)
    sure_hit = Toggle("Already hit", hint="Roll the damage only")

    def run(self, play: Play[Combatant]) -> None:
        attacker = living(play.get(self.who))
        if attacker.status != "ok":
            raise RulesError(f"{attacker.name} is Down, and must Defy Death before attacking (a ruling).")
        play.title = f"{attacker.name} attacks {names(map(play.get, self.target))}".strip()
        dice, penetration = self._arms(attacker)
        if self.sure_hit and not dice:
            raise MissingError("A weapon or its damage", "damage")
        hit, critical = (True, False) if self.sure_hit else self._roll_to_hit(play, attacker)
        play.headline = "Hit" if hit else "Miss"
        if hit and dice:
            self._deal(play, self.roll_damage(play, dice), penetration)
        play.headline += ", and a critical" if critical else ""

    def _arms(self, attacker: Combatant) -> tuple[str, int]:
        if not self.weapon:
            return self.damage, self.penetration
        for weapon in sorted(named_apart(attacker.weapons), key=lambda one: one.name != self.weapon):
            if weapon.name.casefold() == self.weapon.casefold():
                source = self if "penetration" in self.given else weapon
                return self.damage or weapon.damage, source.penetration
        owned = ", ".join(weapon.name for weapon in attacker.weapons) or "none"
        raise RulesError(f"{attacker.name} has no weapon {quoted(self.weapon)}. They have: {owned}.")

    def _roll_to_hit(self, play: Play[Combatant], attacker: Combatant) -> tuple[bool, bool]:
        parts = [("Nerves", attacker.nerves), *attacker.penalties(to_hit=True), ("modifier", self.modifier)]
        hit, faces = roll_against(play, attacker, parts, self.against, "To hit")
        play.chance("hit", hit, never=why_never("hit", parts, self.against))
        return hit, _critical(play, attacker, faces)

    def _deal(self, play: Play[Combatant], damage: int, penetration: int) -> None:
        if self.target:
            self.land(play, self.target, damage, penetration)
        else:
            damage = self.after_defences(play, damage, None)
            play.headline = hit_in_words(damage, penetration)
            play.step(f"Read out: {play.headline}")
