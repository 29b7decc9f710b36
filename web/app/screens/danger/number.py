"""Find the number: how many of one foe give a certain chance that someone goes down."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine import Table
from pyrules.simulation import MOST_FOES, FoeKind, NumberSearch

from ...state.app import App
from ...state.estimates import search
from ...widgets.basic import button, chip, group, hint
from ...widgets.danger import share
from ...widgets.events import tap
from ...widgets.html import Node, h
from .what_if import WhatIf, set_count

ONE_IN = (10, 4, 2)


def _seek(app: App, key: str, one_in: int) -> None:
    what_if = app.dialog_state(WhatIf)
    what_if.sought, what_if.one_in = key, one_in


def find_the_number(
    table: Table, what_if: WhatIf, kinds: Sequence[FoeKind], levers: Mapping[str, Any]
) -> Node:
    """The question as chips, and its answer once a chance has been picked."""
    kind = next((one for one in kinds if one.key == what_if.sought), max(kinds, key=what_if.count))
    one_in, name = what_if.one_in, kind.fresh.name
    which = [chip(one.fresh.name, tap(_seek, one.key, one_in), pressed=one is kind) for one in kinds]
    chances = [chip(f"1 in {n}", tap(_seek, kind.key, n), pressed=n == one_in) for n in ONE_IN]
    answer: Node = None
    if one_in:
        counts = {one.key: what_if.count(one) for one in kinds}  # As they are now: the search outlives them.
        job = search(table, kind, lambda n: what_if.foes(kinds, counts | {kind.key: n}), 1 / one_in, levers)
        answer = _answer(job.subject, kind, done=job.done) if job.subject else h("p", job.refusal)
    return (
        h("h3.form-section", "Find the number"),
        len(kinds) > 1 and group("Of which foe?", which),
        group(f"{name}: how many give this chance that someone goes down?", chances),
        len(kinds) > 1 and hint("The other foes stay in the fight."),
        answer and h("div.danger-found", answer),
    )


def _answer(found: NumberSearch, kind: FoeKind, *, done: bool) -> Node:
    if not found.done:
        return h("p", "This fight is too large to search here." if done else f"Trying {found.trying}…")
    enough, name = found.enough, kind.fresh.name
    chance = {
        number: share(tally.someone_down, tally.runs)
        for number in ((MOST_FOES,) if enough is None else (enough - 1, enough))
        if (tally := found.tally(number))
    }
    if enough is None:
        return h("p", f"Even {MOST_FOES} give only {chance[MOST_FOES]}.", role="status")
    if not enough:
        return h("p", f"None: the other foes alone give {chance[0]}.", role="status")
    below = enough - 1 in chance and f" With {enough - 1 or 'none'} it is {chance[enough - 1]}."
    return (
        h("p", "With ", h("b", f"{enough} × {name}"), f" it is {chance[enough]}.", below, role="status"),
        h("div.buttons", [button(f"Try {n}", tap(set_count, kind.key, n)) for n in chance if n]),
    )
