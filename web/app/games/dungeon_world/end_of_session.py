"""The form of End of Session: each one's bond and alignment, and then the three questions."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.end_of_session import BLANK, QUESTIONS, BondChange, party_of

from ...state import editing
from ...state.app import App
from ...widgets.basic import chip, group, hint
from ...widgets.events import tap
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import actors
from .bonds import companions
from .book_words import playbook_words
from .picking import option, options


def end_of_session_form(form: Form) -> Node:
    """Who takes part, a section for each of them, and the questions that they answer together."""
    chosen = actors(form, Creature)
    party = list(dict.fromkeys([*party_of(form.table), *chosen]))
    who = [chip(one.name, tap(_toggle_player, one.id), pressed=one in chosen) for one in party]
    return (
        party != chosen[:1] and not form.draft.request and group("Who", who),
        [_player(form, hero) for hero in party if hero in chosen],
        h("h3.form-section", "Together: each yes is 1 XP for everyone"),
        form.fields(*QUESTIONS),
    )


def _toggle_player(app: App, id_: str) -> None:
    editing.toggle(app, ["who"], id_)
    _set_bond(app, id_, None)
    if id_ in (app.draft.action.get("alignment") or ()):
        editing.toggle(app, ["alignment"], id_)


def _set_bond(app: App, id_: str, resolved: str | None) -> None:
    """Say which of their bonds is resolved: "" for one that is not on the sheet, and None for none."""
    action = app.draft.action
    earned = [one for one in action.get("bond") or () if one != id_]
    changes = dict(action.get("bonds") or {})
    before = changes.pop(id_, {})
    if resolved is not None:
        earned, changes = [*earned, id_], changes | {id_: {**before, "resolved": resolved}}
    editing.update(app, [], {"bond": earned, "bonds": changes})


def _player(form: Form, hero: Creature) -> Html:
    change, earned = form.at(("bonds", hero.id), BondChange), form.listed("bond")

    def bond(text: str) -> Html:
        held = hero.id in earned and change.value("resolved", "") == text
        if held:
            form.tells(("bond", earned.index(hero.id)), ("bonds", hero.id, "resolved"))
        action = tap(_set_bond, hero.id, None if held else text)
        return option(text or "A bond that is not on this sheet", action, pressed=held)

    aligned = hero.id in form.listed("alignment")
    return h(
        "section.fields",
        h("h3.form-section", hero.name),
        options("Is a bond resolved, as you both agree?", map(bond, dict.fromkeys(hero.bonds or [""]))),
        hero.id in earned and _new_bond(change, hero),
        options(
            "Did you fulfill your alignment?",
            option(_alignment(hero), form.toggles("alignment", hero.id), pressed=aligned),
        ),
        aria_label=hero.name,
    )


def _alignment(hero: Creature) -> str:
    words = playbook_words(hero.class_).alignments.get(hero.alignment.capitalize())
    return f"{hero.alignment}: {words}" if words else hero.alignment or "Yes, at least once"


def _new_bond(change: Form, hero: Creature) -> Html:
    lines, new = playbook_words(hero.class_).bonds, change.value("new", "")

    def line(text: str) -> Html:
        action = change.sets("new", None if text == new else text, {"about": None} if text == new else {})
        return option(text, action, pressed=text == new)

    known = {name: name for name in companions(change.table, hero.class_, hero.bonds, hero.id)}
    return h(
        "div.dw-picked",
        lines and options("A new bond from your playbook", map(line, [new] if new in lines else lines)),
        new not in lines
        and change.text("new", "Or in your own words" if lines else "Your new bond", lines=True),
        bool(BLANK.search(new))
        and (
            bool(known) and change.chips("about", "With whom?", known),
            change.text("about", "Or another name" if known else "With whom?"),
        ),
        not new and hint("You can also write it later, under Bonds and story."),
    )
