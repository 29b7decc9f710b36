"""The dialog: the answer, the foes and levers that move it, and what it assumes."""

from collections.abc import Mapping, Sequence
from typing import Any

from pyrules.engine import Table, Tactics, Targets, Toggle
from pyrules.simulation import MOST_FOES, FoeKind, Simulation

from ...state.app import App
from ...state.dialogs import dialog
from ...state.estimates import estimate
from ...widgets.basic import button, chip, group, hint, icon_button, notice
from ...widgets.danger import danger_summary
from ...widgets.events import Dialog, tap, typed
from ...widgets.html import Html, Node, h, island
from ...widgets.icons import icon
from .number import find_the_number
from .picker import open_picker
from .results import assumptions, cautions, details
from .what_if import WhatIf, choose_fight, levers_of, put_in_place, set_count, set_lever


def open_danger(app: App) -> None:
    """Open the dialog on the table's fight, or on the first prepared one if the table has no foes."""
    prepared = app.table.setup.prepared
    has_foes = bool(WhatIf().kinds(app.table))
    app.close_menus()
    app.show(_danger_dialog, WhatIf("" if has_foes or not prepared else prepared[0].name))


def _may_see(app: App, *_: object) -> bool:
    """It is the GM's, since at a live table a player's phone does not know a foe's numbers."""
    return app.has_table() and app.table.game.tactics is not None and app.owns("")


@dialog(needs=_may_see)
def _danger_dialog(app: App, what_if: WhatIf) -> Dialog:
    table, levers = app.table, levers_of(app)
    kinds = what_if.kinds(table)
    foes = what_if.foes(kinds)
    job = estimate(table, foes, levers) if foes else None
    simulation = job.subject if job else None
    rows = [_counter(kind, what_if.count(kind)) for kind in kinds]
    body = (
        table.setup.prepared and _fights(table, what_if),
        h("div.danger-answer", danger_summary(job) if job else hint("Add a foe to see the danger.")),
        island(
            "danger-foes",
            "div.danger-foes",
            rows,
            button([icon("plus"), "Try another foe"], tap(open_picker), "quiet"),
        ),
        island("danger-details", "div.fields", simulation and (cautions(simulation), details(simulation))),
        table.game.tactics and _levers(table, table.game.tactics(), levers, simulation),
        island("danger-number", "div.fields", simulation and find_the_number(table, what_if, kinds, levers)),
        island("danger-tactics", "div.fields", simulation and assumptions(simulation)),
    )
    return Dialog("How dangerous?", body, _footer(what_if, kinds), what_if.fight, tall=True)


def _fights(table: Table, what_if: WhatIf) -> Html:
    names = {"": "At the table"} | {fight.name: fight.name for fight in table.setup.prepared}
    chips = [
        chip(text, tap(choose_fight, name), pressed=name == what_if.fight) for name, text in names.items()
    ]
    return h("div.chips", chips, role="group", aria_label="Which fight")


def _counter(kind: FoeKind, count: int) -> Html:
    name, key, really = kind.fresh.name, kind.key, len(kind.members)
    fewer = icon_button("minus", f"One {name} fewer", tap(set_count, key, count - 1), disabled=not count)
    full = count >= max(MOST_FOES, really)
    more = icon_button("plus", f"One {name} more", tap(set_count, key, count + 1), disabled=full)
    change = f"{count - really} added" if count > really else f"{really - count} left out"
    label = h("span", name, " ", count != really and h("small", change))
    return h("div.counter", label, h("span.stepper", fewer, h("b", count, role="status"), more))


def _levers(table: Table, tactics: Tactics, levers: Mapping[str, Any], simulation: Simulation | None) -> Node:
    party = [one for one in table.characters.values() if not (one.foe or tactics.is_down(one))]
    controls: list[Node] = []
    for key, field in tactics.fields.items():
        if isinstance(field, Toggle):
            on = levers.get(key, tactics.get(key))
            box = h("input.switch", typed(set_lever, key), type="checkbox", checked=on)
            controls += [h("label.field.inline", h("span", field.label), box), hint(field.hint)]
        elif isinstance(field, Targets) and party:
            chosen = set(levers.get(key, ()))
            chips = [
                chip(one.name, tap(set_lever, key, sorted(chosen ^ {one.id})), pressed=one.id in chosen)
                for one in party
            ]
            controls += [group(field.label, chips), hint(field.hint)]
    warnings = simulation and [notice(text) for text in simulation.lever_warnings]
    heading = h("h3.form-section", "What if")
    return controls and island("danger-levers", "div.fields", heading, controls, warnings)


def _footer(what_if: WhatIf, kinds: Sequence[FoeKind]) -> Node:
    if not what_if.differs(kinds):
        return kinds and hint(
            "Real players do better than this. Nothing here changes the table unless you say so."
        )
    label = "Save to this fight" if what_if.fight else "Put on the table"
    empty = bool(what_if.fight) and not what_if.foes(kinds)
    return h(
        "div.buttons",
        button("Reset", tap(choose_fight, what_if.fight)),
        button(label, tap(put_in_place), "primary", disabled=empty),
    )
