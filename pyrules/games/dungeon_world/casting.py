"""What follows a roll to Cast a Spell: its price, empowering it, and keeping it up."""

from pyrules.dice import parse
from pyrules.engine import Play
from pyrules.errors import RulingError
from pyrules.games.dungeon_world.bookkeeping import end_spell, forget, pay
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.class_sheet import Empowered
from pyrules.games.dungeon_world.effects import GREAT, WEAK, boosted, signed
from pyrules.games.dungeon_world.entries import Spell
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.playbooks import BookSpell
from pyrules.games.dungeon_world.spellcasting import lowered_to_zero, needs_no_preparing

SPELL_PRICES = {"attention": "Draw attention", "penalty": "-1 ongoing to cast", "forget": "Lose the spell"}
BOOSTS = {"none": "No", "effects": "Its effects", "targets": "Its targets"}
_UNTIL = {"penalty": ", until you next prepare spells", "forget": ", until you prepare it again"}


def settle_spell(
    play: Play[Creature],
    caster: Creature,
    spell: Spell,
    occasion: Occasion,
    price: str | None,
    boost: str | None,
) -> str:
    """Empower a spell that worked, and pay for it. Gives "doubled" or "maximized" if its effects are."""
    how, owed, prompt = "", occasion.band == WEAK, "On a 7-9, what is the price?"
    if found := modifiers(caster, "boost", occasion):
        free, name = any(one.effect.result == GREAT for one in found), found[0].name
        answers = BOOSTS | {"effects": f"Its effects are {found[0].by}", "targets": "Its targets are doubled"}
        ask = f"{name}, {'for free' if free else 'at a price'}?"
        if (chosen := play.choose("boost", boost, ask, answers, default="none")) != "none":
            how = found[0].by.lower() if chosen == "effects" else ""
            owed, prompt = not free, "What is the price?"
            play.step(f"{name}: {answers[chosen].lower()}", caster, ruling="doubled" * (how == "doubled"))
            pay(play, found[0])
    if owed:
        price = play.choose("price", price, prompt, _prices(play, caster, spell, price))
        _take_price(play, play.get(caster.id), spell, price)
    if isinstance(spell, BookSpell) and (spell.ongoing or spell.lingers):
        _keep_up(play, play.get(caster.id), spell, occasion, how)
    return how


def _prices(play: Play[Creature], caster: Creature, spell: Spell, given: str | None) -> dict[str, str]:
    if not isinstance(spell, BookSpell) or play.ruling("lost_cantrip") == "lost":
        return SPELL_PRICES
    as_rote = play.ruling("level_zero") == "rote" and lowered_to_zero(caster, spell)
    if not (as_rote or needs_no_preparing(caster, spell)):
        return SPELL_PRICES
    text = f"{spell.name} needs no preparing, so it cannot be lost"
    if given == "forget":
        raise RulingError(f"{text}. Pick another price.", "lost_cantrip")
    play.step(text, caster, ruling="lost_cantrip")
    return {key: words for key, words in SPELL_PRICES.items() if key != "forget"}


def _take_price(play: Play[Creature], caster: Creature, spell: Spell, price: str) -> None:
    if price == "penalty":
        play.put(caster.but(casting=caster.casting - 1))
    elif price == "forget":
        forget(play, caster, spell)
    play.step(f"The price: {SPELL_PRICES[price].lower()}{_UNTIL.get(price, '')}", caster)


def _keep_up(
    play: Play[Creature], caster: Creature, spell: BookSpell, occasion: Occasion, boost: str
) -> None:
    """Cast again on the same target it changes nothing. On a new one it is a second ongoing spell."""
    name, key, weapon = caster.listed(spell), "sustained" if spell.ongoing else "lingering", occasion.weapon
    aimed = ([weapon.name] if weapon else []) if spell.aim == "weapon" else list(occasion.targets)
    recast = spell in caster.lasting_spells and not spell.single
    if spell in caster.lasting_spells and (spell.single or play.ruling("recast") == "replaces"):
        caster = end_spell(play, caster, spell)
    had, lasting = caster.picks_for(spell), spell in caster.lasting_spells
    summons = any(gain.gives == "summon" for gain in spell.gains)
    again = lasting and not summons and (not spell.ongoing or not had or {*aimed} <= {*had})
    if boost and spell.modifiers:
        entry = Empowered({"spell": name, "boost": boost, "targets": tuple(aimed)})
        caster = caster.but(empowered=tuple(dict.fromkeys((*caster.empowered, entry))))
    targets = {"spell_targets": {**caster.spell_targets, name: tuple(dict.fromkeys((*had, *aimed)))}}
    play.put(caster.but(**{key: (*caster.get(key), *[name] * (not again))}, **(targets if aimed else {})))
    on = aimed if spell.aim == "weapon" else [play.get(id_).name for id_ in aimed]
    text = f"{spell.name} {'is ongoing' if spell.ongoing else 'lasts until it is ended'}"
    text += f" on {', '.join(on)}" * bool(on) + ": -1 to cast" * spell.upkeep
    play.step(text, caster, ruling="recast" * recast)
    for effect in () if aimed else spell.modifiers:
        if effect.whom == "target":
            amount = signed(boosted(parse(effect.by), boost))
            play.step(f"{spell.name}, to read out: its target takes {amount} ongoing", caster)
