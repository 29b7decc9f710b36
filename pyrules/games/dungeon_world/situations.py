"""What can hold for a while and matter to a move, and what poisons do to their victim."""

from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.naming import name_key
from pyrules.games.dungeon_world.playbooks.rows import modifier, row

SITUATIONS = {
    "quest": "On a quest",
    "sworn": "Sworn to defeat an enemy",
    "outnumbered": "Outnumbered",
    "animal_form": "In animal form",
    "airborne": "Off the ground",
    "tell_hidden": "Hiding your tell",
    "death_foreseen": "Saw your own death",
    "with_companion": "Working with your companion",
    "bloodweed": "Poisoned: Bloodweed",
    "serpents_tears": "Poisoned: Serpent’s Tears",
}
FOR_A_BATTLE = ("outnumbered", "death_foreseen")
ENDS_WITH = {"animal_form": ("tell_hidden",)}
POISONED = {
    "bloodweed": Move(row("Bloodweed", modifier("damage", "-1d4"))),
    "serpents_tears": Move(row("Serpent’s Tears", modifier("exposed"))),
}


def poison_of(item: str) -> str:
    """The situation that an item of this name puts its victim in, or ""."""
    return next((key for key, poison in POISONED.items() if name_key(poison.name) == name_key(item)), "")
