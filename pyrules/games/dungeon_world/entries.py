"""What a character lists: gear, moves, spells, bonuses and hirelings."""

import re
from collections.abc import Collection, Sequence
from typing import Self, TypeVar

from pyrules.dice import Expression, parse, plain
from pyrules.engine import REQUIRED, Choice, Dice, Group, ListOf, Number, Prose, Record, Text, Toggle
from pyrules.engine.fields import MAX_NUMBER
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.effects import MISS, STRONG, WEAK, Gain, Modifier, read_damage
from pyrules.games.dungeon_world.line import read_bonus
from pyrules.games.dungeon_world.naming import alike
from pyrules.games.dungeon_world.tags import Tags, read_tags, readable_tags

MOVE_ROLLS = {"none": "No roll", **{stat: f"2d6+{stat.upper()}" for stat in STATS}, "plain": "2d6, no stat"}
# Every roll, as a spell lists them. A spell's default, "none", is the usual Cast a Spell.
ROLLS = {**MOVE_ROLLS, "none": "Cast a Spell, with the class’s stat", "no_roll": "No roll"}
_REMEDIES = {"bandage": "4", "poultice": "7", "heal.*potion|potion.*heal|^potions?$": "10"}
# The book gives these no uses, so only a name tells whether the thing is used up.
_LASTING = (
    r"(?i)\b(?:(?:spell|song|prayer)? ?book|grimoire|tome|symbol|mark of faith|token of|clothes|tools"
    r"|lockpicks|instrument|lute|mandolin|pipes|horn|fiddle|harp|lyre|flute|drum)\b"
)


def read_healing(text: str) -> Expression:
    """Read an amount of healing: a number or dice, and not negative."""
    amount = parse(text)
    if plain(text).lstrip().startswith("-"):
        raise RulesError(f"Healing cannot be negative, as {quoted(text)} is.")
    return amount


def _read_move_dice(text: str) -> None:
    if not parse(text).terms:
        raise RulesError(f"A move is rolled with dice, such as d6+d8, and {quoted(text)} has none.")


class Addition(Dice):
    """What is added to damage. Unlike an amount, it may be a negative number."""

    def read(self, raw: object, *, stored: bool = False) -> str:
        penalty = type(raw) is int and -MAX_NUMBER <= raw < 0
        return super().read(str(raw) if penalty else raw, stored=stored)


class Entry(Record):
    """Something in one of a character's lists, which actions find by its name."""

    name = Text("Name", limit=100, default=REQUIRED)


class Item(Entry):
    """A piece of gear, whose tags say what it does."""

    tags = Dice("Tags", check=read_tags, hint="As printed: close, +1 damage, 1 piercing, 2 weight")
    equipped = Toggle("Equipped", default=True)
    quantity = Number("Quantity", high=9999, default=1)
    uses = Number(
        "Uses or ammo left", default=lambda self: self.full, rare=True, hint="In the one that is open"
    )
    heals = Dice("Heals", check=read_healing, default=lambda self: self.book_healing(), rare=True)
    armor_lost = Number("Armor lost", high=99, rare=True, hint="Given up to cancel hits. 0 repairs it.")
    text = Prose("Description", rare=True)

    @property
    def read(self) -> Tags:
        """Its tags, parsed. A save may hold one that cannot be read: an attack then says what is wrong."""
        return readable_tags(self.tags)

    @property
    def full(self) -> int:
        """The uses or ammo in a new one."""
        return self.read.uses or self.read.ammo

    @property
    def left(self) -> int:
        """How many more times it can be spent."""
        counts_uses = self.quantity and (self.full or self.uses)
        return self.uses + (self.quantity - 1) * self.full if counts_uses else self.quantity

    @property
    def in_use(self) -> bool:
        """Whether it is equipped and there is at least one."""
        return self.equipped and self.quantity > 0

    @property
    def armor(self) -> int:
        """Its "n armor", less any that was given up to cancel hits."""
        return max(self.read.armor - self.armor_lost, 0)

    @property
    def added_armor(self) -> int:
        """Its "+n armor", less any that was given up to cancel hits."""
        lost = max(self.armor_lost - self.read.armor, 0)
        return max(self.read.added_armor - lost, min(self.read.added_armor, 0))

    @property
    def gives_armor(self) -> bool:
        """Whether it has a point of armor that counts now."""
        return self.in_use and self.armor + self.added_armor > 0

    @property
    def can_equip(self) -> bool:
        """Whether it matters if this is equipped or stowed."""
        tags = self.read
        return bool(
            tags.is_weapon or tags.armor or tags.added_armor or tags.has("clumsy") or not self.equipped
        )

    @property
    def can_spend(self) -> bool:
        """Whether it can be used up, as anything can but arms, armor and the things that last."""
        supply = self.full or self.uses or self.heals or self.read.has("thrown")
        return bool(supply) or not (self.can_equip or self.lasts)

    @property
    def lasts(self) -> bool:
        """Whether its name says that using it takes nothing from it, as with a spellbook or a lute."""
        return not (self.full or self.uses or self.heals) and bool(re.search(_LASTING, self.name))

    @property
    def is_ration(self) -> bool:
        """Whether its tags or its name say that it is a ration."""
        return self.read.has("ration") or bool(re.search(r"\brations?\b", self.name.lower()))

    @property
    def cures(self) -> bool:
        """Whether it can remove a debility instead of healing, as a healing potion can."""
        return bool(self.heals) and "potion" in self.name.lower()

    def book_healing(self) -> str:
        """The HP that its tags or its name say it heals, or ""."""
        if tagged := re.search(r"(?i)(?:^|,) *heals? +([0-9]+)(?: *hp)? *(?:,|$)", self.tags):
            return tagged[1]
        return next((amount for name, amount in _REMEDIES.items() if re.search(name, self.name.lower())), "")

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        """Uses given to an item that had run out bring one back."""
        refilled = before and self.uses not in (0, before.uses) and not (before.quantity or self.quantity)
        return self.but(quantity=1) if refilled else self

    def spent(self) -> Self:
        """With one use gone. A finished bundle leaves the quantity, and the next is opened."""
        if not (self.full or self.uses):
            return self.but(quantity=self.quantity - 1)
        if not self.uses:
            return self.but(quantity=self.quantity - 1, uses=self.full).spent()
        if self.uses > 1:
            return self.but(uses=self.uses - 1)
        return self.but(quantity=self.quantity - 1, uses=self.full)

    def stacks_on(self, other: "Item") -> bool:
        """Whether it is so like another item that it only adds to that one's quantity."""
        alike = all(self.get(key) == other.get(key) for key in ("heals", "armor_lost", "text"))
        return alike and self.read == other.read and self.uses == self.full  # A price makes no difference.


class Move(Entry):
    """A move, typed or from the book: its roll, its results and its effects."""

    text = Prose("What it does")
    roll = Choice("Roll", MOVE_ROLLS)
    damage = Dice(
        "Damage",
        check=read_damage,
        hint="2d6 ignores armor replaces your damage; +1d4 adds to it",
    )
    healing = Dice("Healing", check=read_healing, hint="Such as 1d8")
    armor = Number("Armor it adds", high=99, rare=True)
    dice = Dice("Dice, if not 2d6", check=_read_move_dice, rare=True, hint="Such as d6+d8 or best two of 3d6")
    strong = Text("On a 10+", limit=500, rare=True)
    weak = Text("On a 7-9", limit=500, rare=True)
    miss = Text("On a 6-", limit=500, rare=True)
    options = ListOf("Options", Text("Option", limit=100, default=REQUIRED), once=True, rare=True)
    choose_strong = Number("Options to choose on a 10+", high=99, rare=True)
    choose_weak = Number("Options to choose on a 7-9", high=99, rare=True)
    choose_miss = Number("Options to choose on a 6-", high=99, rare=True)
    modifiers = ListOf("What it changes while you have it", Group("Modifier", Modifier), rare=True)
    gains = ListOf("What it gives when it happens", Group("Gain", Gain), rare=True)

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        """Dice alone are enough to say that a move is rolled."""
        return self.but(roll="plain") if self.dice and self.roll == "none" and type(self) is Move else self

    def choices_on(self, band: str) -> int:
        """How many options its own text lets the player choose on this result."""
        return {STRONG: self.choose_strong, WEAK: self.choose_weak, MISS: self.choose_miss}[band]

    @property
    def all_gains(self) -> tuple[Gain, ...]:
        """Its gains, with its damage and healing as the first of them."""
        plain = (("deal", self.damage), ("heal", self.healing))
        return (*(Gain({"gives": gives, "by": by, "result": "7+"}) for gives, by in plain if by), *self.gains)


class Spell(Move):
    """A move that has a level and must be prepared."""

    roll = Choice("Roll", ROLLS)
    level = Number("Level", high=99, default=1, hint="0 for a cantrip or a rote")
    prepared = Toggle("Prepared", default=True)


class Bonus(Entry):
    """A named change to damage, armor, rolls or healing that can be switched on and off."""

    damage = Addition("Damage", check=read_bonus, hint="Such as +1d4, or 1 piercing")
    armor = Number("Armor", low=-99, high=99)
    once = Toggle("One use", hint="Switches itself off once it has counted")
    on = Toggle("On", default=True)
    roll = Number("To a move’s roll", low=-99, high=99, rare=True)
    healing = Addition("To healing that you give", rare=True)
    move = Text("Only for this move", limit=100, rare=True)
    against = Text("Only against this character", hidden=True)
    fleeting = Toggle("A move gave it, and it leaves the list once it has counted", hidden=True)


SKILLS = ("adept", "burglar", "minstrel", "priest", "protector", "tracker", "warrior")


class Hireling(Entry):
    """Someone in a character's pay, with a rank in each of the `SKILLS`."""

    loyalty = Number("Loyalty", low=-99, high=99)
    cost = Text("Cost", limit=100)
    adept, burglar, minstrel, priest, protector, tracker, warrior = (
        Number(skill.capitalize(), high=99) for skill in SKILLS
    )
    forward = Number("Loyalty forward", low=-99, high=99, hint="+1 for a kindness, -1 for disrespect")
    unpaid = Toggle("Unpaid", hint="-1 loyalty until their cost is met")
    worn = Number("Protector skill lost", high=99, hint="Set it to 0 when they are healed")

    def loyalty_parts(self) -> list[tuple[str, int]]:
        """What they add to Order Hirelings, each with its name."""
        passing = (("loyalty forward", self.forward), ("cost not paid", -self.unpaid))
        return [(f"{self.name}’s loyalty", self.loyalty), *(part for part in passing if part[1])]

    def as_(self, skill: str) -> str:
        """What one of their skills is called in a step and in `using`, such as Warrior Bors."""
        return f"{skill.capitalize()} {self.name}".replace("(", "").replace(")", "")  # Brackets are ignored.


LISTS: dict[str, type[Entry]] = {
    "gear": Item,
    "moves": Move,
    "spells": Spell,
    "bonuses": Bonus,
    "hirelings": Hireling,
}
E = TypeVar("E", bound=Entry)


def find(entries: Sequence[E], name: str) -> E | None:
    """The entry of this name, or None. Letter case and spacing count only where two would fit."""
    exact = (entry for entry in entries if entry.name == name)
    return next(exact, None) or next((entry for entry in entries if alike(entry.name, name)), None)


def swapped(entries: Sequence[E], old: E, new: E) -> tuple[E, ...]:
    """The entries with one of them replaced."""
    return tuple(new if entry is old else entry for entry in entries)
