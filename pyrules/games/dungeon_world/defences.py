"""What moves and spells do to a hit on its way to its victim."""

from pyrules.dice import parse
from pyrules.engine import Play
from pyrules.errors import RulesError
from pyrules.games.dungeon_world.bookkeeping import end_spell, pay
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.effects import DEBILITY, DENTING, HURT, SUFFERING, TARGET_HURT
from pyrules.games.dungeon_world.entries import swapped
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.gains import give, tell_spells_on
from pyrules.games.dungeon_world.line import Line
from pyrules.games.dungeon_world.playbooks import BookSpell
from pyrules.games.dungeon_world.spellcasting import lasting_spell

ON_A_HIT = ("armor", "negate", "pain", "decoy", "taken", "seared", "exposed")


def hits_a_decoy(play: Play[Creature], victim: Creature, occasion: Occasion) -> bool:
    """Roll for an illusion that may take the attack, and end it if it does."""
    for found in modifiers(victim, "decoy", occasion):
        roll = play.roll("d6", found.name, who=victim)
        fooled = roll.total >= found.number
        play.step(f"{found.name}: {roll}, so it hits {'the illusion' if fooled else victim.name}", victim)
        pay(play, found)
        if fooled and isinstance(found.move, BookSpell):
            end_spell(play, play.get(found.owner.id), found.move)
        if fooled:
            return True
    return False


def worsened(
    play: Play[Creature], line: Line, total: int, victim: Creature, occasion: Occasion, times: int
) -> int:
    """The damage at a victim who is poisoned or in a hostile presence. A roll counts that many `times`."""
    for found in modifiers(victim, "exposed", occasion)[:1] if line.dice.terms else ():
        again = play.roll(line.dice, f"Damage again, for {found.name}", who=victim, purpose=found.name)
        play.step(f"{found.name}: also {again}, and the higher counts", victim)
        if again.total * times <= total:
            play.count_only(again, ())
        total = max(total, again.total * times)
        pay(play, found)
    return _plus(play, total, victim, "taken", occasion)


def past_armor(play: Play[Creature], victim: Creature, occasion: Occasion) -> int:
    """What a hostile presence adds to a hit, at a table where armor does not count against it."""
    added = 0
    for found in modifiers(victim, "taken", occasion):
        if _comes_late(play, found.ruling):
            roll = play.roll(parse(found.by), found.name, who=victim)
            play.step(f"{found.name}: {roll} more, past armor", victim, ruling=found.ruling)
            added += roll.total
    return added


def _comes_late(play: Play[Creature], ruling: str) -> bool:
    return ruling == "divine_presence" and play.ruling(ruling) == "past_armor"


def _plus(play: Play[Creature], damage: int, victim: Creature, changes: str, occasion: Occasion) -> int:
    for found in modifiers(victim, changes, occasion) if damage else ():
        if _comes_late(play, found.ruling):
            continue
        roll = play.roll(parse(found.by), found.name, who=victim)
        play.step(f"{found.name}: {roll} more, so {max(damage + roll.total, 0)}", victim, ruling=found.ruling)
        damage = max(damage + roll.total, 0)
        pay(play, found)
    return damage


def chosen_armor(play: Play[Creature], victim: Creature, occasion: Occasion) -> int:
    """Name the moves in the victim's armor, and give what their choices on this hit add to it."""
    added = 0
    always = {found.key for found in modifiers(victim, "armor")}
    for found in modifiers(victim, "armor", occasion):
        play.step(f"{found.name}: {found.by} armor", victim, ruling=found.ruling)
        if found.key not in always:
            added += found.number
            pay(play, found)
    for bonus in victim.bonuses:
        if bonus.on and bonus.armor and (bonus.fleeting or bonus.armor < 0):
            play.step(f"{bonus.name}: {bonus.armor:+} armor", victim)
    return added


def deflected(play: Play[Creature], damage: int, victim: Creature, name: str) -> int:
    """The damage less the level of the ongoing spell that they end against it."""
    spell = spell_to_end(victim, "deflect", name)
    left, found = max(damage - spell.level, 0), modifiers(victim, "deflect")[0]
    play.step(f"{found.name}: {damage} - {spell.level} = {left}", victim)
    pay(play, found)
    end_spell(play, play.get(victim.id), spell)
    return left


def spell_to_end(caster: Creature, changes: str, name: str) -> BookSpell:
    """The ongoing spell that a move of this kind would end. Raises RulesError if they cannot."""
    if not modifiers(caster, changes):
        raise RulesError(f"{caster.name} has no move that ends a spell to {changes} damage.")
    spell = lasting_spell(caster, name)
    if not spell.ongoing:
        raise RulesError(f"{spell.name} is not an ongoing spell.")
    return spell


def after_moves(play: Play[Creature], damage: int, victim: Creature, occasion: Occasion) -> int:
    """The damage once a move has negated it, or has added to it past armor. Nothing is paid for no damage."""
    for found in modifiers(victim, "negate", occasion)[:1] if damage else ():
        play.step(f"{found.name} negates the {damage} damage", victim)
        pay(play, found)
        return 0
    if damage and modifiers(victim, "pain", occasion):
        damage = _plus(play, damage, victim, "pain", occasion)
        give(play, victim, Occasion([SUFFERING]))
    return _plus(play, damage, victim, "seared", occasion)


def after_being_hurt(play: Play[Creature], victim: Creature) -> None:
    """What taking damage sets off: on the victim's own sheet, and in any spell that is on them."""
    give(play, victim, Occasion([HURT]))
    tell_spells_on(play, victim, TARGET_HURT)


def _by(victim: Creature, changes: str) -> str:
    return "".join(f" by {found.name}" for found in modifiers(victim, changes)[:1])


def give_up_armor(play: Play[Creature], victim: Creature, name: str) -> None:
    """Cancel a hit for a point of an item's armor. Under the book's move, an item with none is destroyed."""
    item, by = victim.item(name), _by(victim, "dent")
    if not item.gives_armor:
        raise RulesError(f"{victim.name}’s {item.name} gives no armor now, so it cannot cancel a hit.")
    dented = item.but(armor_lost=item.armor_lost + 1)
    destroyed = by and not dented.gives_armor
    if destroyed:
        dented = item.but(quantity=item.quantity - 1, armor_lost=0, equipped=False)
    after = play.put(victim.but(gear=swapped(victim.gear, item, dented)))
    fate = "is destroyed" if destroyed else "loses 1 armor"
    play.step(f"Cancelled{by}: {item.name} {fate}, armor {victim.armor} → {after.armor}", victim)
    for found in modifiers(victim, "dent")[:1]:
        pay(play, found)
    give(play, victim, Occasion([DENTING]))


def take_debility(play: Play[Creature], victim: Creature, debility: str) -> None:
    """Cancel a hit for a debility."""
    if debility in victim.debilities or not is_adventurer(victim):
        raise RulesError(f"{victim.name} cannot become {debility} now, so that cannot cancel a hit.")
    play.put(victim.but(debilities=(*victim.debilities, debility)))
    play.step(f"Cancelled{_by(victim, 'grit')}: now {DEBILITIES[debility]}", victim)
    for found in modifiers(victim, "grit")[:1]:
        pay(play, found)
    give(play, victim, Occasion([DEBILITY]))
