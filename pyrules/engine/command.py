"""The record of what someone did."""

from contextlib import suppress
from typing import Any

from pyrules.dice import DiceSource
from pyrules.engine.compound import Data
from pyrules.engine.faces import Faces, FacesField
from pyrules.engine.fields import Text
from pyrules.engine.outcome import Outcome
from pyrules.engine.play import Play, Waiting
from pyrules.engine.record import Record
from pyrules.engine.resolve import read_action, resolve
from pyrules.engine.table import Table
from pyrules.errors import RulesError


class Command(Record):
    """An action with all that is needed to repeat it. On the same table it always gives the same outcome."""

    id = Text("Id", hint="Characters that the action adds take their ids from it")
    actor = Text("Actor", hint="The id of the character whose player did it. Empty for the GM")
    action = Data("Action")
    faces = FacesField("Faces")
    offer = Text("Offer", hint="The id of the offer that it takes, if any")

    def seen(self, table: Table) -> tuple[Table, "Command"]:
        """The table and the command that are worked out. They differ where a table is partly known."""
        return table, self

    def resolve(self, table: Table, dice: DiceSource | None = None) -> Outcome:
        """Its outcome on `table`. Dice that have no face are rolled with `dice`, or else waited for."""
        return resolve(table, self.action, dice, stamp=self.id, faces=self.faces)

    def rolled(self, table: Table, dice: DiceSource) -> Faces:
        """Its faces once every missing die is rolled. They stand even if the rules refuse the result."""
        play: Play[Any] = Play(table, dice, self.id, faces=self.faces)
        with suppress(Waiting, RulesError):
            play.carry_out(read_action(table, self.action))
        return play.roller.held
