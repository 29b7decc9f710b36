"""What makes a character theirs, and changes no rule: their insignia and their scars."""

from pyrules.engine.fields import Text
from pyrules.engine.record import Record


class Insignia(Record):
    """How a character is shown. A page passes over a name that it does not know."""

    emblem = Text("Emblem", limit=30)
    colour = Text("Colour", limit=30)
    picture = Text("Picture", limit=30, hint="The checksum of a picture that is kept apart from the table")


class Scar(Record):
    """One time that a character went down."""

    cause = Text("What did it", limit=120)
    state = Text("How it left them", limit=60)

    @property
    def name(self) -> str:
        """What the log calls it when it is edited."""
        return self.cause
