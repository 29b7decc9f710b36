"""The dice of an action's form: naming them, entering real ones, and clearing them."""

from pyrules.engine import counted
from pyrules.frontend import Forecast, Outcome, PendingRoll, RollName

from ..state import drafting
from ..state.app import App
from ..widgets.basic import button
from ..widgets.events import tap, typed
from ..widgets.form import Form
from ..widgets.html import Html, Node, h

MOST_FACE_BUTTONS = 20


def roll_names(form: Form, odds: Forecast | None) -> list[RollName]:
    """The rolls that can have advantage: those so far, and those that the odds see coming."""
    if not (form.outcome and form.draft.kind(form.table).takes_house_rule):
        return []
    return list(dict.fromkeys((*form.outcome.roll_names, *(odds.roll_names if odds else ()))))


def real_dice(form: Form, pending: PendingRoll) -> Html:
    """The buttons or the box for the next die that was rolled at the table."""
    _, sides, entered = pending.die
    total = pending.dice_count
    which = f"d{sides}" + (f", die {len(entered) + 1} of {total}" if total > 1 else "")
    if sides <= MOST_FACE_BUTTONS:
        faces: Node = [
            h("button.face", face, tap(drafting.enter_face, face), aria_label=f"d{sides} shows {face}")
            for face in range(1, sides + 1)
        ]
    else:
        numeric = {"id": "die", "type": "text", "inputmode": "numeric", "data-force": True}
        box = h(
            "input", typed(_type_die), numeric, value=form.draft.form.die, aria_label=f"The d{sides} shows"
        )
        faces = box, button("Enter die", tap(drafting.enter_face))
    stale = form.table.setup.show_odds and ". The odds are those before the first die."
    so_far = entered and h("p.hint", "So far: ", ", ".join(map(str, entered)), stale)
    legend = h("legend", f"{pending.label} · real dice ({which})")
    return h("fieldset.field.real-dice", legend, h("div.faces", faces, data_sides=sides), so_far)


def dice_called(pending: PendingRoll) -> str:
    """What the Roll button says that it rolls."""
    dice = pending.expression
    called = pending.called or (str(dice) if len(str(dice)) <= 16 else counted(len(dice.dice), "die", "dice"))
    return "twice" if len(pending.throws) == 1 else called


def clear_dice(app: App) -> None:
    """An overruled number and the answers were about the dice that fell."""
    outcome = app.draft.preview(app.table)
    asked = [question.parameter for question in outcome.questions] if isinstance(outcome, Outcome) else []
    app.put_draft(app.draft.without("final", *asked).but(faces={}))


def _type_die(app: App, text: str) -> None:
    app.put_draft(app.draft.with_form(die=text))
