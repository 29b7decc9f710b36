"""The forms that take up a playbook for an existing character, and that change a move's picks."""

from collections.abc import Sequence

from pyrules.games.dungeon_world.adoption import race_question
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.picks import ASKED, move_questions
from pyrules.games.dungeon_world.playbooks import class_move, find_move
from pyrules.games.dungeon_world.questions import only_legal, with_answer
from pyrules.games.dungeon_world.recognition import matches, swap

from ...state import drafting
from ...state.app import App
from ...widgets.basic import hint
from ...widgets.form import Form
from ...widgets.html import Node
from ..shared import alone
from . import book_words
from .asking import Asking
from .swapping import book_text


def open_adoption(app: App, who: str) -> None:
    """The rules have no words, so they are told which typed entries say nothing but the book's."""
    (hero,) = app.table.named([who], Creature)
    typed = [match for match in matches(hero) if match.key in ("moves", "spells") and match.entry.get("text")]
    copied = [match.entry.name for match in typed if "notes" not in swap(hero, [match], book_text).changes]
    drafting.begin(app, {"do": "adopt_playbook", "who": who, "copied": copied})


def adoption_form(form: Form) -> Node:
    """The race, since all else follows from the class."""
    form.tells("copied")
    if (hero := alone(form, Creature)) is None:
        return None
    race = race_question(hero)
    moves = {one: words.text for one in race.choices if (words := book_words.move_words(hero.class_, one))}
    return (
        hint(
            "The book’s moves then count by themselves. Scores, gear and all that you wrote stay as they are."
        ),
        Asking(form, [race]).control(race, moves),
    )


def picks_form(form: Form) -> Node:
    """What can be picked for one move, with the move's words a tap away."""
    hero = alone(form, Creature)
    move = hero and find_move(form.value("move", ""), hero.class_)
    if not (hero and move):
        return form.field("move")
    form.tells("move")
    questions = move_questions(move, hero, form.draft.action)
    words = book_words.shown(book_words.move_words(move.class_, move.name))
    return form.more(words, label=f"Read {move.name}"), Asking(form, questions, _answer).controls(
        [question for question in questions if question.choices or question.own_words], hero.class_
    )


def _answer(app: App, path: Sequence[str], value: object) -> None:
    """Whatever the new answer rules out is dropped."""
    draft = app.draft
    (hero,) = app.table.named(draft.who, Creature)
    move, answers = (
        class_move(draft.action["move"], hero.class_),
        with_answer(draft.action, tuple(path), value),
    )
    legal = only_legal(lambda so_far: move_questions(move, hero, so_far), answers, ASKED)
    app.put_draft(draft.but(action=legal).with_form(touched=True))
