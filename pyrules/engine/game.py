"""The contract that a game fulfils."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pyrules.engine.action import Action
from pyrules.engine.character import Character
from pyrules.engine.record import Record
from pyrules.engine.tactics import Tactics

# A table and a play hold their game, so naming their types here would make the imports circular.
_Table = Any
_Play = Any


class Ruling(NamedTuple):
    """A question that the game leaves open. The first answer is the default; a lone answer is fixed."""

    id: str
    question: str
    answers: Mapping[str, str]

    @classmethod
    def fixed(cls, id_: str, question: str, answer: str) -> "Ruling":
        """A ruling with one answer, which a table cannot change."""
        return cls(id_, question, {"fixed": answer})

    @property
    def default(self) -> str:
        """The answer that counts until a table picks another."""
        return next(iter(self.answers))


class Offer(NamedTuple):
    """A next action, filled in as far as it is known."""

    label: str
    action: Mapping[str, Any]


class Prompt(NamedTuple):
    """What the rules ask of a character now. An `urgent` one comes up by itself."""

    text: str
    offers: Sequence[Offer] = ()
    urgent: bool = False


class Listing(NamedTuple):
    """A ready-made foe."""

    name: str
    group: str
    tags: Sequence[str]
    summary: str
    fields: Mapping[str, Any]
    complete: bool = True  # False when the GM has to supply its numbers.


class Clock(NamedTuple):
    """What a game with rounds does as they pass."""

    turn_starts: Callable[[_Play, str], None] | None = None
    turn_ends: Callable[[_Play, str], None] | None = None
    round_ends: Callable[[_Play], None] | None = None


class Game(NamedTuple):
    """All that the engine and the page know of one game. docs/add-ons.md explains each field."""

    id: str
    title: str
    credit: str
    character: type[Character]
    actions: Sequence[type[Action]]
    rulings: Sequence[Ruling] = ()
    sample: Mapping[str, Mapping[str, Any]] = {}  # A party: names and their fields.
    foe: Mapping[str, Any] = {}  # The fields that a new foe starts with.
    state: type[Record] = Record  # What the game keeps for the whole table.
    prompts: Callable[[_Table, Any], Iterable[Prompt]] | None = None
    clock: Clock | None = None
    bestiary: Callable[[], Sequence[Listing]] | None = None
    # Fills in what a player would pick, such as the weapon in hand. It may answer with another action.
    prefill: Callable[[_Table, Mapping[str, Any]], Mapping[str, Any]] | None = None
    tactics: Callable[[], Tactics] | None = None  # Without them, its fights cannot be simulated.

    # A game that is made from data: that data, which its tables save, and what makes a game of other data.
    definition: Mapping[str, Any] = {}
    define: Callable[[object], "Game"] | None = None

    def defined_by(self, definition: object) -> "Game":
        """The game that this definition describes. A game that is not made from data stays as it is."""
        return self.define(definition) if self.define and definition != self.definition else self

    def ruling(self, id_: str) -> Ruling | None:
        """The ruling with this id, or None."""
        return next((ruling for ruling in self.rulings if ruling.id == id_), None)
