"""How a simulated fight goes: everyone shoots with their first weapon."""

from collections.abc import Callable, Mapping
from typing import Any

from pyrules.engine import Tactics
from pyrules.games.maso.character import MOST_SUPPRESSED, Combatant
from pyrules.games.maso.rolls import USUAL_TARGET, can_attack
from pyrules.games.maso.shooting import BURST, ROUNDS


class FirefightTactics(Tactics):
    """The GM picks each Injury, so a simulated one only fills its slot."""

    assumptions = (
        f"Each in turn attacks the standing enemy who is nearest to Downed, with their first weapon, "
        f"against {USUAL_TARGET}.",
        "An SMG or a rifle fires bursts from a standstill. Reloading an empty weapon takes a turn.",
        "A new Injury fills a slot and brings no condition, and a critical adds nothing. Those who are "
        "already Bleeding go on bleeding, and the Suppressed stay so.",
        "Nobody heals, flees or takes cover, and the Downed stay down.",
    )
    ignores = ("recent",)
    wounds = ("hp",)

    def attack(self, attacker: Combatant, target: Combatant) -> Mapping[str, Any] | None:
        if not attacker.weapons:
            return None
        weapon = attacker.weapons[0]
        using = {"who": attacker.id, "weapon": weapon.name}
        rounds = weapon.ammo if weapon.magazine else ROUNDS["burst"]
        if not rounds:
            return {"do": "reload", **using}
        fire = "burst" if weapon.kind in BURST and rounds >= ROUNDS["burst"] else "single"
        return {"do": "attack", "target": [target.id], "fire": fire, **using}

    def health(self, character: Combatant) -> int:
        """Their HP, and the HP that they get back before their last Injury slot fills."""
        resets = max(character.max_injuries - len(character.injuries) - 1, 0)
        return 0 if self.is_down(character) else character.hp + resets * character.max_hp

    def is_down(self, character: Combatant) -> bool:
        return character.status != "ok"

    def fights_on(self, character: Combatant, ruling: Callable[[str], str]) -> bool:
        return can_attack(character, ruling)

    def feels_time(self, character: Combatant) -> bool:
        worsening = 0 < character.suppressed < MOST_SUPPRESSED
        return (character.has("bleeding") or worsening) and not self.is_down(character)
