"""How the damage of a hit can be spread between core dice and stats, for a player who is still choosing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pyrules.engine import Table
from pyrules.engine.command import Command
from pyrules.engine.hit import DAMAGE
from pyrules.errors import RulesError
from pyrules.games.go_action_fun_time.character import CastMember
from pyrules.games.go_action_fun_time.damage import is_spared, judge, losable, needed_to_survive, realms_for

NO_CHOICES = {"each": None, "permanent": None}


class Spread(NamedTuple):
    """One victim's damage, and the `points` of it that are moved to each stat so far."""

    victim: CastMember
    damage: int
    realm: str
    points: Mapping[str, int]
    spared: bool = False

    @property
    def moved(self) -> int:
        """All the points that go to stats."""
        return sum(self.points.values())

    @property
    def short(self) -> int:
        """How many more must go to stats for the victim to live. 0 when none need to, or none would help."""
        needed = 0 if self.spared else needed_to_survive(self.victim, self.damage, self.realm)
        return max(0, needed - self.moved)

    @property
    def dice_left(self) -> int:
        """The core dice that the victim keeps."""
        return max(0, self.victim.core_dice - max(0, self.damage - self.moved))

    @property
    def has_consequence(self) -> bool:
        """Whether the blow is a knock-out or a mortal one, for which the attacker picks a consequence."""
        return self._blow() in ("knockout", "mortal")

    @property
    def permanent_losses(self) -> dict[str, str]:
        """The stats to choose a permanent loss from. Empty unless the blow is mortal."""
        return losable(self.victim, self.realm) if self._blow() == "mortal" else {}

    def _blow(self) -> str:
        return judge(self.damage, self.victim.core_dice, self.moved, spared=self.spared)


def spreads(table: Table, command: Command) -> list[Spread]:
    """A spread for each victim whom the hit damages, even while the choices so far would be refused."""
    action: Mapping[str, Any] = command.action
    try:
        outcome = command.but(action={**action, **NO_CHOICES, "consequence": None}).resolve(table)
    except RulesError:
        return []
    realm, each = realms_for(action.get("realm") or "physical", table.ruling), action.get("each") or {}
    return [
        Spread(
            victim, damage, realm, each.get(who, {}).get("to_stats") or {}, is_spared(victim, table.ruling)
        )
        for (phrase, who), damage in outcome.amounts.items()
        if outcome.complete and phrase == DAMAGE and damage
        for victim in table.named([who], CastMember)
    ]
