"""From a Difference to dice lost, and what kind of blow that was."""

from collections.abc import Callable, Mapping

from pyrules.engine import Choice, Group, Hit, MapOf, Maybe, Number, Play, Record, Text, Toggle, counted
from pyrules.engine.wording import hit_results
from pyrules.errors import RulesError
from pyrules.games.go_action_fun_time.character import BLOWS, CORE_DICE, REALMS, CastMember
from pyrules.games.go_action_fun_time.stats import LOWEST

CONSEQUENCES = {"unconscious": "Unconscious", "broken limb": "Broken limb", "disarmed": "Disarmed"}
ROUNDED = {"down": "rounded down", "up": "rounded up", "nearest": "to the nearest"}


def dice(number: int) -> str:
    """A number of dice in words, such as "1 die"."""
    return counted(number, "die", "dice")


def divide(play: Play[CastMember], difference: int, divisor: int, victim: CastMember | None) -> int:
    """The damage in dice: the Difference over the Divisor, rounded as the table has ruled."""
    damage, left_over = divmod(difference, divisor)
    sum_ = f"Difference {difference} ÷ Divisor {divisor}"
    if not left_over:
        play.step(f"{sum_} = {dice(damage)}", victim)
        return damage
    rounding = play.ruling("rounding")
    damage += rounding == "up" or (rounding == "nearest" and left_over * 2 >= divisor)
    play.step(f"{sum_}, {ROUNDED[rounding]} = {dice(damage)}", victim, ruling="rounding")
    return damage


def is_spared(victim: CastMember, ruling: Callable[[str], str]) -> bool:
    """Whether the table has ruled that they outlive the loss of their last core dice."""
    return ruling("death") == "mortal" and victim.role != "extra" and victim.core_dice > 0


def realms_for(realm: str, ruling: Callable[[str], str]) -> str:
    """Whose stats can take damage of this realm."""
    return "mental or emotional" if realm != "physical" and ruling("realms") == "shared" else realm


def judge(damage: int, held: int, moved: int, *, spared: bool = False) -> str:
    """The kind of blow, by its whole damage against the core dice held before it."""
    if damage - moved >= held and not spared:
        return "fatal"
    if damage >= held:
        return "mortal"
    return "knockout" if damage * 2 > held else "hurt"


def needed_to_survive(victim: CastMember, damage: int, realm: str) -> int:
    """The fewest points that must go to stats. 0 when none need to, or when no spread would help."""
    needed = max(0, damage - victim.core_dice + 1)
    return needed if needed <= min(victim.room(realm), damage) else 0


def losable(victim: CastMember, realm: str) -> dict[str, str]:
    """The stats from which a mortal blow's permanent loss can come."""
    abilities = victim.abilities(realm)
    return {one.key: one.label for one in [one for one in abilities if one.unhurt > LOWEST] or abilities}


class VictimChoices(Record):
    """What is chosen for one victim: the damage moved to stats, a permanent loss and a consequence."""

    to_stats = MapOf("Damage moved to stats", Number("Points"), hidden=True)
    permanent = Text("Permanent loss", hidden=True)
    consequence = Text("Consequence", limit=60, hidden=True)


class Blow(Hit, VictimChoices):
    """An action that ends in a Difference. `each` holds the choices of several victims, by id."""

    difference = Maybe(Number("Difference"))
    realm = Choice("Realm", REALMS, rare=True)
    energy = Toggle("Energy damage", rare=True, hint="Heals half as fast")
    each = MapOf("Each victim's choices", Group("Choices", VictimChoices), names=Text("Victim"), hidden=True)

    def land(self, play: Play[CastMember], differences: Mapping[str, int]) -> None:
        """Deal each victim the damage of their Difference."""
        for id_ in self.each:
            play.get(id_)  # Refuses a name that is not at the table.
        victims = map(play.get, differences)
        play.headline = hit_results([(one, self._land_on(play, one, differences[one.id])) for one in victims])

    def _land_on(self, play: Play[CastMember], victim: CastMember, difference: int) -> str:
        if victim.is_out():
            play.step("Already dead", victim)
            return "No effect"
        damage = self.after_defences(play, _damage(play, victim, difference), victim)
        realm = realms_for(self.realm, play.ruling)
        spread = _checked_spread(victim, self.each.get(victim.id, self).to_stats, damage, realm)
        moved = sum(spread.values())
        self._name_chances(play, victim, damage, moved)
        if play.rolls:  # A defence that lets no damage through has done its job.
            play.judge("success" if bool(damage) == (self.role == "deal") else "failure")
        if not damage:
            return "No damage" if difference else "Miss"
        blow = judge(damage, victim.core_dice, moved, spared=is_spared(victim, play.ruling))
        hurt = _take(play, victim, spread, damage - moved, self.energy).but(
            last_blow=blow, last_damage=damage
        )
        if blow == "fatal":
            hurt = _die(play, hurt, needed_to_survive(victim, damage, realm))
        elif blow != "hurt":
            if not hurt.core_dice:
                play.step("No core dice left: any further damage kills", victim, ruling="death")
            share = "at least" if blow == "mortal" else "more than half"
            play.step(f"{BLOWS[blow]}: {damage} is {share} the {dice(victim.core_dice)} held", victim)
            hurt = self._suffer_consequence(play, hurt, damage)
        if blow == "mortal":
            hurt = _lose_for_good(play, hurt, self._permanent(play, hurt))
        play.put(hurt)
        return dice(damage) + (" of damage" if blow == "hurt" else f": {BLOWS[blow].lower()}")

    def _name_chances(self, play: Play[CastMember], victim: CastMember, damage: int, moved: int) -> None:
        # The spread is chosen after the roll, so the odds count a death only where no spread avoids it.
        spared, realm = is_spared(victim, play.ruling), realms_for(self.realm, play.ruling)
        if not (moved or spared) and (moved := needed_to_survive(victim, damage, realm)):
            play.assume(f"{victim.name} moves damage to stats rather than die")
        blow = judge(damage, victim.core_dice, moved, spared=spared) if damage else ""
        play.chance("kill {who}", blow == "fatal", who=victim)
        play.chance("deal {who} a mortal blow", blow == "mortal", who=victim)
        play.chance("deal {who} a knock-out blow", blow == "knockout", who=victim)
        play.chance("do {who} no damage", not damage, who=victim)

    def _suffer_consequence(self, play: Play[CastMember], victim: CastMember, damage: int) -> CastMember:
        own = self.each.get(victim.id, VictimChoices()).consequence
        given = own or self.consequence
        given = given.lower() if given.lower() in CONSEQUENCES else given
        asked = (question.answer for question in play.questions if question.parameter == "consequence")
        chosen = (given if own else next(asked, None)) or play.choose(
            "consequence",
            given,
            "The attacker chooses:",
            CONSEQUENCES,
            default="unconscious",
            own_words=True,
        )
        if chosen == "unconscious":
            was = victim.unconscious_minutes
            minutes = was + damage if play.ruling("second_blow") == "adds" else max(was, damage)
            text = f"Unconscious for {counted(minutes, 'minute')}, or until a dramatic moment"
            play.step(text, victim, ruling="second_blow" if was else "")
            return victim.but(status="unconscious", unconscious_minutes=minutes)
        play.step(f"Consequence: {chosen}", victim)
        return victim.but(consequences=tuple(dict.fromkeys((*victim.consequences, chosen))))

    def _permanent(self, play: Play[CastMember], victim: CastMember) -> str:
        realm = realms_for(self.realm, play.ruling)
        answers, own = losable(victim, realm), self.each.get(victim.id, VictimChoices()).permanent
        given = own or self.permanent
        key = victim.ability(given, realm).key if given else ""
        if key and key not in answers:
            raise RulesError(
                f"{victim.name}’s {victim.ability(key).label} can drop no further. Choose another."
            )
        if own:
            return key
        return play.choose(
            "permanent", key, f"Which stat does {victim.name} lose a point of for good?", answers
        )


def _damage(play: Play[CastMember], victim: CastMember, difference: int) -> int:
    if not difference:
        play.step("A Difference of 0 is a miss", victim)
        return 0
    floored = victim.core_dice + victim.en + victim.size < victim.divisor
    parts = f"{dice(victim.core_dice)} + EN {victim.en}" + (f" + Size {victim.size}" if victim.size else "")
    result = f"{', at least' if floored else ' ='} {victim.divisor}"
    play.step(f"Divisor: {parts}{result}", victim, ruling="divisor_floor" if floored else "")
    return divide(play, difference, victim.divisor, victim)


def _checked_spread(
    victim: CastMember, to_stats: Mapping[str, int], damage: int, realm: str
) -> dict[str, int]:
    spread: dict[str, int] = {}
    if victim.role == "extra" and any(to_stats.values()):
        raise RulesError(f"{victim.name} is an extra, and extras lose only dice.")
    for name, points in to_stats.items():
        ability = victim.ability(name, realm)
        spread[ability.key] = spread.get(ability.key, 0) + points
        if spread[ability.key] > ability.room:
            raise RulesError(
                f"No stat goes below {LOWEST}: {victim.name}’s {ability.label} has room for {ability.room}."
            )
    if (moved := sum(spread.values())) > damage:
        raise RulesError(f"The damage to {victim.name} is {damage}, so {moved} cannot go to stats.")
    return {key: points for key, points in spread.items() if points}


def _take(
    play: Play[CastMember], victim: CastMember, spread: Mapping[str, int], to_dice: int, energy: bool
) -> CastMember:
    hurt = victim.but(core_dice=max(0, victim.core_dice - to_dice))
    for key, points in spread.items():
        ability = victim.ability(key)
        hurt = hurt.with_ability(ability._replace(now=ability.now - points))
        ruling = "" if ability.realm == "physical" else "realms"
        play.step(f"{ability.label} {ability.now} → {ability.now - points}", victim, ruling=ruling)
    play.step(f"Core dice {victim.core_dice} → {hurt.core_dice}" if to_dice else "No core dice lost", victim)
    if energy:
        kept, lost = victim.energy_damage, {CORE_DICE: to_dice, **spread}
        hurt = hurt.but(energy_damage={**kept, **{k: kept.get(k, 0) + n for k, n in lost.items() if n}})
        play.step("Energy damage takes twice as long to heal", victim)
    return hurt.but(
        days_per_die=max(1, victim.days_per_die, hurt.max_core_dice - hurt.core_dice), days_rested=0
    )


def _die(play: Play[CastMember], victim: CastMember, needed: int) -> CastMember:
    play.step("No core dice left: dead", victim, ruling="death")
    if needed:
        play.step(f"Moving {needed} or more to stats would have kept them alive", victim)
    return victim.but(status="dead", unconscious_minutes=0)


def _lose_for_good(play: Play[CastMember], victim: CastMember, key: str) -> CastMember:
    old = victim.ability(key)
    unhurt, included = max(LOWEST, old.unhurt - 1), play.ruling("permanent_loss") == "included"
    new = old._replace(now=min(old.now, unhurt) if included else max(LOWEST, old.now - 1), unhurt=unhurt)
    play.step(
        f"Lost for good: {old.label} {old.now} → {new.now}, unhurt {old.unhurt} → {new.unhurt}",
        victim,
        ruling="permanent_loss",
    )
    return victim.with_ability(new).tidied() if included else victim.with_ability(new)
