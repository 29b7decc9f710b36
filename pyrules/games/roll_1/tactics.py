"""How a simulated fight goes: players attack and defend with Physical."""

from collections.abc import Callable, Mapping
from typing import Any

from pyrules.engine import Tactics, Targets
from pyrules.games.roll_1.character import Participant, is_player
from pyrules.games.roll_1.pool import can_roll


class PoolTactics(Tactics):
    """The sheet cannot tell which Skills and Items suit a fight, so the GM says who has any."""

    assumptions = (
        "Each in turn goes for the standing enemy with the least HP.",
        "A player attacks with Physical, and defends with it against an opponent’s usual damage.",
        "Nobody heals, flees or spends Boost Points.",
    )
    wounds = ("hp",)

    skilled = Targets("Skilled fighters", default=(), hint="They add their best Skill and their best Item")

    def attack(self, attacker: Participant, target: Participant) -> Mapping[str, Any] | None:
        if is_player(attacker):
            return {"do": "attack", "who": attacker.id, "target": [target.id], **self._pool(attacker)}
        if not attacker.threat:
            return None
        defence = {"do": "defend", **self._pool(target)} if is_player(target) else {"do": "harm"}
        return {**defence, "who": [target.id], "damage": attacker.threat}

    def fights_on(self, character: Participant, ruling: Callable[[str], str]) -> bool:
        return can_roll(character, ruling)

    def _pool(self, player: Participant) -> dict[str, Any]:
        owned = {"skills": player.skills, "items": player.items} if player.id in self.skilled else {}
        best = {key: [max(dice, key=dice.__getitem__)] for key, dice in owned.items() if dice}
        return {"trait": "physical", **best}
