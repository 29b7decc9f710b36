"""Shield, healing, Rest and the end of an Episode."""

from pyrules.engine import REQUIRED, Action, Choice, Dice, Number, Play, Target, Targets, names
from pyrules.engine.turns import forget_turns
from pyrules.engine.wording import by_name, read_out
from pyrules.errors import RulesError
from pyrules.games.kleptonomicon.character import Adventurer, living
from pyrules.games.kleptonomicon.damage import roll_amount
from pyrules.games.kleptonomicon.kinds import check_amount


def gain_shield(play: Play[Adventurer], owner: Adventurer, amount: int) -> str:
    """Keep the higher of the old and the new Shield. Gives the result in brief."""
    if amount > owner.shield:
        play.put(owner.but(shield=amount))
        play.step(f"Shield {owner.shield} → {amount}" + (": it never adds up" if owner.shield else ""), owner)
    else:
        play.step(f"Shield stays at {owner.shield}: only the higher one counts", owner)
    return f"Shield {max(amount, owner.shield)}"


def restore(play: Play[Adventurer], owner: Adventurer, pool: str, amount: int) -> str:
    """Refill a pool, up to its maximum. Gives the result in brief."""
    label, was, maximum = owner.fields[pool].label, owner.get(pool), owner.get(f"max_{pool}")
    now = min(was + amount, maximum)
    play.put(owner.but(**{pool: now}))
    play.chart(f"{label} regained", now - was, owner)
    play.step(f"{label} {was} → {now}" + (", the maximum" if was + amount > maximum else ""), owner)
    return f"{label} +{now - was}"


class GainShield(Action):
    """Gain Shield, which replaces a lower one."""

    do, label = "gain_shield", "Gain Shield"
    who = Targets("Who")
    amount = Number("Shield", default=REQUIRED, hint="It replaces a lower Shield, and never adds")

    def run(self, play: Play[Adventurer]) -> None:
        play.title = f"Shield for {names(map(play.get, self.who))}"
        owners = [living(play.get(id_)) for id_ in self.who]
        play.headline = by_name((one, gain_shield(play, one, self.amount)) for one in owners)


class _Healing(Action):
    amount = Dice("Amount", check=check_amount, default=REQUIRED)
    pool = Choice("Restores", ("health", "vitality"))

    def heal(self, play: Play[Adventurer], ids: tuple[str, ...]) -> None:
        """Roll the healing once for all the patients. With no patient, the number is read out."""
        patients = [living(play.get(id_)) for id_ in ids]
        amount = roll_amount(play, self.amount, "Healing")
        results = [(patient, restore(play, patient, self.pool, amount)) for patient in patients]
        play.headline = by_name(results) or read_out(f"regain {amount} {self.pool.capitalize()}")
        if not patients:
            play.chart("Healing", amount)
            play.step(f"Read out: regain {amount} {self.pool.capitalize()}, up to the maximum")


class Heal(_Healing):
    """Regain Health or Vitality."""

    do, label, role = "heal", "Heal", "heal"
    who = Targets("Who")

    def run(self, play: Play[Adventurer]) -> None:
        play.title = f"Healing for {names(map(play.get, self.who))}"
        self.heal(play, self.who)


class HealOther(_Healing):
    """Heal others, or roll a number to read out."""

    do, label = "heal_other", "Heal someone"
    who = Target("Healer")
    target = Targets("Patient", default=())

    def run(self, play: Play[Adventurer]) -> None:
        healer = living(play.get(self.who))
        play.title = f"{healer.name} heals {names(map(play.get, self.target)) or 'someone'}"
        self.heal(play, self.target)


class Rest(Action):
    """Gain Shield or a Dodge Point, or spend a Recovery on Health or Vitality."""

    do, label = "rest", "Rest"
    who = Target("Who")
    gain = Choice(
        "Gain",
        {
            "shield": "Shield 1",
            "dodge_point": "A Dodge Point",
            "health": "1d10 Health",
            "vitality": "1 Vitality",
        },
        default=REQUIRED,
        hint="Health and Vitality cost a Recovery",
    )

    def run(self, play: Play[Adventurer]) -> None:
        rester = living(play.get(self.who))
        play.title = f"{rester.name}’s Rest"
        if self.gain == "shield":
            play.headline = gain_shield(play, rester, 1)
        elif self.gain == "dodge_point":
            play.headline = restore(play, rester, "dodge_points", 1)
        else:
            rester = _spend_recovery(play, rester)
            amount = roll_amount(play, "d10", "Healing") if self.gain == "health" else 1
            play.headline = restore(play, rester, self.gain, amount)


def useless_gains(rester: Adventurer) -> dict[str, str]:
    """The gains of a Rest that would change nothing, with the reason. They are legal, and still cost."""
    full = (
        ("shield", rester.shield >= 1, "Has Shield already"),
        ("dodge_point", rester.dodge_points >= rester.max_dodge_points, "Dodge Points are full"),
        ("health", rester.health >= rester.max_health, "Health is full"),
        ("vitality", rester.vitality >= rester.max_vitality, "Vitality is full"),
    )
    return {gain: reason for gain, holds, reason in full if holds}


def _spend_recovery(play: Play[Adventurer], rester: Adventurer) -> Adventurer:
    if not rester.max_recoveries:
        raise RulesError(f"{rester.name} has no Recoveries. Enter how many they get first.")
    if not rester.recoveries:
        raise RulesError(f"{rester.name} has no Recovery left. They come back when the Episode ends.")
    play.step(f"Recoveries {rester.recoveries} → {rester.recoveries - 1}", rester)
    return rester.but(recoveries=rester.recoveries - 1)


class EndEpisode(Action):
    """Refill every living character's pools, and end their conditions."""

    do, label = "end_episode", "End the Episode"

    def run(self, play: Play[Adventurer]) -> None:
        play.step("The living refill Health, Vitality, Recoveries and Dodge Points")
        play.step("They have Shield 1, and lose all conditions")
        for one in list(play.characters.values()):
            if one.is_out():
                play.step("Stays dead", one)
                continue
            goes_on = play.ruling("episode") == "cliffhanger"
            if one.falling or one.trap:
                fate = "goes on" if goes_on else "is dropped"
                play.step(f"An unfinished fall or trap {fate}", one, ruling="episode")
            full = {meter.key: meter.maximum(one) for meter in one.meters}
            fresh = one.but(**full, shield=1, conditions={}, timers=(), effects=(), turn="due")
            play.put(fresh if goes_on else fresh.with_fall(0).without_trap())
        forget_turns(play, [id_ for id_ in play.characters if id_ not in play.setup.order])
