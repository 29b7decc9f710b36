"""Injuries and conditions outside a hit: picking, straining, treating and clearing them."""

from pyrules.engine import REQUIRED, Action, Choice, Dice, Maybe, Number, Play, Target, Targets, Toggle, names
from pyrules.engine.wording import by_name, read_out
from pyrules.errors import MissingError, RulesError
from pyrules.games.maso.character import BRINGS, CONDITIONS, INJURIES, Combatant, living, read_amount
from pyrules.games.maso.damage import bring_conditions, gain, take_injury
from pyrules.games.maso.shooting import set_suppressed

STRAINS = {"dash": "Dash", "bright_light": "Bright light", "overload": "Overload"}
SETTABLE = {**CONDITIONS, "suppressed": "Suppressed"}
PICKABLE = {key: label for key, label in INJURIES.items() if key != "unspecified"}


def clear(play: Play[Combatant], patient: Combatant, condition: str) -> Combatant:
    """The patient without a condition."""
    play.step(f"{CONDITIONS[condition]} {'ends' if patient.has(condition) else 'was not on them'}", patient)
    return patient.but(conditions=tuple(held for held in patient.conditions if held != condition))


def treat(play: Play[Combatant], patient: Combatant, hp: int, condition: str | None) -> str:
    """Restore HP and clear a condition. Gives the result in brief."""
    regained = min(hp, patient.max_hp - patient.hp)
    if hp or not condition:
        play.step(f"Regains {regained}, HP {patient.hp} → {patient.hp + regained}", patient)
    if patient.status != "ok":
        gets_up = patient.status == "downed" and play.ruling("healing") == "yes"
        play.step("Gets up. Injuries stay" if gets_up else "Still Down", patient, ruling="healing")
        patient = patient.with_status("ok") if gets_up else patient
    play.chart("HP regained", regained, patient)
    play.put((clear(play, patient, condition) if condition else patient).but(hp=patient.hp + regained))
    return _result(regained, condition if condition and patient.has(condition) else None)


def _result(hp: int, condition: str | None) -> str:
    ended = f"{CONDITIONS[condition]} ends" if condition else ""
    return f"Heals {hp}, {ended}" if hp and ended else ended or f"Heals {hp}"


class Heal(Action):
    """Regain HP or lose a condition, through someone else's treatment."""

    do, label, role = "heal", "Be healed", "heal"
    who = Targets("Who")
    amount = Dice("HP regained", check=read_amount)
    clear = Maybe(Choice("Condition to clear", CONDITIONS))

    def run(self, play: Play[Combatant]) -> None:
        if not self.amount and not self.clear:
            raise MissingError("HP or a condition to clear", "amount")
        play.title = f"Healing for {names(map(play.get, self.who))}"
        patients = [living(play.get(id_)) for id_ in self.who]
        roll = play.roll(self.amount or "0", "Healing")
        if roll.faces:
            play.step(str(roll))
        play.headline = by_name((one, treat(play, one, max(0, roll.total), self.clear)) for one in patients)


class UseKit(Action):
    """Spend a medical kit's points on HP or on clearing a condition."""

    do, label = "use_kit", "Use a medical kit"
    who = Target("Whose kit")
    target = Maybe(Target("Patient"), hint="Nobody, for a patient who is not at this table")
    hp = Number("HP to restore")
    clear = Maybe(Choice("Condition to clear", CONDITIONS))
    cost = Maybe(Number("Points to clear it"), hint="The kit's usual cost, if left out")

    def run(self, play: Play[Combatant]) -> None:
        medic = living(play.get(self.who))
        patient = living(play.get(self.target)) if self.target else None
        if not self.hp and not self.clear:
            raise MissingError("HP or a condition to clear", "hp")
        hp = min(self.hp, patient.max_hp - patient.hp) if patient else self.hp
        condition = self.clear if self.clear and (patient is None or patient.has(self.clear)) else None
        self._spend(play, medic, hp + (self._cost(medic, condition) if condition else 0), hp)
        play.title = f"{medic.name} treats {patient.name if patient else 'someone'}"
        if patient:
            play.headline = by_name([(patient, treat(play, play.get(patient.id), self.hp, self.clear))])
        else:
            asked = [f"heal {hp} HP"] * bool(hp) + ([f"clear {CONDITIONS[condition]}"] if condition else [])
            play.headline = read_out(" and ".join(asked))
            play.step(play.headline)

    def _cost(self, medic: Combatant, condition: str) -> int:
        cost = medic.kit_costs.get(condition) if self.cost is None else self.cost
        if cost is None:
            raise RulesError(f"Say how many points it costs to clear {CONDITIONS[condition]}.")
        return cost

    def _spend(self, play: Play[Combatant], medic: Combatant, points: int, hp: int) -> None:
        if points > medic.kit:
            raise RulesError(f"That takes {points} points, and {medic.name}’s kit has {medic.kit}.")
        play.put(medic.but(kit=medic.kit - points))
        play.step(
            f"Spends {points}, kit {medic.kit} → {medic.kit - points}", medic, ruling="kit" if hp else ""
        )


class Strain(Action):
    """Dash, face bright light or become Overloaded, which can bring Pain to the injured."""

    do, label = "strain", "Strain"
    who = Targets("Who")
    by = Choice("By", STRAINS, default=REQUIRED)

    def run(self, play: Play[Combatant]) -> None:
        play.title = f"{names(map(play.get, self.who))}: {STRAINS[self.by].lower()}"
        for id_ in self.who:
            if after := strained(play, living(play.get(id_)), self.by):
                play.put(after)
            else:
                play.step("No harm done", play.get(id_))
        play.headline = play.steps[-1].text if len(self.who) == 1 else ""


def strained(play: Play[Combatant], one: Combatant, by: str) -> Combatant | None:
    """The combatant after a strain, or None if it does no harm. A Dash is refused at Advance speed."""
    if by == "overload":
        return gain(play, one, "overloaded")
    if by == "dash" and (one.has("fracture_legs") or one.has("overloaded")):
        cause = "with broken legs" if one.has("fracture_legs") else "while Overloaded"
        raise RulesError(f"{one.name} cannot Dash {cause}: Advance is the fastest they move.")
    if one.has("fracture_torso" if by == "dash" else "concussed"):
        return gain(play, one, "pain")
    return None


class SetCondition(Action):
    """Add or clear a condition."""

    do, label, role = "set_condition", "Condition", "condition"
    who = Targets("Who")
    condition = Choice("Condition", SETTABLE, default=REQUIRED)
    clear = Toggle("Clear it")

    def run(self, play: Play[Combatant]) -> None:
        change = f"{'clear ' if self.clear else ''}{SETTABLE[self.condition]}"
        play.title = f"{names(map(play.get, self.who))}: {change}"
        for one in map(play.get, self.who):
            if one.is_out():
                play.step("Already dead", one)
            elif self.condition == "suppressed":
                play.put(set_suppressed(play, one, held=not self.clear))
            else:
                play.put((clear if self.clear else gain)(play, one, self.condition))


class AddInjury(Action):
    """Add an Injury without changing HP."""

    do, label, role = "add_injury", "Add an Injury", "condition"
    who = Targets("Who")
    injury = Choice("Injury", INJURIES, default=REQUIRED)

    def run(self, play: Play[Combatant]) -> None:
        play.title = f"Injury for {names(map(play.get, self.who))}"
        for victim in map(play.get, self.who):
            if victim.is_out():
                play.step("Already dead", victim)
            else:
                play.put(take_injury(play, victim, self.injury))


class PickInjury(Action):
    """Name an Injury that was left for the GM to pick."""

    do, label, role = "pick_injury", "Pick the Injury", "follow_up"
    who = Target("Who")
    injury = Choice("Injury", PICKABLE, default=REQUIRED)
    reset_penalty = Number("HP lost on the reset", hint="If the Injury leaves them short of full HP")

    def run(self, play: Play[Combatant]) -> None:
        victim = living(play.get(self.who))
        if "unspecified" not in victim.injuries:
            raise RulesError(f"{victim.name} has no Injury left to pick.")
        injuries, at = list(victim.injuries), victim.injuries.index("unspecified")
        injuries[at] = self.injury
        play.title, play.headline = f"Pick {victim.name}’s Injury", INJURIES[self.injury]
        play.step(f"Injury {at + 1}: {play.headline}", victim, ruling="injury_choice")
        hp = max(1, victim.hp - self.reset_penalty) if self.reset_penalty else victim.hp
        if self.reset_penalty:
            floor = "reset_floor" if self.reset_penalty >= victim.hp else ""
            play.step(
                f"The reset was {self.reset_penalty} short: HP {victim.hp} → {hp}", victim, ruling=floor
            )
        play.put(bring_conditions(play, victim.but(injuries=tuple(injuries), hp=hp), self.injury))


class ClearInjury(Action):
    """Remove an Injury, with the conditions that only it brings."""

    do, label, role = "clear_injury", "Clear an Injury", "follow_up"
    who = Target("Who")
    injury = Choice("Injury", INJURIES, default=REQUIRED)

    def run(self, play: Play[Combatant]) -> None:
        patient = living(play.get(self.who))
        if self.injury not in patient.injuries:
            raise RulesError(f"{patient.name} does not have that Injury.")
        injuries = list(patient.injuries)
        injuries.remove(self.injury)
        play.title = f"Clear {patient.name}’s Injury"
        play.step(f"Injury cleared: {INJURIES[self.injury]}", patient, ruling="clearing")
        play.put(self._relieved(play, patient.but(injuries=tuple(injuries))))

    def _relieved(self, play: Play[Combatant], patient: Combatant) -> Combatant:
        still = {condition for injury in patient.injuries for condition in BRINGS.get(injury, ())}
        for condition in BRINGS.get(self.injury, ()):
            if patient.has(condition) and condition not in still and play.ruling("clearing") == "conditions":
                patient = clear(play, patient, condition)
        if patient.status != "ok" and len(patient.injuries) < patient.max_injuries:
            play.step("No longer Downed", patient, ruling="clearing")
            return patient.with_status("ok")
        return patient
