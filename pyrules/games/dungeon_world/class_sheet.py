"""The part of a character that comes from a playbook: book moves and spells by name, and their state."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Self

from pyrules.engine import REQUIRED, Character, Choice, Group, ListOf, MapOf, Maybe, Number, Record, Text
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.basic_moves import basic_move
from pyrules.games.dungeon_world.entries import Hireling, Item, Move, Spell, find
from pyrules.games.dungeon_world.naming import name_key, nearest
from pyrules.games.dungeon_world.playbooks import (
    BookSpell,
    ClassMove,
    book_spell,
    class_move,
    find_move,
    find_spell,
    listed_name,
)
from pyrules.games.dungeon_world.situations import POISONED, SITUATIONS

_SPELL_LISTS = ("spellbook", "prepared", "sustained", "lingering", "forgotten")


def _names(label: str, *, once: bool = True, hidden: bool = False) -> ListOf[str]:
    name = Text("Name", limit=100, default=REQUIRED)
    return ListOf(label, name, once=once, hidden=hidden, section="Playbook")


class Companion(Record):
    """A ranger's animal. Its figures are those that were chosen, without any move's additions."""

    name = Text("Name", limit=100)
    species = Text("Species", limit=100)
    ferocity = Number("Ferocity", high=99)
    cunning = Number("Cunning", high=99)
    armor = Number("Armor", high=99)
    instinct = Number("Instinct", high=99)
    strengths = ListOf("Strengths", Text("Strength", limit=100, default=REQUIRED), once=True)
    trainings = ListOf("Trainings", Text("Training", limit=100, default=REQUIRED), once=True)
    weaknesses = ListOf("Weaknesses", Text("Weakness", limit=100, default=REQUIRED), once=True)


class Empowered(Record):
    """A lasting spell whose effects were improved when it was cast."""

    spell = Text("Spell", limit=100, default=REQUIRED)
    boost = Choice("Its effects are", ("doubled", "maximized"))
    targets = ListOf("Targets", Text("Target"), once=True)


class ClassSheet(Character):
    """All that the evaluator of effects reads. `Creature` declares the fields that are only named here."""

    class_: Choice
    level: Number
    max_hp: Number
    gear: ListOf[Item]
    moves: ListOf[Move]
    spells: ListOf[Spell]
    hirelings: ListOf[Hireling]

    class_moves = _names("Class moves")
    spellbook = _names("Spellbook")
    prepared = _names("Prepared spells", once=False)
    sustained = _names("Ongoing spells", once=False)
    situations = _names("Situations", hidden=True)
    holds = MapOf("Hold", Number("Hold", high=99), hidden=True)
    move_choices = MapOf("Picks", ListOf("Picks", Text("Pick", default=REQUIRED), once=True), hidden=True)
    companion = Maybe(Group("Animal companion", Companion), hidden=True)
    casting_since = MapOf("Casting since level", Number("Level", low=1, high=99), hidden=True)
    borrowed_since = MapOf("Borrowing since level", Number("Level", low=1, high=99), hidden=True)
    empowered = ListOf("Empowered spells", Group("Spell", Empowered), hidden=True)
    spell_targets = MapOf("Spells’ targets", ListOf("Targets", Text("Target"), once=True), hidden=True)
    lingering = _names("Spells that last", hidden=True)
    forgotten = _names("Forgotten cantrips and rotes", hidden=True)
    spent = _names("Moves that are used up for now", hidden=True)
    pinned = _names("Pinned", hidden=True)

    @cached_property
    def held_moves(self) -> tuple[ClassMove, ...]:
        """The book moves that count: not one that another replaces, nor a name from a later release."""
        found = dict.fromkeys(move for name in self.class_moves if (move := find_move(name, self.class_)))
        replaced = {(move.class_, move.replaces) for move in found}
        return tuple(move for move in found if (move.class_, move.name) not in replaced)

    def book_spells(self, names: Iterable[str]) -> list[BookSpell]:
        """The spells that these names stand for on this sheet."""
        return [spell for name in names if (spell := find_spell(name, self.class_))]

    @cached_property
    def lasting_spells(self) -> tuple[BookSpell, ...]:
        """The spells that they have cast and that still work, each once."""
        return tuple(dict.fromkeys(self.book_spells((*self.sustained, *self.lingering))))

    @cached_property
    def sources(self) -> tuple[Move, ...]:
        """Every move and spell whose effects may count now, in the order in which their dice are rolled."""
        muted = any(one.changes == "mute" for spell in self.lasting_spells for one in spell.modifiers)
        alone = () if "with_companion" in self.situations else self.move_choices.get("Special Trick", ())
        borrowed = [find_move(name, self.class_) for name in alone]
        return (
            *(
                one
                for one in self.held_moves
                if not (muted and one.class_ == "wizard") and one not in borrowed
            ),
            *self.lasting_spells,
            *(move for move in self.moves if move.modifiers or move.gains),
            *(spell for spell in self.spells if spell.prepared and (spell.modifiers or spell.gains)),
            *(basic for name in self.holds if (basic := basic_move(name))),
            *(POISONED[name] for name in self.situations if name in POISONED),
            *(_skills_of(self.hirelings) if self.hirelings else ()),
        )

    @cached_property
    def modifier_kinds(self) -> frozenset[str]:
        """What their moves and spells can change, so that a search for anything else ends at once."""
        return frozenset(one.changes for move in self.sources for one in move.modifiers)

    @cached_property
    def reaches_others(self) -> bool:
        """Whether any of their moves or spells changes something for someone else."""
        return any(one.whom != "self" for move in self.sources for one in move.modifiers)

    @cached_property
    def possible_situations(self) -> Mapping[str, str]:
        """The situations that hold now or that one of their moves cares about, each with its label."""
        moves = (*self.held_moves, *self.moves, *self.spells)
        cared = [
            name
            for move in moves
            for one in (*move.modifiers, *move.gains)
            for name in (one.situation, one.unless)
        ]
        cared += ["with_companion"] * ("Special Trick" in self.move_choices)
        keys = dict.fromkeys(map(situation_key, filter(None, (*cared, *self.situations))))
        return {key: SITUATIONS.get(key) or key.replace("_", " ").capitalize() for key in keys}

    def picks_for(self, move: Move) -> tuple[str, ...]:
        """What was picked for a move, or whom and what a spell was cast on."""
        stored = self.spell_targets if isinstance(move, BookSpell) else self.move_choices
        own = listed_name(move, self.class_) if isinstance(move, ClassMove | BookSpell) else move.name
        return stored.get(own) or stored.get(move.name, ())

    def level_for(self, move: Move) -> int:
        """Their level as a move counts it. Another class's counts from their first move of that class."""
        class_ = move.class_ if isinstance(move, ClassMove | BookSpell) else self.class_
        since = [levels[class_] for levels in (self.borrowed_since, self.casting_since) if class_ in levels]
        return max(self.level - min(since) + 1, 1) if since and class_ != self.class_ else self.level

    def lacks_first_level(self, move: Move) -> bool:
        """Whether it is another class's move, and the sheet does not say when they took up that class."""
        known = (self.class_, *self.borrowed_since, *self.casting_since)
        return isinstance(move, ClassMove) and move.class_ not in known

    @property
    def undated_casting(self) -> list[str]:
        """The other classes whose spells they cast, where the sheet does not say since when."""
        known = ("", self.class_, *self.casting_since)
        return [move.casts for move in self.held_moves if move.casts not in known]

    def as_ruled(self, ruling: Callable[[str], str]) -> Self:
        """Casting since level 1, where the table lets spells that no Level Up brought use the whole level."""
        if ruling("borrowed_level") != "whole" or not self.undated_casting:
            return self
        return self.but(casting_since={**self.casting_since, **dict.fromkeys(self.undated_casting, 1)})

    def listed(self, entry: ClassMove | BookSpell) -> str:
        """How their lists name a book move or spell."""
        return listed_name(entry, self.class_)

    def without_spells(self, spells: Collection[BookSpell]) -> Self:
        """With these spells ended, and their targets and hold forgotten."""

        def stays(name: str) -> bool:
            return find_spell(name, self.class_) not in spells

        lists = {key: tuple(filter(stays, self.get(key))) for key in ("sustained", "lingering")}
        boosts = {"empowered": tuple(one for one in self.empowered if stays(one.spell))}
        maps = {
            key: {k: v for k, v in self.get(key).items() if stays(k)} for key in ("spell_targets", "holds")
        }
        return self.but(
            **{key: value for key, value in (lists | boosts | maps).items() if value != self.get(key)}
        )

    def with_names_checked(self, before: Self | None, changed: Collection[str]) -> Self:
        """For `settled`: new names in the book's spelling, or a refusal that gives the nearest ones."""
        after = self
        for key in ("class_moves", *_SPELL_LISTS):
            old = before.get(key) if before else ()
            if key in changed and key in self.given:
                names = [name if name in old else self._spelt(key, name) for name in self.get(key)]
                after = after.but(**{key: tuple(dict.fromkeys(names) if key == "class_moves" else names)})
            elif old and before and before.class_ != self.class_:
                after = after.but(**{key: tuple(self._relisted(key, name, before.class_) for name in old)})
        if "move_choices" in changed and self.move_choices:
            from pyrules.games.dungeon_world.pick_spelling import spelt_picks  # Not needed at start.

            old_picks = before.move_choices if before else {}
            moves = (*self.moves, *self.spells, *after.held_moves)
            after = after.but(move_choices=spelt_picks(self.move_choices, old_picks, self.class_, moves))
        if "spell_targets" in changed and self.spell_targets:
            aimed = self.spell_targets.items()
            after = after.but(
                spell_targets={self._relisted("", name, self.class_): ids for name, ids in aimed}
            )
        if "situations" in changed and self.situations:
            after = after._with_situations_checked(before.situations if before else ())
        if "holds" in changed and self.holds:
            held = {
                name: name if before and name in before.holds else after.holder(name) for name in self.holds
            }
            after = after.but(holds={held[name]: hold for name, hold in self.holds.items() if hold})
        return after

    def holder(self, name: str) -> str:
        """The name under which a move's or a spell's hold is kept. Raises RulesError if there is none."""
        typed = find((*self.moves, *self.spells), name)
        move = typed or basic_move(name) or find_spell(name, self.class_) or class_move(name, self.class_)
        if move is basic_move("Defend"):
            raise RulesError("Defend’s hold is kept in “hold”, and not in “holds”.")
        return move.name

    def _spelt(self, key: str, name: str) -> str:
        entry = class_move(name, self.class_) if key == "class_moves" else book_spell(name, self.class_)
        return f"{entry.class_}: {entry.name}" if ":" in name else entry.name

    def _relisted(self, key: str, name: str, old_class: str) -> str:
        """A name keeps its meaning when the class changes."""
        entry = find_move(name, old_class) if key == "class_moves" else find_spell(name, old_class)
        return listed_name(entry, self.class_) if entry else name

    def _with_situations_checked(self, old: Collection[str]) -> Self:
        known = {*SITUATIONS, *old, *self.but(situations=()).possible_situations}
        for name in self.situations:
            if situation_key(name) not in known:
                raise RulesError(f"No move cares about a situation {quoted(name)}. {nearest(name, known)}")
        return self.but(situations=tuple(dict.fromkeys(map(situation_key, self.situations))))


def _skills_of(hirelings: Iterable[Hireling]) -> Iterable[Move]:
    from pyrules.games.dungeon_world.hireling_skills import skills_of  # Few parties have any.

    return skills_of(hirelings)


def situation_key(name: str) -> str:
    """A situation as `situations` lists it: "Animal form" is animal_form."""
    return "_".join(name.casefold().split())


def same_name(one: str, other: str) -> bool:
    """Whether two texts name the same move."""
    return name_key(one) == name_key(other)
