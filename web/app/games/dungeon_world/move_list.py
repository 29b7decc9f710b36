"""A character's moves: those at hand on the first screen, the menu of all, and their class's with words."""

from pyrules.games.dungeon_world.aiming import is_made, main_moves
from pyrules.games.dungeon_world.basic_moves import BASIC_MOVES, SPECIAL_MOVES, BasicMove
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.entries import Move, Spell
from pyrules.games.dungeon_world.evaluator import companion_of
from pyrules.games.dungeon_world.playbooks import BookSpell, ClassMove
from pyrules.games.dungeon_world.spellcasting import ready_spells

from ...state import drafting
from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import button, card, fold, hint, icon_button, menu_item
from ...widgets.events import Dialog, edits, shows, tap
from ...widgets.html import Html, Node, dom_id, h
from . import book_words, entries, links
from .book_words import Words
from .picks import picks_button

_HANDLING = {"automatic": "Counts by itself", "offered": "Offered when it applies", "shown": ""}


def words_of(move: Move) -> Words | None:
    """The book's words for a move or a spell. A typed one has none."""
    if isinstance(move, BookSpell):
        return book_words.spell_words(move.class_, move.name)
    if isinstance(move, ClassMove):
        return book_words.move_words(move.class_, move.name)
    return book_words.move_words("", move.name) if isinstance(move, BasicMove) else None


def _own(hero: Creature) -> list[Move]:
    return [*(move for move in hero.held_moves if is_made(move) and move in hero.sources), *hero.moves]


def _spells(hero: Creature) -> list[Spell]:
    """Someone whose spells are all typed is not shown the book's cantrips as well."""
    from_book = ready_spells(hero) if hero.class_moves or hero.prepared else []
    typed = [spell for spell in hero.spells if spell.prepared]
    return [*(spell for spell in from_book if all(spell.name != one.name for one in typed)), *typed]


def at_hand(hero: Creature) -> Html:
    """The ready spells and the main moves, each a tap from its roll."""
    known = {move.name: move for move in (*BASIC_MOVES, *SPECIAL_MOVES, *_own(hero))}
    moves = [known[name] for name in main_moves(hero) if name in known]
    spells = [
        button(
            spell.name,
            entries.makes(hero, spell),
            "dw-own" if spell.level else "dw-cantrip",
            aria_label=f"Cast {spell.name}",
        )
        for spell in _spells(hero)
    ]
    buttons = [
        button(move.name, entries.makes(hero, move), "" if isinstance(move, BasicMove) else "dw-own")
        for move in moves
    ]
    more = button("More moves", shows(moves_menu, hero.id), "quiet")
    return card(
        "dw-moves",
        "Spells and moves" if spells else "Moves",
        h("div.dw-crowded", spells, buttons) if spells else h("div.dw-moves", buttons),
        book_words.failure(),
        tools=more,
    )


@dialog(menu=True, needs=App.has_character)
def moves_menu(app: App, who: str) -> Dialog:
    """Every move that they can make, each of which can be pinned to the first screen."""
    (hero,) = app.table.named([who], Creature)
    groups = {"Yours": _own(hero), "Basic moves": BASIC_MOVES, "Special moves": SPECIAL_MOVES}
    body = [
        (h("h3.form-section", title), h("div.menu", [_listed(hero, move) for move in moves]))
        for title, moves in groups.items()
        if moves
    ]
    read = h("div.buttons", button("Search the book", tap(links.open_book, who)))
    return Dialog("Moves", body, read, hero.name)


def _pin(app: App, who: str, name: str) -> None:
    """The menu stays open, so that several can be pinned."""
    (hero,) = app.table.named([who], Creature)
    names = main_moves(hero)
    pinned = [one for one in names if one != name] if name in names else [*names, name]
    drafting.perform(app, {"do": "edit", "who": who, "set": {"pinned": pinned}})
    app.show(moves_menu, who)


def _listed(hero: Creature, move: Move) -> Html:
    pinned = move.name in main_moves(hero)
    pin = icon_button("pin", f"Pin {move.name}", tap(_pin, hero.id, move.name), aria_pressed=pinned)
    detail = roll_of(move) if isinstance(move, BasicMove | ClassMove) else entries.describe(move)
    return h("div.row-entry", menu_item(move.name, entries.makes(hero, move), detail), pin)


def roll_of(move: Move) -> str:
    """Such as "2d6+STR", or nothing for a move that is not rolled."""
    return f"2d6+{move.roll.upper()}" if move.roll in STATS else "" if move.roll == "none" else "2d6"


def class_moves(hero: Creature) -> Node:
    """The fold with each held move's words."""
    rows = [_row(hero, move) for move in hero.held_moves]
    change = button("Correct the list", edits(hero.id, "class_moves", title="Class moves"), "quiet")
    return hero.class_moves and fold(
        "dw-class-moves",
        "Class moves",
        companion_line(hero),
        h("ul.dw-entries", rows),
        h("div.buttons", change),
        note=len(rows),
    )


def _row(hero: Creature, move: ClassMove) -> Html:
    made = is_made(move)
    notes = (roll_of(move) if made else _HANDLING[move.handling], *hero.picks_for(move))
    summary = h("summary", h("span", move.name, h("small", ", ".join(filter(None, notes)))))
    words = book_words.shown(words_of(move))
    label = "Use" if move.roll == "none" else "Roll"
    return h(
        "li.dw-class-move",
        h("details.more", summary, words, id=dom_id("class-move", move.class_ + move.name)),
        picks_button(hero, move),
        made and button(label, entries.makes(hero, move), aria_label=f"{label}: {move.name}"),
    )


def companion_line(hero: Creature) -> Node:
    """Their animal companion's name, numbers and traits, if they have one."""
    if hero.companion is None:
        return None
    animal = companion_of(hero)
    figures = ", ".join(f"{key} {animal.get(key)}" for key in ("ferocity", "cunning", "armor", "instinct"))
    traits = "; ".join(
        ", ".join(one) for one in (animal.strengths, animal.trainings, animal.weaknesses) if one
    )
    return hint(
        h("b", " the ".join(filter(None, (animal.name, animal.species.lower())))), f": {figures}. {traits}"
    )
