"""What a playbook asks its player. The same questions draw a form, check its answers and pick at random."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, TypeAlias

from pyrules.engine import counted
from pyrules.errors import MissingError, RulesError, quoted
from pyrules.games.dungeon_world.naming import alike, one_of

Path: TypeAlias = tuple[str, ...]
Answers: TypeAlias = Mapping[str, Any]
MOST_NAMED = 4
BEING_TYPED = "\n"  # Ends own words in a form, so that "Honor the dead" is never taken for the vow of Honor.


class Question(NamedTuple):
    """One choice. Questions may share a `path` to one list, and each then owns the answers that it offers."""

    path: Path  # Where its answer is, in the plain data of all answers.
    label: str
    choices: Mapping[str, str]  # Each with a note, which may be empty.
    takes: int = 1
    listed: bool = True  # The answer is in a list, even if there is only one.
    optional: bool = False
    own_words: bool = False  # The choices only suggest.
    of_spells: bool = False
    unlikely: tuple[str, ...] = ()  # Legal choices that few would make.


Ask: TypeAlias = Callable[[Answers], Sequence[Question]]  # Later questions depend on earlier answers.


class UnansweredError(MissingError):
    """Some choices have not been made yet."""

    def __init__(self, labels: Sequence[str]) -> None:
        more = f" and {len(labels) - MOST_NAMED} more" if len(labels) > MOST_NAMED else ""
        super().__init__(", ".join(labels[:MOST_NAMED]) + more)
        self.args = (f"Still to choose: {', '.join(labels)}.",)


def plain(names: Sequence[str]) -> dict[str, str]:
    """Choices that need no notes."""
    return dict.fromkeys(names, "")


def given_at(answers: Answers, path: Path) -> list[str]:
    """What stands at a path, as a list."""
    value: Any = answers
    for key in path:
        value = (value or {}).get(key)
    return [one for one in ([value] if isinstance(value, str) else value or ()) if one and one.strip()]


def with_answer(answers: Answers, path: Path, value: object) -> dict[str, Any]:
    """The answers with `value` at a path. Whatever is left empty is left out."""
    key, inner = path[0], with_answer(answers.get(path[0]) or {}, path[1:], value) if path[1:] else value
    return {**answers, key: inner} if inner else {other: answers[other] for other in answers if other != key}


def sorted_out(
    questions: Sequence[Question], answers: Answers
) -> tuple[list[list[str]], dict[Path, list[str]]]:
    """Each question's answers, and by path those that no question takes."""
    left = {question.path: given_at(answers, question.path) for question in questions}
    taken: list[list[str]] = [[] for _ in questions]
    for at in sorted(range(len(questions)), key=lambda at: questions[at].own_words):
        question = questions[at]
        for given in _in_turn(question, questions, left[question.path]):
            meant = given if question.own_words or given in question.choices else _spelt(given, question)
            if meant and meant not in taken[at] and len(taken[at]) < question.takes:
                taken[at].append(meant)
                left[question.path].remove(given)
    return taken, {path: strays for path, strays in left.items() if strays}


def _in_turn(question: Question, questions: Sequence[Question], left: Sequence[str]) -> list[str]:
    """Own words are looked for from their end of a shared list, so that they do not take another's slip."""
    first = next(one for one in questions if one.path == question.path)
    return list(reversed(left) if question.own_words and question is not first else left)


def _spelt(given: str, question: Question) -> str:
    if given.endswith(BEING_TYPED):
        return ""
    return next((choice for choice in question.choices if alike(choice, given)), "")


def stored(questions: Sequence[Question], taken: Sequence[Sequence[str]], path: Path) -> object:
    """The value for a path, from each question's answers."""
    here = [at for at, question in enumerate(questions) if question.path == path]
    values = [value for at in here for value in taken[at]]
    return values if questions[here[0]].listed else next(iter(values), None)


def only_legal(ask: Ask, answers: Answers, keys: Sequence[str]) -> dict[str, Any]:
    """The answers, with nothing under these `keys` that the questions do not take as they now stand."""
    while True:
        questions = ask(answers)
        taken, _ = sorted_out(questions, answers)
        kept = {key: value for key, value in answers.items() if key not in keys}
        for path in dict.fromkeys(question.path for question in questions):
            kept = with_answer(kept, path, stored(questions, taken, path))
        if kept == answers:
            return kept
        answers = kept


def unanswered(questions: Sequence[Question], answers: Answers) -> list[str]:
    """The labels of the questions that must still be answered."""
    pairs = zip(questions, sorted_out(questions, answers)[0], strict=True)
    return [
        question.label for question, taken in pairs if len(taken) < question.takes and not question.optional
    ]


def checked(ask: Ask, answers: Answers, keys: Sequence[str]) -> dict[str, Any]:
    """The answers in the book's spelling. One under `keys` that is illegal, or not asked for, is refused."""
    legal = only_legal(ask, answers, keys)
    questions = ask(legal)
    taken, strays = sorted_out(questions, answers)
    for path, (given, *_) in strays.items():
        here = [(one, len(held)) for one, held in zip(questions, taken, strict=True) if one.path == path]
        _refuse(given, [one for one, _ in here], [one for one, held in here if held < one.takes])
    asked = {question.path for question in questions}
    for path in _paths({key: answers[key] for key in keys if key in answers}):
        if path not in asked and not unanswered(questions, legal):
            raise RulesError(
                f"{quoted(given_at(answers, path)[0])} answers nothing that is asked here ({path[-1]})."
            )
    return legal


def _paths(answers: Answers) -> Iterator[Path]:
    for key, value in answers.items():
        if isinstance(value, Mapping):
            yield from ((key, *path) for path in _paths(value))
        elif given_at(answers, (key,)):
            yield (key,)


def _refuse(given: str, questions: Sequence[Question], still_open: Sequence[Question]) -> None:
    for question in questions:
        if (question.own_words and not still_open) or _spelt(given, question):
            limit = f"{question.label} takes {counted(question.takes, 'choice')}"
            raise RulesError(
                f"{limit}{', all different' * (question.takes > 1)}, so {quoted(given)} is too many."
            )
    meant = still_open or questions
    choices = [choice for question in meant for choice in question.choices]
    one_of(given, choices, f"a choice for {' or '.join(question.label for question in meant)}")


def at_random(ask: Ask, answers: Answers, chance: Random) -> dict[str, Any]:
    """The answers, with a likely choice for each question that is still open."""
    while True:
        questions = ask(answers)
        for question, taken in zip(questions, sorted_out(questions, answers)[0], strict=True):
            free = [choice for choice in question.choices if choice not in taken]
            if len(taken) < question.takes and free:
                choice = chance.choice([one for one in free if one not in question.unlikely] or free)
                value = [*given_at(answers, question.path), choice] if question.listed else choice
                answers = with_answer(answers, question.path, value)
                break
        else:
            return dict(answers)
