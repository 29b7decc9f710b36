"""What every game's characters have in common."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar, Self

from pyrules.engine.belongings import Item, NamedCounter, NamedList
from pyrules.engine.compound import Group, ListOf
from pyrules.engine.fields import REQUIRED, Field, Number, Pips, Prose, Text, Toggle
from pyrules.engine.identity import Insignia, Scar
from pyrules.engine.record import Record

MAX_NAME = 100
IDENTITY = ("insignia", "scar_history")


class Effect(Record):
    """A condition in the table's own words. It changes no number."""

    name = Text("Condition", limit=60, default=REQUIRED)
    turns = Number("Turns", high=999, hint="0 lasts until it is cleared")

    def __str__(self) -> str:
        return f"{self.name} ({self.turns} left)" if self.turns else self.name


class Character(Record):
    """The base of every game's character: an id, a name, notes and conditions in the table's words."""

    id = Text("Id", hidden=True)
    name = Text("Name", limit=MAX_NAME, default=REQUIRED)
    foe = Toggle("Foe", default=lambda self: self.foe_by_nature(), rare=True, hint="Leaves when a fight ends")
    effects = ListOf("Other conditions", Group("Condition", Effect), hidden=True)
    notes = Prose("Notes", section="Notes")
    # The underscores leave the plain names free for a game's own fields and methods.
    counters_ = NamedList("Counters", Group("Counter", NamedCounter), hidden=True)
    inventory_ = NamedList("Inventory", Group("Item", Item), hidden=True)
    insignia_ = Group("Emblem", Insignia, default=Insignia(), hidden=True)
    scar_history_ = ListOf("Scars", Group("Scar", Scar), hidden=True)
    plain_inventory: ClassVar[bool] = True  # False in a game that keeps gear in its own way.

    def __init_subclass__(cls) -> None:
        """A game's own field takes the place of a shared one with its name, such as `counters`."""
        super().__init_subclass__()
        shared = (Character.insignia_, Character.scar_history_, Character.counters_, Character.inventory_)
        members = (member for base in reversed(cls.__mro__) for member in vars(base).values())
        fields = {one.key: one for one in members if isinstance(one, Field) and one not in shared}
        for field in shared if cls.plain_inventory else shared[:-1]:
            fields.setdefault(field.key, field)
        cls.fields = fields

    @classmethod
    def carried_over(cls, before: "Character") -> Self:
        """A character from an earlier definition of this game. Values that have no field here are kept."""
        return cls.load(before.dump())

    def report(self) -> dict[str, Any]:
        """Every field that the rules can read. The insignia and the scars are only in `dump()`."""
        apart = [key for key in IDENTITY if keeps(type(self), key)]
        return {key: value for key, value in super().report().items() if key not in apart}

    def as_ruled(self, ruling: Callable[[str], str]) -> Self:
        """With the derived values that a table's answers change. It is for showing, and is never saved."""
        return self

    def foe_by_nature(self) -> bool:
        """Whether this kind of character is a foe unless the table says otherwise."""
        return False

    def is_out(self) -> bool:
        """Whether they are dead or defeated, and so skipped in the turn order and dimmed on the table."""
        return False

    def is_down_or_out(self) -> bool:
        """Whether they are out, or dying or unconscious. Going down leaves a scar."""
        return self.is_out()

    def summary(self) -> str:
        """A few words under the name, such as "Level 2 fighter"."""
        return ""

    def badges(self) -> Sequence[str]:
        """Short labels for their state and conditions, the gravest first."""
        return ()

    def read_out(self) -> str:
        """What the GM tells a player whom this character attacks."""
        return ""

    def wear(self) -> Sequence[str]:
        """The keys of the fields that a fight changes. A foe kept for reuse gets their defaults back."""
        return [*(meter.key for meter in self.meters), "status"]

    def with_damage_kept(self, before: Self | None, changed: Collection[str]) -> Self:
        """For `settled`: a pool rises with its maximum, so that raising one adds no damage.

        A bar at 0 stays there, and so does every pool of someone who is out: that would be healing.
        """
        if before is None or before.is_out():
            return self
        raised = {}
        for meter in self.meters:
            rise, was = meter.maximum(self) - meter.maximum(before), before.get(meter.key)
            emptied = was == meter.low == 0 and not isinstance(meter, Pips)
            if rise > 0 and meter.key not in changed and not emptied:
                raised[meter.key] = was + rise
        return self.but(**raised) if raised else self

    def as_kept_foe(self) -> Self:
        """With the damage undone that `wear` cannot name, such as worn armour. For a foe kept for reuse."""
        return self

    def as_duplicate(self) -> Self:
        """Without what is happening to this one character alone, such as a fall."""
        return self

    def after_others_change(self, others: Mapping[str, "Character | None"]) -> Self:
        """Without what depended on others who were just edited, or who left the table and so are None."""
        return self

    def after_fight_ends(self) -> Self:
        """Without what lasts only for a fight."""
        return self

    def saved_as_having_acted(self) -> bool:
        """Whether the sheet says that their turn is over. Read only where the table has no such record."""
        return False


def keeps(kind: type[Character], key: str) -> bool:
    """Whether a game's characters have a shared field such as `counters`, and not one of their own."""
    return kind.fields.get(key) is Character.fields[key]


def belongings(character: Character, key: str) -> tuple[Any, ...]:
    """Their shared `counters`, `inventory` or `scar_history`."""
    return character.get(key) if key in character.given and keeps(type(character), key) else ()


def insignia_of(character: Character) -> Insignia:
    """The emblem, colour and picture that were chosen for them. Each may be empty."""
    insignia: Insignia = Character.insignia_.default
    return character.given.get("insignia", insignia) if keeps(type(character), "insignia") else insignia
