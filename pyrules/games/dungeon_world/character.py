"""Adventurers and monsters."""

from collections.abc import Collection, Sequence
from typing import Self

from pyrules.engine import (
    REQUIRED,
    Choice,
    Choices,
    Counter,
    Dice,
    Group,
    ListOf,
    Maybe,
    Meter,
    Number,
    Prose,
    Stat,
    Text,
    Toggle,
    derived,
)
from pyrules.engine.compound import named_apart
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.class_sheet import ClassSheet
from pyrules.games.dungeon_world.classes import (
    CLASSES,
    DEBILITIES,
    DEBILITY_OF,
    MAX_SCORE,
    STATS,
    modifier_of,
)
from pyrules.games.dungeon_world.effects import is_addition
from pyrules.games.dungeon_world.entries import LISTS, Bonus, Hireling, Item, Move, Spell, find
from pyrules.games.dungeon_world.evaluator import modifiers
from pyrules.games.dungeon_world.line import read_line
from pyrules.games.dungeon_world.situations import FOR_A_BATTLE

STATUSES = {
    "ok": "OK",
    "dying": "Dying",
    "bargain": "Death’s bargain",
    "stable": "Stable",
    "doomed": "Doomed",
    "dead": "Dead",
}
COINS_PER_WEIGHT = 100


def is_adventurer(creature: "Creature") -> bool:
    """Whether this is a player's kind of character, with a class and scores."""
    return creature.kind == "adventurer"


def is_monster(creature: "Creature") -> bool:
    """Whether this is a monster, which rolls no moves."""
    return creature.kind == "monster"


_BASES = ("base_hp", "base_load")


def _is_custom(creature: "Creature") -> bool:
    return is_adventurer(creature) and creature.class_ == "custom"


def _has_own_base(creature: "Creature") -> bool:
    """An import can give a book class one too, and what counts must not be out of sight."""
    return _is_custom(creature) or (is_adventurer(creature) and not creature.given.keys().isdisjoint(_BASES))


def _score(stat: str) -> Stat:
    return Stat(STATS[stat], low=1, high=MAX_SCORE, default=10, section="Scores", when=is_adventurer)


class Creature(ClassSheet):
    """An adventurer or a monster."""

    plain_inventory = False
    kind = Choice("Kind", ("adventurer", "monster"), rare=True)
    class_ = Choice("Class", list(CLASSES), default="fighter", when=is_adventurer)
    class_name = Text("Class name", limit=60, when=_is_custom)
    base_hp = Number("Base HP", high=999, default=lambda self: CLASSES[self.class_].hp, when=_has_own_base)
    base_load = Number(
        "Base load", high=999, default=lambda self: CLASSES[self.class_].load, when=_has_own_base
    )
    level = Number("Level", low=1, high=99, default=1, when=is_adventurer)
    xp = Counter("XP", when=is_adventurer)
    str_ = _score("str")
    dex = _score("dex")
    con = _score("con")
    int_ = _score("int")
    wis = _score("wis")
    cha = _score("cha")
    debilities = Choices("Debilities", DEBILITIES, section="Scores", when=is_adventurer)

    hp = Meter("HP", of="max_hp", section="In a fight")
    max_hp = Number("Max HP", low=1, default=lambda self: self.usual_max_hp(), section="In a fight")
    attack = Text("Attack", limit=100, section="In a fight", when=is_monster, hint="Its name, such as Bite")
    damage = Dice(
        "Damage",
        check=read_line,
        default=lambda self: CLASSES[self.class_].die if is_adventurer(self) else "",
        section="In a fight",
    )
    attack_tags = Text("Attack tags", section="In a fight", when=is_monster, hint="Such as Close, Messy")
    base_armor = Number("Base armor", high=99, section="In a fight", hint="Without any gear")
    armored = Toggle("Ignores the clumsy tag", section="In a fight", when=is_adventurer)
    stunned = Toggle("Stunned by damage", section="In a fight", rare=True)
    status = Choice("Status", STATUSES, section="In a fight", rare=True)
    tags = Text("Tags", section="In a fight", when=is_monster, hint="Such as Horde, Small")
    no_statistics = Toggle("No statistics", hidden=True)
    book_monster = Text("In the bestiary as", limit=100, hidden=True)
    instinct = Text("Instinct", section="What it does", when=is_monster, hint="Such as To devour")
    monster_moves = Prose("Monster moves", section="What it does", when=is_monster, hint="One to a line")
    qualities = Text("Special qualities", section="What it does", when=is_monster, hint="Such as Wings")

    forward = Counter("Forward", low=-99, high=99, hidden=True)
    ongoing = Counter("Ongoing", low=-99, high=99, hidden=True)
    casting = Counter("Ongoing to cast", low=-99, high=99, hidden=True)
    hold = Counter("Defend hold", high=99, hidden=True)
    last_roll = Maybe(Number("Last roll", low=-999), hidden=True)
    days_rested = Number("Days of rest toward losing a debility", hidden=True)
    weapon = Text("Weapon in hand", hidden=True)
    melee_weapon = Text("Weapon last used in melee", hidden=True)

    coins = Counter("Coins", high=9_999_999, when=is_adventurer)
    gear = ListOf("Gear", Group("Item", Item))
    moves = ListOf("Moves", Group("Move", Move))
    spells = ListOf("Spells", Group("Spell", Spell))
    bonuses = ListOf("Bonuses", Group("Bonus", Bonus))
    hirelings = ListOf("Hirelings", Group("Hireling", Hireling), when=is_adventurer)
    injuries = ListOf("Lasting injuries", Text("Injury", default=REQUIRED), once=True)
    bonds = ListOf("Bonds", Text("Bond", limit=1000, default=REQUIRED))
    race = Text("Race", limit=1000, section="Story", when=is_adventurer)
    alignment = Text("Alignment", limit=1000, section="Story", when=is_adventurer)
    look = Prose("Look", section="Story", when=is_adventurer)

    @derived("Armor")
    def armor(self) -> int:
        """The armor that counts against a hit, without cover."""
        return self.armor_behind(0)

    @derived("Load", when=is_adventurer)
    def max_load(self) -> int:
        """The weight that they can carry without a penalty."""
        return self.base_load + self.modifier("str")

    @derived("Weight", when=is_adventurer)
    def weight(self) -> float:
        """The weight of their gear and coins."""
        carried = sum(item.read.weight * item.quantity for item in self.gear)
        total = round(carried + self.coins // COINS_PER_WEIGHT, 3)
        return int(total) if total == int(total) else total

    def usual_max_hp(self) -> int:
        """The class's base HP plus the Constitution score."""
        return 1 if self.no_statistics else self.base_hp + self.con  # A pool cannot be empty, even unused.

    def armor_behind(self, cover: int) -> int:
        """The highest "n armor", with cover as one of them, plus every "+n armor"."""
        highest = max([cover, *(amount for _, amount in self.suits())])
        return max(highest + sum(amount for _, amount in self.added_armor()), 0)

    def suits(self) -> list[tuple[str, int]]:
        """Each source of "n armor" with its amount. The first is the highest, which alone counts."""
        worn = [(item.name, item.armor) for item in self.gear if item.in_use]
        suits = (*worn, ("Base armor", self.base_armor), *self.armor_from_moves(added=False))
        return sorted((suit for suit in suits if suit[1]), key=lambda suit: -suit[1])

    def armor_from_moves(self, *, added: bool) -> list[tuple[str, int]]:
        """The moves whose effects give "+n armor" now, or else those that give "n armor"."""
        found = modifiers(self, "armor") if self.sources else ()
        return [(one.name, one.number) for one in found if is_addition(one.by) == added]

    def added_armor(self) -> list[tuple[str, int]]:
        """Each source of "+n armor", with its amount."""
        parts = [
            *((item.name, item.added_armor) for item in self.gear if item.in_use),
            *self.armor_from_moves(added=True),
            *((move.name, move.armor) for move in self.moves),
            *((spell.name, spell.armor) for spell in self.spells if spell.prepared),
            *((bonus.name, bonus.armor) for bonus in self.bonuses if bonus.on),
        ]
        return [(name, amount) for name, amount in parts if amount]

    def modifier(self, stat: str) -> int:
        """A stat's modifier, less 1 for its debility."""
        return modifier_of(self.get(stat)) - (DEBILITY_OF[stat] in self.debilities)

    @property
    def next_level_xp(self) -> int:
        """The XP that the next level costs."""
        return self.level + 7

    @property
    def overload(self) -> float:
        """How much more than their load they carry."""
        return max(self.weight - self.max_load, 0)

    @property
    def weapons(self) -> list[Item]:
        """Their weapons: the equipped ones first, and among those the one last used."""
        found = (item for item in self.gear if item.quantity and item.read.is_weapon)
        return sorted(found, key=lambda item: (not item.equipped, item.name != self.weapon))

    def in_hand(self) -> Item | None:
        """The equipped weapon that was used last."""
        return next((item for item in self.weapons if item.equipped), None)

    def item(self, name: str) -> Item:
        """The item of this name. Raises RulesError if they have none."""
        item = find(self.gear, name)
        if item is None:
            owned = ", ".join(item.name for item in self.gear[:12]) or "no gear"
            raise RulesError(f"{self.name} has no {quoted(name)}. They have: {owned}.")
        return item

    def with_hp(self, hp: int) -> Self:
        """With this HP and the status that follows from it. A bargain or a doom stays as it is."""
        if self.status in ("bargain", "doomed"):
            return self.but(hp=hp)
        return self.but(hp=hp, status="ok" if hp else "dying" if is_adventurer(self) else "dead")

    def settled(self, before: Self | None, changed: Collection[str]) -> Self:
        after = self.but(**{key: named_apart(self.get(key)) for key in LISTS if key in changed})
        after = after.with_names_checked(before, changed)
        if self.no_statistics and "max_hp" in self.given:
            after = after.but(no_statistics=False, hp=self.hp if "hp" in changed else self.max_hp)
        moved = before is None or before.hp != after.hp
        after = after.with_hp(after.hp) if moved and "status" not in changed else after
        return after if before and before.no_statistics else after.with_damage_kept(before, changed)

    def foe_by_nature(self) -> bool:
        return is_monster(self)

    def is_down_or_out(self) -> bool:
        # A bargain that is accepted after healing leaves someone stable with HP, and so on their feet.
        return self.status != "ok" and not (self.status == "stable" and self.hp > 0)

    def is_out(self) -> bool:
        return self.status == "dead"

    def summary(self) -> str:
        if is_monster(self):
            return self.tags or "Monster"
        return f"Level {self.level} {(self.class_name or 'adventurer') if _is_custom(self) else self.class_}"

    def badges(self) -> Sequence[str]:
        status = [STATUSES[self.status]] if self.is_down_or_out() else []
        stun = ["Stunned" if is_adventurer(self) else "Staggering"] if self.stunned else []
        return [*status, *stun, *(DEBILITIES[name] for name in self.debilities), *self.injuries]

    def read_out(self) -> str:
        if not is_monster(self) or not self.damage:
            return ""
        line = f"{self.attack} ({self.damage})" if self.attack and "(" not in self.damage else self.damage
        return (
            f"{line} {self.attack_tags}" if line.endswith(")") else f"{line}, {self.attack_tags}".strip(", ")
        )

    def as_kept_foe(self) -> Self:
        mended = tuple(item.but(armor_lost=0) if item.armor_lost else item for item in self.gear)
        return self.but(gear=mended) if self.gear else self

    def after_fight_ends(self) -> Self:
        """Without what lasts for one battle."""
        if not (self.sources or self.situations or self.bonuses):
            return self
        again = {move.name for move in self.sources for one in move.modifiers if one.price == "battle"}
        lists = {
            "spent": tuple(name for name in self.spent if name not in again),
            "situations": tuple(name for name in self.situations if name not in FOR_A_BATTLE),
            "bonuses": tuple(bonus for bonus in self.bonuses if not bonus.against),
        }
        changes = {key: value for key, value in lists.items() if value != self.get(key)}
        ending = [spell for spell in self.lasting_spells if spell.for_battle]
        return self.but(**changes).without_spells(ending) if changes or ending else self

    def wear(self) -> Sequence[str]:
        return [*super().wear(), "stunned", "debilities", "injuries", "hold", "forward", "situations"]


def check_can_act(creature: Creature) -> Creature:
    """Refuse an action by the dead, and otherwise give the creature back."""
    if creature.is_out():
        raise RulesError(f"{creature.name} is dead, and takes no action. The GM can overrule that.")
    return creature
