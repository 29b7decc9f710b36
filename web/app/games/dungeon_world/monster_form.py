"""The monster questions, under the stat block and the danger that the answers give so far."""

from collections.abc import Sequence
from contextlib import suppress

from pyrules import RulesError
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.gm_actions import MakeMonster
from pyrules.games.dungeon_world.monster_questions import QUESTIONS, Answer, answers_in, figures

from ...widgets.basic import chip, group, hint
from ...widgets.danger import danger_of
from ...widgets.form import Form
from ...widgets.html import Html, Node, h, island


def monster_form(form: Form) -> Node:
    """The questions with figures come first, and the words that their answers call for last."""
    answers: Sequence[Answer] = ()
    with suppress(RulesError):  # The footer says why.
        answers = answers_in(form.record)
    return (
        answers and _so_far(form, answers),
        form.fields("name", "count"),
        [_pick_one(form, key) for key in ("organization", "size", "defense")],
        _pick_any(form, "known_for"),
        form.text("attack", "Its usual attack", placeholder="Claws, a spear, a spell"),
        _pick_any(form, "armaments"),
        _pick_any(form, "traits"),
        form.text("instinct", "Instinct: what does it want that makes trouble?", placeholder="To devour"),
        form.text("monster_moves", "Moves: what does it do? One to a line", lines=True),
        _reminder("Write a move about", [one.move for one in answers]),
        form.text("qualities", "Special qualities"),
        _reminder("Say", [one.quality for one in answers]),
        form.field("keep"),
    )


def _so_far(form: Form, answers: Sequence[Answer]) -> Html:
    # Without its words, so that typing them does not start the estimate again.
    monster = Creature.create({"name": "Monster", **figures(answers)})
    count = min(max(form.record.count, 1), MakeMonster.count.high)
    party = any(not one.foe for one in form.table.characters.values())
    block = h(
        "p",
        h("b", f"{form.record.attack or 'Attack'} ({monster.damage})"),
        " ",
        h(
            "small",
            h("b", f"{monster.max_hp} HP, {monster.armor} armor"),
            f" · {monster.tags} · {monster.attack_tags}",
        ),
        aria_label="Stat block",
        role="group",
    )
    danger = (
        danger_of(form.table, [monster] * count)
        if party
        else hint("With a party here, its danger shows too.")
    )
    return island("dw-so-far", "div.dw-so-far", block, danger)


def _label(answer: Answer) -> Node:
    return h("span", answer.label, " ", h("small", answer.effect))


def _pick_one(form: Form, key: str) -> Html:
    text, answers = QUESTIONS[key]
    labels = {name: _label(answer) for name, answer in answers.items()}
    return h("div.dw-answers", form.chips(key, text, labels, default=MakeMonster.fields[key].default))


def _pick_any(form: Form, key: str) -> Html:
    (text, answers), picked = QUESTIONS[key], form.listed(key)

    def pick(name: str) -> Html:
        rivals = {
            answers[name].instead_of,
            *(other for other in answers if answers[other].instead_of == name),
        }
        swapped = form.sets(key, [*(one for one in picked if one not in rivals), name], shown=False)
        action = form.toggles(key, name) if name in picked else swapped
        return chip(_label(answers[name]), action, pressed=name in picked)

    return h("div.dw-answers", group(f"{text} Pick any", map(pick, answers)))


def _reminder(lead: str, topics: Sequence[str]) -> Node:
    return any(topics) and hint(f"{lead} {'; '.join(filter(None, topics))}.")
