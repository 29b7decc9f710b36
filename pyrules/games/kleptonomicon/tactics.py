"""How a simulated fight goes: everyone uses their first Ability or attack, and Dodges while they can."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Tactics
from pyrules.games.kleptonomicon.character import Adventurer


class EncounterTactics(Tactics):
    """An Ability rolls its Test. A plain attack has none, so it lands unless it is Dodged."""

    assumptions = (
        "Each in turn uses their first Ability, or else their first attack, on the living enemy "
        "with the least Health and Vitality.",
        "An Ability rolls its Test, and any other attack lands. A target with a Dodge Point Dodges.",
        "Nobody heals, flees or gains Shield, and only the dead are out.",
    )
    ignores = ("recent",)
    wounds = ("shield", "health", "vitality")

    def attack(self, attacker: Adventurer, target: Adventurer) -> Mapping[str, Any] | None:
        if attacker.abilities:
            ability = attacker.abilities[0]
            dodgers = [target.id] if target.dodge_points and ability.major != "true" else []
            aimed = {"who": attacker.id, "target": [target.id], "dodgers": dodgers}
            return {"do": "attack", "ability": ability.name, **aimed}
        if not attacker.attacks:
            return None
        first = attacker.attacks[0]
        hit = {"amount": first.amount, "major": first.major, "minor": first.minor}
        dodge = target.dodge_points > 0 and first.major != "true"
        return {"do": "take_damage", "who": [target.id], "dodge": dodge, **hit}

    def health(self, character: Adventurer) -> int:
        return character.health + character.vitality

    def feels_time(self, character: Adventurer) -> bool:
        return bool(character.timers or character.falling)
