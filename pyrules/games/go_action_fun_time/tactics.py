"""How a simulated fight goes: the usual attack against the usual defence."""

from collections.abc import Mapping
from typing import Any

from pyrules.engine import Tactics
from pyrules.games.go_action_fun_time.character import CastMember


class BrawlTactics(Tactics):
    """The sheet cannot tell which talents and skills suit a fight, so it goes by the usual bonuses."""

    assumptions = (
        "Each in turn attacks the standing enemy with the fewest core dice.",
        "Both roll their core dice with the Usual attack or Usual defence on their sheet, and nothing else.",
        "A knock-out blow leaves its victim unconscious. Nobody moves damage to stats, flees or spends "
        "Plot Points.",
    )
    ignores = ("last_blow", "last_damage", "days_per_die", "days_rested", "unconscious_minutes")

    def attack(self, attacker: CastMember, target: CastMember) -> Mapping[str, Any]:
        return {"do": "attack", "who": attacker.id, "target": [target.id]}

    def health(self, character: CastMember) -> int:
        return character.core_dice

    def is_down(self, character: CastMember) -> bool:
        return character.status != "ok"

    def feels_time(self, character: CastMember) -> bool:
        return False
