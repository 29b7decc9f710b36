"""A trap, from its trigger to its close."""

from collections.abc import Sequence

from pyrules.engine import REQUIRED, Action, Choice, Dice, Hit, Maybe, Play, Target, Targets, Text
from pyrules.errors import RulesError
from pyrules.games.kleptonomicon.abilities import SAVES
from pyrules.games.kleptonomicon.character import Adventurer, Snare, Timer, Trap, living
from pyrules.games.kleptonomicon.conditions import add_timed, expire, release_trap
from pyrules.games.kleptonomicon.damage import headline, hurt, name_harms, roll_amount
from pyrules.games.kleptonomicon.kinds import MAJORS, MINORS, check_amount
from pyrules.games.kleptonomicon.scores import Circumstances, roll_test

RESCUERS = 2
NO_MINOR = "none"  # At the close, takes back the minor type that was given at the trigger.


def trap_on(victim: Adventurer) -> Trap:
    """The trap that someone is in. Raises RulesError if there is none."""
    if victim.trap is None:
        raise RulesError(f"{victim.name} is not in a trap.")
    return victim.trap


def set_stage(play: Play[Adventurer], id_: str, stage: str) -> None:
    """Move a character's trap to this stage."""
    victim = play.get(id_)
    play.put(victim.but(trap=trap_on(victim).but(stage=stage)))


def end_trap(play: Play[Adventurer], id_: str) -> None:
    """Free a character from their trap, and end the conditions that it caused."""
    play.put(play.get(id_).without_trap())
    release_trap(play, id_)


def _release_stun(play: Play[Adventurer], victim: str) -> None:
    for id_ in list(play.characters):
        expire(play, id_, lambda timer: timer.trap == victim and timer.name == "stunned")


def _allies(play: Play[Adventurer], victim: Adventurer, ids: Sequence[str]) -> list[Adventurer]:
    if victim.id in ids:
        raise RulesError(f"{victim.name} is Surprised, and cannot be their own rescuer.")
    return [living(play.get(id_)) for id_ in ids]


def _line_up(play: Play[Adventurer], victim: str, rescuers: Sequence[Adventurer]) -> None:
    play.put(play.get(victim).but(rescue_order=tuple(rescuer.id for rescuer in rescuers)))
    for place, rescuer in zip(("first", "second"), rescuers, strict=False):
        play.step(f"Gets the {place} rescue Turn", rescuer)
    for second in rescuers[1:]:
        add_timed(play, play.get(second.id), Timer({"name": "stunned", "turns": 1, "trap": victim}))
    play.headline = (
        ", then ".join(rescuer.name for rescuer in rescuers) + " to the rescue" if rescuers else ""
    )


class Trigger(Snare, Action):
    """Trigger a trap: a rescue in Freeplay, or an ultimatum in an Encounter."""

    do, label = "trap", "Trigger a trap"
    who = Target("Who")
    phase = Choice("Phase", ("freeplay", "encounter"), default=REQUIRED)
    allies = Targets("Allies who try", default=(), hint="In Freeplay: those within walking distance")
    way_out = Text("The way out", hint="In an Encounter: what it costs to escape")
    or_else = Text("Or else", hint="The other side of the ultimatum")

    def run(self, play: Play[Adventurer]) -> None:
        victim = living(play.get(self.who))
        play.title = f"{victim.name} triggers a trap"
        if victim.trap:
            play.step("It takes the place of the trap that was still open", victim, ruling="new_peril")
            _release_stun(play, victim.id)
            victim = play.get(victim.id)
        stage = "rescue" if self.phase == "freeplay" else "ultimatum"
        trap = Trap({key: value for key, value in self.given.items() if key in Trap.fields}).but(stage=stage)
        victim = play.put(victim.but(trap=trap, rescue_order=()))
        if self.phase == "freeplay":
            self._surprise(play, victim)
        else:
            play.step("Not Surprised: picks a side of the ultimatum, or ends the Turn at once", victim)
            play.headline = "An ultimatum"

    def _surprise(self, play: Play[Adventurer], victim: Adventurer) -> None:
        allies = _allies(play, victim, self.allies)
        if not victim.stacks("surprised"):
            add_timed(play, victim, Timer({"name": "surprised", "trap": victim.id}))
        play.step("Surprised for one Round, so only others can help", victim)
        scores = {ally.id: roll_test(play, ally, "edge") for ally in allies}
        by_edge = play.ruling("rescue_ties") == "edge"
        ranked = sorted(allies, key=lambda ally: (scores[ally.id], ally.edge * by_edge), reverse=True)
        leading = [scores[ally.id] for ally in ranked[: RESCUERS + 1]]
        if len(set(leading)) < len(leading):
            play.step(
                f"A tie goes to {'the higher Edge, then to ' * by_edge}whoever was listed first",
                ruling="rescue_ties",
            )
        for ally in allies if len(allies) > 1 else ():
            play.chance("put {who} first", ally is ranked[0], who=ally)
        _line_up(play, victim.id, ranked[:RESCUERS])
        play.headline = play.headline or "Surprised"


class ReorderRescue(Action):
    """Change who has the first and the second rescue Turn."""

    do, label, role = "reorder_rescue", "Change the rescue order", "follow_up"
    who = Target("Who is trapped")
    order = Targets("Rescuers, first and second")

    def run(self, play: Play[Adventurer]) -> None:
        victim = play.get(self.who)
        trap = trap_on(victim)
        if trap.stage != "rescue" or trap.tried:
            raise RulesError("The rescue order can change only in Freeplay, before the first rescue Turn.")
        if len(self.order) > RESCUERS:
            raise RulesError(f"Only {RESCUERS} allies get a rescue Turn, and this names {len(self.order)}.")
        rescuers = _allies(play, victim, self.order)
        _release_stun(play, victim.id)
        _line_up(play, victim.id, rescuers)


class Ultimatum(Action):
    """Pick a side of an Encounter trap's ultimatum."""

    do, label, role = "ultimatum", "Answer the ultimatum", "follow_up"
    who = Target("Who")
    side = Choice("Side", {"way_out": "Take the way out", "or_else": "Face the trap"}, default=REQUIRED)

    def run(self, play: Play[Adventurer]) -> None:
        victim = play.get(self.who)
        trap = trap_on(victim)
        if trap.stage != "ultimatum":
            raise RulesError(f"{victim.name} has no ultimatum to answer.")
        play.title = f"{victim.name} answers the ultimatum"
        escapes = self.side == "way_out"
        play.headline = "Out of the trap" if escapes else "The trap closes"
        picked = trap.get(self.side) or ("the way out" if escapes else "to face the trap")
        play.step(f"Picks: {picked}", victim, ruling="ultimatum")
        if escapes:
            end_trap(play, victim.id)
        else:
            set_stage(play, victim.id, "closing")


class CloseTrap(Circumstances, Hit):
    """Roll the Save and deal the trap's damage. What is left out is as given at the trigger."""

    do, label, role = "close_trap", "Close the trap", "follow_up"
    who = Target("Who")
    save = Maybe(Choice("Save", SAVES))
    damage = Maybe(Dice("Damage on a failed Save", check=check_amount))
    passed_damage = Maybe(Dice("Damage on a passed Save", check=check_amount))
    major = Maybe(Choice("Major type", tuple(MAJORS)))
    minor = Maybe(Choice("Minor type", (*MINORS, NO_MINOR)))

    def run(self, play: Play[Adventurer]) -> None:
        victim = play.get(self.who)
        trap = trap_on(victim).but(**{key: value for key, value in self.given.items() if key in Snare.fields})
        trap = trap.but(minor=None) if self.minor == NO_MINOR else trap
        play.title = f"The trap closes on {victim.name}"
        if trap.advantages:
            play.step(f"Advantages from help: {trap.advantages}", victim)
        name_harms(play, victim, victim)
        passed = self.test(play, victim, trap.save, trap.advantages, passing="pass the Save").passed
        play.headline = "Save passed" if passed else "Save failed"
        if amount := trap.passed_damage if passed else trap.damage:
            rolled = roll_amount(play, amount, "Trap damage", purpose=play.headline)
            damage = hurt(play, self, victim, rolled, trap)
            play.headline += f". {headline([damage], play.get(victim.id))}"
        elif self.final:
            play.headline += f". {headline([hurt(play, self, victim, 0, trap)], play.get(victim.id))}"
        else:
            play.step("No damage" if passed else "No damage was given: the GM says what happens", victim)
        end_trap(play, victim.id)
