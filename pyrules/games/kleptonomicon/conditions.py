"""Conditions in stacks, and the timers that end them."""

from collections.abc import Callable

from pyrules.engine import Action, Maybe, Number, Play, Targets, counted, names
from pyrules.games.kleptonomicon.character import Adventurer, ConditionName, Timer


def set_stacks(play: Play[Adventurer], owner: Adventurer, name: str, stacks: int, ruling: str = "") -> None:
    """Set a condition's stacks, and note the change."""
    play.put(owner.with_stacks(name, stacks))
    change = f"{owner.stacks(name)} → {stacks}" if stacks else "ends"
    play.step(f"{name.capitalize()} {change}", owner, ruling=ruling)


def add_timed(play: Play[Adventurer], owner: Adventurer, timer: Timer) -> None:
    """Add stacks of a condition, with the timer that ends them."""
    timed = owner.but(timers=(*owner.timers, timer))
    set_stacks(play, timed, timer.name, owner.stacks(timer.name) + timer.stacks)


def expire(play: Play[Adventurer], id_: str, is_over: Callable[[Timer], bool]) -> None:
    """End the stacks of each of a character's timers that `is_over`."""
    for timer in filter(is_over, play.get(id_).timers):
        owner = play.get(id_)
        rest = owner.but(timers=tuple(other for other in owner.timers if not is_over(other)))
        left = max(0, owner.stacks(timer.name) - timer.stacks)
        set_stacks(play, rest, timer.name, left, "trap_conditions" if timer.trap else "")


def count_down(play: Play[Adventurer], id_: str) -> None:
    """Take one Turn off a character's timers, and end those that run out."""
    expire(play, id_, lambda timer: timer.turns == 1)
    owner = play.get(id_)
    if any(timer.turns for timer in owner.timers):
        play.put(owner.but(timers=tuple(one.but(turns=max(0, one.turns - 1)) for one in owner.timers)))


def release_trap(play: Play[Adventurer], victim: str) -> None:
    """End the Surprise and the Stun that a trap caused."""
    for id_ in list(play.characters):
        expire(play, id_, lambda timer: timer.trap == victim)


class AddCondition(Action):
    """Add stacks of a condition, for some Turns or until they are removed."""

    do, label, role = "add_condition", "Add a condition", "condition"
    who = Targets("Who")
    name = ConditionName()
    stacks = Number("Stacks", low=1, high=99, default=1)
    turns = Number("Lasts for Turns", high=99, hint="Counts down as their Turns end. 0 lasts until removed.")

    def run(self, play: Play[Adventurer]) -> None:
        play.title = f"{names(map(play.get, self.who))}: {self.name.capitalize()}"
        for owner in map(play.get, self.who):
            if owner.is_out():
                play.step("Already dead: nothing changes", owner)
            elif self.turns:
                add_timed(play, owner, Timer({"name": self.name, "stacks": self.stacks, "turns": self.turns}))
                play.step(f"For {counted(self.turns, 'Turn')}", owner)
            else:
                set_stacks(play, owner, self.name, owner.stacks(self.name) + self.stacks)


class RemoveCondition(Action):
    """Remove some stacks of a condition, or all."""

    do, label, role = "remove_condition", "Remove a condition", "follow_up"
    who = Targets("Who")
    name = ConditionName()
    stacks = Maybe(Number("Stacks", low=1, high=99), hint="Leave it empty to remove them all")

    def run(self, play: Play[Adventurer]) -> None:
        play.title = f"{names(map(play.get, self.who))}: less {self.name.capitalize()}"
        for owner in map(play.get, self.who):
            if held := owner.stacks(self.name):
                set_stacks(play, owner, self.name, max(0, held - (self.stacks or held)))
            else:
                play.step(f"Was not {self.name.capitalize()}", owner)
