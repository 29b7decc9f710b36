"""Which spells a character can prepare, has ready and keeps up."""

from collections.abc import Sequence
from functools import lru_cache

from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.effects import CASTING
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.playbooks import CASTERS, BookSpell, book_spell, listed_name, spells_of

PREPARING = {"cleric": "Commune", "wizard": "Prepare Spells"}
CASTING_STATS = {"cleric": "wis", "wizard": "int"}


def caster_classes(hero: Creature) -> list[str]:
    """Whose spells they cast: their own class's first, then those that a move gave them."""
    gained = sorted(move.casts for move in hero.held_moves if move.casts)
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
def named_by(hero: Creature, changes: str) -> Sequence[BookSpell]:
    """The spells that their moves of one kind name, or that were picked for those moves."""
    found = modifiers(hero, changes)
    return [
        spell for one in found for spell in hero.book_spells([one.by] if one.by else hero.picks_for(one.move))
    ]


def is_free(hero: Creature, spell: BookSpell) -> bool:
    """Whether it is a cantrip or a rote for them, and so is outside their budget."""
    return not spell.level or spell in named_by(hero, "rote")


def needs_no_preparing(hero: Creature, spell: BookSpell) -> bool:
    """Whether a spell that they have ready is a cantrip or a rote, be it only in a lesser version."""
    return is_free(hero, spell) or spell not in hero.book_spells(hero.prepared)


def spell_cost(hero: Creature, spell: BookSpell) -> int:
    """The level at which it counts against their budget."""
    return 0 if is_free(hero, spell) else spell.level - (spell in named_by(hero, "cheaper"))


def lowered_to_zero(hero: Creature, spell: BookSpell) -> bool:
    """Whether a move such as Prodigy makes this level 1 spell cost nothing."""
    return spell.level == 1 and spell in named_by(hero, "cheaper")


def cast_as(hero: Creature, spell: BookSpell) -> str:
    """The class as which they prepare and cast a spell, which may be from the other's list."""
    classes = caster_classes(hero)
    return spell.class_ if spell.class_ in classes or not classes else classes[0]


def known_spells(hero: Creature, class_: str) -> list[BookSpell]:
    """A cleric's whole list or a wizard's spellbook and cantrips, with what moves add, by level."""
    listed = [spell for spell in spells_of(class_) if class_ == "cleric" or not spell.level]
    written = hero.book_spells(hero.spellbook) if class_ == "wizard" else []
    added = [*named_by(hero, "learns"), *named_by(hero, "rote")]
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
        for spell in (*spells_of(class_), *named_by(hero, "learns"), *named_by(hero, "rote"))
        if not spell.level or (spell.class_ == class_ and is_free(hero, spell))
    ]
    free += named_by(hero, "lesser_rote") if "cleric" in caster_classes(hero) else ()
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
        parts.append((found.name, min(found.number, -sum(amount for _, amount in parts))))
    return parts


def why_not_cast(hero: Creature, stat: str) -> str:
    """Why they cannot cast a spell that is rolled with this stat just now, or ""."""
    names = [found.move.name for found in modifiers(hero, "silence", Occasion([stat]))]
    if names:
        return f"{hero.name} cannot cast while {names[0]} is ongoing. End it first."
    casting = [move for move in hero.held_moves if move.name == CASTING]
    if "Special Trick" in hero.move_choices and casting and all(move not in hero.sources for move in casting):
        return f"{hero.name} casts by a Special Trick, and so only while working with their companion."
    return ""


def lasting_spell(caster: Creature, name: str) -> BookSpell:
    """Their spell of this name that still works. Raises RulesError, saying which do."""
    wanted = book_spell(name, caster.class_).name
    for spell in caster.lasting_spells:
        if spell.name == wanted:
            return spell
    others = ", ".join(spell.name for spell in caster.lasting_spells) or "none"
    raise RulesError(f"{caster.name} has no ongoing spell called {quoted(name)}. They have: {others}.")
