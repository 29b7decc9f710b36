"""What is picked for a move, such as a druid's land, a ranger's animal or a borrowed spell."""

from pyrules.games.dungeon_world import companion_choices, signature
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.left_to_choose import QUEST
from pyrules.games.dungeon_world.playbooks import CASTERS, BookSpell, ClassMove, Pick, spells_of
from pyrules.games.dungeon_world.questions import (
    Answers,
    Path,
    Question,
    UnansweredError,
    checked,
    plain,
    unanswered,
)
from pyrules.games.dungeon_world.spellcasting import caster_classes, preparable

ASKED = ("picks", "companion", "weapon", "signature")
_OWN_WORDS = ("Deity", "Tell", "Precise weapon")  # The book only gives examples of these.


def pick_questions(move: ClassMove, hero: Creature, path: Path) -> list[Question]:
    """A question for each of a move's picks. Their answers share the one list at `path`."""
    return [_question(move, pick, hero, path) for pick in move.picks]


def _question(move: ClassMove, pick: Pick, hero: Creature, path: Path) -> Question:
    choices, unlikely = plain(pick.choices), tuple[str, ...]()
    if pick.spells:
        spells = {hero.listed(spell): spell for spell in _spells(move, pick, hero)}
        choices = {name: f"level {spell.level}" for name, spell in spells.items()}
        unlikely = tuple(name for name, spell in spells.items() if not 0 < spell.level <= hero.level)
    taken = _picked_elsewhere(move, pick, hero)
    return Question(
        path,
        pick.label,
        {choice: note for choice, note in choices.items() if choice not in taken},
        pick.count,
        optional=move.name == QUEST,
        own_words=pick.label in _OWN_WORDS or not choices,
        of_spells=bool(pick.spells),
        unlikely=unlikely,
    )


def _spells(move: ClassMove, pick: Pick, hero: Creature) -> list[BookSpell]:
    classes = {"own": (move.class_,), "any": CASTERS}.get(pick.spells, (pick.spells,))
    return [spell for class_ in classes for spell in spells_of(class_) if spell.level or pick.spells != "own"]


def _picked_elsewhere(move: ClassMove, pick: Pick, hero: Creature) -> set[str]:
    """A second land, a third boon or another favored spell is not one that they have already."""
    alike = [
        other
        for other in hero.held_moves
        if other is not move
        and any((one.choices, one.spells) == (pick.choices, pick.spells) for one in other.picks)
    ]
    return {choice for other in alike for choice in hero.picks_for(other)}


def move_questions(move: ClassMove, hero: Creature, answers: Answers) -> list[Question]:
    """All that can be picked for a move that the hero holds."""
    if move.name in (companion_choices.MOVE, *companion_choices.TRAINING_MOVES):
        return companion_choices.companion_questions(answers, hero)
    if move.name != signature.MOVE:
        return pick_questions(move, hero, ("picks",))
    held = signature.signature_weapon(hero)
    carried = {item.name: item.tags for item in hero.gear if item.read.is_weapon or item is held}
    which = Question(("weapon",), "A weapon that you carry", carried, listed=False, optional=not held)
    return [which] if held or answers.get("weapon") else [which, *signature.weapon_questions(answers)]


def picks_so_far(move: ClassMove, hero: Creature) -> Answers:
    """The answers to `move_questions` that the hero's sheet holds now."""
    if move.name == signature.MOVE:
        held = signature.signature_weapon(hero)
        return {"weapon": held.name} if held else {}
    if move.picks:
        return {"picks": list(hero.picks_for(move))}
    return {"companion": companion_choices.companion_answers(hero)} if hero.companion else {}


def with_picks(hero: Creature, move: ClassMove, answers: Answers) -> Creature:
    """The hero with these picks for a move. Raises RulesError for an illegal one, or for any that is open."""
    legal = checked(lambda so_far: move_questions(move, hero, so_far), answers, ASKED)
    if still_open := unanswered(move_questions(move, hero, legal), legal):
        raise UnansweredError(still_open)
    if "companion" in legal:
        return hero.edited({"companion": companion_choices.companion_fields(legal)})
    if "signature" in legal:
        gear = [signature.chosen_weapon(legal["signature"]), *hero.gear]
        return hero.edited({"gear": [item.dump() for item in gear]})
    if "weapon" in legal:
        mark = {True: signature.as_signature, False: signature.without_signature}
        return hero.but(gear=tuple(mark[item.name == legal["weapon"]](item) for item in hero.gear))
    key = hero.listed(move)
    choices = {**hero.move_choices, key: legal.get("picks", ())}
    after = hero.edited({"move_choices": {name: list(picked) for name, picked in choices.items() if picked}})
    return _without_lost_spells(hero, after)


def _without_lost_spells(before: Creature, after: Creature) -> Creature:
    """A borrowed spell that is swapped for another is no longer prepared."""
    was, now = (
        {spell for class_ in caster_classes(one) for spell in preparable(one, class_)}
        for one in (before, after)
    )
    kept = tuple(name for name in after.prepared if (was - now).isdisjoint(after.book_spells([name])))
    return after if kept == after.prepared else after.but(prepared=kept)


def picks_in_words(hero: Creature, move: ClassMove) -> str:
    """What has been picked for a move, or "" if nothing has."""
    if move.name == signature.MOVE:
        weapon = signature.signature_weapon(hero)
        return weapon.name if weapon else ""
    if move.picks or not (animal := hero.companion):
        return ", ".join(hero.picks_for(move))
    return animal.name if animal.name == animal.species else f"{animal.name} the {animal.species.lower()}"
