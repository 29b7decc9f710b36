"""What every kind of gain needs: its amount, who gets it, and the ways to hand it over."""

from typing import Any, NamedTuple

from pyrules.dice import Expression, parse
from pyrules.engine import Play
from pyrules.games.dungeon_world.bookkeeping import give_bonus
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import Gain, boosted
from pyrules.games.dungeon_world.evaluator import Found, Occasion


class Details(NamedTuple):
    """What the player said besides, which only some gains read."""

    ally: str = ""
    stake: str = ""
    boost: str = ""  # "doubled" or "maximized"
    double: str = ""  # The one option that is doubled.
    times: int = 1


class Giving(NamedTuple):
    """One gain as it is being given."""

    play: Play[Creature]
    found: Found[Gain]
    occasion: Occasion
    details: Details

    @property
    def owner(self) -> Creature:
        """The move's owner as they are now."""
        return self.play.get(self.found.owner.id)

    @property
    def name(self) -> str:
        """The move's name."""
        return self.found.move.name

    @property
    def _boost(self) -> str:
        """Only the effects of the move that is being made are doubled or maximized."""
        chosen = self.details.double and self.details.double == self.found.effect.option
        return ("doubled" if chosen else self.details.boost) * (self.found.move is self.occasion.move)

    @property
    def _doubles_total(self) -> bool:
        """Whether the action that is offered doubles its roll, so that the dice stay as they are."""
        rolled_later = self.found.effect.gives in ("deal", "suffer", "heal", "transfer")
        return rolled_later and self._boost == "doubled" and self.play.ruling("doubled") == "total"

    def boosted(self, dice: Expression) -> Expression:
        """The dice with any boost, once for each hold that is spent."""
        return boosted(dice, "" if self._doubles_total else self._boost, self.details.times)

    @property
    def amount(self) -> Expression:
        """Its number or dice, with any boost."""
        return self.boosted(parse(self.found.by))

    def receivers(self, what: str) -> list[Creature]:
        """Those at the table who get it. Where there is nobody, it is read out."""
        play, owner, ally = self.play, self.owner, self.details.ally
        party = [one.id for one in play.characters.values() if one.foe == owner.foe and not one.is_out()]
        ids = {
            "self": [owner.id],
            "target": self.occasion.targets,
            "ally": [ally] if ally else [],
            "either": [ally or owner.id],
            "party": party,
        }[self.found.effect.whom]
        if not ids:
            play.step(f"{self.name}, to read out: {what}", owner, ruling=self.found.ruling)
        for id_ in ids:
            play.step(f"{self.name}: {what}", play.get(id_), ruling=self.found.ruling)
        return [play.get(id_) for id_ in ids]

    def bonus(self, what: str, **fields: Any) -> None:
        """Give each receiver a bonus for one use."""
        effect, targets = self.found.effect, self.occasion.targets
        only = {"move": effect.on[0]} if effect.on else {}
        aimed = {"against": targets[0] if targets else ""} if effect.against else {}
        name = f"{self.name} ({effect.on[0]})"[:100] if effect.on else self.name
        what += f" to {effect.on[0]}" if effect.on else " against the same foe" * effect.against
        for one in self.receivers(what):
            give_bonus(self.play, one, name, **fields, **only, **aimed)

    def offer(self, label: str, do: str, **parameters: Any) -> None:
        """Offer the owner an action that names the move and keeps its targets."""
        aimed = {"target": list(self.occasion.targets)} if self.occasion.targets else {}
        self.offer_own(label, do, move=self.name, **aimed | parameters)

    def offer_own(self, label: str, do: str, **parameters: Any) -> None:
        """Offer the owner an action with just these parameters."""
        if self._doubles_total:
            label, parameters = f"{label}, doubled", parameters | {"doubled": True}
        self.play.offer(label, do, who=self.found.owner.id, **parameters)
