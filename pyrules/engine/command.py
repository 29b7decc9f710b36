"""The record of what someone did."""

from pyrules.dice import DiceSource
from pyrules.engine.compound import Data
from pyrules.engine.faces import FacesField
from pyrules.engine.fields import Text
from pyrules.engine.outcome import Outcome
from pyrules.engine.record import Record
from pyrules.engine.resolve import resolve
from pyrules.engine.table import Table


class Command(Record):
    """An action with all that is needed to repeat it. On the same table it always gives the same outcome."""

    id = Text("Id", hint="Characters that the action adds take their ids from it")
    actor = Text("Actor", hint="The id of the character whose player did it. Empty for the GM")
    action = Data("Action")
    faces = FacesField("Faces")
    offer = Text("Offer", hint="The id of the offer that it takes, if any")

    def resolve(self, table: Table, dice: DiceSource | None = None) -> Outcome:
        """Its outcome on `table`. Dice that have no face are rolled with `dice`, or else waited for."""
        return resolve(table, self.action, dice, stamp=self.id, faces=self.faces)
