"""Bonds from a playbook's lines, each filled in with a companion's name."""

import re
from collections.abc import Callable, Iterable, Sequence

from pyrules.engine import Table
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.end_of_session import party_of
from pyrules.games.dungeon_world.questions import Question

from ...state import editing
from ...widgets.basic import chip, hint
from ...widgets.events import typed
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from .book_words import BLANK, SUMMARY, playbook_words


def companions(table: Table, class_: str, bonds: Iterable[str], own_id: str = "") -> list[str]:
    """The names of the others at this table, and of those whom the bonds name, who may be on other phones."""
    patterns = ["(.+?)".join(map(re.escape, line.split(BLANK))) for line in playbook_words(class_).bonds]
    named = [found[1] for bond in bonds for one in patterns if (found := re.fullmatch(one, bond or ""))]
    return list(dict.fromkeys([*(one.name for one in party_of(table) if one.id != own_id), *named]))


def bond_questions(class_: str, names: Sequence[str]) -> list[Question]:
    """A question for each of a playbook's lines. A choice is the whole sentence, noted with its name."""
    return [
        Question(("bonds",), line, {line.replace(BLANK, name): name for name in names}, optional=True)
        for line in playbook_words(class_).bonds
        if names
    ]


def names_in(form: Form, class_: str, own_id: str = "") -> list[str]:
    """The names that a form can fill a blank with, including one that has been typed."""
    typed_name = form.draft.form.search.strip()
    return [*companions(form.table, class_, form.listed("bonds"), own_id), *filter(None, [typed_name])]


def bond_lines(
    form: Form, class_: str, lines: Sequence[Question], name_chip: Callable[[Question, str], Html]
) -> Node:
    """Each line with a chip for each name, and a box for someone who is not at this table."""
    words, id_ = playbook_words(class_), form.id("bond with")
    box = h("input", typed(editing.search), id=id_, type="text", value=form.draft.form.search, maxlength=100)
    rows = [
        h(
            "fieldset.field.dw-bond",
            h("legend", line.label),
            h("div.chips", [name_chip(line, bond) for bond in line.choices]),
        )
        for line in lines
    ]
    absent = h("div.field", h("label", "A companion who plays on another phone", for_=id_), box)
    listed = rows, rows and words.bonds_summarised and hint(f"{SUMMARY}.")
    if any(one is not form.who for one in party_of(form.table)):
        return words.bonds and (listed, absent)
    alone = hint("Nobody else is at this table yet. Bonds can be added from the sheet as they join.")
    return words.bonds and (alone, absent, listed)


def bonds_form(form: Form) -> Node:
    """An edit of the bonds: the playbook's lines to tap, and every bond as text to change."""
    hero: Creature = form.record
    held = form.listed("bonds")

    def name_chip(line: Question, bond: str) -> Html:
        return chip(line.choices[bond], form.toggles("bonds", bond), pressed=bond in held, aria_label=bond)

    lines = bond_questions(hero.class_, names_in(form, hero.class_, hero.id))
    return bond_lines(form, hero.class_, lines, name_chip), form.field("bonds", "Your bonds")
