"""The actions around casting: preparing spells, ending one, and rolling how many it takes."""

from collections.abc import Sequence

from pyrules.dice import parse
from pyrules.engine import REQUIRED, Action, Choice, Dice, ListOf, Maybe, Play, Target, Text
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.bookkeeping import end_spell
from pyrules.games.dungeon_world.character import Creature, check_can_act
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.gains import give
from pyrules.games.dungeon_world.naming import nearest
from pyrules.games.dungeon_world.playbooks import CASTERS, BookSpell, book_spell, find_spell
from pyrules.games.dungeon_world.spellcasting import (
    PREPARING,
    budget,
    cast_as,
    caster_classes,
    caster_level,
    is_free,
    known_spells,
    lasting_spell,
    lowered_to_zero,
    named_by,
    preparable,
    spell_cost,
)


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
        ruled = hero.as_ruled(play.ruling)
        chosen = self._chosen(ruled, class_)
        if play.ruling("level_zero") == "rote":
            chosen += [
                one for one in preparable(ruled, class_) if lowered_to_zero(hero, one) and one not in chosen
            ]
        levels, most = sum(spell_cost(hero, spell) for spell in chosen), budget(ruled, class_)
        listed = ", ".join(f"{spell.name} ({spell_cost(hero, spell)})" for spell in chosen)
        if levels > most:
            raise RulesError(f"{listed} come to {levels} levels, and {hero.name} can prepare {most}.")
        prepared = (*_of_the_other_class(hero, class_, hero.prepared), *map(hero.listed, chosen))
        lost = {"forgotten": _of_the_other_class(hero, class_, hero.forgotten)} if hero.forgotten else {}
        play.put(hero.but(prepared=prepared, casting=0, **lost))
        play.title, play.headline = f"{hero.name}: {PREPARING[class_]}", f"{levels} of {most} levels"
        guessed = class_ in hero.undated_casting
        text = f"Prepared: {listed or 'nothing'}. That is {levels} of {most} levels"
        play.step(text, hero, ruling="borrowed_level" * guessed)
        for found in modifiers(hero, "cheaper"):
            for spell in dict.fromkeys(hero.book_spells(hero.picks_for(found.move))).keys() & chosen:
                ruling = "level_zero" * lowered_to_zero(hero, spell)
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
            elif not (spell in known and (is_free(hero, spell) or spell in named_by(hero, "lesser_rote"))):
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


class RollCount(Action):
    """Roll how many of something a spell gives, such as the enemies that Sleep takes."""

    do, label, role = "roll_count", "Roll how many", "follow_up"
    who = Target("Who")
    amount = Dice("Dice", check=parse, default=REQUIRED)
    move = Text("For which move or spell", limit=100)
    of = Text("Of what", limit=100)

    def run(self, play: Play[Creature]) -> None:
        caster = play.get(self.who)
        play.title = f"{caster.name}: {self.move or 'how many'}"
        roll = play.roll(self.amount, "How many", who=caster)
        play.chart("How many", max(roll.total, 0))
        play.step(str(roll), caster)
        play.headline = f"{self.of.capitalize() or 'Count'}: {roll.total}"
