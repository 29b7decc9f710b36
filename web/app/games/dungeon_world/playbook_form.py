"""Making a character from a playbook, by tapping alone."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from pyrules.engine import Table
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import CLASSES, STATS
from pyrules.games.dungeon_world.creation import class_fields
from pyrules.games.dungeon_world.end_of_session import party_of
from pyrules.games.dungeon_world.new_hero import (
    ASKED,
    first_moves,
    questions,
    races_of,
    suggested_scores,
    surprise,
)
from pyrules.games.dungeon_world.playbooks import PLAYBOOKS
from pyrules.games.dungeon_world.questions import Answers, Question, at_random, only_legal, plain, with_answer
from pyrules.games.dungeon_world.starting_gear import OUTFITS

from ...state import drafting
from ...state.app import App
from ...widgets.basic import button, chip, group, hint
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ...widgets.icons import icon
from . import book_words
from .asking import Asking
from .bonds import bond_lines, bond_questions, companions, names_in
from .creation import score_tiles

PAPER = "Copy from paper"


def playbook_form(form: Form) -> Node:
    """The class first, and then all that its playbook asks, in the book's order."""
    answers, class_ = form.draft.action, form.value("class")
    paper = button(PAPER, tap(_to_paper, class_ or Creature.class_.default), "quiet")
    if class_ not in PLAYBOOKS:
        return (
            _classes(form),
            _surprise_button("Surprise me"),
            book_words.status() or hint("One tap makes a whole character, ready to play."),
            paper,
        )
    bonds = bond_questions(class_, names_in(form, class_))
    asking = Asking(form, [*questions(answers), *_in_words(form.table, answers), *bonds], _answer)
    return (
        _classes(form),
        _who(asking, class_),
        _section("Scores"),
        score_tiles(form),
        any(not form.value(stat) for stat in STATS)
        and button("Place them for me", form.updates(suggested_scores(answers)), "quiet"),
        _moves(asking, class_),
        _section("Gear"),
        hint(f"You start with: {OUTFITS[class_].given.replace(' + ', ', ')}."),
        asking.controls(asking.under("gear"), class_),
        _section("Bonds"),
        bond_lines(
            form,
            class_,
            bonds,
            lambda line, bond: asking.chip(line, bond, line.choices[bond], aria_label=bond),
        ),
        _surprise_button("Surprise me with the rest"),
        paper,
    )


def _surprise_button(label: str) -> Html:
    """It waits for the book's names, unless they cannot be had."""
    waits = not (book_words.is_loaded() or book_words.failure())
    return button([icon("dice"), label], tap(_surprise), "wide", disabled=waits)


def _section(title: str) -> Html:
    return h("h3.form-section", title)


def _classes(form: Form) -> Node:
    chosen = form.value("class")

    def pick(name: str) -> Html:
        action = (
            form.shows(tap(_answer, ["class"], name), "class") if name in PLAYBOOKS else tap(_to_paper, name)
        )
        return chip(name.capitalize(), action, pressed=name == chosen)

    figures = CLASSES.get(chosen)
    return (
        group("Class", map(pick, sorted(CLASSES, key=lambda name: name not in PLAYBOOKS))),
        figures and hint(f"{figures.die} damage, and {figures.hp} + Constitution HP."),
    )


def _who(asking: Asking, class_: str) -> Node:
    race, alignment, name = (asking.under(key)[0] for key in ("race", "alignment", "name"))
    moves = {one: words.text for one in race.choices if (words := book_words.move_words(class_, one))}
    looks = asking.under("look")
    chosen = sum(len(asking.answers(row)) for row in looks)
    rows = [h("div.chips", [asking.chip(row, look) for look in row.choices]) for row in looks]
    return (
        asking.control(race, moves),
        asking.control(name),
        book_words.status(),
        rows
        and h(
            "fieldset.field.dw-asked.dw-looks", asking.legend("Look", chosen, len(rows), optional=True), rows
        ),
        asking.control(alignment, book_words.playbook_words(class_).alignments),
    )


def _moves(asking: Asking, class_: str) -> Node:
    moves = {move.name: book_words.move_words(class_, move.name) for move in first_moves(class_, "")}
    book = asking.under("spellbook")
    return (
        _section("Starting moves"),
        hint(" · ".join(moves)),
        asking.reading("moves", "Read these moves", moves),
        asking.controls([*asking.under("signature", "companion", "picks"), *book], class_),
        [asking.spells(one, class_, readable=not book) for one in asking.under("prepared")],
    )


def _names(answers: Answers) -> Sequence[str]:
    """The book's names for this class and race."""
    return book_words.playbook_words(answers.get("class", "")).names.get(answers.get("race", ""), ())


def _in_words(table: Table, answers: Answers) -> list[Question]:
    """The name and the look, whose choices are the book's words, and not rules."""
    taken = {one.name for one in table.characters.values()}
    names = plain([name for name in _names(answers) if name not in taken])
    looks = book_words.playbook_words(answers["class"]).looks
    return [
        Question(("name",), "Name", names, listed=False, own_words=True),
        *(Question(("look",), "Look", plain(row), optional=True) for row in looks),
    ]


def _answer(app: App, path: Sequence[str], value: object) -> None:
    """Whatever the new answer rules out is dropped. A name that was typed stays."""
    before = app.draft.action
    answers = only_legal(questions, with_answer(before, tuple(path), value), ASKED)
    if len(races := races_of(answers["class"])) == 1:
        answers["race"] = races[0]
    if answers["class"] != before.get("class"):
        answers = only_legal(lambda so_far: _in_words(app.table, so_far), answers, ("look", "bonds"))
    if answers.get("name") in {*_names(before)} - {*_names(answers)}:
        del answers["name"]
    _put(app, answers)


def _put(app: App, action: Mapping[str, Any]) -> None:
    app.put_draft(app.draft.but(action=action).with_form(touched=True))


def _surprise(app: App) -> None:
    """With nothing chosen yet it makes the character. Otherwise it fills in the form, to be looked over."""
    draft, table, chance = app.draft, app.table, Random()
    answers = surprise(draft.action, chance, {one.class_ for one in party_of(table)})
    answers = at_random(lambda so_far: _in_words(table, so_far), answers, chance)
    lines, names = list(book_words.playbook_words(answers["class"]).bonds), companions(table, "", ())
    chance.shuffle(lines)
    bonds = [line.replace(book_words.BLANK, name) for line, name in zip(lines, names, strict=False)]
    fallback = {"name": answers["class"].capitalize(), "bonds": bonds}
    _put(app, fallback | {key: value for key, value in answers.items() if value})
    if not draft.action.get("class"):
        drafting.apply(app)


def _to_paper(app: App, class_: str) -> None:
    """The quick form takes over what it has a place for."""
    old = app.draft
    kept = {key: old.action[key] for key in ("name", *STATS, "race", "alignment") if old.action.get(key)}
    same = old.action.get("class") == class_
    kept = {key: value for key, value in kept.items() if same or key not in ("race", "alignment")}
    drafting.swap(app, {"do": "add", "set": class_fields(class_) | kept})
    app.put_draft(app.draft.with_form(title=PAPER, touched=old.form.touched))
