"""What resolving an action gives."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from pyrules.dice import Expression, Roll
from pyrules.engine.action import RollName
from pyrules.engine.faces import Faces, WantedDie
from pyrules.engine.game import Offer
from pyrules.engine.table import Table
from pyrules.engine.thrown import Thrown
from pyrules.errors import RulesError

Grade = Literal["success", "mixed", "failure"]


class Step(NamedTuple):
    """One line of the arithmetic."""

    text: str
    who: str = ""  # The id of the character whom it concerns.
    ruling: str = ""  # The id of a ruling that it rests on.
    name: str = ""  # What that character was called at the time.


class Topic(NamedTuple):
    """What an amount or a chance is about: a phrase of the game's, and the id of whom it concerns."""

    phrase: str
    who: str = ""


class Question(NamedTuple):
    """A choice that the outcome calls for. The action's `parameter` answers it."""

    parameter: str
    prompt: str
    answers: Mapping[str, str]
    answer: str | None
    own_words: bool = False


class Throw(NamedTuple):
    """Dice that are rolled twice to keep the higher total (1) or the lower (-1), or else once (0)."""

    dice: Expression
    keeps: int


class Foresight(NamedTuple):
    """What the rolls that an action waits for will bring: the spread of each amount, and each chance."""

    spreads: Mapping[Topic, Mapping[int, Fraction]]
    chances: Mapping[Topic, Fraction]


class PendingRoll(NamedTuple):
    """The roll that an action is waiting for."""

    label: str
    expression: Expression
    die: WantedDie
    by_faces: bool
    called: str = ""
    throws: Sequence[Throw] = ()  # The parts of the expression, if any of them is rolled twice.

    @property
    def dice_count(self) -> int:
        """How many dice are thrown in all."""
        return len(self.expression.dice) + sum(len(dice.dice) for dice, keeps in self.throws if keeps)


class Outcome(NamedTuple):
    """The result of an action. Until it is `complete`, it holds the steps so far and the table as it was."""

    table: Table
    title: str
    headline: str
    steps: Sequence[Step]
    rolls: Sequence[Roll]
    faces: Faces  # The faces of `rolls`, by whose they are.
    amounts: Mapping[Topic, int]  # What the rules charted, such as each victim's damage.
    offers: Sequence[Offer]
    questions: Sequence[Question]
    pending: PendingRoll | None
    roll_names: Sequence[RollName] = ()  # The rolls so far that can have advantage.
    thrown: Sequence[Thrown] = ()  # Every die so far, with those that were dropped.
    grade: Grade | None = None  # How the roll went for those who act, if the rules say and it went one way.

    @property
    def open_question(self) -> Question | None:
        """The question that must be answered before the action can go on."""
        return next((question for question in self.questions if question.answer is None), None)

    @property
    def complete(self) -> bool:
        """Whether it needs no more dice and no more answers."""
        return self.pending is None and self.open_question is None

    def check_complete(self) -> None:
        """Raise a RulesError that names the answer or the die that is missing, if one is."""
        if question := self.open_question:
            raise RulesError(f"{question.prompt} Give “{question.parameter}”: {', '.join(question.answers)}.")
        if self.pending:
            raise RulesError(f"{self.pending.label}: a d{self.pending.die.sides} has no face.")


def in_words(steps: Sequence[Step]) -> list[str]:
    """Steps as plain lines, with names where they concern several characters."""
    several = len({step.who for step in steps if step.who}) > 1
    return [
        (f"{name}: " if who and several else "") + text + (f" (ruling: {ruling})" if ruling else "")
        for text, who, ruling, name in steps
    ]
