"""The questions that the game leaves open, and this table's answers."""

from pyrules.engine import Ruling
from pyrules.frontend import Outcome

from ..state.app import App
from ..state.dialogs import dialog
from ..widgets.basic import button, chip, group, hint, notice
from ..widgets.events import Dialog, does, shows, tap
from ..widgets.html import Html, Node, h

OVERRULE = "You can still overrule a hit, or edit a sheet."


@dialog(needs=App.has_table)
def rulings_dialog(app: App) -> Dialog:
    """Every ruling of the game."""
    rulings = app.table.game.rulings
    fixed = [_ruling(app, ruling) for ruling in rulings if len(ruling.answers) == 1]
    body = (
        hint(
            "The game leaves these open, so they are not its own rules. A change affects later actions only."
        ),
        _whose(app),
        [_ruling(app, ruling) for ruling in rulings if len(ruling.answers) > 1],
        fixed and (h("h3.form-section", "Fixed rulings"), hint(OVERRULE), fixed),
    )
    return Dialog("Rulings", h("div.fields", body), subtitle=app.table.setup.name)


@dialog(needs=App.has_table)
def ruling_dialog(app: App, id_: str) -> Dialog:
    """The ruling that a step rests on. Over a form, it shows what that form now comes to."""
    ruling = app.table.game.ruling(id_)
    if ruling is None:  # An add-on has dropped it since the step was logged.
        return rulings_dialog(app)
    if len(ruling.answers) == 1:
        note = f"It has no setting. {OVERRULE}"
    else:
        which = "this" if app.open_forms else "the next"
        note = f"The answer holds for the whole table, from {which} action on."
    body = (
        _ruling(app, ruling),
        hint("The game leaves this open. ", note),
        len(ruling.answers) > 1 and _whose(app),
    )
    buttons = (
        button("All rulings", shows(rulings_dialog), "quiet"),
        button("Done", tap(App.close), "primary", id="primary", data_key="Enter"),
    )
    return Dialog("Ruling", h("div.fields", body), (_result(app), h("div.buttons", buttons)))


def _result(app: App) -> Node:
    if not app.open_forms:
        return None
    outcome = app.draft.preview(app.table)
    words = outcome.complete and outcome.headline if isinstance(outcome, Outcome) else str(outcome)
    return h("p.verdict", words and h("b", words), role="status")


def _may_set(app: App) -> bool:
    return app.live is None or app.live.peer.is_host


def _whose(app: App) -> Node:
    return not _may_set(app) and notice("At a live table, only the GM sets rulings. Ask them to change one.")


def _ruling(app: App, ruling: Ruling) -> Html:
    if len(ruling.answers) == 1:
        return h("div.ruling-entry", h("p", h("b", ruling.question), " ", ruling.answers[ruling.default]))
    chosen = app.table.ruling(ruling.id)
    answers = [
        chip(
            (text, key == ruling.default and h("small", " (default)")),
            {} if key == chosen else does("set_table", rulings={ruling.id: key}),
            pressed=key == chosen,
            disabled=key != chosen and not _may_set(app),
        )
        for key, text in ruling.answers.items()
    ]
    return h("div.ruling-entry", group(ruling.question, answers))
