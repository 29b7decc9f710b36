"""The book to read and to search: every move and spell, and the items that have words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pyrules.games.dungeon_world.basic_moves import BASIC_MOVES
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.playbooks import CASTERS, PLAYBOOKS, ClassMove, moves_of, spells_of
from pyrules.games.dungeon_world.spellcasting import ready_spells

from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import hint, search_box
from ...widgets.events import Dialog, typed
from ...widgets.html import CACHES, Html, Node, dom_id, h, island
from . import book_words
from .book_words import Words

MOST_FOUND = 20
MOST_UNFOLDED = 3
OWN, BASIC, SPECIAL, ITEMS = "Yours", "Basic moves", "Special moves", "Items"


class BookSearch:
    """Whose book it is, and what has been typed and picked."""

    who, text, chapter = "", "", ""


class _Entry(NamedTuple):
    chapter: str
    name: str
    note: str
    words: Words | None
    source: object  # Its record in the rules, if it has one.
    searched_name: str
    searched: str


_chapters: dict[str, list[_Entry]] = {}
_rows: dict[tuple[str, str, bool], Html] = {}
CACHES.extend((_chapters, _rows))


def open_book(app: App, who: str = "") -> None:
    """Open the book, with this character's moves and spells first."""
    search = BookSearch()
    search.who = who
    app.show(book_dialog, search)


def _choose(app: App, key: str, value: str) -> None:
    setattr(app.dialog_state(BookSearch), key, value)


def _has_the_game(app: App, _: BookSearch) -> bool:
    return app.has_table() and app.table.game.character is Creature


@dialog(needs=_has_the_game)
def book_dialog(app: App, search: BookSearch) -> Dialog:
    """A search box, a choice of chapter, and the entries, each of which unfolds to its words."""
    if not book_words.is_loaded():
        return Dialog("The book", book_words.status(), tall=True)
    reader = app.table.characters.get(search.who)
    own = _own(reader) if isinstance(reader, Creature) else []
    chapters = {OWN: own, **_index()} if own else _index()
    options = [
        h("option", name or "Whole book", value=name, selected=name == search.chapter)
        for name in ("", *chapters)
    ]
    controls = h(
        "div.search",
        search_box(typed(_choose, "text"), search.text, "Any word"),
        h("select", options, typed(_choose, "chapter"), aria_label="Chapter"),
    )
    picked = {search.chapter: chapters[search.chapter]} if search.chapter in chapters else {}
    if _searchable(search.text).strip():
        found = _found(search.text, picked or chapters)
    else:
        first = picked or {name: chapters[name] for name in (OWN, BASIC, SPECIAL) if name in chapters}
        found = [_section(name, entries) for name, entries in first.items()]
    return Dialog("The book", h("div.fields", controls, island("dw-found", "div.fields", found)), tall=True)


def _own(hero: Creature) -> list[_Entry]:
    spells = (*ready_spells(hero), *hero.book_spells(hero.spellbook))
    by_source = {entry.source: entry for entries in _index().values() for entry in entries}
    return [by_source[source] for source in dict.fromkeys((*hero.held_moves, *spells))]


def _found(text: str, chapters: Mapping[str, Sequence[_Entry]]) -> Node:
    """Those that have every word typed. Names that have them come first, and then the reader's own."""
    wanted = [f" {word}" for word in _searchable(text).split()[:12]]
    entries = {id(entry): entry for entries in chapters.values() for entry in entries}.values()
    found = [entry for entry in entries if all(word in entry.searched for word in wanted)]
    named = [entry for entry in found if all(word in entry.searched_name for word in wanted)]
    found = [*named, *(entry for entry in found if entry not in named)]
    unfolded = len(named or found) * (len(named or found) <= MOST_UNFOLDED)
    rows = [_row(entry, unfolded=at < unfolded) for at, entry in enumerate(found[:MOST_FOUND])]
    more = len(found) - len(rows)
    return (
        h("h3.form-section", h("span", f"Found ({len(found)})", role="status")),
        h("div", rows) if rows else hint("Nothing has all of those words. Try fewer, or the whole book."),
        more > 0 and hint(f"{more} more. Type more, or pick a chapter."),
    )


def _section(title: str, entries: Sequence[_Entry]) -> Node:
    return h("h3.form-section", title), h("div", [_row(entry, unfolded=False) for entry in entries])


def _row(entry: _Entry, *, unfolded: bool) -> Html:
    key = (entry.chapter, entry.name, unfolded)
    if key not in _rows:
        summary = h("summary", h("span", entry.name, " ", h("small", entry.note)))
        id_ = dom_id("book", entry.chapter + entry.name)
        _rows[key] = h("details.more.dw-page", summary, book_words.shown(entry.words), id=id_, open=unfolded)
    return _rows[key]


def _searchable(text: str) -> str:
    """Each word follows a space, so that what is typed is found only at the start of a word."""
    plain = (
        re.sub("['’]", "", text.casefold()).replace("&", "and").replace("ä", "a").replace("armour", "armor")
    )
    return " " + " ".join(re.findall(r"\w+", plain))


def _index() -> dict[str, list[_Entry]]:
    if not _chapters:
        for chapter, name, note, words, source in _contents():
            searched = _searchable(f"{name} {chapter} {note} {words.text if words else ''}")
            entry = _Entry(chapter, name, note, words, source, _searchable(name), searched)
            _chapters.setdefault(chapter, []).append(entry)
    return _chapters


def _contents() -> Iterator[tuple[str, str, str, Words | None, object]]:
    basic = {move.name for move in BASIC_MOVES}
    for name in book_words.move_names(""):
        yield BASIC if name in basic else SPECIAL, name, "", book_words.move_words("", name), None
    for class_ in PLAYBOOKS:
        for move in moves_of(class_):
            yield class_.title(), move.name, _move_note(move), book_words.move_words(class_, move.name), move
    for class_ in CASTERS:
        for spell in spells_of(class_):
            words = book_words.spell_words(class_, spell.name)
            level = f"level {spell.level}" if spell.level else "rote" if class_ == "cleric" else "cantrip"
            note = ", ".join([f"{class_.title()} spell", level, *(words.tags if words else ())])
            yield f"{class_.title()} spells", spell.name, note, words, spell
    for name, item in book_words.items().items():
        yield ITEMS, name, "Item", item, None


def _move_note(move: ClassMove) -> str:
    parts = (
        move.class_.title(),
        f"from level {move.level}" if move.kind == "advanced" else f"{move.kind} move",
        move.requires and f"requires {move.requires}",
        move.replaces and f"replaces {move.replaces}",
    )
    return ", ".join(filter(None, parts))
