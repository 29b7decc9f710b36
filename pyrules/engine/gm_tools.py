"""A roll that no rule asks for, and the GM's notes. Every game has both."""

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.compound import Maybe
from pyrules.engine.fields import REQUIRED, Dice, Prose, Target, Text
from pyrules.engine.fights import prepared_fight
from pyrules.engine.play import Play


class RollDice(Action):
    """Roll any dice. It changes nothing, and leaves a line in the log."""

    do, label = "roll_dice", "Roll dice"
    roll = Dice("Dice", default=REQUIRED)
    reason = Text("What for", limit=100)
    who = Maybe(Target("Who"), hidden=True)

    def run(self, play: Play[Character]) -> None:
        roller = play.get(self.who) if self.who else None
        roll = play.roll(self.roll, "Roll")
        play.chart("Total", roll.total)
        play.step(str(roll), roller)
        title = f"{f'{roller.name} rolls' if roller else 'Roll'} {roll.expression}"
        play.title, play.headline = ": ".join(filter(None, (title, self.reason))), str(roll.total)


class SetNotes(Action):
    """Replace the GM's notes for the table, or for a prepared fight. The steps never quote them."""

    do, label, lengthy = "set_notes", "Notes", True
    notes = Prose("Notes")
    fight = Text("Prepared fight")

    def run(self, play: Play[Character]) -> None:
        if self.fight:
            old = prepared_fight(play, self.fight)
            fights = (one.but(notes=self.notes) if one is old else one for one in play.setup.prepared)
            play.setup = play.setup.but(prepared=tuple(fights))
        else:
            play.setup = play.setup.but(notes=self.notes)
        play.title = f"Notes for {self.fight or 'the table'}"
        play.step("The notes are replaced" if self.notes else "The notes are left empty")


ACTIONS = (RollDice, SetNotes)
