"""Attacking, defending, harm, healing and rest."""

from collections.abc import Iterator, Sequence

from pyrules.engine import (
    REQUIRED,
    Action,
    Choice,
    Hit,
    Maybe,
    Number,
    Offer,
    Play,
    Prompt,
    Table,
    Target,
    Targets,
    names,
)
from pyrules.errors import RulesError
from pyrules.games.roll_1.character import TRAITS, Participant, is_player
from pyrules.games.roll_1.pool import PoolAction

SOMEONE_ELSE = "?"  # A healer who is not at this table.


def lose_hp(play: Play[Participant], victim: Participant, damage: int) -> str:
    """Gives the result in brief."""
    after = play.put(victim.with_hp(victim.hp - damage)) if damage else victim
    play.step(f"{damage} damage, HP {victim.hp} → {after.hp}", victim)
    falls = after.is_out() and not victim.is_out()
    play.chance("knock out {who}" if is_player(victim) else "defeat {who}", falls, who=victim)
    if not falls:
        return f"{damage} damage"
    fate = "Knocked out" if is_player(victim) else "Defeated"
    play.step(f"{fate}, Boost Points {victim.boost} → 0" if victim.boost else fate, victim)
    return f"{damage} damage: {fate.lower()}"


def regain_hp(play: Play[Participant], patient: Participant, amount: int) -> None:
    after = play.put(patient.with_hp(patient.hp + amount)) if amount else patient
    play.chart("HP regained", after.hp - patient.hp, patient)
    play.step(f"Regains {after.hp - patient.hp}, HP {patient.hp} → {after.hp}", patient)
    if patient.is_out() and not after.is_out():
        play.step("Back on their feet", patient)


class _Undefended(Hit):
    def land(self, play: Play[Participant], victims: Sequence[str], damage: int) -> None:
        for victim in map(play.get, victims):
            dealt = self.after_defences(play, damage, victim)
            result = lose_hp(play, victim, dealt)
            play.headline = result if len(victims) == 1 else f"{dealt} damage"


class Defend(PoolAction, Hit):
    do, label, role = "defend", "Defend", "take"
    who = Targets("Who")
    damage = Number("Damage", default=REQUIRED)

    def run(self, play: Play[Participant]) -> None:
        play.title = f"Defence by {names(map(play.get, self.who))}"
        if len(self.who) > 1:
            play.step("Each defends with a pool of their own", ruling="group_defence")
        for defender in map(play.get, self.who):
            blocked = min(self.effect(play, defender, alone=len(self.who) == 1), self.damage)
            play.step(f"{self.damage} coming - {blocked} avoided = {self.damage - blocked}", defender)
            damage = self.after_defences(play, self.damage - blocked, defender)
            result = lose_hp(play, defender, damage)
            play.headline = result if len(self.who) == 1 else ""


class Attack(PoolAction, _Undefended):
    do, label, role = "attack", "Attack", "deal"
    who = Target("Attacker")
    target = Targets("Target", default=())

    def run(self, play: Play[Participant]) -> None:
        attacker = play.get(self.who)
        play.title = f"{attacker.name} attacks {names(map(play.get, self.target))}".strip()
        damage = self.effect(play, attacker)
        self.land(play, self.target, damage)
        if not self.target:
            dealt = self.after_defences(play, damage, None)
            play.step(f"The opponent loses {dealt} HP")
            play.headline = f"{dealt} damage"


class Harm(_Undefended):
    do, label, role = "harm", "Harm", "take"
    who = Targets("Who")
    damage = Number("Damage", default=REQUIRED)
    kind = Maybe(Choice("Kind of harm", TRAITS))

    def run(self, play: Play[Participant]) -> None:
        harm = f"{self.kind.capitalize()} harm" if self.kind else "Harm"
        play.title = f"{harm} to {names(map(play.get, self.who))}"
        self.land(play, self.who, self.damage)


class Heal(PoolAction):
    do, label, role = "heal", "Heal", "heal"
    who = Target("Healer")
    target = Targets("Patient", default=())
    trait = Choice("Trait", TRAITS, default="mental")

    def run(self, play: Play[Participant]) -> None:
        healer = play.get(self.who)
        play.title = f"{healer.name} treats {names(map(play.get, self.target)) or 'someone'}"
        for patient in map(play.get, self.target):
            use_attempt(play, patient, healer.id)
        amount = self.effect(play, healer)
        play.headline = f"Heals {amount}" if amount else "No healing"
        for patient in map(play.get, self.target):
            treat(play, patient, amount)
        if not self.target:
            play.chart("HP regained", amount)
            play.step(f"The patient regains {amount} HP, up to their maximum")


class BeHealed(Action):
    do, label, role = "be_healed", "Be healed", "heal"
    who = Targets("Who")
    amount = Number("HP regained", default=REQUIRED, hint="The healer's pool, or 0 if they failed")

    def run(self, play: Play[Participant]) -> None:
        play.title = f"Treatment for {names(map(play.get, self.who))}"
        play.headline = f"Heals {self.amount}" if self.amount else "No healing"
        for patient in map(play.get, self.who):
            treat(play, use_attempt(play, patient, SOMEONE_ELSE), self.amount)


def use_attempt(play: Play[Participant], patient: Participant, healer: str) -> Participant:
    per_healer = play.ruling("heal_limit") == "per_healer"
    if patient.treated_by and not per_healer:
        raise RulesError(
            f"{patient.name} has been treated this scene. Healing can be tried again in a new scene."
        )
    if healer in patient.treated_by and healer != SOMEONE_ELSE:
        raise RulesError(f"{play.get(healer).name} has already treated {patient.name} this scene.")
    play.step(
        f"Uses {'this healer’s' if per_healer else 'the'} one attempt this scene",
        patient,
        ruling="heal_limit",
    )
    return play.put(patient.but(treated_by=tuple(dict.fromkeys((*patient.treated_by, healer)))))


def treat(play: Play[Participant], patient: Participant, amount: int) -> None:
    regain_hp(play, patient, amount)
    if not amount:
        play.step("A failed attempt is used up too", patient, ruling="failed_heal")


class NewScene(Action):
    do, label = "new_scene", "New scene"

    def run(self, play: Play[Participant]) -> None:
        begin_scene(play)
        play.step("Healing may be tried again")


def begin_scene(play: Play[Participant]) -> None:
    for character in play.characters.values():
        if character.treated_by:
            play.put(character.but(treated_by=()))


class LongRest(Action):
    do, label = "long_rest", "Long rest"

    def run(self, play: Play[Participant]) -> None:
        for player in filter(is_player, play.characters.values()):
            regain_hp(play, player, player.max_hp)
        begin_scene(play)
        play.step("A new scene begins, and opponents stay as they are", ruling="long_rest")


def prompts(table: Table, character: Participant) -> Iterator[Prompt]:
    if is_player(character) and character.is_out():
        offers = (
            Offer("Be healed", {"do": "be_healed", "who": character.id}),
            Offer("Long rest", {"do": "long_rest"}),
        )
        yield Prompt("Knocked out. What that means in the story is up to the table.", offers)
