"""Putting a new move or spell on the sheet, with all that comes with it."""

from collections.abc import Sequence

from pyrules.engine import Play, counted
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world import advances, companion_choices, signature
from pyrules.games.dungeon_world.bookkeeping import tell_armor_and_weight
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.class_sheet import same_name
from pyrules.games.dungeon_world.entries import Item, find, swapped
from pyrules.games.dungeon_world.left_to_choose import QUEST, has_picks
from pyrules.games.dungeon_world.lists import with_entry
from pyrules.games.dungeon_world.picks import pick_questions, with_picks
from pyrules.games.dungeon_world.playbooks import ClassMove, book_spell, class_move, find_move
from pyrules.games.dungeon_world.questions import Question, UnansweredError, checked, plain, unanswered
from pyrules.games.dungeon_world.spellcasting import caster_classes, caster_level, known_spells

PICKS = ("picks",)
IMPROVED_WEAPON, EXPANDED_SPELLBOOK = "Improved Weapon", "Expanded Spellbook"


def chosen_moves(hero: Creature, level: int, name: str, borrow: str) -> list[ClassMove]:
    """The move that is taken, and then those that it brings. Raises RulesError if any is not legal."""
    move = class_move(name, hero.class_)
    whose = "it is a starting move" if move.class_ == hero.class_ else f"it is the {move.class_}’s"
    advances.checked(hero, move, advances.own_moves(hero, level), whose)
    if move.grants in advances.CHOOSING:
        moves = [move, *advances.bundle_of(_further(hero, move, level, borrow))]
    elif borrow:
        raise RulesError(f"{move.name} brings no further move, so {quoted(borrow)} cannot come with it.")
    else:
        moves = [move]
    prays = moves[-1].grants == "cleric_spells"
    return moves + advances.bundle_of(class_move("Commune", "cleric")) * prays


def _further(hero: Creature, move: ClassMove, level: int, borrow: str) -> ClassMove:
    reasons = advances.further_moves(hero, move, level)
    if borrow:
        wanted = class_move(borrow, "ranger" if move.grants == "ranger" else hero.class_)
        return advances.checked(
            hero, advances.bundle_of(wanted)[0], reasons, f"{move.name} does not offer it"
        )
    legal = [one for one, reason in reasons.items() if not reason]
    if len(legal) != 1:
        raise MissingError(f"The move that {move.name} brings", "borrow")
    return legal[0]


def with_moves(hero: Creature, level: int, moves: Sequence[ClassMove]) -> Creature:
    """The hero with the moves that `chosen_moves` gave, and without any that they replace."""
    after = hero
    for move in moves:
        if move.replaces:
            after = _replaced(after, class_move(move.replaces, move.class_), move)
        if move not in after.held_moves:
            after = after.but(class_moves=(*after.class_moves, hero.listed(move)))
        if move.class_ not in (hero.class_, *after.borrowed_since):
            after = after.but(borrowed_since={**after.borrowed_since, move.class_: level})
    if moves[0].name == advances.SPECIAL_TRICK:
        trick = {advances.SPECIAL_TRICK: tuple(map(hero.listed, moves[1:]))}
        after = after.but(move_choices={**after.move_choices, **trick})
    for class_ in set(caster_classes(after)) - set(caster_classes(hero)):
        after = after.but(casting_since={**after.casting_since, class_: level})
        if class_ == "wizard" and not find(after.gear, "Spellbook"):
            book = Item.create({"name": "Spellbook", "tags": "1 weight"})
            after = after.but(gear=with_entry(after.gear, book))
    return after


def _replaced(hero: Creature, old: ClassMove, new: ClassMove) -> Creature:
    """The new move takes over the old one's hold and its place on the first screen."""
    renamed = {old.name: new.name, hero.listed(old): hero.listed(new)}
    changes = {
        "class_moves": tuple(name for name in hero.class_moves if find_move(name, hero.class_) is not old),
        "holds": {new.name if name == old.name else name: hold for name, hold in hero.holds.items()},
        "pinned": tuple(renamed.get(name, name) for name in hero.pinned),
    }
    return hero.but(**{key: value for key, value in changes.items() if value != hero.get(key)})


def asking_move(moves: Sequence[ClassMove]) -> ClassMove | None:
    """The one of these moves that has something to pick, if any has. A quest is taken up later, in play."""
    asking = (one for one in moves if has_picks(one) or one.name == IMPROVED_WEAPON)
    return next((one for one in asking if one.name != QUEST), None)


def questions_for(hero: Creature, move: ClassMove, picks: Sequence[str]) -> list[Question]:
    """What `picks` answers for a move that the hero has just gained. Some picks lead to a further one."""
    if move.name == IMPROVED_WEAPON and (weapon := signature.signature_weapon(hero)):
        had = signature.enhancements_of(weapon)
        left = {name: note for name, note in signature.ENHANCEMENTS.items() if name not in had}
        details = {
            signature.VERSATILE: Question(PICKS, "Further range", plain(signature.further_ranges(weapon))),
            signature.GLOWS: Question(PICKS, "What it glows near", {}, own_words=True, optional=True),
        }
        asked = [details[name] for name in details if any(same_name(name, pick) for pick in picks)]
        return [Question(PICKS, "Enhancement", left), *asked]
    if move.name in companion_choices.TRAINING_MOVES and hero.companion:
        untrained = [one for one in companion_choices.TRAININGS if one not in hero.companion.trainings]
        return [Question(PICKS, "New training", plain(untrained))]
    questions = pick_questions(move, hero, PICKS)
    if move.name != EXPANDED_SPELLBOOK:
        return questions
    known = set(map(hero.listed, known_spells(hero, "wizard")))
    return [
        one._replace(choices={name: note for name, note in one.choices.items() if name not in known})
        for one in questions
    ]


def take_move(play: Play[Creature], hero: Creature, level: int, name: str, borrow: str) -> list[ClassMove]:
    """Give the hero the move of this level. Gives it back, with those that it brings."""
    move, *brought = moves = chosen_moves(hero, level, name, borrow)
    after = play.put(with_moves(hero, level, moves))
    play.step(f"New move: {_named(move)}", hero)
    if brought:
        borrowed = move.grants in ("any", "ranger")
        play.step(
            f"{move.name} brings {', '.join(map(_named, brought))}", hero, ruling="multiclass" * borrowed
        )
    for class_ in set(caster_classes(after)) - set(caster_classes(hero)):
        play.step(
            f"Casts as a level {caster_level(after, class_)} {class_}, and one higher with each level", hero
        )
    tell_armor_and_weight(play, hero, after)
    return moves


def _named(move: ClassMove) -> str:
    return f"{move.name}, in place of {move.replaces}" if move.replaces else move.name


def take_picks(play: Play[Creature], hero: Creature, move: ClassMove | None, picks: Sequence[str]) -> None:
    """Make a new move's picks. Left out, they are offered next. Only an enhancement is due at once."""
    questions = questions_for(hero, move, picks) if move else []
    if picks and not questions:
        raise RulesError(f"There is nothing to pick here, so {quoted(picks[0])} cannot be picked.")
    if move is None:
        return
    if move.name == IMPROVED_WEAPON and not questions:
        play.step("No signature weapon is among the gear, so add the enhancement to its tags yourself", hero)
    elif not picks and move.name != IMPROVED_WEAPON:
        play.offer(f"Choose for {move.name}", "set_picks", who=hero.id, move=hero.listed(move))
    else:
        legal = checked(lambda _: questions, {"picks": list(picks)}, PICKS)
        if still_open := unanswered(questions, legal):
            raise UnansweredError(still_open)
        after = play.put(_picked(hero, move, legal["picks"]))
        play.step(f"{move.name}: {', '.join(legal['picks'])}", hero)
        if move.name == IMPROVED_WEAPON and (weapon := signature.signature_weapon(after)):
            play.step(f"{weapon.name}: {weapon.tags}", hero)


def _picked(hero: Creature, move: ClassMove, picks: Sequence[str]) -> Creature:
    if move.name == IMPROVED_WEAPON and (weapon := signature.signature_weapon(hero)):
        return hero.but(gear=swapped(hero.gear, weapon, signature.enhanced(weapon, *picks)))
    if move.name in companion_choices.TRAINING_MOVES and (animal := hero.companion):
        return hero.but(companion=animal.but(trainings=(*animal.trainings, *picks)))
    return with_picks(hero, move, {"picks": picks})


def take_spells(play: Play[Creature], hero: Creature, names: Sequence[str], *, new_level: bool) -> None:
    """Write spells in the hero's spellbook. A new level's own spell comes first, or else the oldest owed."""
    levels = advances.spell_levels(hero, new_level=new_level)
    if "wizard" not in caster_classes(hero):
        raise RulesError(f"{hero.name} has no spellbook to write {quoted(names[0])} in.")
    if len(names) > len(levels):
        raise RulesError(f"{hero.name} can add {counted(len(levels), 'spell')} now, and not {len(names)}.")
    levels = levels[: len(names)] if new_level else levels[-len(names) :]
    spells = sorted((book_spell(name, "wizard") for name in names), key=lambda spell: -spell.level)
    for spell, highest in zip(spells, levels, strict=True):
        advances.checked(hero, spell, advances.new_spells(hero, highest), "it is not a wizard’s spell")
        hero = play.put(hero.but(spellbook=(*hero.spellbook, hero.listed(spell))))
        play.step(f"New spell: {spell.name}, level {spell.level}", hero)
