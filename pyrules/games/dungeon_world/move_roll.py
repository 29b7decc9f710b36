"""The roll of a move: its dice, all that is added to them, and its result."""

from collections.abc import Iterator, Sequence

from pyrules.dice import Expression, parse
from pyrules.engine import Play
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.bookkeeping import pay
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import DEBILITY_OF, STATS, modifier_of
from pyrules.games.dungeon_world.effects import MISS, STRONG, WEAK, Modifier
from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.evaluator import Found, Occasion, modifiers, ruling_of
from pyrules.games.dungeon_world.playbooks import BookSpell

MAX_OVERLOAD = 2
_CHANCES = {STRONG: "succeed (10+)", WEAK: "succeed at a cost (7-9)", MISS: "miss (6-) and mark XP"}


def band_of(total: int) -> str:
    """The result that a total has."""
    return STRONG if total >= 10 else WEAK if total >= 7 else MISS


def must_drop(hero: Creature) -> bool:
    """Whether they carry so much that a move fails unless they drop something first."""
    return hero.overload > MAX_OVERLOAD


def sheet_modifiers(hero: Creature, stat: str) -> Iterator[tuple[str, int]]:
    """What the stat, forward, ongoing, armor and load add to a move roll, each with its name."""
    if stat in STATS:
        yield stat.upper(), modifier_of(hero.get(stat))
        if DEBILITY_OF[stat] in hero.debilities:
            yield DEBILITY_OF[stat], -1
    yield from ((name, hero.get(name)) for name in ("forward", "ongoing") if hero.get(name))
    if not (hero.armored or modifiers(hero, "clumsy")):
        yield from (
            (f"clumsy {item.name}", -1) for item in hero.gear if item.in_use and item.read.has("clumsy")
        )
    if hero.overload:
        yield "encumbered", -1


def with_modifiers(
    play: Play[Creature],
    hero: Creature,
    dice: Expression,
    parts: Sequence[tuple[str, int]],
    occasion: Occasion,
) -> Expression:
    """The dice with `parts` and what moves add, after a step that names each. Any price is paid."""
    added = [(name, Expression((), amount)) for name, amount in parts]
    found = _each_move_once(modifiers(hero, "roll", occasion))
    added += [(one.effect.option or one.name, parse(one.by)) for one in found]
    if added:
        text = ", ".join(f"{name} +{amount}".replace("+-", "-") for name, amount in added)
        play.step(text, hero, ruling=ruling_of(found))
    for one in found:
        pay(play, one)
    for _, amount in added:
        dice = dice.plus(amount)
    return dice


def _each_move_once(found: Sequence[Found[Modifier]]) -> list[Found[Modifier]]:
    """Two rangers set one watch. Spells add up, since each caster pays for their own."""
    once = {at if isinstance(one.move, BookSpell) else id(one.effect): one for at, one in enumerate(found)}
    return list(once.values())


def roll_move(
    play: Play[Creature], hero: Creature, move: Move, parts: Sequence[tuple[str, int]], occasion: Occasion
) -> int:
    """Roll a move, spend forward and mark XP on a miss. Gives the total."""
    if must_drop(hero):
        raise RulesError(
            f"{hero.name} carries {hero.weight} weight with a load of {hero.max_load}. "
            f"Drop something first, down to {hero.max_load + MAX_OVERLOAD}, or the move fails."
        )
    for found in modifiers(hero, "clumsy")[:1]:
        for item in hero.gear:
            if item.in_use and item.read.has("clumsy"):
                play.step(f"{found.name}: no -1 for clumsy {item.name}", hero)
    dice = parse(move.dice or "2d6")
    for found in modifiers(hero, "dice", occasion)[:1]:
        dice = parse(found.by)
        play.step(f"{found.name}: roll {dice}", hero)
        pay(play, found)
    dice = with_modifiers(play, hero, dice, parts, occasion)
    rolls = [play.roll(dice, move.name or "Move", who=hero, purpose="Move")]
    play.step(str(rolls[0]), hero)
    for found in modifiers(hero, "twice", occasion)[:1]:
        rolls.append(play.roll(dice, f"{found.name}, the second roll", who=hero, purpose="Second roll"))
        play.step(f"{found.name}: also {rolls[1]}, and the better counts", hero)
        pay(play, found)
    total = max(roll.total for roll in rolls)
    if rolls[1:]:
        play.count_only(min(reversed(rolls), key=lambda roll: roll.total), ())
    for found in modifiers(hero, "cap", occasion):
        if total > found.number:
            play.step(f"{found.name}: {total} counts as {found.number}", hero)
            total = found.number
        pay(play, found)
    for band, phrase in _CHANCES.items():
        play.chance(phrase, band == band_of(total))
    _record(play, play.get(hero.id), move, total)
    return total


def _record(play: Play[Creature], hero: Creature, move: Move, total: int) -> None:
    band = band_of(total)
    after = play.put(hero.but(last_roll=total, forward=0, xp=hero.xp + (band == MISS)))
    verdict = {STRONG: "success", WEAK: "success at a cost", MISS: "miss"}[band]
    result = {STRONG: move.strong, WEAK: move.weak, MISS: f"mark XP, {hero.xp} → {after.xp}"}[band]
    play.headline = f"{total}: {verdict}"
    play.judge("success" if band == STRONG else "mixed" if band == WEAK else "failure")
    play.step(f"{band}: {result or verdict}", hero)
    if band == MISS:
        _tell_miss(play, hero, move)
    if hero.forward:
        play.step(f"{hero.forward:+} forward is spent", hero)


def _tell_miss(play: Play[Creature], hero: Creature, move: Move) -> None:
    if move.miss:
        play.step(move.miss[0].upper() + move.miss[1:], hero)


def fail_overloaded(play: Play[Creature], hero: Creature, move: Move) -> None:
    """The move fails with no roll, since they keep their load."""
    play.headline = "Fails: overloaded"
    text = f"Keeps {hero.weight} weight with a load of {hero.max_load}, so the move fails with no roll"
    play.step(text, hero, ruling="overloaded")
    if play.ruling("overloaded") == "miss":
        after = play.put(hero.but(forward=0, xp=hero.xp + 1))
        spent = f", and {hero.forward:+} forward is spent" * bool(hero.forward)
        play.step(f"Mark XP, {hero.xp} → {after.xp}{spent}", hero)
    _tell_miss(play, hero, move)
