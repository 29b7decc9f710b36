"""Move rolls, and what each leads to."""

from collections.abc import Iterator

from pyrules.dice import Expression, Term
from pyrules.engine import Action, Choice, Maybe, Number, Play, Target, Text, Toggle
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world import basic_moves as book
from pyrules.games.dungeon_world.basic_moves import BasicMove
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.classes import DEBILITY_OF, STATS, modifier_of
from pyrules.games.dungeon_world.entries import Item, Move, Spell, find, is_addition, swapped
from pyrules.games.dungeon_world.gear import ration_of

STRONG, WEAK, MISS = "10+", "7-9", "6-"
MAX_OVERLOAD = 2
NO_ROLL = ("none", "no_roll")  # As a move and as a spell say it.
SPELL_PRICES = {"attention": "Draw attention", "penalty": "-1 ongoing to cast", "forget": "Lose the spell"}
_UNTIL = {"penalty": ", until you next prepare spells", "forget": ", until you prepare it again"}
_CHANCES = {STRONG: "succeed (10+)", WEAK: "succeed at a cost (7-9)", MISS: "miss (6-) and mark XP"}


def remind(play: Play[Creature], roller: Creature) -> None:
    """Note a stun or a lasting injury that may keep the roller from acting."""
    if roller.stunned:
        play.step("Stunned: Defy Danger to act at all" if is_adventurer(roller) else "Staggering", roller)
    if roller.injuries:
        play.step(f"Injured: {'; '.join(roller.injuries)}. Acting may need Defy Danger first", roller)


def must_drop(hero: Creature) -> bool:
    """Whether they carry so much that a move fails unless they drop something first."""
    return hero.overload > MAX_OVERLOAD


def offer_their_attack(play: Play[Creature], hero: Creature) -> None:
    """The enemy strikes back."""
    play.offer("Take their attack", "take_damage", who=hero.id)


def modifiers(hero: Creature, stat: str) -> Iterator[tuple[str, int]]:
    """Each modifier that applies to a move roll without being asked for, with its name."""
    if stat in STATS:
        yield stat.upper(), modifier_of(hero.get(stat))
        if DEBILITY_OF[stat] in hero.debilities:
            yield DEBILITY_OF[stat], -1
    yield from ((name, hero.get(name)) for name in ("forward", "ongoing") if hero.get(name))
    if not hero.armored:
        yield from (
            (f"clumsy {item.name}", -1) for item in hero.gear if item.in_use and item.read.has("clumsy")
        )
    if hero.overload:
        yield "encumbered", -1


class MakeMove(Action):
    """Roll a basic move, or the character's own move or spell."""

    do, label = "move", "Roll a move"
    who = Target("Who")
    name = Text("Move", hint="A basic move, or one of your own moves or spells")
    stat = Maybe(Choice("Stat", {stat: stat.upper() for stat in STATS} | {"plain": "No stat"}))
    bonus = Number("Bonus", low=-99, high=99, hint="For this roll only, such as aid or a bond")
    weapon = Maybe(Text("Weapon"))
    price = Maybe(Choice("The spell’s price", SPELL_PRICES), hidden=True)
    fail = Toggle("Keep the load, and fail", hidden=True)

    def run(self, play: Play[Creature]) -> None:
        hero = check_can_act(play.get(self.who))
        move, own = self.named(hero)
        stat = self.stat_for(hero)
        play.title = f"{hero.name}: {own.name if own else move.name or f'roll +{stat.upper()}'}"
        remind(play, hero)
        if move is book.VOLLEY and _out_of_ammo(hero, self.weapon_for(hero)):
            play.step("No ammo is left in the gear", hero)
        if own and stat in NO_ROLL:
            play.step(f"{own.name} needs no roll", hero)
            self._offer_effects(play, hero, own)
            return
        fails = self.fail and must_drop(hero)
        band = _fail_overloaded(play, hero, move) if fails else self._roll(play, hero, move, stat)
        self._follow(play, play.get(hero.id), move, band)
        if isinstance(own, Spell) and band == WEAK:
            self._pay_for_spell(play, play.get(hero.id), own)
        if own and band != MISS:
            self._offer_effects(play, hero, own)

    def named(self, hero: Creature) -> tuple[BasicMove, Move | None]:
        """The results that apply, and the hero's own move or spell if that is what was named."""
        if not is_adventurer(hero):
            raise RulesError("Monsters roll no moves. They deal their damage, and the players roll.")
        if basic := book.basic_move(self.name):
            return basic, None
        if move := find(hero.moves, self.name):
            return BasicMove(move.name, move.roll), move
        if spell := find(hero.spells, self.name):
            if not spell.prepared:
                raise RulesError(f"{hero.name} has not prepared {spell.name}.")
            usual = "wis" if hero.class_ in ("cleric", "paladin", "ranger", "druid") else "int"
            return book.CAST_A_SPELL._replace(stat=usual if spell.roll == "none" else spell.roll), spell
        if self.name:
            raise RulesError(f"{quoted(self.name)} is not a basic move, nor one of {hero.name}’s.")
        return BasicMove("", ""), None

    def weapon_for(self, hero: Creature) -> Item | None:
        """The weapon that was named, or else the one in hand that suits the move."""
        if self.weapon is not None:
            return hero.item(self.weapon) if self.weapon else None
        return hero.for_volley() if book.basic_move(self.name) is book.VOLLEY else hero.for_melee()

    def stat_for(self, hero: Creature) -> str:
        """The stat that was named, or else the move's own. A precise weapon makes that DEX."""
        move, weapon = self.named(hero)[0], self.weapon_for(hero)
        precise = move is book.HACK_AND_SLASH and weapon and weapon.read.has("precise")
        stat = self.stat or ("dex" if precise else move.stat)
        if not stat:
            raise MissingError("The stat to roll with", "stat")
        return stat

    def _roll(self, play: Play[Creature], hero: Creature, move: BasicMove, stat: str) -> str:
        if must_drop(hero):
            raise RulesError(
                f"{hero.name} carries {hero.weight} weight with a load of {hero.max_load}. "
                f"Drop something first, down to {hero.max_load + MAX_OVERLOAD}, or the move fails."
            )
        if move.adds and not self.bonus:
            play.step(f"Enter as the bonus: {move.adds}", hero)
        casting = hero.casting if move.name == book.CAST_A_SPELL.name else 0
        own = ((name, amount) for name, amount in (("to cast", casting), ("bonus", self.bonus)) if amount)
        parts = [*modifiers(hero, stat), *own]
        if parts:
            play.step(", ".join(f"{name} {amount:+}" for name, amount in parts), hero)
        dice = Expression((Term(2, 6),), sum(amount for _, amount in parts))
        roll = play.roll(dice, move.name or "Move", who=hero, purpose="Move")
        band = STRONG if roll.total >= 10 else WEAK if roll.total >= 7 else MISS
        for possible, phrase in _CHANCES.items():
            play.chance(phrase, possible == band)
        play.step(str(roll), hero)
        _record(play, hero, move, roll.total, band)
        return band

    def _follow(self, play: Play[Creature], hero: Creature, move: BasicMove, band: str) -> None:
        if move is book.DEFEND:
            hold = {STRONG: 3, WEAK: 1, MISS: 0}[band]
            play.put(hero.but(hold=hold))
            if hero.hold:
                play.step(f"Defend hold {hero.hold} → {hold}", hero, ruling="hold")
            if hold:
                play.step(book.HOLD_BUYS, hero)
        elif move is book.JOURNEY and (ration := ration_of(hero)):
            play.offer("Eat a ration", "use_item", who=hero.id, item=ration.name)
        elif move is book.HACK_AND_SLASH:
            self._slash(play, hero, band)
        elif move is book.VOLLEY and band != MISS:
            for label, options in _shots(hero, self.weapon_for(hero), band):
                self._offer_attack(play, hero, label, **options)

    def _slash(self, play: Play[Creature], hero: Creature, band: str) -> None:
        if weapon := self.weapon_for(hero):
            play.put(hero.but(melee_weapon=weapon.name))
        if band != MISS:
            self._offer_attack(play, hero, "Deal damage")
        if band == STRONG:
            self._offer_attack(play, hero, "+1d6, and be attacked", extra="+1d6", exposed=True)
        if band == WEAK:
            offer_their_attack(play, hero)

    def _offer_attack(self, play: Play[Creature], hero: Creature, label: str, **options: object) -> None:
        weapon = self.weapon_for(hero)
        play.offer(label, "attack", who=hero.id, weapon=weapon.name if weapon else "", **options)

    def _offer_effects(self, play: Play[Creature], hero: Creature, own: Move) -> None:
        if own.damage and is_addition(own.damage):
            self._offer_attack(play, hero, f"Deal damage {own.damage}", extra=own.damage)
        elif own.damage:
            play.offer(f"Deal {own.damage}", "attack", who=hero.id, weapon="", instead=own.damage)
        if own.healing:
            play.offer(f"Heal {own.healing}", "give_healing", who=hero.id, amount=own.healing)

    def _pay_for_spell(self, play: Play[Creature], hero: Creature, spell: Spell) -> None:
        price = play.choose("price", self.price, "On a 7-9, what is the price?", SPELL_PRICES)
        if price == "penalty":
            play.put(hero.but(casting=hero.casting - 1))
        elif price == "forget":
            play.put(hero.but(spells=swapped(hero.spells, spell, spell.but(prepared=False))))
        play.step(f"The price: {SPELL_PRICES[price].lower()}{_UNTIL.get(price, '')}", hero)


def _fail_overloaded(play: Play[Creature], hero: Creature, move: BasicMove) -> str:
    play.headline = "Fails: overloaded"
    text = f"Keeps {hero.weight} weight with a load of {hero.max_load}, so the move fails with no roll"
    play.step(text, hero, ruling="overloaded")
    if move.miss:
        play.step(move.miss.capitalize(), hero)
    return MISS


def _record(play: Play[Creature], hero: Creature, move: BasicMove, total: int, band: str) -> None:
    after = play.put(hero.but(last_roll=total, forward=0, xp=hero.xp + (band == MISS)))
    verdict = {STRONG: "success", WEAK: "success at a cost", MISS: "miss"}[band]
    result = {STRONG: move.strong, WEAK: move.weak, MISS: f"mark XP, {hero.xp} → {after.xp}"}[band]
    play.headline = f"{total}: {verdict}"
    play.step(f"{band}: {result or verdict}", hero)
    if band == MISS and move.miss:
        play.step(move.miss.capitalize(), hero)
    if hero.forward:
        play.step(f"{hero.forward:+} forward is spent", hero)


def _out_of_ammo(hero: Creature, weapon: Item | None) -> bool:
    quivers = [item for item in hero.gear if item.read.ammo]
    thrown = weapon and weapon.read.has("thrown")
    return bool(quivers) and not thrown and not any(item.left for item in quivers)


def _shots(hero: Creature, weapon: Item | None, band: str) -> Iterator[tuple[str, dict[str, str]]]:
    if band == STRONG:
        yield "Deal damage", {}
        return
    yield "Move into danger", {}
    yield "Take -1d6 damage", {"extra": "-1d6"}
    thrown = weapon and weapon.read.has("thrown")  # It is gone already, so ammo is no price.
    for item in hero.gear:
        if item.read.ammo and item.left and not thrown:
            yield f"Spend 1 ammo: {item.name}", {"ammo": item.name}
