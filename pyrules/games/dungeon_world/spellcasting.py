"""Which spells a character can prepare and has ready, and the actions that prepare and end them."""

from collections.abc import Sequence
from functools import lru_cache

from pyrules.engine import REQUIRED, Action, Choice, ListOf, Maybe, Play, Target, Text
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.bookkeeping import end_spell
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.effects import CASTING
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.gains import give
from pyrules.games.dungeon_world.playbooks import (
    CASTERS,
    BookSpell,
    book_spell,
    find_spell,
    listed_name,
    nearest,
    spells_of,
)

PREPARING = {"cleric": "Commune", "wizard": "Prepare Spells"}
CASTING_STATS = {"cleric": "wis", "wizard": "int"}


def caster_classes(hero: Creature) -> list[str]:
    """Whose spells they cast: their own class's first, then those that a move gave them."""
    held = {move.name for move in hero.held_moves} | {move.grants for move in hero.held_moves}
    gained = [class_ for class_, name in PREPARING.items() if not held.isdisjoint((name, f"{class_}_spells"))]
    own = [hero.class_] if hero.class_ in CASTERS and is_adventurer(hero) else []
    return list(dict.fromkeys((*own, *gained)))


def caster_level(hero: Creature, class_: str) -> int:
    """The level at which they prepare a class's spells. Another class's begin at 1 when they are gained."""
    since = 1 if class_ == hero.class_ else hero.casting_since.get(class_, hero.level)
    return max(hero.level - since + 1, 1)


def budget(hero: Creature, class_: str) -> int:
    """How many levels of that class's spells they can have prepared."""
    return caster_level(hero, class_) + 1


@lru_cache(maxsize=32)
def _named_by(hero: Creature, changes: str) -> Sequence[BookSpell]:
    """The spells that their moves of one kind name, or that were picked for those moves."""
    found = modifiers(hero, changes)
    return [
        spell for one in found for spell in hero.book_spells([one.by] if one.by else hero.picks_for(one.move))
    ]


def is_free(hero: Creature, spell: BookSpell) -> bool:
    """Whether it is a cantrip or a rote for them, and so needs no preparing."""
    return not spell.level or spell in _named_by(hero, "rote")


def spell_cost(hero: Creature, spell: BookSpell) -> int:
    """The level at which it counts against their budget."""
    return 0 if is_free(hero, spell) else spell.level - (spell in _named_by(hero, "cheaper"))


def cast_as(hero: Creature, spell: BookSpell) -> str:
    """The class as which they prepare and cast a spell, which may be from the other's list."""
    classes = caster_classes(hero)
    return spell.class_ if spell.class_ in classes or not classes else classes[0]


def known_spells(hero: Creature, class_: str) -> list[BookSpell]:
    """A cleric's whole list or a wizard's spellbook and cantrips, with what moves add, by level."""
    listed = [spell for spell in spells_of(class_) if class_ == "cleric" or not spell.level]
    written = hero.book_spells(hero.spellbook) if class_ == "wizard" else []
    added = [*_named_by(hero, "learns"), *_named_by(hero, "rote")]
    spells = dict.fromkeys((*listed, *written, *(spell for spell in added if cast_as(hero, spell) == class_)))
    return sorted(spells, key=lambda spell: spell.level)


def preparable(hero: Creature, class_: str) -> list[BookSpell]:
    """The spells that they may choose among when they prepare, budget aside."""
    highest = caster_level(hero, class_) if class_ == "cleric" else budget(hero, class_)
    known = known_spells(hero, class_)
    return [spell for spell in known if not is_free(hero, spell) and spell_cost(hero, spell) <= highest]


@lru_cache(maxsize=8)
def ready_spells(hero: Creature) -> Sequence[BookSpell]:
    """The book spells that they can cast now, each once: the prepared ones, then cantrips and rotes."""
    free = [
        spell
        for class_ in caster_classes(hero)
        for spell in (*spells_of(class_), *_named_by(hero, "learns"), *_named_by(hero, "rote"))
        if not spell.level or (spell.class_ == class_ and is_free(hero, spell))
    ]
    free += _named_by(hero, "lesser_rote") if "cleric" in caster_classes(hero) else ()
    lost = hero.book_spells(hero.forgotten)
    return list(dict.fromkeys((*hero.book_spells(hero.prepared), *(one for one in free if one not in lost))))


def prepared_as(hero: Creature, class_: str) -> list[str]:
    """What they have prepared as this class and could prepare again, as `prepare_spells` names it."""
    allowed = preparable(hero, class_)
    spells = [spell for spell in hero.book_spells(hero.prepared) if cast_as(hero, spell) == class_]
    return [listed_name(spell, class_) for spell in spells if spell in allowed]


def upkeep(hero: Creature) -> list[tuple[str, int]]:
    """The penalty to cast from each ongoing spell, and what any move takes off it."""
    parts = [(f"{spell.name} ongoing", -1) for spell in hero.book_spells(hero.sustained) if spell.upkeep]
    for found in modifiers(hero, "upkeep") if parts else ():
        parts.append((found.name, min(int(found.by), -sum(amount for _, amount in parts))))
    return parts


def why_not_cast(hero: Creature) -> str:
    """Why they cannot cast at all just now, or ""."""
    names = [found.move.name for found in modifiers(hero, "silence")]
    if names:
        return f"{hero.name} cannot cast while {names[0]} is ongoing. End it first."
    casting = [move for move in hero.held_moves if move.name == CASTING]
    if casting and all(move not in hero.sources for move in casting):
        return f"{hero.name} casts by a Special Trick, and so only while working with their companion."
    return ""


class PrepareSpells(Action):
    """Commune or Prepare Spells: lose the spells that were ready, and choose anew within the budget."""

    do, label, role = "prepare_spells", "Prepare spells", "follow_up"
    who = Target("Who")
    spells = ListOf("Spells", Text("Spell", limit=100, default=REQUIRED))
    caster = Maybe(Choice("As a", CASTERS), hint="For someone who has both classes’ spells")

    def class_for(self, hero: Creature) -> str:
        """The class whose spells are being prepared."""
        classes = caster_classes(hero)
        if not classes or (self.caster and self.caster not in classes):
            lacking = PREPARING[self.caster] if self.caster else " or ".join(PREPARING.values())
            raise RulesError(f"{hero.name} has no move called {lacking}.")
        named = [cast_as(hero, spell) for spell in hero.book_spells(self.spells)]
        return self.caster or next(iter(named), classes[0])

    def run(self, play: Play[Creature]) -> None:
        hero = check_can_act(play.get(self.who))
        class_ = self.class_for(hero)
        chosen = self._chosen(hero, class_)
        levels, most = sum(spell_cost(hero, spell) for spell in chosen), budget(hero, class_)
        listed = ", ".join(f"{spell.name} ({spell_cost(hero, spell)})" for spell in chosen)
        if levels > most:
            raise RulesError(f"{listed} come to {levels} levels, and {hero.name} can prepare {most}.")
        prepared = (*_of_the_other_class(hero, class_, hero.prepared), *map(hero.listed, chosen))
        lost = {"forgotten": _of_the_other_class(hero, class_, hero.forgotten)} if hero.forgotten else {}
        play.put(hero.but(prepared=prepared, casting=0, **lost))
        play.title, play.headline = f"{hero.name}: {PREPARING[class_]}", f"{levels} of {most} levels"
        guessed = class_ != hero.class_ and class_ not in hero.casting_since
        text = f"Prepared: {listed or 'nothing'}. That is {levels} of {most} levels"
        play.step(text, hero, ruling="borrowed_level" * guessed)
        for found in modifiers(hero, "cheaper"):
            for spell in dict.fromkeys(hero.book_spells(hero.picks_for(found.move))).keys() & chosen:
                ruling = "level_zero" * (spell.level == 1)
                play.step(f"{found.name}: {spell.name} counts as a level lower", hero, ruling=ruling)
        for kind, version in (("rote", ""), ("lesser_rote", "a lesser ")):
            for found in modifiers(hero, kind):
                play.step(f"{found.name}: {version}{found.by} is ready at no cost", hero)
        if hero.casting:
            play.step(f"The {hero.casting:+} to cast ends", hero)
        give(play, hero, Occasion([PREPARING[class_]]))

    def _chosen(self, hero: Creature, class_: str) -> list[BookSpell]:
        """Cantrips and rotes may be named, and are left out since they are ready anyway."""
        known, allowed, chosen = known_spells(hero, class_), preparable(hero, class_), []
        for name in self.spells:
            spell = book_spell(name, class_)
            if spell in allowed:
                chosen.append(spell)
            elif not (spell in known and (is_free(hero, spell) or spell in _named_by(hero, "lesser_rote"))):
                others = nearest(name, [one.name for one in allowed])
                raise RulesError(f"{_why_not_prepare(hero, class_, spell, known)} {others}".strip())
        return chosen


def _why_not_prepare(hero: Creature, class_: str, spell: BookSpell, known: Sequence[BookSpell]) -> str:
    if spell not in known:
        where = f"in {hero.name}’s spellbook" if class_ == "wizard" else "a cleric spell"
        return f"{spell.name} is not {where}."
    level = caster_level(hero, class_)
    return f"{spell.name} is a level {spell_cost(hero, spell)} spell, and {hero.name} casts at level {level}."


def _of_the_other_class(hero: Creature, class_: str, names: Sequence[str]) -> tuple[str, ...]:
    spells = {name: find_spell(name, hero.class_) for name in names}
    return tuple(name for name in names if (spell := spells[name]) and cast_as(hero, spell) != class_)


class EndSpell(Action):
    """End a spell that is ongoing, and its effect on its target."""

    do, label, role = "end_spell", "End a spell", "follow_up"
    who = Target("Who")
    name = Text("Spell", default=REQUIRED)

    def run(self, play: Play[Creature]) -> None:
        caster = play.get(self.who)
        spell = lasting_spell(caster, self.name)
        play.title, play.headline = f"{caster.name} ends {spell.name}", "Ended"
        end_spell(play, caster, spell)


def lasting_spell(caster: Creature, name: str) -> BookSpell:
    """Their spell of this name that still works. Raises RulesError, saying which do."""
    wanted = book_spell(name, caster.class_).name
    for spell in caster.lasting_spells:
        if spell.name == wanted:
            return spell
    others = ", ".join(spell.name for spell in caster.lasting_spells) or "none"
    raise RulesError(f"{caster.name} has no ongoing spell called {quoted(name)}. They have: {others}.")
