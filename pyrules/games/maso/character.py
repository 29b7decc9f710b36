"""A person or a beast, with what their Injuries and conditions do to them."""

from collections.abc import Collection, Sequence
from typing import Self

from pyrules.dice import Expression, parse
from pyrules.engine import (
    REQUIRED,
    Character,
    Choice,
    Choices,
    Counter,
    Dice,
    Group,
    ListOf,
    MapOf,
    Meter,
    Number,
    Record,
    Stat,
    Text,
    Toggle,
    derived,
)
from pyrules.engine.compound import named_apart
from pyrules.errors import RulesError, quoted
from pyrules.games.maso.amounts import Penetrating, read_damage

STATS = ("body", "nerves", "wits")
STATUSES = {"ok": "Up", "downed": "Downed", "defying": "Must Defy Death", "dead": "Dead"}
ARMOURS = {"Aramid": 2, "Kevlar": 3, "Aluminium or steel": 4, "Ceramic": 5, "Composite plate": 6, "Exotic": 7}
FIRST_AID_KIT = 20
MOST_SUPPRESSED = 5
CONDITIONS = {name: name.capitalize() for name in ("bleeding", "concussed", "starving", "pain", "overloaded")}
INJURIES = {
    "bleeding": "Bleeding",
    "fracture_head": "Fractured head",
    "fracture_torso": "Fractured torso",
    "fracture_arms": "Fractured arms",
    "fracture_legs": "Fractured legs",
    "concussed": "Concussed",
    "gutshot": "Gutshot",
    "unspecified": "Not picked yet",
}
INJURY_EFFECTS = {
    "bleeding": "1d3 damage each round.",
    "fracture_head": "Concussed: −15 to hit, −10 to other rolls. Bright light brings Pain.",
    "fracture_torso": "No heavy loads, and no Major action on movement. A Dash brings Pain.",
    "fracture_arms": "−5 to hit. No climbing, vaulting or heavy lifting.",
    "fracture_legs": "Advance speed only. No climbing, vaulting or heavy loads. Overloaded brings Pain.",
    "concussed": "−15 to hit, −10 to other rolls. Bright light brings Pain.",
    "gutshot": "Bleeding, and Starving: hunger and thirst set in.",
}
BRINGS = {
    "bleeding": ("bleeding",),
    "fracture_head": ("concussed",),
    "concussed": ("concussed",),
    "gutshot": ("bleeding", "starving"),
}
# What each costs to hit, and on other rolls.
PENALTIES = {"concussed": (-15, -10), "pain": (-5, -5), "fracture_arms": (-5, 0)}
LIMITS = {
    "fracture_torso": ("carry heavy loads", "spend a Major action on movement"),
    "fracture_arms": ("climb", "vault", "lift heavy things"),
    "fracture_legs": ("move faster than Advance", "climb", "vault", "carry heavy loads"),
    "overloaded": ("move faster than Advance", "climb without a check", "move as quietly as usual"),
}


def read_amount(text: str) -> Expression:
    """Read an amount of damage or healing: a number or dice, and not negative."""
    expression = parse(text)
    if expression.maximum < 0:
        raise RulesError(f"An amount cannot be negative, and {quoted(text)} is.")
    return expression


def hit_in_words(damage: int | str, penetration: int) -> str:
    """Damage and any penetration, as they are read out."""
    return f"{damage} damage" + (f", penetration {penetration}" if penetration else "")


class Weapon(Penetrating):
    """A named weapon, with its damage and penetration."""

    name = Text("Weapon", limit=60, default=REQUIRED)
    damage = Dice("Damage", check=read_damage, default=REQUIRED)
    penetration = Number("Penetration")
    kind = Choice("Bursts and full auto", {"other": "None", "smg": "As an SMG", "rifle": "As a rifle"})
    magazine = Number("Magazine", high=9999, hint="The rounds that it holds. With 0, none are counted.")
    ammo = Number(
        "Rounds left",
        high=9999,
        default=lambda self: self.magazine,
        when=lambda self: self.magazine or self.ammo,
    )

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        if self.ammo > self.magazine:
            raise RulesError(
                f"{self.name} cannot have {self.ammo} rounds: its magazine holds {self.magazine}."
            )
        return self

    def __str__(self) -> str:
        return f"{self.name}: {hit_in_words(self.damage, self.penetration)}"


class Curse(Record):
    """A Curse in words, and whether it has taken hold."""

    words = Text("Curse")
    taken_hold = Toggle("Has taken hold")


class Combatant(Character):
    """Any character or foe, with HP, Injuries, Wounds and Curses."""

    body = Stat("Body", high=5, section="Stats")
    nerves = Stat("Nerves", high=5, section="Stats")
    wits = Stat("Wits", high=5, section="Stats")
    hp = Meter("HP", of="max_hp")
    max_hp = Number(
        "Max HP", low=1, default=lambda self: max(10, 5 * self.body), rare=True, hint="5 × Body, at least 10"
    )
    armour = Number("Armour", section="Gear", hint=", ".join(f"{k} {v}" for k, v in ARMOURS.items()))
    armour_worn = Number("Armour worn away", hidden=True)
    weapons = ListOf("Weapons", Group("Weapon", Weapon), section="Gear")
    kit = Counter("Medical kit points", section="Gear", hint=f"A first aid kit holds {FIRST_AID_KIT}")
    kit_costs = MapOf(
        "Kit costs",
        Number("Points"),
        names=Choice("Condition", CONDITIONS),
        default={"bleeding": 15},
        hint="The points that it takes to clear each condition",
        section="Gear",
        rare=True,
    )
    injuries = ListOf("Injuries", Choice("Injury", INJURIES), rare=True)
    max_injuries = Number("Max Injuries", low=1, high=99, default=2, rare=True)
    conditions = Choices("Conditions", CONDITIONS, rare=True)
    suppressed = Number("Suppressed", high=MOST_SUPPRESSED, rare=True, hint="How much it takes off to hit")
    wounds = Number("Wounds", high=99, rare=True)
    curses = Number("Curses", high=99, rare=True)
    wound_notes = ListOf("Wounds in words", Text("Wound"), rare=True)
    curse_notes = ListOf("Curses in words", Group("Curse", Curse), rare=True)
    status = Choice("Status", STATUSES, rare=True)
    staying_down = Toggle("Staying down", hidden=True)
    further_rolls = Number("Further Defy Death rolls owed", high=99, hidden=True)

    @derived("To hit")
    def to_hit(self) -> int:
        """The sum of their penalties to attacks."""
        return sum(amount for _, amount in self.penalties(to_hit=True))

    @derived("Other rolls")
    def other_rolls(self) -> int:
        """The sum of their penalties to rolls that are not attacks."""
        return sum(amount for _, amount in self.penalties(to_hit=False))

    @derived("Cannot")
    def cannot(self) -> str:
        """In words, what their Injuries and conditions keep them from doing."""
        limits = dict.fromkeys(limit for cause in LIMITS if self.has(cause) for limit in LIMITS[cause])
        return ", ".join(one for one in limits if one != "climb without a check" or "climb" not in limits)

    def has(self, trouble: str) -> bool:
        """Whether they have this condition, or else this fracture."""
        return trouble in (self.conditions if trouble in CONDITIONS else self.injuries)

    def penalties(self, *, to_hit: bool) -> list[tuple[str, int]]:
        """Each penalty to attacks or to other rolls, with its cause."""
        held = ((cause, both[0 if to_hit else 1]) for cause, both in PENALTIES.items() if self.has(cause))
        named = [(CONDITIONS.get(cause) or INJURIES[cause], amount) for cause, amount in held if amount]
        return [*named, ("Suppressed", -self.suppressed)] if to_hit and self.suppressed else named

    def weapon(self, name: str) -> Weapon:
        """Their weapon of this name, in any letter case."""
        for weapon in sorted(named_apart(self.weapons), key=lambda one: one.name != name):
            if weapon.name.casefold() == name.casefold():
                return weapon
        owned = ", ".join(weapon.name for weapon in self.weapons) or "none"
        raise RulesError(f"{self.name} has no weapon {quoted(name)}. They have: {owned}.")

    def with_ammo(self, weapon: Weapon, ammo: int) -> Self:
        """With this many rounds in one of their weapons."""
        held = named_apart(self.weapons)
        return self.but(weapons=tuple(one.but(ammo=ammo) if one.name == weapon.name else one for one in held))

    def each_wound(self) -> tuple[str, ...]:
        """The words for each Wound, empty where there are none."""
        return (*self.wound_notes, *[""] * self.wounds)[: self.wounds]

    def each_curse(self) -> tuple[Curse, ...]:
        """Each of their Curses, blank where it has not been described."""
        return (*self.curse_notes, *[Curse()] * self.curses)[: self.curses]

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        after = self.with_damage_kept(before, changed)
        if "weapons" in changed:
            after = after.but(weapons=named_apart(self.weapons))
        if before and before.armour != self.armour and self.armour_worn:
            after = after.but(armour_worn=0)
        status = self._status_after_edit(before, changed)
        return after if status == self.status == "defying" else after.with_status(status)

    def _status_after_edit(self, before: Self | None, changed: Collection[str]) -> str:
        if "status" in changed and (before is None or before.status != self.status):
            return self.status
        doomed = self.wounds >= self.max_injuries
        if doomed != (before is not None and before.wounds >= before.max_injuries):
            return "dead" if doomed else "downed" if self.is_out() else self.status
        mended = before is not None and before.injuries and not self.injuries
        return "downed" if mended and self.status == "defying" else self.status

    def with_status(self, status: str) -> Self:
        """With this status, and no further Defy Death rolls owed."""
        after = self.but(further_rolls=0) if self.further_rolls else self
        return after if status == self.status else after.but(status=status)

    def is_down_or_out(self) -> bool:
        return self.status != "ok"

    def is_out(self) -> bool:
        return self.status == "dead"

    def summary(self) -> str:
        return f"Body {self.body}, Nerves {self.nerves}, Wits {self.wits}"

    def badges(self) -> Sequence[str]:
        if self.is_out():
            return ["Dead"]
        state = [] if self.status == "ok" else [STATUSES[self.status]]
        pinned = [f"Suppressed −{self.suppressed}"] if self.suppressed else []
        fractures = [INJURIES[one] for one in dict.fromkeys(self.injuries) if one.startswith("fracture")]
        return [*state, *(CONDITIONS[one] for one in self.conditions), *fractures, *pinned]

    def read_out(self) -> str:
        return "; ".join(map(str, self.weapons)) if self.foe else ""

    def wear(self) -> Sequence[str]:
        lasting = ("wounds", "curses", "wound_notes", "curse_notes")
        passing = ("injuries", "conditions", "staying_down", "further_rolls", "armour_worn", "suppressed")
        return [*super().wear(), *passing, *lasting]

    def as_kept_foe(self) -> Self:
        after = self.but(armour=self.armour + self.armour_worn) if self.armour_worn else self
        for weapon in named_apart(self.weapons):
            if weapon.ammo < weapon.magazine:
                after = after.with_ammo(weapon, weapon.magazine)
        return after

    def after_fight_ends(self) -> Self:
        return self.but(suppressed=0) if self.suppressed else self


def living(combatant: Combatant) -> Combatant:
    """Refuse the dead, and otherwise give the combatant back."""
    if combatant.is_out():
        raise RulesError(f"{combatant.name} is dead.")
    return combatant
