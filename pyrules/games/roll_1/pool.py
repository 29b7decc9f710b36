"""Building a pool and rolling it."""

from collections.abc import Callable, Mapping, Sequence

from pyrules.dice import Expression, Term
from pyrules.engine import REQUIRED, Action, Choice, ListOf, Maybe, Play, Record, Text, Toggle, counted
from pyrules.errors import RulesError, RulingError, quoted
from pyrules.games.roll_1.character import TRAITS, Participant, is_player


class PoolChoices(Record):
    """What goes into one player's pool."""

    trait = Choice("Trait", TRAITS)
    skills = ListOf("Skills", Text("Skill"), once=True)
    items = ListOf("Items", Text("Item"), once=True)
    success = Maybe(Toggle("Success"), hint="State the outcome instead of rolling")

    def effect(
        self, play: Play[Participant], roller: Participant, *, alone: bool = True, defends: bool = False
    ) -> int:
        """The size of the pool on a success, and 0 on a failure."""
        _check_can_roll(play, roller, defends)
        parts = [
            (self.trait.capitalize(), roller.get(self.trait)),
            *_chosen(roller, "Skill", roller.skills, self.skills),
            *_chosen(roller, "Item", roller.items, self.items),
        ]
        size = sum(dice for _, dice in parts)
        if size < 1:  # Only a save from outside can have such a Trait.
            raise RulesError(f"{roller.name} has no dice in this pool. Raise the Trait first.")
        play.step(
            f"{' + '.join(f'{name} {dice}' for name, dice in parts)} = {counted(size, 'die', 'dice')}", roller
        )
        return size if self._succeeds(play, roller, size, alone) else 0

    def _succeeds(self, play: Play[Participant], roller: Participant, size: int, alone: bool) -> bool:
        if self.success is not None:
            play.step(f"The table says: {'success' if self.success else 'failure'}", roller)
            return self.success
        label = f"Pool of {size}" if alone else f"{roller.name}’s pool of {size}"
        dice = Expression((Term(size, 6, "worst"),))
        called = counted(size, "die", "dice")
        roll = play.roll(dice, label, who=roller, purpose="Pool", called=called, better="lower")
        succeeded = roll.total == 1
        play.judge("success" if succeeded else "failure", roller)
        play.count_only(roll, (1,) if succeeded else roll.faces)
        verdict = "a 1, so success" if succeeded else "no 1, so failure"
        play.step(f"Rolled {', '.join(map(str, roll.faces))}: {verdict}", roller)
        play.chance("roll a 1 and succeed", succeeded, who=roller)
        return succeeded


class PoolAction(PoolChoices, Action):
    """An action that rolls a pool."""

    trait = Choice("Trait", TRAITS, default=REQUIRED)


def can_roll(roller: Participant, ruling: Callable[[str], str], *, defends: bool = False) -> bool:
    """Whether this is a player who is on their feet, or whom the table lets roll all the same."""
    allowed = ("rolls", "defends") if defends else ("rolls",)
    return is_player(roller) and (not roller.is_out() or ruling("knocked_out") in allowed)


def _check_can_roll(play: Play[Participant], roller: Participant, defends: bool) -> None:
    if not is_player(roller):
        raise RulesError(
            f"Only players roll. Say how much damage {roller.name} deals, and let a player defend."
        )
    if not can_roll(roller, play.ruling, defends=defends):
        raise RulingError(f"{roller.name} is knocked out, and does not roll until healed.", "knocked_out")
    if roller.is_out():
        play.step("Knocked out, but still rolls", roller, ruling="knocked_out")


def _chosen(
    roller: Participant, kind: str, owned: Mapping[str, int], chosen: Sequence[str]
) -> list[tuple[str, int]]:
    spelled = {name.casefold(): name for name in owned}
    parts = {}
    for given in chosen:
        name = given if given in owned else spelled.get(given.casefold())
        if name is None:
            raise RulesError(
                f"{roller.name} has no {kind} {quoted(given)}. They have: {', '.join(owned) or 'none'}."
            )
        parts[name] = owned[name]
    return list(parts.items())
