"""One character's sheet."""

from pyrules.engine import Character, Table
from pyrules.frontend import belongings, keeps, turn_record

from ..drafts.concealed import rough_state
from ..games import view_of
from ..state.app import App
from ..state.navigation import go
from ..widgets.basic import badges, button, chip, hint, icon_button
from ..widgets.events import begins, does, shows, tap
from ..widgets.html import Attributes, Html, Node, h, island
from ..widgets.icons import icon
from ..widgets.portrait import portrait
from . import links
from .data.wording import copy_age
from .prompts import prompt_banner, prompts_for

MOST_IN_SWITCHER = 12
HAS_ACTED, IS_ACTING = h("span.badge.acted", "✓ Had their turn"), h("span.badge.acting", "▶ Their turn")


def new_character(table: Table) -> Attributes:
    """A tap opens the form of a new character."""
    return begins(view_of(table.game.id).new_character)


def turn_marks(table: Table) -> dict[str, Html]:
    """By id, the mark of whoever holds the turn, and of those who have had theirs this round."""
    acted = turn_record(table).acted if table.game.clock else ()
    return dict.fromkeys(acted, HAS_ACTED) | {table.setup.turn: IS_ACTING}


def age_mark(app: App, id_: str) -> Node:
    """The mark of a shared copy, with its age. At a live table it says who has the character."""
    if app.live:
        return links.live_mark(app, id_)
    age = copy_age(app.table, id_)
    return age and h("span.badge.age", age)


def portrait_of(app: App, character: Character) -> Html:
    """Their picture or emblem. The game may have an emblem for those who chose none."""
    return portrait(app, character, view_of(app.table.game.id).emblem(character))


def sheet_pane(app: App) -> Node:
    """The name, the banners and the game's own sheet."""
    character = app.character
    if character is None:
        return h(
            "div.empty",
            h("h2", "Nobody here yet"),
            hint("A character takes under a minute. A GM can also play with foes alone."),
            button("New character", new_character(app.table), "primary"),
            button("Add foes", tap(links.open_foes)),
        )
    if rough := rough_state(character):
        name = h("div.who", h("h2", character.name), h("p", rough.capitalize()))
        more = icon_button("more", "More for this character", shows(links.character_menu, character.id))
        heading = island("heading", "div.heading", name, more)
        return not app.device.wide and _switcher(app, character), heading, hint("The GM keeps its numbers.")
    asked = [prompt_banner(prompt) for prompt in prompts_for(app, character)]
    alone = len(app.table.characters) == 1
    return (
        not (app.device.wide or alone) and _switcher(app, character),
        _heading(app, character, alone and not app.device.wide and _add_button(app.table)),
        island("asked", "div.stack", asked, character.foe and read_out(character)),
        island("sheet-body", "div.stack.sheet-body", _body(app.table, character)),
    )


def _body(table: Table, character: Character) -> Node:
    return (
        bool(belongings(character, "counters")) and links.counters_card(table, character),
        view_of(table.game.id).sheet(table, character.as_ruled(table.ruling)),
        bool(belongings(character, "inventory")) and links.inventory_card(table, character),
        bool(belongings(character, "scar_history")) and links.scars_card(character),
    )


def _add_button(table: Table) -> Html:
    return icon_button("plus", "New character", new_character(table))


def _switcher(app: App, current: Character) -> Html:
    party = [one for one in app.table.characters.values() if not one.foe][:MOST_IN_SWITCHER]
    chips = [
        chip(one.name, tap(go, "sheet", one.id), pressed=one is current)
        for one in (party if current in party else [*party, current])
    ]
    add = _add_button(app.table)
    return island(
        "switcher", "div.switcher", h("div.scroller", chips), add, role="group", aria_label="Characters"
    )


def _crest(app: App, character: Character) -> Html:
    if not (app.owns(character.id) and keeps(type(character), "insignia")):
        return h("span.crest", portrait_of(app, character))
    label, opens = "Emblem or picture", shows(links.insignia_dialog, character.id)
    return h("button.crest", portrait_of(app, character), opens, aria_label=label, title=label)


def _heading(app: App, character: Character, add: Node) -> Html:
    effects = [
        chip(
            [str(effect), icon("close")],
            does("clear_effect", who=character.id, name=effect.name),
            aria_label=f"Clear {effect}",
        )
        for effect in character.effects
    ]
    return island(
        "heading",
        "div.heading",
        _crest(app, character),
        h(
            "div.who",
            h("h2", character.name, style=f"--letters:{len(character.name)}"),
            h("p", character.summary()),
        ),
        add,
        icon_button("edit", "Edit", begins("edit", who=character.id), data_key="e"),
        icon_button("more", "More for this character", shows(links.character_menu, character.id)),
        h(
            "div.states",
            turn_marks(app.table).get(character.id),
            age_mark(app, character.id),
            badges(character.badges()),
            effects,
        ),
    )


def read_out(character: Character) -> Node:
    """What the GM tells a player whom this foe attacks."""
    line = not (character.is_out() or rough_state(character)) and character.read_out()
    return line and h("p.read-out", icon("speak"), h("span", h("small", "Read out"), " ", h("b", line)))
