"""The questions that the game leaves open, and this table's answers."""

from pyrules.engine import Ruling

from ..state import App
from ..ui import controls
from ..ui.commands import Sheet, does, sheet
from ..ui.html import Html, h
from ..ui.widgets import chip, hint


@sheet
def rulings_sheet(app: App, sought: str = "") -> Sheet:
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
    return Sheet("Rulings", h("div.fields", body), subtitle=app.table.setup.name)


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
        content = controls.group(ruling.question, answers)
    found = {"class_": "sought", "data-focus": True, "tabindex": -1} if ruling.id == sought else {}
    return h("div.ruling-entry", content, found)
