"""Everyone at once: the GM's screen."""

from collections.abc import Sequence
from typing import NamedTuple

from pyrules.engine import Character, Prompt
from pyrules.frontend import action_type, resolve

from ..drafts.concealed import rough_state
from ..games import view_of
from ..games.view import View
from ..state import drafting
from ..state.app import App
from ..state.navigation import go
from ..widgets.basic import badges, button, hint, icon_button
from ..widgets.events import begins, shows, tap, typed
from ..widgets.html import Html, Node, dom_id, h, island, memo
from ..widgets.icons import icon
from . import links
from .prompts import prompt_banner, prompts_for
from .sheet import age_mark, new_character, portrait_of, read_out, turn_marks


def _select(app: App, id_: str, checked: bool) -> None:
    app.screen.selected = (*(one for one in app.screen.selected if one != id_), *[id_] * checked)


def _select_side(app: App, foes: bool) -> None:
    """Select everyone of a side who still stands, or nobody of it if they all are."""
    side = [one for one in app.table.characters.values() if one.foe == foes]
    standing = [one.id for one in side if not one.is_out()] or [one.id for one in side]
    everyone = set(standing) <= set(app.screen.selected)
    others = [id_ for id_ in app.screen.selected if app.table.characters[id_].foe != foes]
    app.screen.selected = tuple(others if everyone else others + standing)


def select_none(app: App) -> None:
    """Clear the selection."""
    app.screen.selected = ()


def _point_at(app: App, id_: str) -> None:
    app.ui, app.screen.expanded = app.ui.but(character=id_), id_


def move(app: App, by: int) -> None:
    """Point at the next or the previous row."""
    rows = sorted(app.table.characters.values(), key=lambda one: one.foe)
    if app.character:
        to = rows[(rows.index(app.character) + by) % len(rows)]
        _point_at(app, to.id)
        app.cues.focus = dom_id("open", to.id)
        app.cues.announcement = to.name


def toggle_current(app: App) -> None:
    """Select or deselect the character who is shown."""
    if app.character:
        _select(app, app.character.id, app.character.id not in app.screen.selected)


def _advance(app: App, round_: int, turn: str) -> None:
    """End the turn that the button showed. If more comes of it than the next turn, that is shown first."""
    action, before = {"do": "next_turn", "round": round_, "turn": turn}, app.table.characters
    outcome = resolve(app.table, action, None)
    after = outcome.table.characters
    changed = [(before[id_], one) for id_, one in after.items() if before.get(id_, one) is not one]
    felt = any(old.get(meter.key) != new.get(meter.key) for old, new in changed for meter in new.meters)
    if felt or outcome.headline or not outcome.complete:
        drafting.begin(app, action, {"title": outcome.title})
    else:
        drafting.perform(app, action)


def table_pane(app: App) -> Node:
    """The round, the party and the foes."""
    everyone = app.table.characters.values()
    party, foes = [one for one in everyone if not one.foe], [one for one in everyone if one.foe]
    new = button([icon("plus"), "New character"], new_character(app.table), "quiet")
    together = [
        button(action_type(app.table.game, do).label, begins(do), "quiet")
        for do in view_of(app.table.game.id).party_actions
    ]
    tools = (
        button([icon("plus"), "Add foes"], tap(links.open_foes), data_key="a"),
        foes and party and app.table.game.tactics and button("How dangerous?", tap(links.open_danger)),
        foes and button("End the fight", begins("end_fight")),
    )
    more = icon_button("more", "More for the table", shows(links.table_menu))
    return (
        app.table.game.clock and _rounds(app),
        _side(app, "Party", party, h("div.buttons", new, party and together)),
        _side(app, "Foes", foes, app.owns("") and h("div.buttons", tools), app.owns("") and more),
    )


def _rounds(app: App) -> Html:
    setup, characters = app.table.setup, app.table.characters
    acting = characters.get(setup.turn)
    return island(
        "rounds",
        "div.rounds",
        h("p", h("b", f"Round {setup.round}"), " ", acting and h("small", f"{acting.name}’s turn")),
        button("Order", shows(links.order_dialog), "quiet", aria_label="Turn order"),
        button(
            "Next turn" if acting else "End round",
            tap(_advance, setup.round, setup.turn),
            "primary",
            data_key="n",
        ),
    )


class _Marks(NamedTuple):
    selected: bool
    current: bool
    expanded: bool
    turn: Node
    prompts: Sequence[Prompt]
    age: Node
    wide: bool
    portrait: Node


def _side(app: App, title: str, characters: Sequence[Character], tools: Node, more: Node = None) -> Html:
    table, view, current, selected = (
        app.table,
        view_of(app.table.game.id),
        app.character,
        set(app.screen.selected),
    )
    expanded = None if app.device.wide else app.screen.expanded

    turns = turn_marks(table)

    def marks(one: Character) -> _Marks:
        here = one is current
        # On a wide screen the open sheet is beside the table, and has its own banners.
        prompts = () if app.device.wide and here else prompts_for(app, one)
        age = age_mark(app, one.id)
        return _Marks(
            one.id in selected,
            here,
            here and one.id == expanded,
            turns.get(one.id),
            prompts,
            age,
            app.device.wide,
            (not one.foe or "insignia" in one.given) and portrait_of(app, one),
        )

    rows = [_row(one, view, marks(one)) for one in characters]
    foes = title == "Foes"
    everyone = characters and button(
        "Select all", tap(_select_side, foes), "quiet", aria_label=f"Select all {title.lower()}"
    )
    listed = (
        h("ul.roster", rows, aria_label=title)
        if rows
        else hint("None at the moment." if foes else "Players may keep their sheets on their own phones.")
    )
    return island(
        f"side-{title}", "section.side", h("div.card-head", h("h2", title), everyone, more), listed, tools
    )


@memo
def _row(character: Character, view: View, marks: _Marks) -> Html:
    selected, current, expanded, turn, prompts, age, wide, portrait = marks
    name, id_ = character.name, character.id
    box = h("input", typed(_select, id_), type="checkbox", checked=selected, aria_label=f"Select {name}")
    rough = rough_state(character)
    states = [] if rough else [*character.badges(), *map(str, character.effects)]
    attack = wide and character.foe and not (rough or character.is_out()) and view.attack(character)
    told = (turn, " ", states and badges(states), age and (" ", age), attack and (" ", h("small", attack)))
    main = h(
        "button.row-main",
        portrait,
        h("span.row-name", h("b", name), " ", told),
        " ",
        h("span.row-health", rough.capitalize() or view.health(character)),
        tap(_point_at, id_),
        id=dom_id("open", id_),
        aria_current=current,
    )
    more = expanded and (
        read_out(character),
        view.brief(character),
        button("Open sheet", tap(go, "sheet", id_), "quiet"),
    )
    asked = [prompt_banner(prompt) for prompt in prompts if prompt.urgent or expanded]
    return island(
        dom_id("row", id_),
        "li.row",
        h("label.pick", box),
        main,
        (more or asked) and h("div.row-more", asked, more),
        class_="current " * current + "selected " * selected + "out" * character.is_out(),
    )
