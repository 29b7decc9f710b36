"""What the rules ask next, and actions that were put off."""

from pyrules.engine import Character, Prompt, names

from .. import drafts
from ..draft import Draft
from ..errors import report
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
    try:
        words = _unfinished(app, app.drafts[id_])
    except Exception as error:  # Its buttons must stay, or it could never be discarded.
        words = report(error)
    return notice(
        (h("b", "Unfinished: "), words),
        button("Resume", tap(drafts.resume, id_), "primary"),
        button("Discard", tap(drafts.discard, id_), "quiet"),
        kind="asks",
    )


def _unfinished(app: App, draft: Draft) -> str:
    characters, outcome = app.table.characters, draft.trial(app.table).outcome
    who = names(characters[one] for one in draft.who if one in characters)
    question = outcome.open_question if outcome else None
    return title_of(app, draft) + (f", {who}" if who else "") + (f". {question.prompt}" if question else "")
