"""What the rules ask next, and actions that were put off."""

from pyrules.engine import Character, Prompt, names

from .. import drafts
from ..state import DRAFT_SHEET, App, close
from ..ui.commands import Sheet, sheet, tap
from ..ui.html import Html, Node, h
from ..ui.widgets import button, hint, notice, offer_button
from .action import title_of


def prompt_banner(prompt: Prompt, name: str = "") -> Html:
    lead = "primary" if prompt.urgent else ""
    buttons = [offer_button(offer, "" if index else lead) for index, offer in enumerate(prompt.offers)]
    return notice((name and h("b", f"{name}: "), prompt.text), *buttons, kind="asks" if prompt.urgent else "")


def prompt_banners(app: App, character: Character) -> Node:
    return [prompt_banner(prompt) for prompt in app.table.prompts(character)]


@sheet
def prompt_sheet(app: App, id_: str) -> Sheet | None:
    character = app.table.characters.get(id_)
    asked = [prompt for prompt in app.table.prompts(character) if prompt.urgent] if character else []
    if character is None or not asked:
        return None
    last = app.store.history.done[-1:]
    body = (
        [hint(entry.title, entry.headline and f": {entry.headline}") for entry in last],
        map(prompt_banner, asked),
    )
    return Sheet(
        "The rules ask", body, h("div.buttons", button("Later", tap(close), "quiet")), character.name
    )


def put_off_banners(app: App) -> Node:
    if not app.store.writable:
        return None
    return [_put_off(app, id_) for id_ in app.drafts if (DRAFT_SHEET, (id_,)) not in app.sheets]


def _put_off(app: App, id_: str) -> Html:
    draft, characters = app.drafts[id_], app.table.characters
    who = names(characters[one] for one in draft.who if one in characters)
    outcome = draft.trial(app.table).outcome
    question = outcome and outcome.open_question
    return notice(
        (
            h("b", "Unfinished: "),
            title_of(app, draft),
            who and f", {who}",
            question and f". {question.prompt}",
        ),
        button("Resume", tap(drafts.resume, id_), "primary"),
        button("Discard", tap(drafts.discard, id_), "quiet"),
        kind="asks",
    )
