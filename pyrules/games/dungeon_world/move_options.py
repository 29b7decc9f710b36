"""The options that a player chooses from a move's list."""

from pyrules.engine import Play
from pyrules.errors import RulesError, quoted
from pyrules.games.dungeon_world.bookkeeping import pay
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.class_sheet import same_name
from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.naming import nearest


def options_named(move: Move, names: tuple[str, ...]) -> list[str]:
    """These options as the move spells them. A move that lists none takes any words."""
    spelt = []
    for name in names:
        listed = [option for option in move.options if option == name or same_name(option, name)]
        if move.options and not listed:
            raise RulesError(f"{move.name} has no option {quoted(name)}. {nearest(name, move.options)}")
        spelt.append(name if name in listed or not listed else listed[0])
    return spelt


def allowance(hero: Creature, occasion: Occasion, band: str) -> int:
    """How many options they choose on this result."""
    own = occasion.move.choices_on(band) if occasion.move else 0
    return own and own + sum(found.number for found in modifiers(hero, "options", occasion))


def choose_options(
    play: Play[Creature], hero: Creature, move: Move, occasion: Occasion, double: str
) -> Occasion:
    """The occasion with the options that its result allows. `double` is one to double."""
    most, chosen = allowance(hero, occasion, occasion.band), occasion.options
    if chosen and not most:
        play.step(f"This result has no options, so these do not count: {'; '.join(chosen)}", hero)
        return occasion._replace(options=())
    if len(chosen) > most:
        raise RulesError(f"On a {occasion.band}, {move.name} lets you choose {most}, and not {len(chosen)}.")
    for found in modifiers(hero, "options", occasion) if chosen else ():
        play.step(f"{found.name}: choose {most}", hero)
        pay(play, found)
    for option in chosen:
        play.step(f"Chosen: {option}", hero)
    if double and most:
        allowing = modifiers(hero, "double_option", occasion)
        if not allowing or options_named(move, (double,))[0] not in chosen:
            raise RulesError(f"{quoted(double)} cannot be doubled here.")
        play.step(f"{allowing[0].name} doubles: {double}", hero, ruling="doubled")
        pay(play, allowing[0])
    return occasion
