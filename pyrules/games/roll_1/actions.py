"""Attacking, defending, harm, healing and rest."""

from collections.abc import Iterator, Sequence

from pyrules.engine import (
    REQUIRED,
    Action,
    Choice,
    Group,
    Hit,
    MapOf,
    Maybe,
    Number,
    Offer,
    Play,
    Prompt,
    Table,
    Target,
    Targets,
    Text,
    names,
)
from pyrules.engine.character import MAX_NAME
from pyrules.engine.wording import by_name, hit_results, read_out
from pyrules.errors import RulingError
from pyrules.games.roll_1.character import TRAITS, Participant, is_player
from pyrules.games.roll_1.pool import PoolAction, PoolChoices

SOMEONE_ELSE = "?"  # A healer who is not at this table. Their name follows, if it is known.


def lose_hp(play: Play[Participant], victim: Participant, damage: int) -> str:
    """Take damage off HP, which may knock the victim out. Gives the result in brief."""
    after = play.put(victim.with_hp(victim.hp - damage)) if damage else victim
    play.step(f"{damage} damage, HP {victim.hp} → {after.hp}", victim)
    falls = after.is_out() and not victim.is_out()
    play.chance("knock out {who}" if is_player(victim) else "defeat {who}", falls, who=victim)
    if not falls:
        return f"{damage} damage"
    fate = "Knocked out" if is_player(victim) else "Defeated"
    play.step(f"{fate}, Boost Points {victim.boost} → 0" if victim.boost else fate, victim)
    return f"{damage} damage: {fate.lower()}"


def regain_hp(play: Play[Participant], patient: Participant, amount: int) -> int:
    """Restore HP up to the maximum. Gives how many were regained."""
    after = play.put(patient.with_hp(patient.hp + amount)) if amount else patient
    play.chart("HP regained", after.hp - patient.hp, patient)
    play.step(f"Regains {after.hp - patient.hp}, HP {patient.hp} → {after.hp}", patient)
    if patient.is_out() and not after.is_out():
        play.step("Back on their feet", patient)
    return after.hp - patient.hp


class _Undefended(Hit):
    def land(self, play: Play[Participant], victims: Sequence[str], damage: int) -> None:
        """Deal the same damage to each victim."""
        play.headline = hit_results(
            [
                (one, lose_hp(play, one, self.after_defences(play, damage, one)))
                for one in map(play.get, victims)
            ]
        )


class Defend(PoolAction, Hit):
    """Roll a pool to avoid damage. `each` holds the own choices of several defenders, by id."""

    do, label, role = "defend", "Defend", "take"
    who = Targets("Who")
    damage = Number("Damage", default=REQUIRED)
    each = MapOf("Each defender's pool", Group("Pool", PoolChoices), names=Text("Defender"), hidden=True)
    undefended = Targets("Who takes it with no roll", default=(), hidden=True)

    def run(self, play: Play[Participant]) -> None:
        play.title = f"Defence by {names(map(play.get, self.who))}"
        for id_ in self.each:
            play.get(id_)  # Refuses a name that is not at the table.
        if len(self.who) > 1:
            play.step("Each defends with a pool of their own", ruling="group_defence")
        play.headline = hit_results([(one, self._defend(play, one)) for one in map(play.get, self.who)])

    def _defend(self, play: Play[Participant], defender: Participant) -> str:
        if defender.id in self.undefended:
            blocked = 0
            play.step(f"Does not roll, and takes all {self.damage}", defender)
        else:
            pool = self.but(**self.each.get(defender.id, PoolChoices()).given)
            blocked = min(pool.effect(play, defender, alone=len(self.who) == 1, defends=True), self.damage)
            play.step(f"{self.damage} coming - {blocked} avoided = {self.damage - blocked}", defender)
        return lose_hp(play, defender, self.after_defences(play, self.damage - blocked, defender))


class Attack(PoolAction, _Undefended):
    """Roll a pool. On a success each target loses as many HP as it has dice."""

    do, label, role = "attack", "Attack", "deal"
    who = Target("Attacker")
    target = Targets("Target", default=())

    def run(self, play: Play[Participant]) -> None:
        attacker = play.get(self.who)
        play.title = f"{attacker.name} attacks {names(map(play.get, self.target))}".strip()
        damage = self.effect(play, attacker)
        if self.target:
            self.land(play, self.target, damage)
        else:
            dealt = self.after_defences(play, damage, None)
            play.step(f"The opponent loses {dealt} HP")
            play.headline = f"{dealt} damage"


class Harm(_Undefended):
    """Take damage with no roll."""

    do, label, role = "harm", "Harm", "take"
    who = Targets("Who")
    damage = Number("Damage", default=REQUIRED)
    kind = Maybe(Choice("Kind of harm", TRAITS))

    def run(self, play: Play[Participant]) -> None:
        harm = f"{self.kind.capitalize()} harm" if self.kind else "Harm"
        play.title = f"{harm} to {names(map(play.get, self.who))}"
        self.land(play, self.who, self.damage)


class Heal(PoolAction):
    """Roll a pool. On a success each patient regains as many HP as it has dice."""

    do, label, role = "heal", "Heal", "heal"
    who = Target("Healer")
    target = Targets("Patient", default=())
    trait = Choice("Trait", TRAITS, default="mental")

    def run(self, play: Play[Participant]) -> None:
        healer = play.get(self.who)
        play.title = f"{healer.name} treats {names(map(play.get, self.target)) or 'someone'}"
        for patient in map(play.get, self.target):
            check_attempt(play, patient, healer.id, healer.name)
        amount = self.effect(play, healer)
        play.headline = by_name(
            (one, treat(play, one, amount, healer.id)) for one in map(play.get, self.target)
        )
        if not self.target:
            play.chart("HP regained", amount)
            play.headline = read_out(f"heal {amount} HP") if amount else "No healing"
            play.step(f"Read out: the patient regains {amount} HP, up to their maximum")


class BeHealed(Action):
    """Regain HP from a healer who rolled on another device."""

    do, label, role = "be_healed", "Be healed", "heal"
    who = Targets("Who")
    amount = Number("HP regained", default=REQUIRED, hint="The healer's pool, or 0 if they failed")
    healer = Text("Healer’s name", limit=MAX_NAME, hidden=True)

    def run(self, play: Play[Participant]) -> None:
        play.title = f"Treatment for {names(map(play.get, self.who))}"
        seated = (one for one in play.characters.values() if one.name.casefold() == self.healer.casefold())
        healer = next((one.id for one in seated), SOMEONE_ELSE + self.healer.casefold())
        for patient in map(play.get, self.who):
            check_attempt(play, patient, healer, self.healer)
        play.headline = by_name(
            (one, treat(play, one, self.amount, healer)) for one in map(play.get, self.who)
        )


def check_attempt(play: Play[Participant], patient: Participant, healer: str, name: str) -> None:
    """Refuse if a healer's attempt on a patient for this scene is gone."""
    per_healer = play.ruling("heal_limit") == "per_healer"
    if patient.treated_by and not per_healer:
        raise RulingError(
            f"{patient.name} has been treated this scene. Healing can be tried again in a new scene.",
            "heal_limit",
        )
    if healer in patient.treated_by and healer != SOMEONE_ELSE:
        raise RulingError(f"{name} has already treated {patient.name} this scene.", "heal_limit")
    play.step(
        f"Uses {'this healer’s' if per_healer else 'the'} one attempt this scene",
        patient,
        ruling="heal_limit",
    )


def treat(play: Play[Participant], patient: Participant, amount: int, healer: str) -> str:
    """Apply one attempt at healing. Gives the result in brief."""
    regained = regain_hp(play, patient, amount)
    used = regained or play.ruling("failed_heal") == "used"
    if used:
        play.put(play.get(patient.id).but(treated_by=tuple(dict.fromkeys((*patient.treated_by, healer)))))
    if not regained:
        text = f"An attempt that heals nothing is {'used up too' if used else 'given back'}"
        play.step(text, patient, ruling="failed_heal")
    return f"Heals {regained}" if amount else "No healing"


class NewScene(Action):
    """Start a scene, in which healing can be tried again."""

    do, label = "new_scene", "New scene"

    def run(self, play: Play[Participant]) -> None:
        begin_scene(play)
        play.step("Healing may be tried again")


def begin_scene(play: Play[Participant]) -> None:
    """Forget everyone's attempts at healing."""
    for character in play.characters.values():
        if character.treated_by:
            play.put(character.but(treated_by=()))


class LongRest(Action):
    """Give every player all their HP back, and start a scene."""

    do, label = "long_rest", "Long rest"

    def run(self, play: Play[Participant]) -> None:
        for one in map(play.get, self.concerned_ids(play)):
            regain_hp(play, one, one.max_hp)
        begin_scene(play)
        others = "rest too" if play.ruling("long_rest") == "everyone" else "stay as they are"
        play.step(f"A new scene begins, and opponents {others}", ruling="long_rest")

    def concerned_ids(self, play: Play[Participant]) -> list[str]:
        everyone = play.ruling("long_rest") == "everyone"
        return [
            one.id for one in play.characters.values() if is_player(one) or (everyone and not one.is_out())
        ]


def prompts(table: Table, character: Participant) -> Iterator[Prompt]:
    """Offer a knocked-out player the ways back."""
    if is_player(character) and character.is_out():
        offers = (
            Offer("Be healed", {"do": "be_healed", "who": character.id}),
            Offer("Long rest", {"do": "long_rest"}),
        )
        yield Prompt("Knocked out. What that means in the story is up to the table.", offers)
