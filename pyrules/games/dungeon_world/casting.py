"""What follows a roll to Cast a Spell: its price, empowering it, and keeping it up."""

from pyrules.engine import Play
from pyrules.games.dungeon_world.bookkeeping import forget
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import GREAT, WEAK
from pyrules.games.dungeon_world.entries import Spell
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.playbooks import BookSpell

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
    if owed:
        _pay(play, caster, spell, play.choose("price", price, prompt, SPELL_PRICES))
    if isinstance(spell, BookSpell) and (spell.ongoing or spell.lingers):
        _keep_up(play, play.get(caster.id), spell, occasion)
    return how


def _pay(play: Play[Creature], caster: Creature, spell: Spell, price: str) -> None:
    if price == "penalty":
        play.put(caster.but(casting=caster.casting - 1))
    elif price == "forget":
        forget(play, caster, spell)
    play.step(f"The price: {SPELL_PRICES[price].lower()}{_UNTIL.get(price, '')}", caster)


def _keep_up(play: Play[Creature], caster: Creature, spell: BookSpell, occasion: Occasion) -> None:
    """Cast again on the same target it changes nothing. On a new one it is a second ongoing spell."""
    name, key, weapon = caster.listed(spell), "sustained" if spell.ongoing else "lingering", occasion.weapon
    aimed = ([weapon.name] if weapon else []) if spell.aim == "weapon" else list(occasion.targets)
    had = caster.picks_for(spell)
    again = spell in caster.lasting_spells and (not spell.ongoing or not had or {*aimed} <= {*had})
    targets = {"spell_targets": {**caster.spell_targets, name: tuple(dict.fromkeys((*had, *aimed)))}}
    play.put(caster.but(**{key: (*caster.get(key), *[name] * (not again))}, **(targets if aimed else {})))
    on = aimed if spell.aim == "weapon" else [play.get(id_).name for id_ in aimed]
    text = f"{spell.name} {'is ongoing' if spell.ongoing else 'lasts until it is ended'}"
    play.step(text + f" on {', '.join(on)}" * bool(on) + ": -1 to cast" * spell.upkeep, caster)
