"""What a printed sheet says of a playbook: hold, the companion, and moves and spells in the book's words."""

from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.hold import holding
from pyrules.games.dungeon_world.playbooks import BookSpell
from pyrules.games.dungeon_world.spellcasting import ready_spells

from ...widgets.html import Html, Node, h
from ..shared import signed
from . import book_words
from .move_list import companion_line, roll_of, words_of


def printed_sections(hero: Creature) -> dict[str, tuple[str, Node]]:
    """By the field that it stands for, each section's title and content."""
    ready = ready_spells(hero) if hero.class_moves or hero.prepared else []
    spells = sorted(dict.fromkeys((*ready, *hero.book_spells(hero.spellbook))), key=lambda one: one.level)
    moves = [_entry(one, roll_of(one), *hero.picks_for(one)) for one in hero.held_moves]
    listed = [_spell(hero, one, ready=one in ready) for one in spells]
    bonuses = {"Forward": hero.forward, "Ongoing": hero.ongoing, "Ongoing to cast": hero.casting}
    in_effect = [
        *(h("li", h("b", move.name), f" hold {hold}") for move, hold in holding(hero)),
        *(h("li", h("b", label), f" {signed(amount)}") for label, amount in bonuses.items() if amount),
        *(h("li", h("b", name), " is used up") for name in hero.spent),
    ]
    return {
        "holds": ("Hold and modifiers", in_effect and h("ul", in_effect)),
        "companion": ("Animal companion", companion_line(hero)),
        "class_moves": ("Class moves", moves and h("ul.worded", moves)),
        "prepared": ("Spells", listed and h("ul.worded", listed)),
        "spellbook": ("", None),
        "sustained": ("", None),
    }


def _spell(hero: Creature, spell: BookSpell, *, ready: bool) -> Html:
    level = f"Level {spell.level}" if spell.level else "Rote" if spell.class_ == "cleric" else "Cantrip"
    return _entry(
        spell, level, "prepared" if ready else "not prepared", "ongoing" * (spell in hero.lasting_spells)
    )


def _entry(move: Move, *notes: str) -> Html:
    words = words_of(move)
    note = h("small", ", ".join(filter(None, notes)))
    return h("li", h("b", move.name), " ", note, words and book_words.shown(words))
