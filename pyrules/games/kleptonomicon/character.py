"""A character: three layers against damage, and whatever is happening to them now."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Self

from pyrules.engine import (
    REQUIRED,
    Character,
    Choice,
    Counter,
    Dice,
    Group,
    ListOf,
    MapOf,
    Maybe,
    Meter,
    Number,
    Pips,
    Record,
    Stat,
    Targets,
    Text,
)
from pyrules.engine.belongings import NamedList
from pyrules.errors import RulesError
from pyrules.games.kleptonomicon.abilities import SAVES, Ability
from pyrules.games.kleptonomicon.kinds import Attack, Kind, Typed, check_amount

WHOLE_TURN_FROM = 10
TERMINAL = 100


class ConditionName(Text):
    """A condition's name, kept in lower case."""

    def __init__(self) -> None:
        super().__init__("Condition", limit=60, default=REQUIRED)

    def read(self, raw: object, *, stored: bool = False) -> str:
        return super().read(raw, stored=stored).lower()


class Timer(Record):
    """Stacks that end by themselves: after some of their owner's Turns, or with the Round if that is 0."""

    name = ConditionName()
    stacks = Number("Stacks", default=1)
    turns = Number("Turns")
    trap = Text("Ends with the trap on")


class Snare(Typed):
    """A trap's damage, its type and its Save, as the GM gives them."""

    damage = Dice("Damage on a failed Save", check=check_amount, hint="It can wait until the trap closes")
    passed_damage = Dice("Damage on a passed Save", check=check_amount)
    save = Choice("Save", SAVES)


class Trap(Snare):
    """A trap that has been triggered and has not closed."""

    phase = Choice("Phase", ("freeplay", "encounter"))
    stage = Choice("Stage", ("rescue", "ultimatum", "delayed", "closing"))
    way_out = Text("The way out")
    or_else = Text("Or else")
    advantages = Number("Advantages gained")
    tried = Targets("Have tried a rescue", default=())


def _stat(label: str, section: str) -> Stat:
    return Stat(label, low=-20, high=99, section=section)


class Adventurer(Character):
    """Any character or foe, with Shield, Health and Vitality."""

    level = Counter("Level", low=1, high=15, default=1)
    xp = Counter("XP")
    shield = Counter("Shield")
    health = Meter("Health", of="max_health")
    max_health = Number("Max Health", low=1, default=12)
    vitality = Meter("Vitality", of="max_vitality")
    max_vitality = Number("Max Vitality", low=1, default=5, hint="5 is a ruling. At 0 Vitality you die.")
    dodge_points = Pips("Dodge Points", of="max_dodge_points", section="Dodge and Rest")
    max_dodge_points = Number("Max Dodge Points", high=20, default=1, section="Dodge and Rest")
    recoveries = Pips("Recoveries", of="max_recoveries", section="Dodge and Rest")
    max_recoveries = Number("Max Recoveries", high=20, section="Dodge and Rest")
    edge, grit = _stat("Edge", "Saves"), _stat("Grit", "Saves")
    might = _stat("Might", "Modifiers")
    artifice = _stat("Artifice", "Modifiers")
    tuning = _stat("Tuning", "Modifiers")
    fighter = _stat("Fighter", "Modifiers")
    rogue = _stat("Rogue", "Modifiers")
    mage = _stat("Mage", "Modifiers")
    deception = _stat("Deception", "Modifiers")
    insight = _stat("Insight", "Modifiers")
    sincerity = _stat("Sincerity", "Modifiers")
    immune = ListOf("Immune to", Kind(), once=True, section="Defenses")
    resist = ListOf("Resists", Kind(), once=True, section="Defenses")
    weak = MapOf("Weaknesses", Number("Extra damage", default=1), names=Kind(), section="Defenses")
    abilities = NamedList("Abilities", Group("Ability", Ability), section="Attacks")
    attacks = ListOf("Attacks", Group("Attack", Attack), section="Attacks")
    conditions = MapOf("Conditions", Number("Stacks", high=99, default=1), names=ConditionName(), hidden=True)
    timers = ListOf("Timed conditions", Group("Timer", Timer), hidden=True)
    falling = Number("Left to fall", hidden=True)
    fallen = Number("Fallen so far", hidden=True)
    allowance = Maybe(Choice("Before falling", ("beat", "turn")), hidden=True)
    trap = Maybe(Group("Trap", Trap), hidden=True)
    rescue_order = Targets("Rescue order", default=(), hidden=True)
    turn = Choice("This Round's Turn", ("due", "ending", "over"), hidden=True)
    status = Choice("Status", ("ok", "dead"), hidden=True)

    @property
    def landing(self) -> int:
        """The damage that the fall will deal when they land."""
        return min(self.fallen + self.falling, TERMINAL)

    def with_fall(self, left: int, fallen: int = 0) -> Self:
        """With this distance left to fall, and the time to act that it allows. 0 ends the fall."""
        allowance = None if not left else "beat" if left < WHOLE_TURN_FROM else "turn"
        return self.but(falling=left, fallen=fallen if left else 0, allowance=allowance)

    def stacks(self, name: str) -> int:
        """How many stacks of a condition they have."""
        return self.conditions.get(name, 0)

    def with_stacks(self, name: str, stacks: int) -> Self:
        """With this many stacks of a condition. 0 removes it."""
        return self.but(conditions={**self.conditions, name: stacks})._tidied()

    def without_trap(self) -> Self:
        """Out of their trap, with nobody lined up to rescue them."""
        return self.but(trap=None, rescue_order=())

    def killed(self) -> Self:
        """Dead, and so in no fall or trap."""
        return self.but(status="dead").with_fall(0).without_trap()

    def _tidied(self) -> Self:
        """A condition without stacks is absent, and no timer counts stacks that are gone."""
        left = {name: stacks for name, stacks in self.conditions.items() if stacks > 0}
        conditions, timers = dict(left), []
        for timer in self.timers:
            if stacks := min(timer.stacks, left.get(timer.name, 0)):
                left[timer.name] -= stacks
                timers.append(timer.but(stacks=stacks))
        return self.but(conditions=conditions, timers=tuple(timers))

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        after = (self._tidied() if "conditions" in changed else self).with_damage_kept(before, changed)
        if "falling" in changed:
            after = after.with_fall(self.falling, self.fallen)
        if "status" not in changed and (before is None or "vitality" in changed):
            after = after.but(status="ok" if self.vitality else "dead")
        return after.killed() if after.is_out() else after

    def as_duplicate(self) -> Self:
        return (
            self._without_timers(lambda timer: bool(timer.trap)).with_fall(0).without_trap().but(turn="due")
        )

    def after_others_change(self, others: Mapping[str, Character | None]) -> Self:
        """What a trap caused ends when its victim has left, or is no longer in it."""
        return self._without_timers(
            lambda one: one.trap in others and not getattr(others[one.trap], "trap", None)
        )

    def _without_timers(self, is_over: Callable[[Timer], bool]) -> Self:
        after = self
        for timer in filter(is_over, self.timers):
            rest = after.but(timers=tuple(other for other in after.timers if not is_over(other)))
            after = rest.with_stacks(timer.name, after.stacks(timer.name) - timer.stacks)
        return after

    def saved_as_having_acted(self) -> bool:
        return self.turn == "over"

    def is_out(self) -> bool:
        return self.status == "dead"

    def summary(self) -> str:
        return " · ".join([f"Level {self.level}"] * ("level" in self.given) + self.defenses())

    def defenses(self) -> list[str]:
        """Their Immunities, Resistances and Weaknesses in words."""
        lists = (
            ("Immune to", [kind.title() for kind in self.immune]),
            ("Resists", [kind.title() for kind in self.resist]),
            ("Weak to", [f"{kind.title()} +{extra}" for kind, extra in self.weak.items()]),
        )
        return [f"{label} {', '.join(kinds)}" for label, kinds in lists if kinds]

    def badges(self) -> Sequence[str]:
        if self.is_out():
            return ["Dead"]
        states = (
            (f"Falling {self.falling}u", self.falling),
            ("In a trap", self.trap),
            ("No Health", not self.health),
        )
        conditions = (
            name.capitalize() + f" ×{stacks}" * (stacks > 1) for name, stacks in self.conditions.items()
        )
        return [*(badge for badge, holds in states if holds), *conditions]

    def read_out(self) -> str:
        return "; ".join(map(str, self.attacks)) if self.foe else ""

    def wear(self) -> Sequence[str]:
        passing = ("conditions", "timers", "falling", "fallen", "allowance", "trap", "rescue_order", "turn")
        return [*super().wear(), "shield", *passing]


def living(character: Adventurer) -> Adventurer:
    """Refuse the dead, and otherwise give the character back."""
    if character.is_out():
        raise RulesError(f"{character.name} is dead. To overrule that, edit their Vitality.")
    return character
