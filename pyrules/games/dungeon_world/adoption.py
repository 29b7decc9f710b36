"""Taking up a playbook, for a character who was typed in or imported."""

import re
from collections.abc import Collection

from pyrules.engine import Play
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.left_to_choose import offer_next_picks
from pyrules.games.dungeon_world.naming import name_key, one_of
from pyrules.games.dungeon_world.new_hero import first_moves, races_of
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS
from pyrules.games.dungeon_world.questions import Question, plain
from pyrules.games.dungeon_world.recognition import matches, swap
from pyrules.games.dungeon_world.spellcasting import PREPARING, caster_classes, preparable


def race_question(hero: Creature) -> Question:
    """Someone of a race that the playbook lacks leaves it open. A race's move that is held stays."""
    return Question(
        ("race",), "Race", plain(_held_races(hero) or races_of(hero.class_)), listed=False, optional=True
    )


def _held_races(hero: Creature) -> list[str]:
    return [move.name for move in hero.held_moves if (move.kind, move.class_) == ("race", hero.class_)]


def known_race(hero: Creature) -> str:
    """The playbook's race that their sheet names, or its only one if the sheet names none."""
    races = list(race_question(hero).choices)
    written = [re.split("[:(,.]", hero.race)[0], *(move.name for move in hero.moves)]
    named = [race for text in written for race in races if name_key(text) == name_key(race)]
    return next(iter(named), races[0] if len(races) == 1 and not hero.race else "")


def adopt(play: Play[Creature], hero: Creature, race: str, copied: Collection[str]) -> None:
    """Swap typed entries for the book's, add the first moves that are missing, and offer their picks."""
    if not is_adventurer(hero) or hero.class_ not in PLAYBOOKS:
        raise RulesError(f"{hero.name} is of no class that has a playbook. They are: {', '.join(PLAYBOOKS)}.")
    race = race and one_of(race, race_question(hero).choices, f"a race for this {hero.class_}")
    after = _with_first_moves(play, _swapped(play, hero, copied), race)
    play.put(after.but(race=race) if race and not after.race else after)
    play.title = f"{hero.name} takes up the {hero.class_}’s playbook"
    offer_next_picks(play, after)
    for class_ in caster_classes(after):
        if preparable(after, class_) and not after.prepared:
            play.offer(PREPARING[class_], "prepare_spells", who=hero.id)


def _swapped(play: Play[Creature], hero: Creature, copied: Collection[str]) -> Creature:
    found = [match for match in matches(hero) if match.key != "race"]
    texts = {
        match.book: match.entry.get("text")
        for match in found
        if match.entry.name in copied and match.key != "bonuses"
    }
    changes, swapped, remarks = swap(hero, found, lambda book: texts.get(book, ""))
    if swapped:
        play.step(f"Now the book’s: {'; '.join(match.entry.name for match in swapped)}", hero)
    for remark in remarks:
        play.step(remark, hero)
    return hero.edited(changes)


def _with_first_moves(play: Play[Creature], hero: Creature, race: str) -> Creature:
    """A move that is still typed works in its own way, and would count twice beside the book's."""
    typed = {name_key(move.name) for move in hero.moves}
    missing = [move.name for move in first_moves(hero.class_, race) if move not in hero.held_moves]
    added = [name for name in missing if name_key(name) not in typed]
    if added:
        play.step(f"Gains: {'; '.join(added)}", hero)
    for name in (name for name in missing if name not in added):
        play.step(f"{name} stays as it was typed", hero)
    return hero.but(class_moves=(*added, *hero.class_moves))
