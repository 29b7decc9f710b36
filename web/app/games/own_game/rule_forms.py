"""The builder's forms for triggers and rolls, and for the results that they share."""

from collections.abc import Mapping
from typing import Any

from pyrules.games.own_game.parts import WHEN, Band, Result

from ...widgets.basic import hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from .rows import names, statuses


def _select(form: Form, key: str, label: str, choices: Mapping[str, str]) -> Html:
    value = form.value(key, "")
    options = [
        h("option", name, value=one, selected=one == value)
        for one, name in {**choices, value: choices.get(value, value or "—")}.items()
    ]
    return h("div.field", h("label", label, for_=form.id(key)), h("select", options, form.binds(key)))


def _result(form: Form, *, asks: bool = False) -> Node:
    tallies, rolls = names(form, "tallies"), names(form, "rolls")
    return (
        form.text("status", "Set the status", placeholder="Such as dead, or wounded"),
        form.text("say", "Say", placeholder="A line for the player"),
        asks and bool(rolls) and form.chips("roll", "Ask for a roll", rolls),
        asks and not rolls and hint("To ask for a roll, first add it in the next section."),
        bool(tallies) and form.chips("mark", "Mark a tally", tallies),
        bool(form.value("mark")) and form.field("marks"),
        (not asks or form.value("regain") is not None) and form.field("regain"),
    )


def trigger_in_words(form: Form, row: Mapping[str, Any]) -> str:
    """A trigger as it is typed, in a line such as "HP reaches 0: dying"."""
    pool = names(form, "pools").get(row.get("pool", ""), "A pool")
    whose = {"party": "The party's ", "foes": "A foe's "}.get(row.get("only", ""), "")
    roll, tally = (
        names(form, "rolls").get(row.get("roll", "")),
        names(form, "tallies").get(row.get("mark", "")),
    )
    result = ", ".join(filter(None, (row.get("status"), roll, tally and f"mark {tally}"))) or row.get("say")
    return f"{whose}{pool} {WHEN.get(row.get('when', ''), '')}: {str(result or 'nothing yet')[:40]}"


def trigger(form: Form) -> Node:
    """What happens to which pool, and what comes of it."""
    return (
        form.chips("pool", "When", names(form, "pools"), default=""),
        _select(form, "when", "What happens to it", WHEN),
        form.field("only"),
        _result(form, asks=True),
    )


def asked_roll(form: Form) -> Node:
    """A roll that a trigger or a status asks for."""
    during = {status: status for status in (*statuses(form), *form.listed("during"))}
    return roll(
        form,
        form.chips("stat", "With", names(form, "pools", "stats")),
        bool(during) and form.chips("during", "Ask again and again while", during),
    )


def roll(form: Form, *more: Node) -> Node:
    """The dice, and how they are read."""
    ways = {False: "Add the stat", True: "Roll the stat or under"}
    if form.value("under"):
        sides = {"success": "On a success", "failure": "On a failure"}
        results: Node = [_framed(label, _result(form.at(key, Result))) for key, label in sides.items()]
        results = form.field("naturals"), results
    else:
        results = _bands(form)
    name = form.text("name", "Name", placeholder="Such as Save")
    return name, form.field("dice"), more, form.chips("under", "How it is read", ways, default=False), results


def _framed(label: str, body: Node, tool: Node = None) -> Html:
    head = h("div.own-entry-head", h("b", label), tool)
    return h("div.fields.own-result", head, body, role="group", aria_label=label)


def _bands(form: Form) -> Node:
    count, bands = len(form.listed("bands")), []
    for at in range(count):
        band, label = form.at(("bands", at), Band), f"Result {at + 1}"
        fields = band.field("from", "On a total of at least"), band.field("grade"), _result(band)
        bands.append(_framed(label, fields, form.remover(("bands", at), label.lower())))
    return (
        bands,
        hint("The highest result that the total reaches counts. One with no number takes all lower totals."),
        h("div.buttons", form.adder("Add a result", ("bands", count), {}, ("bands", count, "from"))),
    )
