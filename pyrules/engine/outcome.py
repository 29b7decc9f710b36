"""What resolving an action gives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyrules.dice import Expression, Roll
from pyrules.engine.game import Offer
from pyrules.engine.table import Table


class Step(NamedTuple):
    """One line of the arithmetic: whom it concerns, by name, and the id of a ruling that it rests on."""

    text: str
    who: str = ""
    ruling: str = ""


class Question(NamedTuple):
    """A choice that the outcome calls for. The action's `parameter` answers it."""

    parameter: str
    prompt: str
    answers: Mapping[str, str]
    answer: str | None
    own_words: bool = False


class PendingRoll(NamedTuple):
    label: str
    expression: Expression
    by_faces: bool
    called: str = ""


class Outcome(NamedTuple):
    """Until it is `complete`, it holds the steps so far and the table as it was."""

    table: Table
    title: str
    headline: str
    steps: Sequence[Step]
    rolls: Sequence[Roll]
    offers: Sequence[Offer]
    questions: Sequence[Question]
    pending: PendingRoll | None

    @property
    def open_question(self) -> Question | None:
        return next((question for question in self.questions if question.answer is None), None)

    @property
    def complete(self) -> bool:
        return self.pending is None and self.open_question is None


def in_words(steps: Sequence[Step]) -> list[str]:
    """Steps as plain lines, with names where they concern several characters."""
    several = len({step.who for step in steps if step.who}) > 1
    return [
        (f"{who}: " if who and several else "") + text + (f" (ruling: {ruling})" if ruling else "")
        for text, who, ruling in steps
    ]
