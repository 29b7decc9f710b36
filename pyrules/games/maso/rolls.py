"""Checks and attacks: 3d6 and a stat against a target, with every penalty counted."""

from collections.abc import Callable, Sequence

from pyrules.dice import Expression, Term
from pyrules.engine import (
    REQUIRED,
    Action,
    Choice,
    Dice,
    Number,
    Play,
    Target,
    Targets,
    Text,
    Toggle,
    counted,
    names,
)
from pyrules.engine.outcome import Foresight
from pyrules.errors import MissingError, RulingError
from pyrules.games.maso.amounts import read_damage
from pyrules.games.maso.care import strained
from pyrules.games.maso.character import STATS, Combatant, hit_in_words, living
from pyrules.games.maso.damage import Damaging
from pyrules.games.maso.shooting import DASH, ROUNDS, Shot

USUAL_TARGET = 15
BEST_ROLL = 18
Parts = Sequence[tuple[str, int]]
_WHILE = {
    "Concussed": "Concussed",
    "Pain": "in Pain",
    "Fractured arms": "the arms are broken",
    "Suppressed": "Suppressed",
}


def roll_against(
    play: Play[Combatant], roller: Combatant, parts: Parts, target: int, label: str, *, by_faces: bool = False
) -> tuple[bool, tuple[int, ...]]:
    """Whether 3d6 and the parts succeed against the target, and the faces rolled."""
    shown = [parts[0], *(part for part in parts[1:] if part[1])]
    play.step(f"3d6, {', '.join(f'{name} {amount:+}' for name, amount in shown)}, against {target}", roller)
    dice = Expression((Term(3, 6),), sum(amount for _, amount in parts))
    roll = play.roll(dice, label, who=roller, purpose="Check", by_faces=by_faces)
    verdict = "meets" if roll.total == target else "beats" if roll.total > target else "misses"
    success = roll.total >= _needed(play, target)
    play.judge("success" if success else "failure", roller)
    short = ", which is not enough" * (roll.total == target and not success)
    play.step(f"{roll} {verdict} {target}{short}", roller, ruling="meeting" if roll.total == target else "")
    return success, roll.faces


def _needed(play: Play[Combatant], target: int) -> int:
    return target + (play.ruling("meeting") == "beats")


def why_never(play: Play[Combatant], verb: str, parts: Parts, target: int) -> str:
    """Why no roll can reach the target. Penalties are named only if they make the difference."""
    causes = [_WHILE[name] for name, _ in parts if name in _WHILE]
    unhindered = BEST_ROLL + sum(amount for name, amount in parts if name not in _WHILE)
    if causes and unhindered >= _needed(play, target):
        return f"cannot {verb} while {' and '.join(causes)}"
    return f"cannot {verb} against {target}"


def _critical(play: Play[Combatant], roller: Combatant, faces: Sequence[int]) -> bool:
    kinds = len(set(faces))
    critical = kinds == 1 or (kinds == 3 and max(faces) - min(faces) == 2)
    if critical:
        play.step(f"{'A triple' if kinds == 1 else 'A run'}: a critical", roller, ruling="criticals")
    return critical


def can_attack(attacker: Combatant, ruling: Callable[[str], str]) -> bool:
    """Whether they are up, or Downed at a table that lets them fight on."""
    return attacker.status == "ok" or (attacker.status == "downed" and ruling("downed") == "yes")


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
        play.chance("succeed", success, never=why_never(play, "succeed", parts, self.against))
        play.chance("roll a critical", critical)
        play.headline = ("Success" if success else "Failure") + (", and a critical" if critical else "")


class Attack(Shot, Rolling, Damaging):
    """Roll to hit, and on a hit deal a weapon's damage."""

    do, label, role = "attack", "Attack", "deal"
    target = Targets("Target", default=())
    weapon = Text("Weapon", hint="One on the sheet. Its damage and penetration count unless others are given")
    damage = Dice("Damage", check=read_damage)
    sure_hit = Toggle("Already hit", hint="Roll the damage only")
    over = Number("Points over the target number", high=99)

    def run(self, play: Play[Combatant]) -> None:
        attacker = living(play.get(self.who))
        if not can_attack(attacker, play.ruling):
            raise RulingError(f"{attacker.name} is Down, and must Defy Death before attacking.", "downed")
        if attacker.status != "ok":
            play.step("Down, but still attacks", attacker, ruling="downed")
        play.title = f"{attacker.name} attacks {names(map(play.get, self.target))}".strip()
        weapon = attacker.weapon(self.weapon) if self.weapon else None
        dice = self.damage or (weapon.damage if weapon else "")
        penetration = (weapon if weapon and "penetration" not in self.given else self).penetration
        if self.sure_hit and not dice:
            raise MissingError("A weapon or its damage", "damage")
        if self.movement == "dashing":
            attacker = play.put(strained(play, attacker, "dash") or attacker)
        attacker = self.spend_rounds(play, attacker, weapon)
        over, critical = (self.over, False) if self.sure_hit else self._roll_to_hit(play, attacker)
        play.headline = "Miss" if over is None else "Hit"
        if over is not None and dice:
            hits = self._roll_hits(play, dice, penetration, self._hits(play, attacker, over))
            if hits[1:] and play.ruling("full_auto") == "summed":
                hits = [sum(hits)]
                play.step(f"Together they are one hit of {hits[0]}", ruling="full_auto")
            self._deal(play, hits, penetration)
        play.headline += ", and a critical" if critical else ""

    def to_hit(self, attacker: Combatant, burst_dash: str) -> Parts:
        """All that is added to the 3d6, given the table's ruling `burst_dash`."""
        if self.movement == "dashing" and attacker.has("fracture_torso"):  # The Dash comes first, and hurts.
            attacker = attacker.but(conditions=(*attacker.conditions, "pain"))
        shot = self.shot_modifiers(attacker.weapon(self.weapon) if self.weapon else None, burst_dash)
        return [
            ("Nerves", attacker.nerves),
            *attacker.penalties(to_hit=True),
            *shot,
            ("modifier", self.modifier),
        ]

    def _roll_to_hit(self, play: Play[Combatant], attacker: Combatant) -> tuple[int | None, bool]:
        """By how much the roll hits, or None for a miss, and whether it is a critical."""
        burst_dash = play.ruling("burst_dash")
        if (self.fire, self.movement) == ("burst", "dashing"):
            verb = "replaces" if burst_dash == "replaces" else "comes on top of"
            play.step(f"The burst's figure {verb} the {DASH} for a Dash", attacker, ruling="burst_dash")
        parts = self.to_hit(attacker, burst_dash)
        hit, faces = roll_against(play, attacker, parts, self.against, "To hit")
        play.chance("hit", hit, never=why_never(play, "hit", parts, self.against))
        return play.rolls[-1].total - self.against if hit else None, _critical(play, attacker, faces)

    def _hits(self, play: Play[Combatant], attacker: Combatant, over: int) -> int:
        if self.fire != "full_auto":
            return 1
        hits = min(1 + over, ROUNDS["full_auto"])
        play.step(f"Full auto, {over} over: {counted(hits, 'damage roll')}", attacker, ruling="full_auto")
        return hits

    def _roll_hits(self, play: Play[Combatant], dice: str, penetration: int, count: int) -> list[int]:
        hits: list[int] = []

        def foresee() -> Foresight | None:
            from pyrules.games.maso.full_auto_odds import foresight  # Not needed at start.

            return foresight(play, self, self.target, dice, penetration, hits, count)

        play.foresee = foresee if count > 1 else None
        while len(hits) < count:
            hits.append(self.roll_damage(play, dice))
        play.foresee = None
        return hits

    def _deal(self, play: Play[Combatant], hits: Sequence[int], penetration: int) -> None:
        if self.target:
            self.land(play, self.target, hits, penetration)
        else:
            amounts = ", ".join(str(self.after_defences(play, damage, None)) for damage in hits)
            play.headline = f"{len(hits)} hits: " * (len(hits) > 1) + hit_in_words(amounts, penetration)
            play.step(f"Read out: {play.headline}")
