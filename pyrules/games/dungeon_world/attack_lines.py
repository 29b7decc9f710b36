"""The parts of a character's damage, as lines."""

from collections.abc import Sequence

from pyrules.errors import RulesError
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.line import Line, read_line
from pyrules.games.dungeon_world.tags import read_tags

TOLD = ("messy", "forceful")  # Tags that change no number, but that the GM should hear.


def own_damage(attacker: Creature) -> tuple[str, Line]:
    """What their base damage is called, and its line."""
    if not attacker.damage:
        raise RulesError(f"{attacker.name} has no damage listed. Give it some, or state the damage.")
    line = _listed(attacker)
    return attacker.attack or line.name or "Base damage", line


def _listed(attacker: Creature) -> Line:
    """The damage line with the attack's tags. Piercing that is printed in both counts once."""
    line = read_line(attacker.damage)
    try:
        tags = as_weapon(attacker.attack_tags)
    except RulesError as error:
        raise RulesError(f"{attacker.name}’s attack tags: {error}") from None
    return line.plus(tags)._replace(piercing=max(line.piercing, tags.piercing))


def as_weapon(tags: str) -> Line:
    """What a weapon with these tags adds to an attack."""
    added = read_tags(tags).attack
    return added._replace(tags=tuple(tag for tag in TOLD if tag in added.tags))


def attack_in_brief(monster: Creature) -> str:
    """A monster's attack as short text that reads back the same, such as Bite (d8+1)."""
    try:
        line = _listed(monster)
    except RulesError:  # Using it says what is wrong.
        return monster.damage
    return line._replace(name=monster.attack or line.name).named()


def summed(parts: Sequence[tuple[str, Line]], piercing: str = "adds") -> Line:
    """All the parts as one line, given the table's ruling `piercing_adds`."""
    total = Line()
    for _, line in parts:
        total = total.plus(line)
    return total if piercing == "adds" else total._replace(piercing=max(line.piercing for _, line in parts))
