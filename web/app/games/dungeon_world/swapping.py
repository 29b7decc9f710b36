"""The offer to swap typed moves and spells for the book's, and its dialog."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.playbooks import BookSpell, ClassMove
from pyrules.games.dungeon_world.recognition import Match, matches, swap

from ...state import drafting
from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import button, hint, notice
from ...widgets.events import Dialog, shows, tap
from ...widgets.html import Html, Node, h
from .book_words import move_words, spell_words


def book_text(book: ClassMove | BookSpell) -> str:
    """The words of a move or a spell, for telling whether a player's text is the book's."""
    words = (spell_words if isinstance(book, BookSpell) else move_words)(book.class_, book.name)
    return " ".join([words.text, *words.tags]) if words else ""


def swap_offer(hero: Creature, key: str) -> Node:
    """A banner for the typed list `key`, if the book has any of its entries."""
    names = [match.entry.name for match in matches(hero) if match.key == key]
    what = names[0] if len(names) == 1 else f"{len(names)} of these"
    return names and notice(
        f"The book has {what}.", button("Swap for the book’s", shows(swap_dialog, hero.id))
    )


def _has_matches(app: App, who: str) -> bool:
    hero = app.has_character(who) and app.table.characters[who]
    return isinstance(hero, Creature) and bool(matches(hero))


def _swap(app: App, who: str, key: str = "", name: str = "") -> None:
    (hero,) = app.table.named([who], Creature)
    chosen = [match for match in matches(hero) if not key or (match.key, match.entry.name) == (key, name)]
    drafting.perform(app, {"do": "edit", "who": who, "set": swap(hero, chosen, book_text).changes})


@dialog(needs=_has_matches)
def swap_dialog(app: App, who: str) -> Dialog:
    """Each typed entry that the book has, with what swapping it would do."""
    (hero,) = app.table.named([who], Creature)
    found = matches(hero)
    body = (
        hint("The book’s come with their words, and count by themselves. Undo takes a swap back."),
        h("ul.dw-entries", [_row(hero, match) for match in found]),
    )
    everything = button(f"Swap all {len(found)}" if found[1:] else "Swap it", tap(_swap, who), "primary")
    return Dialog("Swap for the book’s", body, h("div.buttons", everything), hero.name)


def _row(hero: Creature, match: Match) -> Html:
    name, planned = match.entry.name, swap(hero, [match], book_text)
    armor = hero.edited(planned.changes).armor
    kind = "spell" if isinstance(match.book, BookSpell) else "race move" if match.key == "race" else "move"
    remarks = [
        f"{match.book.class_.title()} {kind}",
        *planned.remarks,
        armor != hero.armor and f"Armor {hero.armor} → {armor}",
    ]
    one = button(
        "Swap", tap(_swap, hero.id, match.key, name), disabled=not planned.swapped, aria_label=f"Swap {name}"
    )
    return h("li", h("span.dw-match", h("b", name), [h("small", line) for line in remarks if line]), one)
