"""A new adventurer from a playbook: what it asks, and the character that the answers make."""

from collections.abc import Collection
from random import Random
from typing import Any

from pyrules.errors import RulesError
from pyrules.games.dungeon_world import companion_choices, signature
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import STARTING_SCORES, STATS
from pyrules.games.dungeon_world.creation import class_fields
from pyrules.games.dungeon_world.left_to_choose import QUEST
from pyrules.games.dungeon_world.owed import STARTING_SPELLS
from pyrules.games.dungeon_world.picks import pick_questions
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS, ClassMove, moves_of, spells_of
from pyrules.games.dungeon_world.questions import (
    Answers,
    Question,
    UnansweredError,
    at_random,
    checked,
    given_at,
    plain,
    unanswered,
)
from pyrules.games.dungeon_world.spellcasting import budget, caster_classes, preparable, spell_cost
from pyrules.games.dungeon_world.starting_gear import gear_questions, outfitted, poison_item

ASKED = ("class", "race", "alignment", "picks", "signature", "companion", "spellbook", "prepared", "gear")
ALIGNMENTS = {
    "bard": ("Good", "Neutral", "Chaotic"),
    "cleric": ("Good", "Lawful", "Evil"),
    "druid": ("Chaotic", "Good", "Neutral"),
    "fighter": ("Good", "Neutral", "Evil"),
    "paladin": ("Lawful", "Good"),
    "ranger": ("Chaotic", "Good", "Neutral"),
    "thief": ("Chaotic", "Neutral", "Evil"),
    "wizard": ("Good", "Neutral", "Evil"),
}
_LEANS_ON = {  # The stats that a class's starting moves roll, and then those that keep it alive.
    "bard": "cha dex int con wis str",
    "cleric": "wis str con cha dex int",
    "druid": "wis con str dex int cha",
    "fighter": "str con dex wis cha int",
    "paladin": "str cha con wis dex int",
    "ranger": "dex wis con str int cha",
    "thief": "dex int con cha wis str",
    "wizard": "int dex con wis cha str",
}


def races_of(class_: str) -> list[str]:
    """The races that a playbook allows."""
    return [move.name for move in moves_of(class_) if move.kind == "race"]


def first_moves(class_: str, race: str) -> list[ClassMove]:
    """The move of this race, if it has one, and the playbook's starting moves."""
    return [
        move
        for move in moves_of(class_)
        if move.kind == "starting" or (move.kind, move.name) == ("race", race)
    ]


def questions(answers: Answers) -> list[Question]:
    """What the rules ask of a new character, given the answers so far. Name and scores are asked apart."""
    which = Question(("class",), "Class", plain(PLAYBOOKS), listed=False)
    if (class_ := answers.get("class")) not in PLAYBOOKS:
        return [which]
    hero, races = _so_far(answers), races_of(class_)
    asked = [
        which,
        Question(("race",), "Race", plain(races), listed=False, optional=len(races) == 1),
        Question(("alignment",), "Alignment", plain(ALIGNMENTS[class_]), listed=False),
    ]
    if signature.MOVE in hero.class_moves:
        asked += signature.weapon_questions(answers)
    if companion_choices.MOVE in hero.class_moves:
        asked += companion_choices.companion_questions(answers, hero)
    for move in first_moves(class_, hero.race):
        if move.name != QUEST:
            asked += pick_questions(move, hero, ("picks", move.name))
    return [*asked, *_spell_questions(hero), *gear_questions(class_)]


def _so_far(answers: Answers) -> Creature:
    """Enough of the character for the rules of spells to work on."""
    class_, races = answers["class"], races_of(answers["class"])
    race = answers.get("race") or (races[0] if len(races) == 1 else "")
    picks = {name: tuple(given_at(answers, ("picks", name))) for name in answers.get("picks") or {}}
    moves = tuple(move.name for move in first_moves(class_, race))
    book = tuple(given_at(answers, ("spellbook",)))
    fields = {"class": class_, "race": race, "class_moves": moves, "move_choices": picks, "spellbook": book}
    return Creature({"name": "", **fields})


def _spell_questions(hero: Creature) -> list[Question]:
    asked = []
    if hero.class_ == "wizard":
        first = [spell.name for spell in spells_of("wizard") if spell.level == 1 and spell_cost(hero, spell)]
        asked.append(Question(("spellbook",), "Spellbook", plain(first), STARTING_SPELLS, of_spells=True))
    for class_ in caster_classes(hero):
        ready = [spell.name for spell in preparable(hero, class_) if spell_cost(hero, spell) == 1]
        asked.append(
            Question(("prepared",), "Prepared spells", plain(ready), budget(hero, class_), of_spells=True)
        )
    return asked


def suggested_scores(answers: Answers) -> dict[str, int]:
    """The scores placed so far, with the others where the class needs them most."""
    placed = {stat: answers[stat] for stat in STATS if answers.get(stat)}
    open_stats = [stat for stat in _LEANS_ON[answers["class"]].split() if stat not in placed]
    left = [score for score in STARTING_SCORES if score not in placed.values()]
    return placed | dict(zip(open_stats, left, strict=False))


def surprise(answers: Answers, chance: Random, taken: Collection[str] = ()) -> dict[str, Any]:
    """The answers, with the rest that the rules ask picked at random. It avoids the classes `taken`."""
    class_ = answers.get("class") or chance.choice(
        [one for one in PLAYBOOKS if one not in taken] or PLAYBOOKS
    )
    filled = at_random(questions, {**answers, "class": class_}, chance)
    if class_ == "fighter" and filled["race"] == "Elf" and not given_at(answers, ("picks", "Elf")):
        filled["picks"] = {**filled["picks"], "Elf": [filled["signature"]["base"]]}
    return filled | suggested_scores(filled)


def new_hero(answers: Answers) -> Creature:
    """The character that these answers make. Raises RulesError if any is illegal or missing."""
    legal = checked(questions, answers, ASKED)
    _check_scores(legal)
    open_ = unanswered(questions(legal), legal)
    if "class" in legal:
        at = open_.count("Race")
        open_[at:at] = ["Name"] * (not legal.get("name")) + ["Scores"] * (not legal.keys() >= STATS.keys())
    if open_:
        raise UnansweredError(open_)
    hero = _so_far(legal)
    gear, coins = outfitted(hero.class_, legal["gear"])
    weapons = [signature.chosen_weapon(legal["signature"]).dump()] if "signature" in legal else []
    poisons = map(poison_item, given_at(legal, ("picks", "Poisoner")))
    fields = {
        **hero.dump(),
        **class_fields(hero.class_),
        **{key: legal.get(key) for key in ("name", *STATS, "alignment", "prepared", "bonds")},
        "look": ", ".join(legal.get("look", ())),
        "companion": "companion" in legal and companion_choices.companion_fields(legal),
        "gear": [*weapons, *gear, *poisons],
        "coins": coins,
    }
    return Creature.create({key: value for key, value in fields.items() if value})


def _check_scores(answers: Answers) -> None:
    left = list(STARTING_SCORES)
    for stat in filter(answers.__contains__, STATS):
        if answers[stat] not in left:
            free = [score for score in left if score not in (answers.get(other) for other in STATS)]
            raise RulesError(
                f"{STATS[stat]} cannot start at {answers[stat]}: each starting score is placed once. "
                f"It could be: {', '.join(map(str, free))}."
            )
        left.remove(answers[stat])
