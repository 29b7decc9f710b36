"""What the basic moves lead to: the attack after Hack and Slash or Volley, and the rest."""

from collections.abc import Iterator
from typing import Any

from pyrules.engine import Play
from pyrules.games.dungeon_world import basic_moves as book
from pyrules.games.dungeon_world.bookkeeping import bonuses_for, pay, spend_bonuses
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import AIDING, BEING_AIDED, MISS, STRONG, TARGET_ATTACKS, WEAK
from pyrules.games.dungeon_world.entries import Item
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.gains import tell_spells_on
from pyrules.games.dungeon_world.gear import needs_no_ration, ration_of
from pyrules.games.dungeon_world.words import RANGED


def offer_their_attack(play: Play[Creature], hero: Creature) -> None:
    """The enemy strikes back."""
    play.offer("Take their attack", "take_damage", who=hero.id)


def follow(play: Play[Creature], hero: Creature, occasion: Occasion) -> None:
    """Offer what the result of a basic move allows."""
    move, band = occasion.move, occasion.band
    if move is book.JOURNEY and (ration := ration_of(hero)) and not needs_no_ration(play, hero, occasion):
        play.offer("Eat a ration", "use_item", who=hero.id, item=ration.name)
    elif move is book.SUPPLY and band != MISS:
        play.offer("Buy", "buy", who=hero.id)
    elif move is book.HACK_AND_SLASH:
        _slash(play, hero, occasion)
    elif move is book.VOLLEY and band != MISS:
        for found in modifiers(hero, "throw", occasion)[:1] if _hurled(hero, occasion) else ():
            play.step(f"{found.name}: the weapon is thrown, and will be gone", hero)
            pay(play, found)
        for label, options in _shots(hero, occasion):
            _offer_attack(play, hero, occasion, label, **options)
    elif occasion.is_one_of([AIDING]) and band != MISS:
        for friend in map(play.get, occasion.targets):
            _aid_more(play, friend)
    if move in (book.HACK_AND_SLASH, book.VOLLEY):
        tell_spells_on(play, hero, TARGET_ATTACKS)


def _offer_attack(
    play: Play[Creature], hero: Creature, occasion: Occasion, label: str, **options: Any
) -> None:
    """The move is named only for someone whose moves could care which it was."""
    weapon = occasion.weapon.name if occasion.weapon else ""
    aimed = {"target": list(occasion.targets)} if occasion.targets else {}
    named = {"move": occasion.names[0]} if hero.sources or hero.bonuses else {}
    play.offer(label, "attack", who=hero.id, weapon=weapon, **aimed, **named, **options)


def _slash(play: Play[Creature], hero: Creature, occasion: Occasion) -> None:
    if occasion.weapon:
        play.put(hero.but(melee_weapon=occasion.weapon.name))
    if occasion.band != MISS:
        _offer_attack(play, hero, occasion, "Deal damage")
    if occasion.band == STRONG:
        _offer_attack(play, hero, occasion, "+1d6, and be attacked", extra="+1d6", exposed=True)
    if occasion.band == WEAK:
        offer_their_attack(play, hero)


def _hurled(hero: Creature, occasion: Occasion) -> bool:
    """Whether a move lets them throw a weapon that is not made for it."""
    weapon = occasion.weapon
    return bool(weapon and not weapon.read.has(*RANGED) and modifiers(hero, "throw", occasion))


def quivers(hero: Creature) -> list[Item]:
    """Their gear that has ammo left."""
    return [item for item in hero.gear if item.read.ammo and item.left]


def out_of_ammo(hero: Creature, occasion: Occasion) -> bool:
    """Whether they carry ammo and all of it is spent."""
    thrown = (occasion.weapon and occasion.weapon.read.has("thrown")) or _hurled(hero, occasion)
    return any(item.read.ammo for item in hero.gear) and not thrown and not quivers(hero)


def _shots(hero: Creature, occasion: Occasion) -> Iterator[tuple[str, dict[str, str]]]:
    weapon = occasion.weapon
    gone = {"ammo": weapon.name} if weapon and _hurled(hero, occasion) else {}
    if occasion.band == STRONG:
        yield "Deal damage", gone
        return
    yield "Move into danger", gone
    yield "Take -1d6 damage", {"extra": "-1d6", **gone}
    if not (gone or (weapon and weapon.read.has("thrown"))):  # It is gone already, so ammo is no price.
        for item in quivers(hero):
            yield f"Spend 1 ammo: {item.name}", {"ammo": item.name}


def _aid_more(play: Play[Creature], friend: Creature) -> None:
    waiting = [
        bonus for bonus in bonuses_for(friend, "roll", Occasion([BEING_AIDED])) if bonus.move and bonus.on
    ]
    for bonus in waiting:
        friend = play.put(friend.but(forward=friend.forward + bonus.roll))
        play.step(f"{bonus.name}: {bonus.roll:+} more", friend)
    spend_bonuses(play, friend, waiting)
