"""Players, and the opponents and obstacles that they face."""

from collections.abc import Collection, Sequence
from typing import Self

from pyrules.engine import Character, Choice, Counter, ListOf, MapOf, Meter, Number, Prose, Stat, Text

TRAITS = ("physical", "mental", "social")


def is_player(character: "Participant") -> bool:
    """Whether this is a player, and not an opponent."""
    return character.kind == "player"


class Participant(Character):
    """A player, or an opponent or obstacle with HP."""

    kind = Choice("Kind", ("player", "opponent"), rare=True)
    physical = Stat("Physical", low=1, high=5, default=2, section="Traits", when=is_player)
    mental = Stat("Mental", low=1, high=5, default=2, section="Traits", when=is_player)
    social = Stat("Social", low=1, high=5, default=2, section="Traits", when=is_player)
    skills = MapOf("Skills", Number("Dice", default=1), section="Skills and Items", when=is_player)
    items = MapOf("Items", Number("Dice", default=1), section="Skills and Items", when=is_player)
    hp = Meter("HP", of="max_hp")
    max_hp = Number("Max HP", low=1, default=8, hint="8 is an average person")
    threat = Number(
        "Usual damage", when=lambda self: not is_player(self), hint="What you read out to a player"
    )
    boost = Counter("Boost Points", when=is_player)
    status = Choice("Status", ("ok", "knocked_out"), hidden=True)
    treated_by = ListOf("Treated this scene by", Text("Healer"), hidden=True)
    death = Prose(
        "Death", section="Notes", when=is_player, hint="If your table plays with the optional death rule"
    )

    def with_hp(self, hp: int) -> Self:
        """With this HP. Reaching 0 knocks them out and takes their Boost Points, and any gain revives."""
        if hp > 0:
            return self.but(hp=min(hp, self.max_hp), status="ok" if hp > self.hp else self.status)
        return self.but(hp=0, status="knocked_out", boost=self.boost if self.is_out() else 0)

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        """Status follows HP and Boost Points follow status, unless the same edit sets them."""
        status = self.status
        if "status" not in changed and (before is None or before.hp != self.hp):
            gained = before is not None and self.hp > before.hp
            status = "knocked_out" if self.hp == 0 else "ok" if gained else status
        falls = status == "knocked_out" and not (before and before.is_out())
        overruled = before.boost != self.boost if before else "status" in changed
        after = self.with_damage_kept(before, changed)
        return after.but(status=status, boost=0 if falls and not overruled else self.boost)

    def foe_by_nature(self) -> bool:
        return not is_player(self)

    def is_out(self) -> bool:
        return self.status == "knocked_out"

    def summary(self) -> str:
        return "Player" if is_player(self) else "Opponent"

    def badges(self) -> Sequence[str]:
        out = ["Knocked out" if is_player(self) else "Defeated"] if self.is_out() else []
        return [*out, "Treated this scene"] if self.treated_by else out

    def read_out(self) -> str:
        return f"{self.threat} damage is coming: defend" if self.threat and not is_player(self) else ""

    def wear(self) -> Sequence[str]:
        return [*super().wear(), "treated_by"]
