"""Staying down or defying death, and the Wounds and Curses that come of it."""

from collections.abc import Iterator

from pyrules.engine import (
    REQUIRED,
    Action,
    Choice,
    Number,
    Offer,
    Play,
    Prompt,
    Table,
    Target,
    Targets,
    Text,
    Toggle,
    counted,
    names,
)
from pyrules.errors import RulesError
from pyrules.games.maso.character import Combatant, Curse, living
from pyrules.games.maso.rolls import USUAL_TARGET, roll_against, why_never

MARKS = ("wound", "curse")


def take_wound(play: Play[Combatant], victim: Combatant, words: str) -> Combatant:
    """The victim with one more Wound, and dead if they have as many as Injury slots."""
    victim = victim.but(wounds=victim.wounds + 1, wound_notes=(*victim.each_wound(), words))
    play.step(f"Wound {victim.wounds} of {victim.max_injuries}" + (f": {words}" if words else ""), victim)
    return _dead_if_worn_out(play, victim)


def _dead_if_worn_out(play: Play[Combatant], victim: Combatant) -> Combatant:
    held, counts = sum(one.taken_hold for one in victim.each_curse()), play.ruling("curses") == "taken_hold"
    if held:
        text = (
            f"A Curse that has taken hold {'counts as a Wound' if counts else 'does not count toward death'}"
        )
        play.step(text, victim, ruling="curses")
    if victim.wounds + held * counts < victim.max_injuries:
        return victim
    play.step("As many Wounds as Injury slots: dead", victim)
    return victim.with_status("dead")


def take_curse(play: Play[Combatant], victim: Combatant, words: str) -> Combatant:
    """The victim with one more Curse."""
    play.step(f"A Curse{f': {words}' if words else ''}. It will take hold later", victim, ruling="curses")
    return victim.but(curses=victim.curses + 1, curse_notes=(*victim.each_curse(), Curse({"words": words})))


def _down(combatant: Combatant) -> Combatant:
    if living(combatant).status == "ok":
        raise RulesError(f"{combatant.name} is not Downed.")
    return combatant


class DefyDeath(Action):
    """Roll to get up. A failure brings a Wound or a Curse."""

    do, label, role = "defy_death", "Defy Death", "follow_up"
    who = Target("Who")
    stat = Choice("Stat", ("body", "wits"), default=REQUIRED)
    target = Number("Target number", default=USUAL_TARGET)
    curse = Toggle("A Curse instead of a Wound", hint="On a failure, if the GM offers one")
    words = Text("In words", rare=True, hint="What the Wound or the Curse is")

    def run(self, play: Play[Combatant]) -> None:
        roller = _down(play.get(self.who))
        play.title = f"{roller.name} defies death"
        parts = [(self.stat.capitalize(), roller.get(self.stat)), *self._penalties(play, roller)]
        success, _ = roll_against(play, roller, parts, self.target, "Defy Death")
        after = play.put(self._get_up(play, roller) if success else self._fail(play, roller))
        if roller.further_rolls and not after.is_out():
            play.step(f"Owes {counted(roller.further_rolls, 'more roll')}", roller, ruling="owed_rolls")
            play.put(after.but(status="defying", further_rolls=roller.further_rolls - 1))
            play.headline = f"{'Success' if success else play.headline}, and another roll is owed"
        play.chance("succeed and get up", success, never=why_never(play, "succeed", parts, self.target))
        play.chance("take a Curse" if self.curse else "take a Wound", not success and not after.is_out())
        play.chance("die", after.is_out())
        play.assume(f"A failure brings a {'Curse' if self.curse else 'Wound'}")

    def _penalties(self, play: Play[Combatant], roller: Combatant) -> list[tuple[str, int]]:
        count = play.ruling("defy_penalties") == "apply"
        if roller.other_rolls:
            verdict = "count" if count else "are ignored"
            play.step(f"Penalties of {roller.other_rolls} {verdict}", roller, ruling="defy_penalties")
        return roller.penalties(to_hit=False) if count else []

    def _get_up(self, play: Play[Combatant], roller: Combatant) -> Combatant:
        play.headline = "Success: back up"
        play.step(f"Gets up, HP {roller.hp} → {roller.max_hp}. Injuries stay", roller, ruling="getting_up")
        return roller.but(status="ok", hp=roller.max_hp)

    def _fail(self, play: Play[Combatant], roller: Combatant) -> Combatant:
        downed = roller.but(status="downed", staying_down=True)
        after = (take_curse if self.curse else take_wound)(play, downed, self.words)
        play.headline = f"Failure: {'dead' if after.is_out() else 'a Curse' if self.curse else 'a Wound'}"
        return after


class StayDown(Action):
    """Stay Downed without rolling."""

    do, label, role = "stay_down", "Stay down", "follow_up"
    who = Target("Who")

    def run(self, play: Play[Combatant]) -> None:
        downed = _down(play.get(self.who))
        if downed.status == "defying":
            raise RulesError(f"{downed.name} took an Injury while Down, and must Defy Death.")
        play.title = f"{downed.name} stays down"
        play.step("Staying down is free. Another Injury will force the roll", downed)
        play.put(downed.but(staying_down=True))


class Inflict(Action):
    """Give a Wound or a Curse, at the GM's word."""

    do, label = "inflict", "Wound or Curse"
    who = Targets("Who")
    kind = Choice("Kind", MARKS)
    words = Text("In words", hint="Such as a collapsed lung")

    def run(self, play: Play[Combatant]) -> None:
        play.title = f"{self.kind.capitalize()} for {names(map(play.get, self.who))}"
        for victim in map(play.get, self.who):
            if victim.is_out():
                play.step("Already dead", victim)
            else:
                play.put((take_wound if self.kind == "wound" else take_curse)(play, victim, self.words))


class _OnMark(Action):
    role = "follow_up"
    who = Target("Who")
    number = Number("Which one", low=1, default=1)

    def place(self, bearer: Combatant, kind: str) -> int:
        """The index of the chosen Wound or Curse. Raises RulesError if they have too few."""
        if self.number > (held := bearer.get(f"{kind}s")):
            raise RulesError(
                f"{bearer.name} has {counted(held, kind.capitalize())}, so no number {self.number}."
            )
        return self.number - 1

    def change_curse(self, play: Play[Combatant], bearer: Combatant, **changes: object) -> None:
        """Change the chosen Curse."""
        curses, at = list(bearer.each_curse()), self.place(bearer, "curse")
        curses[at] = curses[at].but(**changes)
        play.put(bearer.but(curse_notes=tuple(curses)))


class Describe(_OnMark):
    """Put a Wound or a Curse into words."""

    do, label = "describe", "Describe"
    kind = Choice("Kind", MARKS)
    words = Text("In words")

    def run(self, play: Play[Combatant]) -> None:
        bearer = play.get(self.who)
        if self.kind == "curse":
            self.change_curse(play, bearer, words=self.words)
        else:
            wounds = list(bearer.each_wound())
            wounds[self.place(bearer, "wound")] = self.words
            play.put(bearer.but(wound_notes=tuple(wounds)))
        play.title = f"Describe {bearer.name}’s {self.kind.capitalize()}"
        play.step(f"{self.kind.capitalize()} {self.number}: {self.words or 'no words'}", bearer)


class LongTermCare(_OnMark):
    """Heal a Wound."""

    do, label = "long_term_care", "Long-term care"

    def run(self, play: Play[Combatant]) -> None:
        patient = living(play.get(self.who))
        wounds = list(patient.each_wound())
        words = wounds.pop(self.place(patient, "wound"))
        play.put(patient.but(wounds=len(wounds), wound_notes=tuple(wounds)))
        play.title = f"Long-term care for {patient.name}"
        play.step(f"{words or 'A Wound'} heals, which it cannot do in the field", patient)


class CurseTakesHold(_OnMark):
    """Mark a Curse as in effect."""

    do, label = "curse_takes_hold", "The Curse takes hold"

    def run(self, play: Play[Combatant]) -> None:
        bearer = play.get(self.who)
        self.change_curse(play, bearer, taken_hold=True)
        play.title = f"{bearer.name}’s Curse takes hold"
        play.step("It is permanent, and the GM says what it does", bearer)
        if not bearer.is_out() and bearer.wounds < bearer.max_injuries:
            play.put(_dead_if_worn_out(play, play.get(bearer.id)))


def defiance(combatant: Combatant) -> Offer:
    """An offer to Defy Death with the better of Body and Wits."""
    stat = "wits" if combatant.wits > combatant.body else "body"
    return Offer("Defy Death", {"do": "defy_death", "who": combatant.id, "stat": stat})


def prompts(table: Table, combatant: Combatant) -> Iterator[Prompt]:
    """What a combatant must deal with now: an Injury to pick, or being Downed."""
    if combatant.is_out():
        return
    who, pressing = combatant.id, not combatant.foe
    if "unspecified" in combatant.injuries:
        pick = Offer("Pick the Injury", {"do": "pick_injury", "who": who})
        yield Prompt("An Injury is waiting for the GM to pick it.", [pick], urgent=pressing)
    defy = defiance(combatant)
    if combatant.status == "defying":
        times = f", {combatant.further_rolls + 1} times" if combatant.further_rolls else ""
        yield Prompt(f"Hurt again while Down: Defy Death now{times}.", [defy], urgent=True)
    elif combatant.status == "downed" and combatant.staying_down:
        yield Prompt("Staying down. Another Injury will force the roll.", [defy])
    elif combatant.status == "downed":
        stay = Offer("Stay down", {"do": "stay_down", "who": who})
        yield Prompt("Downed. Stay down for free, or try to Defy Death.", [defy, stay], urgent=pressing)
