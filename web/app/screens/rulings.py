"""The questions that the game leaves open, and this table's answers."""

from pyrules.engine import Ruling

from ..state.app import App
from ..state.dialogs import dialog
from ..widgets.basic import chip, group, hint
from ..widgets.events import Dialog, does
from ..widgets.html import Html, h


@dialog(needs=App.has_table)
def rulings_dialog(app: App, sought: str = "") -> Dialog:
    """Every ruling of the game. The one that is `sought` gets the focus."""
    rulings = app.table.game.rulings
    settings = [_ruling(app, ruling, sought) for ruling in rulings if len(ruling.answers) > 1]
    fixed = [_ruling(app, ruling, sought) for ruling in rulings if len(ruling.answers) == 1]
    body = (
        hint(
            "The game leaves these open, so they are not its own rules. A change affects later actions only."
        ),
        settings,
        fixed
        and (
            h("h3.form-section", "Fixed rulings"),
            hint("You can still overrule a hit, or edit a sheet."),
            fixed,
        ),
    )
    return Dialog("Rulings", h("div.fields", body), subtitle=app.table.setup.name)


def _ruling(app: App, ruling: Ruling, sought: str) -> Html:
    if len(ruling.answers) == 1:
        content = h("p", h("b", ruling.question), " ", ruling.answers[ruling.default])
    else:
        answers = [
            chip(
                (text, key == ruling.default and h("small", " (default)")),
                does("set_table", rulings={ruling.id: key}),
                pressed=key == app.table.ruling(ruling.id),
            )
            for key, text in ruling.answers.items()
        ]
        content = group(ruling.question, answers)
    found = {"class_": "sought", "data-focus": True, "tabindex": -1} if ruling.id == sought else {}
    return h("div.ruling-entry", content, found)
