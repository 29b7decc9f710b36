"""Damage: through Dodge and Defenses, then Shield, Health and Vitality."""

from collections.abc import Sequence

from pyrules.engine import (
    REQUIRED,
    Choice,
    Dice,
    Group,
    Hit,
    ListOf,
    Play,
    Record,
    Target,
    Targets,
    Toggle,
    names,
)
from pyrules.engine.wording import by_name
from pyrules.errors import RulesError
from pyrules.games.kleptonomicon.character import Adventurer, living
from pyrules.games.kleptonomicon.conditions import release_trap
from pyrules.games.kleptonomicon.kinds import MAJORS, Attack, Typed, read_damage
from pyrules.games.kleptonomicon.scores import Circumstances

MOST_RECENT = 4


def roll_amount(play: Play[Adventurer], text: str, label: str, purpose: str = "") -> int:
    """Roll an amount of damage or healing. It is never below 0."""
    roll = play.roll(text, label, purpose=purpose)
    if roll.expression.terms:
        play.step(f"{label}: {roll}")
    return max(0, roll.total)


def hurt(play: Play[Adventurer], hit: Hit, victim: Adventurer, amount: int, typed: Typed) -> int:
    """Deal one hit to one character. Gives the damage after Defenses."""
    if victim.is_out():
        play.step("Already dead: nothing changes", victim)
        return 0
    play.step(f"{amount} {typed.kind} damage", victim)
    true = typed.major == "true"
    if true:
        play.step("True damage passes every Defense and Shield", victim)
    damage = hit.after_defences(play, amount if true else _defended(play, victim, amount, typed), victim)
    # What the tenth is taken from if Defenses do not count against it.
    whole = damage if true or hit.final is not None or any(map(typed.matches, victim.immune)) else amount
    after = play.put(_through_layers(play, victim, damage, 0 if true else min(victim.shield, damage), whole))
    name_harms(play, victim, after)
    if (damage or victim.vitality) and not after.vitality:
        play.step("No Vitality left: dead", victim)
        play.put(after.killed())
        if victim.trap:
            release_trap(play, victim.id)
    return damage


def name_harms(play: Play[Adventurer], before: Adventurer, after: Adventurer) -> None:
    """Name a hit's outcomes for the odds. Call it before a Test too, so that they are listed first."""
    play.chance("kill {who}", before.vitality > 0 and not after.vitality, who=before)
    play.chance("take the last of {who}’s Health", before.health > 0 and not after.health, who=before)
    play.chance("cost {who} Vitality", after.vitality < before.vitality, who=before)


def _defended(play: Play[Adventurer], victim: Adventurer, amount: int, typed: Typed) -> int:
    if immunity := next(filter(typed.matches, victim.immune), None):
        play.step(f"Immune to {immunity.title()}: {amount} → 0", victim, ruling="defenses")
        return 0
    how, damage = play.ruling("defenses"), amount
    resisted = list(filter(typed.matches, victim.resist))
    if how == "resistance_first":
        damage = _halved(play, victim, damage, resisted[:1], plain=not resisted[1:])
    for kind in filter(typed.matches, victim.weak if amount else ()):
        extra = victim.weak[kind]
        play.step(f"Weak to {kind.title()}: {damage} + {extra} = {damage + extra}", victim, ruling="defenses")
        damage += extra
    if how == "resistance_first":
        return damage
    counting = resisted if how == "each_halves" else resisted[:1]
    return _halved(play, victim, damage, counting, plain=damage == amount and not resisted[1:])


def _halved(
    play: Play[Adventurer], victim: Adventurer, damage: int, kinds: Sequence[str], *, plain: bool
) -> int:
    """A `plain` Resistance meets no other Defense, so only its rounding is a ruling."""
    for kind in kinds:
        text = f"Resists {kind.title()}: half of {damage} is {damage // 2}"
        play.step(text, victim, ruling="" if plain and damage % 2 == 0 else "defenses")
        damage //= 2
    return damage


def _through_layers(
    play: Play[Adventurer], victim: Adventurer, damage: int, absorbed: int, whole: int
) -> Adventurer:
    rest = damage - absorbed
    before = play.ruling("tenth_after_defenses") == "before"
    if whole // 10 != damage // 10:
        text = f"Vitality’s tenth is taken {'before' if before else 'after'} Defenses"
        play.step(text, victim, ruling="tenth_after_defenses")
    vitality = (
        _tenth(play, victim, whole, max(whole - absorbed, 0))
        if before
        else _tenth(play, victim, damage, rest)
    )
    if absorbed:
        play.step(f"Shield absorbs {absorbed}: {victim.shield} → {victim.shield - absorbed}", victim)
    health = max(0, victim.health - rest)
    if not rest:
        play.step(f"Health stays at {health}", victim)
    elif victim.health:
        excess = f", and the other {rest - victim.health} is lost" if rest > victim.health else ""
        play.step(f"Health {victim.health} → {health}{excess}", victim)
    else:
        cost = rest if play.ruling("at_zero_health") == "point_for_point" else 1
        was, vitality = vitality, max(0, vitality - cost)
        play.step(
            f"No Health left, so it costs {cost}: Vitality {was} → {vitality}",
            victim,
            ruling="at_zero_health",
        )
    return victim.but(shield=victim.shield - absorbed, health=health, vitality=vitality)


def _tenth(play: Play[Adventurer], victim: Adventurer, damage: int, past_shield: int) -> int:
    """Gives the Vitality that is left."""
    counted = past_shield if play.ruling("tenth") == "after_shield" else damage
    left = max(0, victim.vitality - counted // 10)
    if damage >= 10:
        ruling = "tenth" if damage // 10 != past_shield // 10 else ""
        play.step(
            f"A tenth of {counted} is {counted // 10}: Vitality {victim.vitality} → {left}",
            victim,
            ruling=ruling,
        )
    return left


def headline(damages: Sequence[int], *victims: Adventurer) -> str:
    """A hit's result in brief, from each victim's damage and their state afterwards."""
    if len(victims) > 1:
        pairs = zip(victims, damages, strict=True)
        return by_name((one, f"{damage} damage" + ", dead" * one.is_out()) for one, damage in pairs)
    (victim,), amount = victims, f"{damages[0]} damage"
    if victim.is_out():
        return f"{amount}: {victim.name} is dead"
    vitality = f", Vitality {victim.vitality}" if victim.vitality < victim.max_vitality else ""
    return f"{amount}: Health {victim.health}{vitality}"


def check_can_dodge(dodger: Adventurer, typed: Typed) -> None:
    """Refuse a Dodge against True damage, or without a Dodge Point."""
    if typed.major == "true":
        raise RulesError("True damage cannot be Dodged. Take it without a Dodge, and keep the point.")
    if not dodger.dodge_points:
        raise RulesError(f"{dodger.name} has no Dodge Point left. A Rest can bring one back.")


def dodged(play: Play[Adventurer], circumstances: Circumstances, dodger: Adventurer, amount: int) -> int:
    """Spend a Dodge Point and roll the Dodge. Gives the damage that is left."""
    play.put(dodger.but(dodge_points=dodger.dodge_points - 1))
    play.step(f"Dodge Points {dodger.dodge_points} → {dodger.dodge_points - 1}", dodger)
    if hindered := dodger.stacks("slowed") + dodger.stacks("stunned"):
        play.step(f"A Disadvantage for each stack of Slowed or Stunned: {hindered}", dodger)
    band = circumstances.test(play, dodger, "rogue", -hindered).band
    half = (amount + (play.ruling("mixed_dodge") == "up")) // 2
    off = min(amount, {"Low": 1, "Mixed": max(1, half), "High": amount}[band])
    ruling = "mixed_dodge" if band == "Mixed" else ""
    play.step(f"A {band} Dodge takes off {off}: {amount} → {amount - off}", dodger, ruling=ruling)
    return amount - off


class Memory(Record):
    """The last hits that were given as dice, the newest first."""

    recent = ListOf("Recent attacks", Group("Attack", Attack))

    def including(self, amount: str, typed: Typed) -> "Memory":
        """With this hit as the newest."""
        attack = Attack({"name": typed.kind, "amount": amount, "major": typed.major, "minor": typed.minor})
        return self.but(
            recent=(attack, *(one for one in self.recent if str(one) != str(attack)))[:MOST_RECENT]
        )


class TakeDamage(Circumstances, Typed, Hit):
    """Take typed damage, with an optional Dodge."""

    do, label, role = "take_damage", "Take damage", "take"
    who = Targets("Who")
    amount = Dice("Damage", check=read_damage, default=REQUIRED)
    major = Choice("Major type", tuple(MAJORS), default=REQUIRED)
    dodge = Toggle("Dodge", hint="Costs a Dodge Point, and works only against an Ability")
    dodgers = Targets("Who Dodges", default=(), hint="Where only some of those hit do")

    def run(self, play: Play[Adventurer]) -> None:
        victims = [play.get(id_) for id_ in self.who]
        play.title = f"Damage to {names(victims)}"
        dodgers = [one for one in victims if (self.dodge or one.id in self.dodgers) and not one.is_out()]
        for dodger in dodgers:
            check_can_dodge(dodger, self)
            name_harms(play, dodger, dodger)
        amount = roll_amount(play, self.amount, "Damage")
        if play.rolls:
            play.put_state(play.state(Memory).including(str(play.rolls[0].expression), self))
        left = {dodger.id: dodged(play, self, dodger, amount) for dodger in dodgers}
        damages = [hurt(play, self, play.get(id_), left.get(id_, amount), self) for id_ in self.who]
        play.headline = headline(damages, *map(play.get, self.who))


class DealDamage(Typed, Hit):
    """Deal typed damage to others, or roll a number to read out."""

    do, label, role = "deal_damage", "Deal damage", "deal"
    who = Target("Who")
    target = Targets("Target", default=())
    amount = Dice("Damage", check=read_damage, default=REQUIRED)

    def run(self, play: Play[Adventurer]) -> None:
        attacker = living(play.get(self.who))
        play.title = f"{attacker.name} hits {names(map(play.get, self.target)) or 'a foe'}"
        amount = roll_amount(play, self.amount, "Damage")
        if self.target:
            damages = [hurt(play, self, play.get(id_), amount, self) for id_ in self.target]
            play.headline = headline(damages, *map(play.get, self.target))
        else:
            play.headline = f"{self.after_defences(play, amount, None)} {self.kind} damage"
            play.step(f"Read out: {play.headline}, before their Defenses and Shield")
