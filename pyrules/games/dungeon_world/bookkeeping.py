"""The small changes to a sheet that many moves share: hold, situations, bonuses and spells that end."""

from collections.abc import Collection, Iterable
from typing import Any

from pyrules.engine import Play
from pyrules.engine.compound import named_apart
from pyrules.games.dungeon_world.basic_moves import DEFEND
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.class_sheet import situation_key
from pyrules.games.dungeon_world.effects import Modifier
from pyrules.games.dungeon_world.entries import Bonus, Move, find, swapped
from pyrules.games.dungeon_world.evaluator import Found, Occasion, can_pay
from pyrules.games.dungeon_world.line import read_bonus
from pyrules.games.dungeon_world.naming import name_key
from pyrules.games.dungeon_world.playbooks import BookSpell, find_spell
from pyrules.games.dungeon_world.situations import ENDS_WITH
from pyrules.games.dungeon_world.spellcasting import needs_no_preparing, ready_spells

MOST_ADDED_DICE = 10  # Bonuses that add up must stay short enough to be read back.


def hold_of(owner: Creature, name: str) -> int:
    """The hold that they have for the move of this name."""
    return owner.hold if name == DEFEND.name else owner.holds.get(name, 0)


def set_hold(play: Play[Creature], owner: Creature, name: str, hold: int) -> Creature:
    """Give a move this much hold. At none, what the hold kept up ends. Gives the owner afterwards."""
    if name == DEFEND.name:
        return play.put(owner.but(hold=hold))
    had, holds = name in owner.holds, {**owner.holds, name: hold}
    after = play.put(owner.but(holds={key: value for key, value in holds.items() if value}))
    if hold or not had:
        return after
    move = next((one for one in owner.sources if one.name == name), None)
    if isinstance(move, BookSpell):
        return end_spell(play, after, move)
    begun = [gain.by for gain in move.gains if gain.gives == "situation"] if move else []
    return end_situations(play, after, begun)


def end_situations(play: Play[Creature], owner: Creature, names: Collection[str]) -> Creature:
    """End these situations, and those that depend on them."""
    keys = {*map(situation_key, names)}
    ending = keys.union(*(ENDS_WITH.get(key, ()) for key in keys)) & {*owner.situations}
    for name in sorted(ending):
        play.step(f"No longer: {owner.possible_situations[name]}", owner)
    kept = tuple(name for name in owner.situations if name not in ending)
    return play.put(owner.but(situations=kept)) if ending else owner


def end_spell(play: Play[Creature], caster: Creature, spell: BookSpell) -> Creature:
    """End every casting of a spell, and with it its effect on its targets."""
    play.step(f"{spell.name} ends", caster)
    return play.put(caster.without_spells([spell]))


def pay(play: Play[Creature], found: Found[Modifier]) -> None:
    """Take the price of an effect that has just counted from its owner, as far as they still have it."""
    owner, name, price = play.get(found.owner.id), found.payer, found.effect.price
    if price == "free" or not can_pay(found._replace(owner=owner)):
        return
    if price in ("hold", "all_hold"):
        left = hold_of(owner, name) - 1 if price == "hold" else 0
        play.step(f"{name} hold {hold_of(owner, name)} → {left}", owner)
        owner = set_hold(play, owner, name, left)
        end_situations(play, owner, [found.effect.situation] if price == "all_hold" else [])
    elif price == "skill" and (hireling := find(owner.hirelings, name)):  # Only a hireling's rows cost this.
        worn, skill = hireling.but(worn=hireling.worn + 1), found.number
        play.put(owner.but(hirelings=swapped(owner.hirelings, hireling, worn)))
        play.step(f"{found.move.name}: skill {skill} → {skill - 1}, until they mend", owner)
    else:
        play.put(owner.but(spent=(*owner.spent, found.move.name)))
        until = "the next battle" if price == "battle" else "a rest"
        what = "The companion’s ferocity is 0" if price == "companion" else f"{found.move.name} is used up"
        play.step(f"{what} until {until}", owner)


def bonuses_for(owner: Creature, kind: str, occasion: Occasion) -> list[Bonus]:
    """Their bonuses, on or off, that have a `damage`, a `roll` or a `healing` and fit what is happening."""
    newest = {name_key(bonus.name): bonus for bonus in owner.bonuses if bonus.against}
    return [
        bonus
        for bonus in owner.bonuses
        if bonus.get(kind)
        and (not bonus.move or occasion.is_one_of([bonus.move]))
        and (
            not bonus.against
            or bonus.against in occasion.targets
            or (not occasion.targets and bonus is newest[name_key(bonus.name)])
        )
    ]


def give_bonus(play: Play[Creature], receiver: Creature, name: str, **fields: Any) -> None:
    """Give a bonus for one use. It joins or renews one that the same move gave for the same purpose."""
    purpose = (name_key(name), fields.get("move", ""), fields.get("against", ""))
    given = (one for one in receiver.bonuses if one.fleeting)
    held = next((one for one in given if (name_key(one.name), one.move, one.against) == purpose), None)
    if held and any(held.get(key) for key in ("roll", "damage", "armor", "healing") if key in fields):
        adds = play.ruling("renewed") == "adds"
        fields = {key: _added(held, key, value) for key, value in fields.items()} if adds else fields
        fate = "adds up" if adds else "is only renewed"
        play.step(f"{name} was still unspent, and {fate}", receiver, ruling="renewed")
    new = (held or Bonus({"name": name, "once": True, "fleeting": True})).but(**fields)
    living = ("", *(one.id for one in play.characters.values() if not one.is_out()))
    kept = [one for one in receiver.bonuses if one is held or one.against in living]
    listed = swapped(kept, held, new) if held else named_apart((*kept, new))
    play.put(receiver.but(bonuses=listed))


def _added(held: Bonus, key: str, value: Any) -> Any:
    if key in ("roll", "armor"):
        return min(max(held.get(key) + value, Bonus.roll.low), Bonus.roll.high)
    if key in ("damage", "healing") and held.get(key) and value:
        both = read_bonus(held.get(key)).plus(read_bonus(value))
        return both.as_bonus() if len(both.dice.dice) <= MOST_ADDED_DICE else held.get(key)
    return value


def spend_bonuses(play: Play[Creature], owner: Creature, counted_now: Iterable[Bonus]) -> Creature:
    """Switch off the one-use bonuses among those that have just counted. Those that a move gave go."""
    names = {bonus.name for bonus in counted_now}
    for bonus in owner.bonuses:
        if bonus.once and (bonus.on or bonus.fleeting) and bonus.name in names:
            others = tuple(one for one in owner.bonuses if one is not bonus)
            listed = others if bonus.fleeting else swapped(owner.bonuses, bonus, bonus.but(on=False))
            owner = play.put(owner.but(bonuses=listed))
            play.step(f"{bonus.name} is used up", owner, ruling="one_use")
    return owner


def sunder(play: Play[Creature], victim: Creature, name: str, change: int) -> None:
    """Change someone's armor until it is repaired, by a bonus that has the move's name."""
    held = find(victim.bonuses, name)
    armor = max((held.armor if held and held.on else 0) + change, Bonus.armor.low)
    dent = (held or Bonus({"name": name})).but(armor=armor, on=True)
    play.put(victim.but(bonuses=swapped(victim.bonuses, held, dent) if held else (*victim.bonuses, dent)))


def tell_armor_and_weight(play: Play[Creature], before: Creature, after: Creature) -> None:
    """Add a step for each of the two that has changed."""
    if after.armor != before.armor:
        play.step(f"Armor {before.armor} → {after.armor}", before)
    if after.weight != before.weight:
        load = f", of {after.max_load}{', encumbered' * bool(after.overload)}" * is_adventurer(after)
        play.step(f"Weight {before.weight} → {after.weight}{load}", before)


def stakes(caster: Creature) -> dict[str, Move]:
    """The spells that they could stake on a counter, by name. Cantrips and rotes count as prepared."""
    typed = [spell for spell in caster.spells if spell.prepared]
    return {spell.name: spell for spell in (*ready_spells(caster), *typed)}


def forget(play: Play[Creature], caster: Creature, spell: Move) -> Creature:
    """Lose a spell until it is prepared again. Of one that was prepared twice, one remains."""
    if not isinstance(spell, BookSpell):
        spells = [one.but(prepared=False) if one is spell else one for one in caster.spells]
        return play.put(caster.but(spells=tuple(spells)))
    if needs_no_preparing(caster, spell):
        play.step(f"{spell.name} needs no preparing, but is lost all the same", caster, ruling="lost_cantrip")
        caster = caster.but(forgotten=(*caster.forgotten, caster.listed(spell)))
    prepared = list(caster.prepared)
    for name in [name for name in prepared if find_spell(name, caster.class_) is spell][:1]:
        prepared.remove(name)
        caster = caster.but(prepared=tuple(prepared))
    return play.put(caster)
