"""A monster's instinct, moves and special qualities: the book's, with what the GM typed."""

from collections.abc import Mapping
from typing import Any

from pyrules.games.dungeon_world.book import monster_name
from pyrules.games.dungeon_world.character import Creature, is_monster

from ...widgets.basic import button, card, hint
from ...widgets.events import begins, edits
from ...widgets.html import Html, Node, h
from .book_words import MonsterWords, is_loaded, monster_words, status

TYPED = ("instinct", "monster_moves", "qualities")


def _lore(monster: Creature) -> MonsterWords:
    """A typed instinct takes the place of the book's. Typed moves and qualities are added."""
    book = monster_words(monster_name(monster) if is_loaded() else "")
    moves = (line.strip(" -*•") for line in monster.monster_moves.splitlines())
    return book._replace(
        instinct=monster.instinct or book.instinct,
        moves=[*book.moves, *filter(None, moves)],
        qualities=", ".join(filter(None, (book.qualities, monster.qualities))),
    )


def _line(label: str, text: str) -> Node:
    return text and h("p", h("b", f"{label}: "), text)


def lore_card(monster: Creature) -> Html:
    """The part of a monster's sheet that says what it wants and what it does."""
    lore = _lore(monster)
    parts = (
        _line("Instinct", lore.instinct),
        lore.moves and h("ul", [h("li", move) for move in lore.moves], aria_label="Its moves"),
        _line("Special qualities", lore.qualities),
    )
    change = edits(monster.id, *TYPED, title="Instinct, moves and qualities")
    return card(
        "dw-lore",
        "Instinct and moves",
        any(parts) and h("div.dw-words", parts),
        monster.book_monster and status(),
        lore.description and h("details.more", h("summary", "Description"), hint(lore.description)),
        tools=button("Add", change, "quiet", aria_label="Add an instinct, moves or qualities"),
    )


def in_brief(creature: Creature) -> Node:
    """The same in a few lines, for its expanded row of the table."""
    lore = _lore(creature) if is_monster(creature) else MonsterWords()
    parts = (
        _line("Instinct", lore.instinct),
        _line("Moves", "; ".join(lore.moves)),
        _line("Special qualities", lore.qualities),
    )
    return treasure_button(creature) or (any(parts) and h("div.dw-brief", parts))


def treasure_button(creature: Creature) -> Node:
    """For a dead monster with a damage die to roll."""
    dead = is_monster(creature) and creature.is_out() and creature.damage
    return dead and button("Roll its treasure", begins("treasure", who=creature.id))


def foe_line(fields: Mapping[str, Any]) -> str:
    """Its instinct and qualities, where the GM picks it from a list."""
    book = monster_words(str(fields.get("book_monster")))
    parts = (fields.get("instinct") or book.instinct, book.qualities, fields.get("qualities"))
    return " · ".join(str(part) for part in parts if part)
