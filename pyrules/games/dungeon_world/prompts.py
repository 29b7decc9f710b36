"""What the rules ask of a character now."""

from collections.abc import Iterator
from typing import Any

from pyrules.engine import Offer, Prompt, Table
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.level_up import can_level
from pyrules.games.dungeon_world.move_roll import must_drop
from pyrules.games.dungeon_world.owed import owed_in_words


def prompts(table: Table, creature: Creature) -> Iterator[Prompt]:
    """What a character must deal with now: death, a stun, too much weight or a new level."""
    if creature.is_out():
        return
    yield from _at_deaths_door(creature)
    if creature.stunned:
        yield _stunned(creature)
    if is_adventurer(creature) and must_drop(creature):
        yield Prompt(
            f"Carrying {creature.weight} weight with a load of {creature.max_load}: "
            "drop something before your next move, or it fails."
        )
    if can_level(creature):
        text = f"Enough XP for level {creature.level + 1}, when you have time to rest."
        yield Prompt(text, [_offer("Level up", "level_up", creature)])
    # Without class moves, their moves are typed.
    if creature.class_moves and (owed := owed_in_words(creature.as_ruled(table.ruling))):
        yield Prompt(f"Your levels still owe you {owed}.", [_offer("Choose", "take_owed", creature)])


def _offer(label: str, do: str, creature: Creature, **parameters: Any) -> Offer:
    return Offer(label, {"do": do, "who": creature.id, **parameters})


def _at_deaths_door(creature: Creature) -> Iterator[Prompt]:
    match creature.status:
        case "dying":
            offers = [_offer("Last Breath", "last_breath", creature)]
            yield Prompt(f"{creature.name} is dying, and must take their Last Breath.", offers, urgent=True)
        case "bargain":
            offers = [
                _offer("Accept the bargain", "bargain", creature, accept=True),
                _offer("Refuse, and die", "bargain", creature, accept=False),
            ]
            yield Prompt(
                f"Death offers {creature.name} a bargain. The GM names its terms.", offers, urgent=True
            )
        case "doomed":
            text = f"{creature.name} is doomed. The GM will say when the time has come."
            yield Prompt(text, [_offer("Cross over", "die", creature)])


def _stunned(creature: Creature) -> Prompt:
    clear = _offer("Clear the stun", "condition", creature, name="stun", clear=True)
    if not is_adventurer(creature):
        return Prompt("Stunned: it staggers until the GM clears this.", [clear])
    defy = _offer("Defy Danger", "move", creature, name="Defy Danger")
    return Prompt(
        "Stunned: you must Defy Danger to act at all, until the GM says it has passed.", [defy, clear]
    )
