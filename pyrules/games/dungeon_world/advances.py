"""Which moves and spells an adventurer may gain at a level, and why not the others."""

from collections.abc import Mapping
from typing import TypeVar

from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.naming import nearest
from pyrules.games.dungeon_world.owed import spells_owed
from pyrules.games.dungeon_world.playbooks import ALIKE, PLAYBOOKS, BookSpell, ClassMove, moves_of, spells_of
from pyrules.games.dungeon_world.spellcasting import caster_classes, caster_level, known_spells

B = TypeVar("B", ClassMove, BookSpell)
CHOOSING = ("any", "ranger", "race")  # The values of `grants` that bring a further move to choose.
SPECIAL_TRICK = "Special Trick"
# By class, the starting moves that depend on each other, and so are borrowed as one. The first names them.
BUNDLES = {
    "cleric": (("Commune", "Cast a Spell"), ("Deity", "Divine Guidance")),
    "druid": (("Born of the Soil", "Spirit Tongue", "Shapeshifter", "Studied Essence"),),
    "ranger": (("Animal Companion", "Command"),),
    "wizard": (("Spellbook", "Prepare Spells", "Cast a Spell"),),
}


def bundle_of(move: ClassMove) -> list[ClassMove]:
    """The moves that count as one with this, in their chapter's order. Most stand alone."""
    names = next((one for one in BUNDLES.get(move.class_, ()) if move.name in one), (move.name,))
    return [one for one in moves_of(move.class_) if one.name in names]


def spells_brought(move: ClassMove) -> str:
    """The class whose spells a move lets its taker cast, or ""."""
    return "".join(one.casts for one in bundle_of(move))


def _why_not(hero: Creature, move: ClassMove, level: int) -> str:
    """What keeps a move from someone who chooses at this level, whichever class it is from."""
    held = {one.name for one in hero.held_moves if one.class_ == move.class_ or one.name in ALIKE}
    replaced = {one.replaces: one.name for one in hero.held_moves if one.class_ == move.class_}
    needed = move.requires or move.replaces
    if move.name in held:
        return f"{hero.name} has it already"
    if move.name in replaced:
        return f"{replaced[move.name]} has replaced it"
    if spells_brought(move) in caster_classes(hero):
        return f"{hero.name} casts {spells_brought(move)} spells already"
    if move.grants == "race" and (
        level > move.level or any(one.kind == "advanced" for one in hero.held_moves)
    ):
        return "it can only be the first advancement"
    lacking = needed and needed not in held and needed not in replaced
    reasons = (
        level < move.level and f"it opens at level {move.level + hero.level - level}",
        lacking and f"it {'requires' if move.requires else 'replaces'} {needed}, which {hero.name} lacks",
    )
    return ", and ".join(reason for reason in reasons if reason)


def own_moves(hero: Creature, level: int) -> dict[ClassMove, str]:
    """Their class's advanced moves, each with why it cannot be the move of this level, or with ""."""
    then = hero.but(level=level)
    return {move: _why_not(then, move, level) for move in moves_of(hero.class_) if move.kind == "advanced"}


def further_moves(hero: Creature, move: ClassMove, level: int) -> dict[ClassMove, str]:
    """Likewise for the further move that `move` brings. A bundle is listed once, by its first move."""
    if move.grants == "race":
        races = [one for one in moves_of(move.class_) if one.kind == "race"]
        had = [one for one in races if one in hero.held_moves or one.name == hero.race.capitalize()]
        return {one: f"{hero.name} has it already" * (one in had) for one in races}
    classes = {"any": PLAYBOOKS, "ranger": ("ranger",)}.get(move.grants, ())
    then, lower = hero.but(level=level), move.name.startswith("Multiclass")
    return {
        one: _why_not(then, one, level - lower)
        for class_ in classes
        if class_ != hero.class_
        for one in moves_of(class_)
        if one.kind != "race" and one.grants not in CHOOSING and bundle_of(one)[0] is one
    }


def spell_levels(hero: Creature, *, new_level: bool) -> list[int]:
    """The highest level of each spell that they may write in their spellbook now, the highest first."""
    if "wizard" not in caster_classes(hero):
        return []
    level = caster_level(hero, "wizard")
    return [max(level - older, 1) for older in range(max(spells_owed(hero), new_level))]


def new_spells(hero: Creature, highest: int) -> dict[BookSpell, str]:
    """The wizard's spells, each with why they cannot write it in their spellbook, or with ""."""
    known = known_spells(hero, "wizard")
    return {
        spell: f"{hero.name} has it already"
        if spell in known
        else f"it is a level {spell.level} spell, above level {highest}" * (spell.level > highest)
        for spell in spells_of("wizard")
    }


def checked(hero: Creature, wanted: B, reasons: Mapping[B, str], unlisted: str) -> B:
    """Refuse what has a reason against it, or is not listed at all, and name the nearest that are legal."""
    if reason := reasons.get(wanted, unlisted):
        legal = nearest(wanted.name, [hero.listed(one) for one, why in reasons.items() if not why])
        legal = legal.replace("nearest", "nearest that can be taken", 1)
        raise RulesError(f"{wanted.name} cannot be taken: {reason}. {legal}".strip())
    return wanted
