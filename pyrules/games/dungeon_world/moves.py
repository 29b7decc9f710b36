"""The action of making a move or casting a spell."""

from pyrules.engine import (
    REQUIRED,
    Choice,
    ListOf,
    Maybe,
    Number,
    Play,
    Target,
    Targets,
    Text,
    Toggle,
    counted,
)
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world import basic_moves as book
from pyrules.games.dungeon_world.bookkeeping import bonuses_for, give_bonus, pay, spend_bonuses
from pyrules.games.dungeon_world.casting import BOOSTS, SPELL_PRICES, settle_spell
from pyrules.games.dungeon_world.character import Creature, check_can_act, is_adventurer
from pyrules.games.dungeon_world.choosing import Effects, Everyone, WithChoices
from pyrules.games.dungeon_world.class_sheet import same_name
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.effects import AIDING, CASTING, INTERFERING, MISS, STRONG
from pyrules.games.dungeon_world.entries import Bonus, Item, Move, Spell, find
from pyrules.games.dungeon_world.evaluator import (
    SHOOTING,
    Occasion,
    is_precise,
    modifiers,
    open_gains,
    open_modifiers,
)
from pyrules.games.dungeon_world.follow_ups import follow, out_of_ammo, quivers
from pyrules.games.dungeon_world.gains import give
from pyrules.games.dungeon_world.gear import spend
from pyrules.games.dungeon_world.giving import Details
from pyrules.games.dungeon_world.hirelings import order_hireling
from pyrules.games.dungeon_world.move_lookup import NO_ROLL, bonds_with, move_named, usual_stat, usual_weapon
from pyrules.games.dungeon_world.move_options import choose_options, options_named
from pyrules.games.dungeon_world.move_roll import (
    band_of,
    fail_overloaded,
    must_drop,
    roll_move,
    sheet_modifiers,
)
from pyrules.games.dungeon_world.spellcasting import upkeep, why_not_cast

PARTY_COINS = 100
_CARRIED = {"deal": "damage", "heal": "healing", "drain": "healing"}
_ON_A_ROLL = ("roll", "stat", "dice", "twice", "cap", "success", "ration")


def remind(play: Play[Creature], roller: Creature) -> None:
    """Note a stun or a lasting injury that may keep the roller from acting."""
    if roller.stunned:
        play.step("Stunned: Defy Danger to act at all" if is_adventurer(roller) else "Staggering", roller)
    if roller.injuries:
        play.step(f"Injured: {'; '.join(roller.injuries)}. Acting may need Defy Danger first", roller)


class MakeMove(WithChoices):
    """Make a basic move, a class move or a typed move, or cast a spell."""

    do, label = "move", "Roll a move"
    who = Target("Who")
    name = Text("Move", hint="A basic move, or one of your own moves or spells")
    stat = Maybe(Choice("Stat", {stat: stat.upper() for stat in STATS} | {"plain": "No stat"}))
    bonus = Number("Bonus", low=-99, high=99, hint="For this roll only, such as aid or a bond")
    weapon = Maybe(Text("Weapon"))
    target = Targets("Target", default=())
    ally = Maybe(Target("Ally"))
    options = ListOf("Options", Text("Option", limit=500, default=REQUIRED), once=True)
    bonuses = Maybe(ListOf("Bonuses", Text("Bonus"), once=True), hidden=True)
    interfere = Toggle("Interfere")
    coins = Number("Coins spent", high=Creature.coins.high)
    extra_ammo = Number("Extra ammo", high=99)
    hireling = Text("Hireling", limit=100, hidden=True)
    double = Text("The option to double", hidden=True)
    stake = Text("The spell at stake", hidden=True)
    boost = Maybe(Choice("Empowered", BOOSTS), hidden=True)
    price = Maybe(Choice("The spell’s price", SPELL_PRICES), hidden=True)
    fail = Toggle("Keep the load, and fail", hidden=True)

    def run(self, play: Play[Creature]) -> None:
        hero = check_can_act(play.get(self.who))
        occasion = self.occasion_for(play.characters)
        move, stat = move_named(hero, self.name), self.stat_for(play.characters)
        play.title = f"{hero.name}: {move.name or f'roll +{stat.upper()}'}"
        self.check_choices(play.characters)
        if isinstance(move, Spell) and (reason := why_not_cast(hero, usual_stat(hero, move))):
            raise RulesError(reason)
        remind(play, hero)
        if move is book.VOLLEY and out_of_ammo(hero, occasion):
            play.step("No ammo is left in the gear", hero)
        self._pay_first(play, hero, occasion)
        occasion = self._decide(play, play.get(hero.id), move, stat, occasion)
        occasion = choose_options(play, hero, move, occasion, self.double)
        boost = ""
        if isinstance(move, Spell) and occasion.band != MISS and stat not in NO_ROLL:
            boost = settle_spell(play, play.get(hero.id), move, occasion, self.price, self.boost)
        double = "".join(options_named(move, (self.double,) * bool(self.double)))
        give(play, hero, occasion, Details(self.ally or "", self.stake, boost, double))
        follow(play, play.get(hero.id), occasion)

    def occasion_for(self, everyone: Everyone) -> Occasion:
        """What is happening before the roll. Raises RulesError for a move that they cannot make."""
        hero = everyone[self.who]
        move = move_named(hero, self.name)
        also = [CASTING] if isinstance(move, Spell) else []
        also += [INTERFERING if self.interfere else AIDING] if move is book.AID else []
        details = {"weapon": self.weapon_for(hero), "options": options_named(move, self.options)}
        return self.occasion(everyone, move.name, *also, move=move, targets=self.target, **details)

    def in_play(self, everyone: Everyone) -> Effects:
        hero, occasion = everyone[self.who], self.occasion_for(everyone)
        found = open_modifiers(hero, _ON_A_ROLL, occasion)
        rolled = occasion.move is not None and usual_stat(hero, occasion.move) not in NO_ROLL
        return [*(found if rolled else ()), *open_gains(hero, occasion._replace(band="any"))]

    def weapon_for(self, hero: Creature) -> Item | None:
        """The weapon that was named, or else the one in hand that suits the move."""
        if self.weapon is not None:
            return hero.item(self.weapon) if self.weapon else None
        return usual_weapon(hero, shoots=any(same_name(self.name, name) for name in SHOOTING))

    def stat_for(self, everyone: Everyone) -> str:
        """The stat that was named, else the one that a move or a precise weapon allows, else the usual."""
        hero, occasion = everyone[self.who], self.occasion_for(everyone)
        move, weapon = move_named(hero, self.name), occasion.weapon
        precise = move is book.HACK_AND_SLASH and weapon and is_precise(hero, weapon)
        allowed = [found.by.lower() for found in modifiers(hero, "stat", occasion)]
        stat = self.stat or next(iter(allowed), "dex" if precise else usual_stat(hero, move))
        if not stat:
            raise MissingError("The stat to roll with", "stat")
        return stat

    def bonuses_counting(self, hero: Creature, occasion: Occasion) -> list[Bonus]:
        """The bonuses to the roll that were named, or else those that are on."""
        fitting = bonuses_for(hero, "roll", occasion)
        for name in self.bonuses or ():
            if find(fitting, name) is None:
                raise RulesError(f"{hero.name} has no bonus called {quoted(name)} for this roll.")
        if self.bonuses is None:
            return [bonus for bonus in fitting if bonus.on]
        return [bonus for bonus in fitting if any(find([bonus], name) for name in self.bonuses)]

    def _pay_first(self, play: Play[Creature], hero: Creature, occasion: Occasion) -> None:
        if self.coins:
            if occasion.move is not book.CAROUSE or self.coins < PARTY_COINS:
                raise RulesError(f"Coins are spent only to Carouse, and that takes {PARTY_COINS} or more.")
            if self.coins > hero.coins:
                raise RulesError(f"{hero.name} has only {counted(hero.coins, 'coin')}.")
            play.step(f"Coins {hero.coins} → {hero.coins - self.coins}", hero)
            hero = play.put(hero.but(coins=hero.coins - self.coins))
        allowing = (self.extra_ammo or self.target[1:]) and modifiers(hero, "more_targets", occasion)
        if ammo := max(self.extra_ammo, len(self.target) - 1 if allowing else 0):
            if not allowing or sum(item.left for item in quivers(hero)) < ammo:
                raise RulesError(
                    f"{hero.name} {'has too little' if allowing else 'has no move that spends'} ammo."
                )
            play.step(f"{allowing[0].name}: up to {ammo + 1} targets", hero)
            for _ in range(ammo):
                hero = spend(play, hero, quivers(hero)[0])
            pay(play, allowing[0])

    def _decide(
        self, play: Play[Creature], hero: Creature, move: Move, stat: str, occasion: Occasion
    ) -> Occasion:
        """The occasion with its result, which is usually rolled."""
        if stat in NO_ROLL:
            play.step(f"{move.name} needs no roll", hero)
            return occasion._replace(band=STRONG)
        for found in modifiers(hero, "success", occasion)[:1]:
            play.headline = "Success, with no roll"
            play.step(f"{found.name}, as on a 10+: {move.strong or 'success'}", hero)
            pay(play, found)
            return occasion._replace(band=STRONG, total=10)
        if self.fail and must_drop(hero):
            fail_overloaded(play, hero, move)
            return occasion._replace(band=MISS)
        for found in modifiers(hero, "stat", occasion):
            if found.by.lower() == stat:
                play.step(f"{found.name}: roll with {stat.upper()}", hero)
                pay(play, found)
        if move is book.HACK_AND_SLASH:
            for found in modifiers(hero, "precise", occasion):
                play.step(f"{found.name}: the weapon is precise", hero)
            if stat == "dex" and occasion.weapon and occasion.weapon.read.has("precise"):
                play.step(f"{occasion.weapon.name} is precise: roll with DEX", hero)
        bonuses = self.bonuses_counting(hero, occasion)
        parts = [*sheet_modifiers(hero, stat), *self._own_parts(play, hero, move)]
        parts += [(bonus.name, bonus.roll) for bonus in bonuses]
        shown = book.CAST_A_SPELL.but(**_results(move)) if isinstance(move, Spell) else move
        total = roll_move(
            play, play.get(hero.id), shown, parts, occasion._replace(names=(*occasion.names, stat))
        )
        _spend(play, play.get(hero.id), bonuses, move if band_of(total) != MISS else None)
        return occasion._replace(band=band_of(total), total=total)

    def _own_parts(self, play: Play[Creature], hero: Creature, move: Move) -> list[tuple[str, int]]:
        casts = isinstance(move, Spell) or move.name == CASTING  # It may be a typed move of that name.
        parts = [("to cast", hero.casting), *upkeep(hero)] if casts else []
        parts += order_hireling(play, hero, move, self.hireling) if self.hireling else []
        counted_here = self.coins or self.hireling or (move is book.AID and self.target)
        if isinstance(move, book.BasicMove) and move.adds and not (self.bonus or counted_here):
            play.step(f"Enter as the bonus: {move.adds}", hero)
        if move is book.AID and self.target[1:]:
            raise RulesError("One roll aids or hinders one character.")
        aided = map(play.get, self.target if move is book.AID else ())
        bonds = [(f"bonds with {other.name}", bonds_with(hero, other)) for other in aided]
        parts += [("coins", max(self.coins // PARTY_COINS - 1, 0)), ("bonus", self.bonus)]
        return [*bonds, *((name, amount) for name, amount in parts if amount)]


def _results(spell: Spell) -> dict[str, str]:
    """What a typed spell says for itself, in place of Cast a Spell's."""
    return {key: spell.get(key) for key in ("dice", "strong", "weak", "miss") if spell.get(key)}


def _spend(play: Play[Creature], hero: Creature, bonuses: list[Bonus], made: Move | None) -> None:
    """What a spent bonus also adds to a spell's damage or healing waits for that."""
    spend_bonuses(play, hero, bonuses)
    gives = {gain.gives for gain in made.all_gains} if isinstance(made, Spell) else set()
    for bonus in bonuses if made else ():
        rest = {key: bonus.get(key) for use, key in _CARRIED.items() if use in gives}
        if made and bonus.fleeting and any(rest.values()):
            give_bonus(play, play.get(hero.id), bonus.name, move=made.name, **rest)
