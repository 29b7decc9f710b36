"""The one evaluator of effects: which of them count at a given moment, and by how much."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from pyrules.dice import parse
from pyrules.games.dungeon_world.class_sheet import ClassSheet, Companion, same_name, situation_key
from pyrules.games.dungeon_world.effects import (
    GREAT,
    MISS,
    NAMED_AMOUNTS,
    STRONG,
    WEAK,
    Gain,
    Modifier,
    MoveEffect,
    boosted,
    signed,
)
from pyrules.games.dungeon_world.entries import Item, Move
from pyrules.games.dungeon_world.naming import name_key
from pyrules.games.dungeon_world.playbooks import BookSpell
from pyrules.games.dungeon_world.words import MELEE, RANGED

STATED = "Stated damage"  # An attack whose damage is a move's own, such as a spell's.
SHOOTING = ("Volley", "Called Shot")
_BANDS = {"7+": (STRONG, WEAK), "9-": (WEAK, MISS)}
_BOOSTED = ("roll", "damage", "healed", "taken", "seared")  # What a lasting spell can do more of.
_GROWING = ("ferocity", "instinct")  # The figures of a companion that moves add to.
E = TypeVar("E", bound=MoveEffect)


class Occasion(NamedTuple):
    """What is happening, as far as an effect can depend on it."""

    names: Sequence[str] = ()  # The move or event, and what else it goes by, such as its stat.
    move: Move | None = None  # The move that is being made.
    others: Sequence[ClassSheet] = ()  # Those at the table whose moves reach further than themselves.
    weapon: Item | None = None
    targets: Sequence[str] = ()
    using: Collection[str] = ()  # The choices that were switched on,
    without: Collection[str] = ()  # and the usual ones that were switched off.
    options: Collection[str] = ()
    band: str = ""
    total: int = 0

    def is_one_of(self, names: Iterable[str]) -> bool:
        """Whether it goes by any of these names."""
        return not set(map(name_key, self.names)).isdisjoint(map(name_key, names))


class Found(NamedTuple, Generic[E]):
    """An effect, with its move and whose that is. `subject` is the one whom it affects."""

    owner: ClassSheet
    move: Move
    effect: E
    subject: ClassSheet

    @property
    def name(self) -> str:
        """What a step calls it."""
        name = self.move.name if self.owner.id == self.subject.id else f"{self.owner.name}’s {self.move.name}"
        figures = [key for key in _GROWING if key in self.effect.by]
        return " with ".join(
            [name, *(one.move.name for key in figures for one in modifiers(self.owner, key))]
        )

    @property
    def key(self) -> str:
        """What `using` and `without` call it where it must not be mistaken for someone else's."""
        return f"{self.owner.id}: {self.move.name}"

    @property
    def by(self) -> str:
        """Its amount, with the owner's figures and any boost."""
        by = NAMED_AMOUNTS.sub(lambda named: str(self._figure(named[0].lower())), self.effect.by)
        boost = self.owner.empowered and self._boost()
        return signed(boosted(parse(by), boost)) if boost else by

    @property
    def number(self) -> int:
        """Its amount, for a kind that takes a whole number."""
        return parse(self.by).constant

    @property
    def payer(self) -> str:
        """The name of the move or the hireling that its price is taken from."""
        return (isinstance(self.effect, Modifier) and self.effect.paid_by) or self.move.name

    @property
    def ruling(self) -> str:
        """The ruling that its step rests on, or ""."""
        guessed = "level" in self.effect.by and self.owner.lacks_first_level(self.move)
        return "borrowed_level" if guessed else self.effect.ruling or ""

    def _figure(self, name: str) -> int:
        if name in ("level", "max hp"):
            return self.owner.level_for(self.move) if name == "level" else self.owner.max_hp
        grows = isinstance(self.effect, Modifier) and self.effect.changes in _GROWING
        animal = (self.owner.companion or Companion()) if grows else companion_of(self.owner)
        return int(animal.get("armor" if name.startswith("companion") else name))

    def _boost(self) -> str:
        effect = self.effect
        if not (isinstance(effect, Modifier) and effect.changes in _BOOSTED):
            return ""
        cast = [one for one in self.owner.empowered if self.move in self.owner.book_spells([one.spell])]
        fitting = [one for one in cast if effect.whom != "target" or self.subject.id in one.targets]
        return fitting[-1].boost if fitting else ""

    def is_in(self, names: Iterable[str]) -> bool:
        """Whether one of these names it, by its key or by its move alone."""
        return any(name == self.key or same_name(name, self.move.name) for name in names)

    def is_chosen(self, occasion: Occasion) -> bool:
        """Whether its choice is made."""
        return self.is_in(occasion.using) or (self.effect.usual and not self.is_in(occasion.without))


def modifiers(subject: ClassSheet, changes: str, occasion: Occasion = Occasion()) -> list[Found[Modifier]]:  # noqa: B008
    """The modifiers of one kind that count for someone now."""
    return _chosen(open_modifiers(subject, (changes,), occasion), occasion)


def open_modifiers(subject: ClassSheet, kinds: Collection[str], occasion: Occasion) -> list[Found[Modifier]]:
    """The modifiers of these kinds that count now, or that would if the player chose them."""
    owners = (subject, *(one for one in occasion.others if one.id != subject.id))
    if not (occasion.move and occasion.move.modifiers) and all(
        one.modifier_kinds.isdisjoint(kinds) for one in owners
    ):
        return []
    found = (
        Found(owner, move, effect, subject)
        for owner in owners
        for move in _sources(owner, subject, occasion)
        for effect in move.modifiers
        if effect.changes in kinds
    )
    return [
        one
        for one in found
        if _reaches(one)
        and (not one.effect.on or occasion.is_one_of(one.effect.on))
        and not occasion.is_one_of(one.effect.not_on)
        and _holds(one, occasion)
        and can_pay(one)
    ]


def gains(owner: ClassSheet, occasion: Occasion) -> list[Found[Gain]]:
    """What someone gains from what has just happened."""
    return _chosen(open_gains(owner, occasion), occasion)


def open_gains(owner: ClassSheet, occasion: Occasion) -> list[Found[Gain]]:
    """What they gain or could choose to. The band "any" stands for every result."""
    made = occasion.move
    found = (
        Found(owner, move, effect, owner)
        for move in dict.fromkeys((*([made] if made else []), *owner.sources))
        for effect in move.all_gains
        if (occasion.is_one_of([effect.after]) if effect.after else move is made and occasion.band)
        and not (effect.after and move is made and isinstance(made, BookSpell))  # It has only just been cast.
    )
    return [one for one in found if _holds(one, occasion)]


def companion_of(owner: ClassSheet) -> Companion:
    """Their animal as it is now, with what moves add and with its ferocity spent if it is."""
    animal = owner.companion or Companion()
    added = {key: animal.get(key) + sum(one.number for one in modifiers(owner, key)) for key in _GROWING}
    worn_out = any(
        effect.price == "companion" and move.name in owner.spent
        for move in owner.sources
        for effect in move.modifiers
    )
    return animal.but(**added | ({"ferocity": 0} if worn_out else {}))


def ruling_of(found: Iterable[Found[E]]) -> str:
    """The first ruling that any of these rests on, for a step that names them all."""
    return next((one.ruling for one in found if one.ruling), "")


def _sources(owner: ClassSheet, subject: ClassSheet, occasion: Occasion) -> Sequence[Move]:
    """A basic move's modifiers count on its own roll. A spell's count only once it has been cast."""
    made = occasion.move
    own = made and owner is subject and not isinstance(made, BookSpell) and made not in owner.sources
    return (*owner.sources, made) if made and own else owner.sources


def _chosen(found: Iterable[Found[E]], occasion: Occasion) -> list[Found[E]]:
    return [one for one in found if not one.effect.choice or one.is_chosen(occasion) != one.effect.otherwise]


def _reaches(found: Found[Modifier]) -> bool:
    owner, subject, whom = found.owner, found.subject, found.effect.whom
    if whom == "target":
        return subject.id in owner.picks_for(found.move) and not owner.is_out()
    if owner.id == subject.id:
        return whom != "allies"
    return whom != "self" and not owner.is_out() and (whom == "anyone" or owner.foe == subject.foe)


def can_pay(found: Found[Modifier]) -> bool:
    """Whether its owner has what it costs."""
    owner, price = found.owner, found.effect.price
    if price == "hold":
        return owner.holds.get(found.payer, 0) > 0
    if price == "companion":
        return companion_of(owner).ferocity > 0
    return price in ("free", "all_hold") or found.move.name not in owner.spent


def _holds(found: Found[E], occasion: Occasion) -> bool:
    effect, owner = found.effect, found.owner
    return not any(_objections(effect, owner, occasion)) and (
        (not effect.picked or effect.picked in owner.picks_for(found.move)) and _is_so(found, occasion)
    )


def _objections(effect: MoveEffect, owner: ClassSheet, occasion: Occasion) -> Iterator[object]:
    yield effect.situation and situation_key(effect.situation) not in owner.situations
    yield effect.unless and situation_key(effect.unless) in owner.situations
    yield effect.option and not (
        occasion.options if effect.option == "any" else effect.option in occasion.options
    )
    if effect.result != "any" and occasion.band != "any":
        great = effect.result == GREAT and occasion.total >= 12
        yield not (great or occasion.band in _BANDS.get(effect.result, (effect.result,)))


def _is_so(found: Found[E], occasion: Occasion) -> bool:
    owner, weapon = found.owner, occasion.weapon
    match found.effect.when:
        case "unarmored":
            return not any(item.gives_armor for item in owner.gear)
        case "spell_prepared":
            typed = [spell for spell in owner.spells if spell.prepared]
            return any(spell.level for spell in (*typed, *owner.book_spells(owner.prepared)))
        case "ranged_weapon":
            shot = occasion.is_one_of(SHOOTING)
            return shot or bool(weapon and weapon.read.has(*RANGED) and not weapon.read.has(*MELEE))
        case "precise_or_hand":
            return bool(weapon and (weapon.read.has("hand") or is_precise(owner, weapon)))
        case "chosen_weapon":
            return _is_chosen_weapon(found, occasion)
        case "someone_else":
            return not occasion.targets or any(id_ != owner.id for id_ in occasion.targets)
        case "aimed_at_you":
            return owner.id in occasion.targets
    return True


def _is_chosen_weapon(found: Found[E], occasion: Occasion) -> bool:
    """A spell is on one item, or on whatever they wield if none was named. A move is for a type of weapon."""
    picks, weapon = found.owner.picks_for(found.move), occasion.weapon
    if isinstance(found.move, BookSpell):
        return bool(weapon and weapon.name in picks) if picks else not occasion.is_one_of([STATED])
    return bool(weapon and any(name_key(pick) in name_key(weapon.name.replace("(", "")) for pick in picks))


def is_precise(owner: ClassSheet, weapon: Item) -> bool:
    """Whether a weapon is precise in their hands, by its tag or by a move."""
    return weapon.read.has("precise") or bool(modifiers(owner, "precise", Occasion(weapon=weapon)))
