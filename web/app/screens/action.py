"""The sheet in which any action is filled in, rolled, shown and applied."""

from pyrules.engine import Hit, counted, names
from pyrules.engine.forecast import Forecast
from pyrules.engine.outcome import Outcome, PendingRoll, Question, in_words
from pyrules.engine.resolve import actions_of
from pyrules.errors import MissingError

from .. import drafts
from ..draft import Draft, HeldDice, Trial
from ..state import App
from ..ui import controls
from ..ui.commands import Sheet, sheet, tap
from ..ui.form import Form
from ..ui.html import Html, Node, h, island
from ..ui.icons import icon
from ..ui.widgets import button, chip
from .odds import odds_in_brief, odds_of, odds_panel
from .steps import step_list

MOST_FACE_BUTTONS = 20


@sheet
def draft_sheet(app: App, id_: str) -> Sheet | None:
    draft = app.drafts.get(id_)
    kind = actions_of(app.table.game).get(draft.do) if draft else None
    if draft is None or kind is None:
        return None
    form, trial = Form(app, draft, kind), draft.trial(app.table)
    odds = odds_of(form)
    fields = island("fields", "div.fields", _fields(form))
    editing = draft.do in ("add", "edit")
    result = island("result", "div.result", not editing and _result(form, trial, odds))
    buttons = _settling() if draft.overtaken(app.table) else _buttons(draft, trial)
    who = [app.table.characters[id_] for id_ in draft.who if id_ in app.table.characters]
    tall = editing or bool(trial.dice.wanted or draft.faces)
    footer = _status(draft, trial, odds), _reminder(trial), buttons
    acts_on_another = kind.role == "deal" or (kind.role == "heal" and "target" in kind.fields)
    subtitle = f"by {names(who)}" if who and acts_on_another else names(who)
    return Sheet(title_of(app, draft), (fields, result), footer, subtitle, tall)


def title_of(app: App, draft: Draft) -> str:
    if title := draft.action.get("_title"):
        return str(title)
    if draft.do == "add":
        return "Add foes" if draft.action.get("_foe") else "New character"
    action = actions_of(app.table.game).get(draft.do)
    return action.label if action else draft.do


def _fields(form: Form) -> Node:
    view, draft = form.app.view, form.draft
    character = form.at("set", form.table.game.character)
    if draft.do == "add" and draft.action.get("_foe"):
        return form.field("count"), view.create_foe(character)
    if draft.do == "add":
        return view.create(character)
    if draft.do == "edit":
        return character.fields(*draft.action["_only"]) if draft.action.get("_only") else view.edit(character)
    if draft.do == "add_effect" and form.table.game.clock is None:
        return form.field("name")
    return view.action(form)


def _result(form: Form, trial: Trial, odds: Forecast | None) -> Node:
    outcome = trial.outcome
    if outcome is None:
        return "final" in form.draft.action and _overrule(form)
    return (
        step_list(outcome.steps),
        [_question(form, question) for question in outcome.questions],
        outcome.pending
        and (odds and odds_panel(form.table, odds), _real_dice(form, trial.dice, outcome, outcome.pending)),
        h(
            "div.afterthoughts",
            trial.dice.used and button("Clear the dice", tap(drafts.clear_dice), "quiet"),
            outcome.complete and issubclass(form.kind, Hit) and _overrule(form),
        ),
    )


def _question(form: Form, question: Question) -> Html:
    path = question.parameter
    answers = [
        chip(text, form.sets(path, key), pressed=key == question.answer)
        for key, text in question.answers.items()
    ]
    own = question.own_words and h(
        "input",
        form.binds(path),
        type="text",
        value="" if question.answer in question.answers else question.answer,
        aria_label="In your own words",
        placeholder="Or in your own words",
    )
    return h("div.question", controls.group(question.prompt, answers), own, id=f"ask-{path}")


def _entered(dice: HeldDice, outcome: Outcome) -> list[tuple[int, int]]:
    """The dice of the pending roll that have a face already."""
    return dice.used[sum(len(roll.faces) for roll in outcome.rolls) :]


def _real_dice(form: Form, dice: HeldDice, outcome: Outcome, pending: PendingRoll) -> Html:
    sides = dice.wanted
    entered = _entered(dice, outcome)
    total = len(pending.expression.dice)
    which = f"d{sides}" + (f", die {len(entered) + 1} of {total}" if total > 1 else "")
    if sides <= MOST_FACE_BUTTONS:
        faces: Node = [
            h("button.face", face, tap(drafts.enter_face, face), aria_label=f"d{sides} shows {face}")
            for face in range(1, sides + 1)
        ]
    else:
        box = h(
            "input",
            form.binds("_face"),
            type="text",
            inputmode="numeric",
            value=form.value("_face") or "",
            aria_label=f"The d{sides} shows",
        )
        faces = box, button("Enter die", tap(drafts.enter_face))
    stale = form.table.setup.show_odds and ". The odds are those before the first die."
    so_far = entered and h("p.hint", "So far: ", ", ".join(str(face) for _, face in entered), stale)
    return h(
        "fieldset.field.real-dice",
        h("legend", f"{pending.label} · real dice ({which})"),
        h("div.faces", faces),
        so_far,
    )


def _overrule(form: Form) -> Html:
    box = h("div.fields", form.field("final"))
    return h(
        "details.more", h("summary", "Overrule"), box, id="overrule", open=form.value("final") is not None
    )


def _buttons(draft: Draft, trial: Trial) -> Node:
    outcome = trial.outcome
    if outcome and outcome.pending:
        what = "the rest" if _entered(trial.dice, outcome) else _called(outcome.pending)
        label: Node = icon("dice"), f"Roll {what}"
        action = tap(drafts.roll)
    else:
        adding = "Add" if draft.action.get("_foe") else "Create"
        label = {"add": adding, "edit": "Save"}.get(draft.do, "Apply")
        action = tap(drafts.apply) | {"disabled": not (outcome and outcome.complete)}
    cancel = button("Cancel", tap(drafts.discard, draft.id), "quiet")
    own = trial.dice.wanted > 0 and button("Real dice", tap(drafts.reveal, "result"), "quiet")
    return h("div.buttons", cancel, own, button(label, action, "primary", id="primary", data_key="Enter"))


def _settling() -> Html:
    mine = button("This edit", tap(drafts.settle, True))
    return h("div.buttons", mine, button("The later change", tap(drafts.settle, False), "primary"))


def _reminder(trial: Trial) -> Node:
    """A question may be out of sight, and a default answer must not pass unseen."""
    if trial.outcome is None or not trial.outcome.questions:
        return None
    question = trial.outcome.questions[-1]
    answer = question.answers.get(question.answer, question.answer) if question.answer else None
    words = h("span", question.prompt, " ", h("b", answer))
    return h("button.reminder", words, icon("down"), tap(drafts.reveal, f"ask-{question.parameter}"))


def _called(pending: PendingRoll) -> str:
    dice = pending.expression
    return pending.called or (str(dice) if len(str(dice)) <= 16 else counted(len(dice.dice), "die", "dice"))


def _status(draft: Draft, trial: Trial, odds: Forecast | None) -> Html:
    words: Node
    if trial.outcome and draft.do == "edit":
        kind, words = "changes", " · ".join(step.text for step in trial.outcome.steps)
    elif trial.outcome:
        kind, words = "", odds_in_brief(trial.outcome.table, odds) if odds else _verdict(trial.outcome)
    elif isinstance(trial.refusal, MissingError):  # Something not filled in yet is no mistake.
        kind, words = "waiting", f"Waiting for: {trial.refusal.label}"
    else:
        kind, words = "refused", str(trial.refusal)
    return h("p.verdict", words, role="status", id="verdict", class_=kind)


def _verdict(outcome: Outcome) -> Node:
    if question := outcome.open_question:
        return h("span.unseen", question.prompt)  # The reminder shows it.
    if outcome.complete and outcome.headline:
        spoken = outcome.rolls and h("span.unseen", ". " + ". ".join(in_words(outcome.steps)[:12]))
        return h("b", outcome.headline), spoken
    return None
