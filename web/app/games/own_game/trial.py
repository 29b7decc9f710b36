"""A sample character under the definition as it is typed, and trial hits on them.

The hits are kept with their dice's seeds, and played again at each change, so their results stay current.
"""

from collections.abc import Mapping
from typing import Any

from pyrules import RulesError
from pyrules.dice import RandomDice
from pyrules.engine import Table
from pyrules.frontend import MissingError, Outcome, resolve, table_with
from pyrules.games.own_game.character import Figure, rules_of
from pyrules.games.own_game.definition import Definition

from ...drafts.values import cleaned_fields
from ...state.app import App
from ...storage import new_id
from ...widgets.basic import badges, button, hint
from ...widgets.events import tap, typed
from ...widgets.form import Form
from ...widgets.html import Html, Node, h, island
from .rows import ROOT
from .sheet import picture

SAMPLE = "Sam"
USUAL = {"damage": "d8", "armor": "0"}
MOST_ACTIONS = 30


def trial(form: Form) -> Html:
    """The sample sheet, the last trial's arithmetic, and the controls for another."""
    state = form.draft.form.trial
    ready = False
    try:
        body, ready = _sample(*_played(form, state)), True
    except MissingError as missing:
        body = hint(f"It is waiting for: {missing.label}")
    except RulesError as error:
        body = hint(str(error))
    again = bool(state.get("actions")) and button("Start over", tap(_start_over), "quiet")
    hit = button(f"Hit {SAMPLE}", tap(_try, None), disabled=not ready)
    controls = h(
        "div.own-try", _box(state, "damage", "Trial damage"), _box(state, "armor", f"{SAMPLE}'s armor"), hit
    )
    head = h("div.own-entry-head", h("h3", "Sample sheet"), again)
    return island("own-trial", "section.fields.own-trial", head, body, controls)


def _played(form: Form, state: Mapping[str, Any]) -> tuple[Table, Outcome | RulesError | None]:
    if form.outcome:
        game = form.outcome.table.game
    else:  # The sample need not wait for the game's name.
        game = form.table.game.defined_by(
            cleaned_fields(Definition, form.value(ROOT, {})) | {"name": "Sample"}
        )
    table = table_with(game, {SAMPLE: {"armor": state.get("armor") or None}})
    last: Outcome | RulesError | None = None
    for seed, action in state.get("actions", ()):
        try:
            last = resolve(table, {**action, "who": SAMPLE}, RandomDice(seed))
            table = last.table
        except RulesError as error:
            last = error
    return table, last


def _sample(table: Table, last: Outcome | RulesError | None) -> Node:
    (figure,) = table.named([SAMPLE], Figure)
    offers = [offer for prompt in table.prompts(figure) for offer in prompt.offers]
    rests = [] if figure.is_out() or last is None else rules_of(table.game).rests
    buttons = [button(offer.label, tap(_try, offer.action), "primary") for offer in offers]
    buttons += [button(rest.name, tap(_try, {"do": "rest", "name": rest.name})) for rest in rests]
    if isinstance(last, Outcome):
        result: Node = h(
            "ol.steps", [h("li", step.text) for step in last.steps], aria_label="Trial arithmetic"
        )
    else:
        result = last and hint(str(last))
    return (
        h("p", h("b", SAMPLE), " ", badges(figure.badges())),
        picture(figure),
        h("div", result, role="status"),
        buttons and h("div.buttons", buttons),
    )


def _box(state: Mapping[str, Any], key: str, label: str) -> Html:
    id_ = f"own-trial-{key}"
    box = h("input", typed(_note, key), type="text", id=id_, value=state.get(key, ""), placeholder=USUAL[key])
    return h("div.field", h("label", label, for_=id_), box)


def _note(app: App, key: str, value: object) -> None:
    app.put_draft(app.draft.with_form(trial={**app.draft.form.trial, key: value}))


def _try(app: App, action: Mapping[str, Any] | None) -> None:
    state = app.draft.form.trial
    done = state.get("actions", [])
    if len(done) >= MOST_ACTIONS:
        raise RulesError(f"A trial has {MOST_ACTIONS} steps at most. Tap “Start over”.")
    hit = {"do": "take_damage", "damage": state.get("damage") or USUAL["damage"]}
    _note(app, "actions", [*done, [new_id(), action or hit]])
    app.cues.reveal = "own-trial"


def _start_over(app: App) -> None:
    _note(app, "actions", [])
