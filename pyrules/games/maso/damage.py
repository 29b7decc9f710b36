"""Armour, HP, Injuries and going Down."""

from collections.abc import Sequence

from pyrules.dice import MAX_DICE
from pyrules.engine import (
    REQUIRED,
    Action,
    Choice,
    Dice,
    Group,
    Hit,
    ListOf,
    MapOf,
    Maybe,
    Number,
    Play,
    Record,
    Targets,
    Text,
    names,
)
from pyrules.engine.wording import hit_results
from pyrules.games.maso.amounts import Penetrating, read_damage
from pyrules.games.maso.character import BRINGS, CONDITIONS, INJURIES, Combatant, Weapon

MOST_RECENT = 4
DEFIES, DOWNS, INJURES = "force {who} to Defy Death", "Down {who}", "give {who} an Injury"


def past_armour(play: Play[Combatant], victim: Combatant, damage: int, penetration: int) -> int:
    """The damage that is left after penetration and armour. The armour may wear down."""
    if not victim.armour:
        return damage
    armour = max(0, victim.armour - penetration)
    blocked = min(armour, damage)
    if penetration:
        play.step(f"Armour {victim.armour} - {penetration} penetration leaves {armour}", victim)
    play.step(f"{damage} - {armour} armour leaves {damage - blocked}", victim)
    if blocked and play.ruling("armour") == "wears":
        play.put(victim.but(armour=victim.armour - blocked, armour_worn=victim.armour_worn + blocked))
        play.step(f"Armour wears {victim.armour} → {victim.armour - blocked}", victim, ruling="armour")
    return damage - blocked


def lose_hp(
    play: Play[Combatant],
    victim: Combatant,
    damage: int,
    injury: str | None = None,
    penalty: int = 0,
) -> Combatant:
    """Take damage that is past armour. `injury` names the first Injury, if there is one."""
    before = victim
    while damage and damage >= victim.hp:
        play.step(f"{damage} damage, HP {victim.hp} → 0", victim)
        beyond = damage - victim.hp
        victim = take_injury(play, victim, injury or "unspecified")
        victim = _reset(play, victim, penalty)
        damage, injury = _carried(play, victim, beyond), None
    if damage or victim is before:
        play.step(f"{damage} damage, HP {victim.hp} → {victim.hp - damage}", victim)
    play.chance(DEFIES, before.status != victim.status == "defying", who=victim)
    play.chance(DOWNS, before.status == "ok" and victim.status != "ok", who=victim)
    play.chance(INJURES, victim is not before, who=victim)
    return play.put(victim.but(hp=victim.hp - damage)) if damage or victim is not before else victim


def _reset(play: Play[Combatant], victim: Combatant, penalty: int) -> Combatant:
    hp = max(1, victim.max_hp - penalty)
    if penalty >= victim.max_hp:
        play.step(f"HP resets to {victim.max_hp} - {penalty}, at least 1", victim, ruling="reset_floor")
    else:
        play.step(f"HP resets to {f'{victim.max_hp} - {penalty} = ' if penalty else ''}{hp}", victim)
    return victim.but(hp=hp)


def _carried(play: Play[Combatant], victim: Combatant, beyond: int) -> int:
    carries = play.ruling("overflow") == "carries" and victim.status != "defying"
    if beyond:
        play.step(
            f"The {beyond} beyond 0 {'carries on' if carries else 'is lost'}", victim, ruling="overflow"
        )
    return beyond if carries else 0


def take_injury(play: Play[Combatant], victim: Combatant, injury: str) -> Combatant:
    """The victim with one more Injury, its conditions, and Downed if their slots are full."""
    victim = victim.but(injuries=(*victim.injuries, injury))
    slot = f"Injury {len(victim.injuries)} of {victim.max_injuries}"
    if injury == "unspecified":
        play.step(f"{slot}, for the GM to pick", victim, ruling="injury_choice")
    else:
        play.step(f"{slot}: {INJURIES[injury]}", victim)
    victim = bring_conditions(play, victim, injury)
    return (
        go_down(play, victim)
        if victim.status != "ok" or len(victim.injuries) >= victim.max_injuries
        else victim
    )


def bring_conditions(play: Play[Combatant], victim: Combatant, injury: str) -> Combatant:
    """The victim with the conditions that an Injury brings."""
    for condition in BRINGS.get(injury, ()):
        victim = gain(play, victim, condition)
    if injury == "fracture_legs" and victim.has("overloaded"):
        victim = gain(play, victim, "pain")
    return victim


def gain(play: Play[Combatant], victim: Combatant, condition: str) -> Combatant:
    """The victim with a condition. Overloaded brings Pain too if their legs are broken."""
    state = "in Pain" if condition == "pain" else CONDITIONS[condition]
    if victim.has(condition):
        play.step(f"Already {state}", victim, ruling="bleeding" if condition == "bleeding" else "")
    else:
        play.step(f"Now {state}", victim)
        victim = victim.but(conditions=(*victim.conditions, condition))
    return gain(play, victim, "pain") if condition == "overloaded" and victim.has("fracture_legs") else victim


def go_down(play: Play[Combatant], victim: Combatant) -> Combatant:
    """The victim Downed, or owing a Defy Death roll if they were Down already."""
    if victim.status == "ok":
        play.step("Downed: stay down, or try to Defy Death", victim)
        return victim.but(status="downed", staying_down=False)
    if victim.status == "downed":
        play.step("Must Defy Death now", victim)
        return victim.but(status="defying")
    if play.ruling("owed_rolls") == "one":
        play.step("Still owes one Defy Death roll", victim, ruling="owed_rolls")
        return victim
    play.step(f"Owes {victim.further_rolls + 2} Defy Death rolls", victim, ruling="owed_rolls")
    return victim.but(further_rolls=victim.further_rolls + 1)


class InjuryChoice(Record):
    """The GM's pick for one victim of a hit on several."""

    injury = Maybe(Choice("Injury", INJURIES))
    reset_penalty = Maybe(Number("HP lost on a reset"))


class Damaging(Penetrating, Hit):
    """An action that deals damage, which may cause an Injury."""

    penetration = Number("Penetration")
    injury = Maybe(Choice("Injury", INJURIES), hidden=True)
    reset_penalty = Number("HP lost on a reset", rare=True, hint="If the Injury leaves them short of full HP")
    each = MapOf("Each victim's Injury", Group("Choices", InjuryChoice), names=Text("Victim"), hidden=True)

    def roll_damage(self, play: Play[Combatant], dice: str) -> int:
        """Roll the damage. It is never below 0."""
        roll = play.roll(dice, "Damage")
        if roll.faces:
            play.step(f"Damage: {roll}")
        return max(0, roll.total)

    def penalty_for(self, victim: Combatant) -> int:
        """The HP that this victim loses on a reset."""
        own = self.each.get(victim.id, InjuryChoice()).reset_penalty
        return self.reset_penalty if own is None else own

    def land(
        self, play: Play[Combatant], victims: Sequence[str], hits: Sequence[int], penetration: int
    ) -> None:
        """Deal the same hits to each victim, one after another, through their own armour."""
        for id_ in self.each:
            play.get(id_)  # Refuses a name that is not at the table.
        results = [(one, self._land_on(play, one, hits, penetration)) for one in map(play.get, victims)]
        play.headline = hit_results(results)

    def _land_on(
        self, play: Play[Combatant], victim: Combatant, hits: Sequence[int], penetration: int
    ) -> str:
        if victim.is_out():
            play.step("Already dead", victim)
            return "No effect"
        own, penalty = self.each.get(victim.id, InjuryChoice()), self.penalty_for(victim)
        after, damage = victim, 0
        for hit in hits:
            through = self.after_defences(play, past_armour(play, after, hit, penetration), victim)
            injury = (own.injury or self.injury) if after.injuries == victim.injuries else None
            after, damage = lose_hp(play, play.get(victim.id), through, injury, penalty), damage + through
        if after.status != victim.status:
            return f"{damage} damage: {'Downed' if after.status == 'downed' else 'must Defy Death'}"
        return f"{damage} damage" + (": an Injury" if after.injuries != victim.injuries else "")


class Memory(Record):
    """The last hits that were given as dice, the newest first."""

    recent = ListOf("Recent attacks", Group("Attack", Weapon))

    def including(self, damage: str, penetration: int) -> "Memory":
        """With this hit as the newest."""
        name = f"{damage}, pen {penetration}" if penetration else damage
        attack = Weapon({"name": name, "damage": damage, "penetration": penetration})
        return self.but(recent=(attack, *(one for one in self.recent if one.name != name))[:MOST_RECENT])


class TakeHit(Damaging):
    """Take damage, with any penetration."""

    do, label, role = "take_hit", "Take a hit", "take"
    who = Targets("Who")
    damage = Dice("Damage", check=read_damage, default=REQUIRED)

    def run(self, play: Play[Combatant]) -> None:
        play.title = f"Hit on {names(map(play.get, self.who))}"
        self.land(play, self.who, [self.roll_damage(play, self.damage)], self.penetration)
        if play.rolls:
            play.put_state(play.state(Memory).including(str(play.rolls[0].expression), self.penetration))


class VehicleRound(Action):
    """Be hit by a vehicle-scale round, which Downs at once."""

    do, label, role = "vehicle_round", "Vehicle-scale round", "take"
    who = Targets("Who")

    def run(self, play: Play[Combatant]) -> None:
        play.title = f"Vehicle-scale round on {names(map(play.get, self.who))}"
        for victim in map(play.get, self.who):
            if victim.is_out():
                play.step("Already dead", victim)
                continue
            play.step("It Downs at once, whatever the armour and HP", victim, ruling="vehicle_round")
            if play.ruling("vehicle_round") == "downs":
                play.put(go_down(play, victim))
                continue
            free = victim.max_injuries - len(victim.injuries) if victim.status == "ok" else 1
            for _ in range(max(free, 1)):
                play.put(take_injury(play, play.get(victim.id), "unspecified"))


def bleed(play: Play[Combatant], hit: Hit | None = None) -> None:
    """Take 1d3 from everyone who is Bleeding, as the round ends."""
    how = play.ruling("bleeding")
    for victim in list(play.characters.values()):
        if victim.has("bleeding") and not victim.is_out():
            open_ = sum("bleeding" in BRINGS.get(one, ()) for one in victim.injuries if how == "stacks")
            dice = f"{min(max(open_, 1), MAX_DICE)}d3"
            roll = play.roll(dice, f"{victim.name} bleeds", who=victim, purpose="Bleeding")
            play.step(f"Bleeds {roll}{', past armour' * (how != 'blocked')}", victim, ruling="bleeding")
            through = past_armour(play, victim, roll.total, 0) if how == "blocked" else roll.total
            damage = (hit or Hit()).after_defences(play, through, victim)
            lose_hp(play, play.get(victim.id), damage)
            lost = f"{victim.name} bleeds {damage}"
            play.headline = f"{play.headline}, {lost}" if play.headline else lost
