"""A playbook's questions as a form's controls: chips, or rows where each choice has something to read."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pyrules.games.dungeon_world.playbooks import find_spell
from pyrules.games.dungeon_world.questions import BEING_TYPED, Question, sorted_out, stored

from ...drafts.values import Path
from ...state import editing
from ...state.app import App
from ...widgets.basic import chip, hint
from ...widgets.events import tap, typed
from ...widgets.form import Form
from ...widgets.html import Attributes, Html, Node, h, island
from . import book_words
from .picking import option

LONGEST_CHIP = 30


class Asking:
    """Questions with the answers that a form holds. A tap calls `handler(app, path, value)`."""

    def __init__(
        self, form: Form, questions: Sequence[Question], handler: Callable[..., None] = editing.change
    ) -> None:
        self.form, self.questions, self.handler = form, questions, handler
        answers = {question.path[0]: form.value(question.path[0]) for question in questions}
        self.taken = sorted_out(questions, answers)[0]

    def under(self, *keys: str) -> list[Question]:
        """The questions whose answers are under these keys."""
        return [question for question in self.questions if question.path[0] in keys]

    def answers(self, question: Question) -> list[str]:
        """What has been chosen for a question."""
        return self.taken[self.questions.index(question)]

    def control(self, question: Question, notes: Mapping[str, Node] = {}) -> Html:
        """A question with its choices. `notes` stand in for those that it has."""
        chosen, notes = self.answers(question), notes or question.choices
        in_rows = any(notes.values()) or max(map(len, question.choices), default=0) > LONGEST_CHIP

        def choices(names: Sequence[str]) -> Html:
            if not in_rows:
                return h("div.chips", [self.chip(question, name) for name in names])
            return h("div.dw-options", [self._row(question, name, notes.get(name)) for name in names])

        box = question.own_words and self._box(question)
        return h(
            "fieldset.field.dw-asked",
            self.legend(question.label, len(chosen), question.takes, optional=question.optional),
            choices(list(question.choices)),
            box,
        )

    def controls(self, questions: Sequence[Question], own_class: str) -> Node:
        """The usual control for each question."""
        return [self.spells(one, own_class) if one.of_spells else self.control(one) for one in questions]

    def spells(self, question: Question, own_class: str, *, readable: bool = True) -> Node:
        """A choice of spells, with their words a tap away. Those of other levels are folded."""
        chosen = self.answers(question)
        likely = [name for name in question.choices if name not in question.unlikely]
        others = [
            self.chip(question, name, (name, " ", h("small", question.choices[name])))
            for name in question.unlikely
            if name in question.choices
        ]
        spells = filter(None, (find_spell(name, own_class) for name in dict.fromkeys((*likely, *chosen))))
        words = {spell.name: book_words.spell_words(spell.class_, spell.name) for spell in spells}
        return (
            h(
                "fieldset.field.dw-asked",
                self.legend(question.label, len(chosen), question.takes),
                h("div.chips", [self.chip(question, name) for name in likely]),
                not question.choices and hint("Fill the spellbook first."),
            ),
            others and self.form.more(h("div.chips", others), label="Spells of other levels"),
            readable and bool(words) and self.reading(question.label, "Read these spells", words),
        )

    def reading(self, key: str, label: str, entries: Mapping[str, book_words.Words | None]) -> Html:
        """A fold with the words of some moves or spells. `key` tells it from the form's other folds."""
        body = [(h("h4", name), book_words.shown(words)) for name, words in entries.items()]
        summary = h("summary", h("span", label))
        return island(self.form.id(f"read {key}"), "details.more", summary, h("div.dw-read", body))

    @staticmethod
    def legend(label: str, chosen: int, count: int = 1, *, optional: bool = False) -> Html:
        """A question's label, and how much of it is left."""
        if chosen >= count:
            return h("legend", label, h("small.dw-done", " ✓", aria_hidden=True))
        left = f"choose {count - chosen} more" if chosen else f"choose {'one' if count == 1 else count}"
        return h("legend", label, " ", h("small", "optional") if optional else h("small.dw-open", left))

    def chip(self, question: Question, name: str, label: Node = None, **attributes: Any) -> Html:
        """One choice as a chip."""
        pressed = name in self.answers(question)
        return chip(label or name, self._toggles(question, name), pressed=pressed, **attributes)

    def _row(self, question: Question, name: str, note: Node) -> Html:
        label = name, note and (" ", h("small", note))
        return option(label, self._toggles(question, name), pressed=name in self.answers(question))

    def _toggles(self, question: Question, name: str) -> Attributes:
        """One more than the question takes pushes out the one that was chosen first."""
        chosen = self.answers(question)
        after = (
            [one for one in chosen if one != name] if name in chosen else [*chosen, name][-question.takes :]
        )
        action = tap(self.handler, self.form.path(question.path), self._stored(question, after))
        return self._showing(action, question, name) if name in chosen else action

    def _stored(self, question: Question, chosen: Sequence[str]) -> Any:
        taken = [
            chosen if one is question else held for one, held in zip(self.questions, self.taken, strict=True)
        ]
        return stored(self.questions, taken, question.path)

    def _showing(self, control: Attributes, question: Question, answer: str) -> Attributes:
        rows = self.form.listed(question.path)
        at = (rows.index(answer),) if question.listed and answer in rows else ()
        return self.form.shows(control, (*question.path, *at))

    def _box(self, question: Question) -> Html:
        text = "".join(self.answers(question))
        around = self._stored(question, [""]) if question.listed else None
        action = typed(_type, self.form.path(question.path), around)
        return h(
            "input",
            self._showing(action, question, text) if text else action,
            {"id": self.form.id((*question.path, question.label)), "data-force": True},
            type="text",
            value=text.removesuffix(BEING_TYPED),
            autocomplete="off",
            aria_label=question.label,
            placeholder="Or type your own" if question.choices else None,
        )


def _type(app: App, path: Path, around: Sequence[str] | None, text: str) -> None:
    """In a list, the text takes the empty place among the other questions' answers."""
    listed = [one or text + BEING_TYPED for one in around or () if one or text.strip()]
    editing.change(app, path, text if around is None else listed)
