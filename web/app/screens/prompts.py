"""What the rules ask next, and actions that were put off."""

from pyrules.engine import Character, Prompt, names
from pyrules.frontend import Outcome

from ..drafts.concealed import rough_state
from ..drafts.draft import Draft
from ..state import drafting
from ..state.app import App
from ..state.dialogs import ActionForm
from ..widgets.basic import button, hint, notice, offer_button
from ..widgets.events import Dialog, tap
from ..widgets.html import Html, Node, h
from .action import title_of
from .errors import report


def prompt_banner(prompt: Prompt, name: str = "") -> Html:
    """One thing that the rules ask, with a button for each answer."""
    lead = "primary" if prompt.urgent else ""
    buttons = [offer_button(offer, "" if index else lead) for index, offer in enumerate(prompt.offers)]
    kind = "asks" if prompt.urgent else "can-wait" if len(buttons) == 1 else ""
    return notice((name and h("b", f"{name}: "), prompt.text), *buttons, kind=kind)


def prompts_for(app: App, character: Character) -> list[Prompt]:
    """What the rules ask of a character. Only their own device is offered the answers."""
    prompts = [] if rough_state(character) else app.table.prompts(character)
    return [one._replace(offers=()) for one in prompts] if prompts and not app.owns(character.id) else prompts


def prompt_dialog(app: App, id_: str) -> Dialog:
    """What the rules urgently ask of a character."""
    character = app.table.characters[id_]
    asked = [prompt for prompt in app.table.prompts(character) if prompt.urgent]
    last = app.store.history.done[-1:]
    body = (
        [hint(entry.title, entry.headline and f": {entry.headline}") for entry in last],
        map(prompt_banner, asked),
    )
    return Dialog(
        "The rules ask", body, h("div.buttons", button("Later", tap(App.close), "quiet")), character.name
    )


def put_off_banners(app: App) -> Node:
    """A banner for each draft whose form is closed."""
    if not app.store.writable:
        return None
    own = (id_ for id_, draft in app.drafts.items() if not draft.request)  # A request has its own banner.
    return [_put_off(app, id_) for id_ in own if ActionForm(id_) not in app.dialogs]


def _put_off(app: App, id_: str) -> Html:
    try:
        words = _unfinished(app, app.drafts[id_])
    except Exception as error:  # Its buttons must stay, or it could never be discarded.
        words = report(error)
    return notice(
        (h("b", "Unfinished: "), words),
        button("Resume", tap(drafting.resume, id_), "primary"),
        button("Discard", tap(App.discard, id_), "quiet"),
        kind="asks",
    )


def _unfinished(app: App, draft: Draft) -> str:
    who, outcome = names(app.table.named(draft.who, Character)), draft.preview(app.table)
    question = outcome.open_question if isinstance(outcome, Outcome) else None
    return (
        title_of(app.table, draft)
        + (f", {who}" if who else "")
        + (f". {question.prompt}" if question else "")
    )
