"""The choices that make a ranger's animal companion."""

from typing import Any

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.questions import Answers, Question, given_at, plain

MOVE, _MONSTROUS = "Animal Companion", "Unnatural Ally"
TRAINING_MOVES = ("Well-Trained", _MONSTROUS)  # Each gives one more training.
SPECIES = ("Wolf", "Cougar", "Bear", "Eagle", "Dog", "Hawk", "Cat", "Owl", "Pigeon", "Rat", "Mule")
NAMES = ("Ash", "Bramble", "Flint", "Moss", "Sorrel")  # The book suggests none.
FIGURES = ("ferocity", "cunning", "armor", "instinct")
BASES = {
    "Ferocity +{}, Cunning +{}, {} Armor, Instinct +{}".format(*base): dict(zip(FIGURES, base, strict=True))
    for base in ((2, 1, 1, 1), (2, 2, 0, 1), (1, 2, 1, 1), (3, 1, 1, 2))
}
STRENGTHS = (
    *("Fast", "Burly", "Huge", "Calm", "Adaptable", "Quick reflexes", "Tireless", "Camouflage"),
    *("Ferocious", "Intimidating", "Keen senses", "Stealthy"),
)
TRAININGS = ("Hunt", "Search", "Scout", "Guard", "Fight monsters", "Perform", "Labor", "Travel")
WEAKNESSES = ("Flighty", "Savage", "Slow", "Broken", "Frightening", "Forgetful", "Stubborn", "Lame")
_LISTS = {  # Each with the figure that says how many are chosen.
    "strengths": (STRENGTHS, "ferocity"),
    "trainings": (TRAININGS, "cunning"),
    "weaknesses": (WEAKNESSES, "instinct"),
}


def companion_questions(answers: Answers, hero: Creature) -> list[Question]:
    """Its name, species and base, and once it has a base the lists that follow from it."""
    base = BASES.get("".join(given_at(answers, ("companion", "base"))))
    held = {move.name for move in hero.held_moves}
    further = {"trainings": len(held.intersection(TRAINING_MOVES))}

    def one(key: str, choices: tuple[str, ...], **more: Any) -> Question:
        return Question(("companion", key), f"Companion’s {key}", plain(choices), listed=False, **more)

    return [
        one("species", SPECIES, own_words=_MONSTROUS in held),
        one("name", NAMES, own_words=True, optional=True),
        one("base", tuple(BASES)),
        *(
            Question(
                ("companion", key), f"Companion’s {key}", plain(choices), base[figure] + further.get(key, 0)
            )
            for key, (choices, figure) in _LISTS.items()
            if base
        ),
    ]


def companion_fields(answers: Answers) -> dict[str, Any]:
    """A companion's fields from checked answers. One without a name goes by its species."""
    chosen = dict(answers["companion"])
    return {"name": chosen["species"], **BASES[chosen.pop("base")], **chosen}


def companion_answers(hero: Creature) -> dict[str, Any]:
    """The answers that would give the hero's companion, as far as the book's choices can."""
    held = hero.companion.report() if hero.companion else {}
    base = next((name for name, figures in BASES.items() if figures.items() <= held.items()), None)
    return {key: held.get(key) for key in ("name", "species", *_LISTS)} | {"base": base}
