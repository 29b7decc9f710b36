"""Carries out what a move gives: forward, hold, XP, and the offers to deal damage or to heal."""

from collections.abc import Callable, Sequence
from typing import Any

from pyrules.dice import parse
from pyrules.engine import Play
from pyrules.errors import MissingError, RulesError
from pyrules.games.dungeon_world.basic_moves import BASIC_MOVES, YIELDING
from pyrules.games.dungeon_world.bookkeeping import end_spell, forget, hold_of, set_hold, stakes, sunder
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.class_sheet import situation_key
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.effects import MISS, is_addition, read_damage, signed
from pyrules.games.dungeon_world.entries import Item, Move, find, swapped
from pyrules.games.dungeon_world.evaluator import Occasion, gains
from pyrules.games.dungeon_world.giving import Details, Giving
from pyrules.games.dungeon_world.line import read_bonus
from pyrules.games.dungeon_world.playbooks import BookSpell

_PLUS_ONE = 13  # The lowest score whose modifier is +1.


_NO_DETAILS = Details()


def give(
    play: Play[Creature],
    owner: Creature,
    occasion: Occasion,
    details: Details = _NO_DETAILS,
    *,
    only: Move | None = None,
) -> None:
    """Give all that `owner`'s moves, or `only` one, gain from what has just happened."""
    for found in gains(owner, occasion) if owner.sources or occasion.move else ():
        giving = Giving(play, found, occasion, details)
        if only in (None, found.move) and not _is_ruled_out(giving):
            _GIVERS[found.effect.gives](giving)


def _is_ruled_out(giving: Giving) -> bool:
    """Whether the table has ruled that this gain does not come on this result."""
    play, effect, occasion = giving.play, giving.found.effect, giving.occasion
    if effect.ruling == "on_a_miss" and occasion.band == MISS and play.ruling("on_a_miss") != "counts":
        play.step(f"{giving.name} does not count on a {MISS}", giving.owner, ruling="on_a_miss")
        return True
    if occasion.total < 12 or (effect.gives, effect.result) != ("hold", "any"):
        return False
    in_doubt = any(one.ruling == "always_hold" for one in giving.found.move.all_gains)
    return in_doubt and play.ruling("always_hold") != "counts"


def tell_spells_on(play: Play[Creature], target: Creature, event: str) -> None:
    """Set off whatever the spells that are on someone do after this event."""
    for caster in [one for one in play.characters.values() if one.spell_targets]:
        for spell in caster.lasting_spells:
            if target.id in caster.picks_for(spell):
                give(play, caster, Occasion([event]), only=spell)


def _forward(giving: Giving) -> None:
    amount = giving.amount.constant
    if giving.found.effect.on:
        giving.bonus(f"{amount:+} forward", roll=amount)
        return
    if giving.found.ruling == "forward_against" and giving.play.ruling("forward_against") == "picked":
        _insight(giving)
        return
    for one in giving.receivers(f"{amount:+} forward"):
        giving.play.put(one.but(forward=one.forward + amount))


def _insight(giving: Giving) -> None:
    amount = giving.amount.constant
    if giving.found.ruling == "insight" and giving.play.ruling("insight") == "lasts":
        giving.bonus(f"{amount:+}, to switch on whenever it is acted on", roll=amount, on=False, once=False)
    else:
        giving.bonus(f"{amount:+} forward, to switch on when it is acted on", roll=amount, on=False)


def _damage(giving: Giving) -> None:
    line = read_bonus(giving.found.by)
    amount = line._replace(dice=giving.boosted(line.dice)).as_bonus()
    giving.bonus(f"{amount} damage forward", damage=amount)


def _armor(giving: Giving) -> None:
    giving.bonus(f"{giving.amount.constant:+} armor forward", armor=giving.amount.constant)


def _healing(giving: Giving) -> None:
    giving.bonus(f"{signed(giving.amount)} healing forward", healing=signed(giving.amount))


def _hold(giving: Giving) -> None:
    play, owner, adds = giving.play, giving.owner, is_addition(giving.found.by)
    effect, holders = giving.found.effect, (*BASIC_MOVES, *YIELDING, *owner.sources, *owner.moves)
    name = next(iter(effect.on), giving.name)
    name = spelt.name if (spelt := find(holders, name)) else name
    roll = play.roll(giving.amount, "Hold", who=owner, purpose=f"{giving.name} hold")
    had = hold_of(owner, name)
    ruled = not (adds or effect.after)  # Hold that follows another move, such as Commune, starts anew.
    how = play.ruling("hold") if ruled else "adds" if adds else "replaces"
    hold = {"adds": had + roll.total, "higher": max(had, roll.total)}.get(how, roll.total)
    hold = min(max(hold, 0), Creature.hold.high)
    cause = "" if name == giving.name else f"{giving.name}: "
    rolled = f", from {roll}" if roll.expression.terms else ""
    if had or hold:
        ruling = "hold" if had and ruled else giving.found.ruling
        play.step(f"{cause}{name} hold {had} → {hold}{rolled}", owner, ruling=ruling)
        set_hold(play, owner, name, hold)


def _deal(giving: Giving) -> None:
    by, weapon = giving.found.by, giving.occasion.weapon
    later = {"sunder": lost} if (lost := _sunder_after_the_blow(giving)) else {}
    if is_addition(by):
        extra = {} if by == "+0" else {"extra": _boosted_damage(giving)}
        label = " ".join(["Deal damage", *extra.values()])
        giving.offer(label, "attack", weapon=weapon.name if weapon else "", **extra, **later)
        return
    damage = _boosted_damage(giving)
    giving.offer(f"Deal {damage}", "attack", weapon="", instead=damage, **later)


def _boosted_damage(giving: Giving) -> str:
    by, line = giving.found.by, read_damage(giving.found.by)
    boosted = line._replace(dice=giving.boosted(line.dice))
    return by if boosted == line else boosted.as_bonus() if is_addition(by) else str(boosted)


def _heal(giving: Giving, **more: Any) -> None:
    by = giving.found.by
    amount = by and (by if giving.amount == parse(by) else str(giving.amount))
    label = f"Heal {amount}".strip() + ", and take it yourself" * bool(more)
    giving.offer(label, "give_healing", **({"amount": amount} if amount else {}), **more)


def _drain(giving: Giving) -> None:
    play = giving.play
    victims = [play.get(id_) for id_ in giving.occasion.targets]
    for victim in victims:
        play.step(f"{giving.name}: destroyed, with {victim.hp} HP", play.put(victim.with_hp(0)))
    amount = {"amount": str(sum(victim.hp for victim in victims))} if victims else {}
    label = f"Heal {amount.get('amount', 'by its HP')}"
    giving.offer_own(label, "give_healing", move=giving.name, **amount)


def _suffer(giving: Giving) -> None:
    damage = _boosted_damage(giving)
    giving.offer_own(f"Take {damage}", "take_damage", damage=[damage])


def _sunder(giving: Giving) -> None:
    amount = giving.amount.constant
    if _sunder_after_the_blow(giving):
        text = f"{giving.name}: {amount:+} armor, once the damage is dealt"
        giving.play.step(text, giving.owner, ruling="sunder")
        return
    for one in giving.receivers(f"{amount:+} armor, until it is repaired"):
        sunder(giving.play, one, giving.name, amount)


def _sunder_after_the_blow(giving: Giving) -> int:
    """The armor that a move takes with its own damage, at a table where it still counts against that."""
    if giving.play.ruling("sunder") != "after":
        return 0
    own = [one for one in gains(giving.found.owner, giving.occasion) if one.move is giving.found.move]
    deals = any(one.effect.gives == "deal" for one in own)
    return -sum(one.number for one in own if deals and (one.effect.gives, one.ruling) == ("sunder", "sunder"))


def _xp(giving: Giving) -> None:
    for one in giving.receivers(f"mark {giving.amount.constant} XP"):
        giving.play.put(one.but(xp=max(one.xp + giving.amount.constant, 0)))


def _situation(giving: Giving) -> None:
    key = situation_key(giving.found.effect.by)
    label = giving.owner.but(situations=(key,)).possible_situations[key]
    for one in giving.receivers(label[0].lower() + label[1:]):
        giving.play.put(one.but(situations=tuple(dict.fromkeys((*one.situations, key)))))


def _brew(giving: Giving) -> None:
    owner, uses = giving.owner, giving.amount.constant
    poisons: Sequence[str] = [*giving.occasion.options] or owner.picks_for(giving.found.move)
    if not poisons:
        raise MissingError(f"The poison for {giving.name}")
    held = find(owner.gear, poisons[0])
    if held and held.full:
        vial = held.but(uses=held.left + uses, quantity=1)
    else:
        vial = held or Item({"name": poisons[0], "tags": "1 use, 0 weight", "quantity": 0})
        vial = vial.but(quantity=vial.quantity + uses)
    giving.play.put(owner.but(gear=swapped(owner.gear, held, vial) if held else (*owner.gear, vial)))
    giving.play.step(f"{giving.name}: {vial.name} {held.left if held else 0} → {vial.left}", owner)


def _forget(giving: Giving) -> None:
    owner, ready = giving.owner, stakes(giving.owner)
    if not ready:
        raise RulesError(f"{owner.name} has no prepared spell to stake.")
    answers = {name: name for name in ready}
    named = find([*ready.values()], giving.details.stake)
    stake = named.name if named else giving.details.stake
    staked = giving.play.choose("stake", stake, "Which spell was staked?", answers)
    giving.play.step(f"{giving.name}: {staked} is forgotten", forget(giving.play, owner, ready[staked]))


def _summon(giving: Giving) -> None:
    name = giving.found.effect.by
    fields = {"name": name, "class": "custom", "class_name": name.lower()[:60], "max_hp": 1}
    own_dice = {"damage": giving.owner.damage} if giving.name == "Summon Monster" else {}
    creature = fields | dict.fromkeys(STATS, _PLUS_ONE) | own_dice
    giving.play.offer(f"Give it a sheet: {name}", "add", set=creature)
    if isinstance(giving.found.move, BookSpell):
        hp = 1 + 2 * giving.owner.level_for(giving.found.move)
        text = f"{giving.name}: 1 HP, or {hp} with that trait. Edit its sheet for its other traits"
        giving.play.step(text, giving.owner, ruling=giving.found.ruling)
        giving.play.offer(f"Give it a sheet with {hp} HP", "add", set=creature | {"max_hp": hp})


def _count(giving: Giving) -> None:
    dice, _, what = giving.found.by.partition(" ")
    what = " ".join(giving.found.effect.by.split()[-len(what.split()) :]) if what else ""  # As written.
    amount = str(giving.boosted(parse(dice)))
    label = f"Count {amount} {what}".strip()
    giving.offer_own(label, "roll_count", move=giving.name, amount=amount, of=what)


def _end(giving: Giving) -> None:
    if isinstance(giving.found.move, BookSpell) and giving.found.move in giving.owner.lasting_spells:
        end_spell(giving.play, giving.owner, giving.found.move)


def _note(giving: Giving) -> None:
    own = giving.found.move is giving.occasion.move
    text = giving.found.effect.by if own else f"{giving.name}: {giving.found.effect.by}"
    giving.play.step(text, giving.owner, ruling=giving.found.ruling)


_GIVERS: dict[str, Callable[[Giving], None]] = {
    "forward": _forward,
    "insight": _insight,
    "hold": _hold,
    "damage": _damage,
    "armor": _armor,
    "healing": _healing,
    "deal": _deal,
    "heal": _heal,
    "transfer": lambda giving: _heal(giving, transfer=True),
    "drain": _drain,
    "suffer": _suffer,
    "sunder": _sunder,
    "xp": _xp,
    "situation": _situation,
    "brew": _brew,
    "forget": _forget,
    "summon": _summon,
    "count": _count,
    "end": _end,
    "note": _note,
}
