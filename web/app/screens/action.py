"""The dialog in which any action is filled in, rolled, shown and applied."""

from pyrules.engine import Character, Hit, Table, names
from pyrules.frontend import (
    DAMAGE,
    EndsTurn,
    Forecast,
    MissingError,
    Outcome,
    RulingError,
    SetNotes,
    who_of,
)

from ..drafts.draft import Draft
from ..games import view_of
from ..games.shared import preset_chips
from ..games.view import described_form
from ..state import drafting
from ..state.app import App
from ..widgets.basic import button, group
from ..widgets.events import Dialog, tap
from ..widgets.form import Form
from ..widgets.html import Html, Node, h, island
from ..widgets.icons import icon
from . import links
from .cancelling import cancel_form
from .dice import clear_dice, dice_called, real_dice, roll_names
from .odds import odds_in_brief, odds_of, odds_panel
from .rolled import dice_among_steps, length_of, rolled
from .steps import ruling_link, step_list


def action_dialog(app: App, id_: str) -> Dialog:
    """A draft's fields, and under them its arithmetic, questions, odds and dice."""
    draft = app.drafts[id_]
    table = links.live_table(app, id_) if draft.context else app.table
    form, kind = Form(table, draft), draft.kind(table)
    odds, editing = odds_of(form), form.do == "edit" or _adds(form)
    if issubclass(kind, EndsTurn):
        form.tells("round", "turn")
    controls, shown = _fields(form), not editing and _result(form, odds)
    fields = island(
        "fields",
        "div.fields",
        app.live and draft.offer and links.live_foes(app, form),
        _way_back(form),
        _ways(app, form),
        links.live_fields(app, form, controls) if app.live and draft.request else controls,
        form.leftovers(),
    )
    result = island("result", "div.result", shown)
    objection = view_of(table.game.id).objection(form)
    status = _verdict(objection, "refused") if objection else _status(form, odds)
    sending = app.live and not objection and links.live_buttons(app, form)
    footer = _conflict(form) or (
        status,
        app.live and links.live_note(app, form),
        _reminder(form),
        sending or (not objection and _next_steps(form), _buttons(form, barred=bool(objection))),
    )
    who = "" if draft.request and draft.form.title else names(table.named(draft.who, Character))
    acts_on_another = kind.role == "deal" or (kind.role == "heal" and "target" in kind.fields)
    tall = (editing and not draft.form.brief) or bool(draft.faces or (form.outcome and form.outcome.pending))
    return Dialog(
        title_of(table, draft),
        (fields, result),
        footer,
        f"by {who}" if who and acts_on_another else who,
        tall,
    )


def _adds(form: Form) -> bool:
    return form.do in ("add", view_of(form.table.game.id).new_character)


def title_of(table: Table, draft: Draft) -> str:
    """What a draft is called, on its dialog and on its banner."""
    if draft.action["do"] == "add":
        return "Add foes" if draft.form.variant == "foe" else draft.form.title or "New character"
    return draft.form.title or draft.kind(table).label


def _way_back(form: Form) -> Node:
    previous = form.draft.form.previous
    label = previous and f"Back to {title_of(form.table, Draft.load(previous))}"
    return bool(label) and button(label, tap(drafting.swap_back), "quiet way-back")


def _ways(app: App, form: Form) -> Node:
    """The other ways to take the offer that led here."""
    offered = form.draft.offer and next(
        (one for one in drafting.standing_offers(app) if one.id == form.draft.offer), None
    )
    if not offered or len(offered.ways) < 2:
        return None
    actions = [way.action for way in offered.ways]
    keys = [
        key for action in actions for key in action if any(one.get(key) != action[key] for one in actions)
    ]
    ways = [(way.label, {key: way.action.get(key) for key in keys}) for way in offered.ways]
    return group(offered.source.title, preset_chips(form, ways))


def _fields(form: Form) -> Node:
    view, state = view_of(form.table.game.id), form.draft.form
    character = form.at("set", form.table.game.character)
    if form.do == "add" and state.variant == "foe":
        character.tells("foe", *form.table.game.foe)
        return form.field("count"), view.create_foe(character)
    if form.do == "add":
        return view.create(character)
    if form.do == "edit" and state.variant == "result":
        form.tells("set")
        return None
    if form.do == "edit" and state.variant == "belongings":
        return [links.belongings_form(character, key) for key in state.only]
    if form.do == "edit" and state.variant == "scars":
        return links.scars_form(character)
    if form.do == "edit":
        only = [key for key in state.only if key in character.kind.fields]  # A game of your own can change.
        return character.fields(*only) if only else view.edit(character)
    if form.do == "add_effect" and form.table.game.clock is None:
        return form.field("name")
    if form.kind is SetNotes:
        form.tells("fight")
        return h("div.long-text", form.field("notes"))
    return view.forms.get(form.do, described_form)(form)


def _result(form: Form, odds: Forecast | None) -> Node:
    outcome, asked = form.outcome, form.readable.questions if form.readable else ()
    pending = outcome and outcome.pending
    own = view_of(form.table.game.id).results.get(form.do)
    any_faces = outcome and (outcome.faces or (pending and pending.die.after))
    rolls = roll_names(form, odds)
    return (
        own and own(form),  # Above the steps, which grow with each choice and would move it.
        outcome and outcome.thrown and dice_among_steps(outcome),
        outcome and step_list(outcome.steps, form.draft.who or [""]),
        [form.question(one) for one in asked if form.control_of((one.parameter,)) is None],
        pending and (odds and odds_panel(form.table, odds), real_dice(form, pending)),
        not form.draft.form.final_dice
        and h(
            "div.afterthoughts",
            bool(any_faces) and button("Clear the dice", tap(clear_dice), "quiet"),
            rolls and links.advantage_fold(form, rolls),
            _overrule(form),
        ),
    )


def _overrule(form: Form) -> Node:
    outcome = form.readable
    if not (outcome and outcome.complete and issubclass(form.kind, Hit)):
        return None
    harmless = issubclass(form.kind, EndsTurn) and all(topic.phrase != DAMAGE for topic in outcome.amounts)
    return not harmless and form.more(form.field("final"), label="Overrule")


def _buttons(form: Form, *, barred: bool) -> Node:
    outcome = None if barred else form.outcome
    pending = outcome and outcome.pending
    if pending:
        label: Node = icon("dice"), f"Roll {'the rest' if pending.die.after else dice_called(pending)}"
        action = tap(drafting.roll)
    else:
        adding = "Add" if form.draft.form.variant == "foe" else "Create"
        label = adding if _adds(form) else "Save" if form.do == "edit" and not form.draft.request else "Apply"
        action = tap(drafting.apply) | {"disabled": not (outcome and outcome.complete)}
    cancel = button("Cancel", tap(cancel_form), "quiet")
    if form.draft.request:
        cancel = button("Decline", tap(links.decline, form.draft.request), "quiet")
    own = pending and button("Real dice", tap(_reveal, "result"), "quiet")
    return h("div.buttons", cancel, own, button(label, action, "primary", id="primary", data_key="Enter"))


def _next_steps(form: Form) -> Node:
    """What Apply would offer to those who act. Each button applies, and goes straight on to its offer."""
    outcome = form.outcome
    offers = outcome.offers if outcome and outcome.complete and outcome.rolls else ()
    buttons = [
        button(
            offer.label, tap(drafting.apply_and_take, offer.action), aria_label=f"Apply, then: {offer.label}"
        )
        for offer in offers
        if form.draft.who and who_of(offer.action) == form.draft.who
    ]
    return buttons and h("div.next-steps", h("small", "Apply, then"), buttons)


def _conflict(form: Form) -> Node:
    labels = ", ".join(form.draft.conflicts(form.table).values())
    return labels and (
        _verdict(f"{labels} changed while this edit was put off. Which should stand?", "refused"),
        h(
            "div.buttons",
            button("This edit", tap(_keep, True)),
            button("The later change", tap(_keep, False), "primary"),
        ),
    )


def _reminder(form: Form) -> Node:
    """A question may be out of sight, and a default answer must not pass unseen."""
    outcome = form.outcome
    if outcome is None or not outcome.questions:
        return None
    question = outcome.questions[-1]
    answer = question.answers.get(question.answer, question.answer) if question.answer else None
    words = h("span", question.prompt, " ", h("b", answer))
    return h("button.reminder", words, icon("down"), tap(_reveal, form.id(f"ask {question.parameter}")))


def _status(form: Form, odds: Forecast | None) -> Html:
    outcome = form.preview
    if isinstance(outcome, MissingError):  # Something not filled in yet is no mistake.
        return _verdict(f"Waiting for: {outcome.label}", "waiting")
    if not isinstance(outcome, Outcome):
        link = isinstance(outcome, RulingError) and (" ", ruling_link(outcome.ruling))
        return _verdict((str(outcome), link), "refused")
    if form.do == "edit":
        return _verdict(" · ".join(step.text for step in outcome.steps), "changes")
    if odds:
        return _verdict(odds_in_brief(form.table, odds))
    if question := outcome.open_question:
        return _verdict(h("span.unseen", question.prompt))  # The reminder shows it.
    if outcome.complete and outcome.rolls:
        return rolled(outcome)
    headline = outcome.headline if outcome.complete else ""
    return _verdict(headline and h("b", headline), length_of(headline))


def _verdict(words: Node, kind: str = "") -> Html:
    return h("p.verdict", words, role="status", id="verdict", class_=kind)


def _keep(app: App, mine: bool) -> None:
    app.put_draft(app.draft.without_conflicts(app.table, mine=mine))


def _reveal(app: App, element_id: str) -> None:
    app.cues.reveal = element_id
