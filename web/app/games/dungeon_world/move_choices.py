"""A move's words on its form, and the choices that its result brings."""

from contextlib import suppress
from typing import NamedTuple

from pyrules import RulesError
from pyrules.games.dungeon_world.aiming import helps_an_ally
from pyrules.games.dungeon_world.basic_moves import BasicMove
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.effects import CASTING, GREAT
from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.move_lookup import NO_ROLL, move_named
from pyrules.games.dungeon_world.move_options import allowance
from pyrules.games.dungeon_world.move_roll import band_of
from pyrules.games.dungeon_world.moves import MakeMove
from pyrules.games.dungeon_world.playbooks import BookSpell, ClassMove
from pyrules.games.dungeon_world.spellcasting import cast_as

from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import alone, living
from . import book_words
from .book_words import Words
from .move_list import words_of
from .offered import action_of, everyone
from .picking import option, options


class Making(NamedTuple):
    """A move's form, read."""

    action: MakeMove
    hero: Creature
    move: Move
    occasion: Occasion
    stat: str

    def allows(self, band: str) -> int:
        """How many options this result allows."""
        return allowance(self.hero, self.occasion, band)

    @property
    def chooses_first(self) -> bool:
        """Whether the options do not depend on the roll, and so are chosen before it."""
        same = self.stat in NO_ROLL or self.move.choose_strong == self.move.choose_weak
        return bool(self.move.options and self.move.choose_strong) and same


def read_move(form: Form) -> Making | None:
    """The form's move, or None while it cannot be read."""
    action, hero = action_of(form, MakeMove), alone(form, Creature)
    if action is None or hero is None:
        return None
    with suppress(RulesError):  # The footer says why.
        move, stat = move_named(hero, action.name), ""
        with suppress(RulesError):
            stat = action.stat_for(everyone(form))
        lost = action.weapon and not any(item.name == action.weapon for item in hero.gear)
        action = action.but(weapon=None) if lost else action
        return Making(action, hero, move, action.occasion_for(everyone(form)), stat)
    return None


def move_text(form: Form, move: Move, *, at_once: bool) -> Node:
    """The move's words, shown `at_once` or a tap away."""
    if not isinstance(move, BasicMove | ClassMove | BookSpell):
        return move.text and h("p.prose.hint", move.text)
    words = book_words.shown(words_of(move))
    return move.name and (words if at_once else form.more(words, label="Read the move"))


def option_rows(form: Form, making: Making, band: str) -> Node:
    """The options that this result allows. Once they are full, a new pick replaces the oldest."""
    most, chosen = making.allows(band), list(form.listed("options"))
    names = making.move.options or book_list(words_of(making.move))
    if not (most and names):
        return None

    def row(name: str) -> Html:
        full = name not in chosen and len(chosen) >= most
        replaced = form.sets("options", [*chosen, name][-most:], {"double": None}, shown=False)
        return option(name, replaced if full else form.toggles("options", name), pressed=name in chosen)

    label = "Choose any" if most >= len(names) else f"Choose {most} of {len(names)}"
    doubles = chosen and modifiers(making.hero, "double_option", making.occasion)
    return (
        h("div.dw-choosing", options(label, map(row, names)), class_="dw-ticks" * (most > 1)),
        doubles and form.chips("double", "Double one", {name: name for name in chosen}),
    )


def book_list(words: Words | None) -> list[str]:
    """The items of the move's lists in the book."""
    return words.options if words else []


def ally_chips(form: Form, hero: Creature) -> Node:
    """The friend who profits from the move."""
    friends = {one.id: one.name for one in living(form.table, Creature, hero.id) if one.foe == hero.foe}
    return bool(friends) and form.chips("ally", "The ally who profits", friends)


def move_result(form: Form) -> Node:
    """The result in the move's own words, and the choices that it brings."""
    making = read_move(form)
    outcome = making and (form.outcome or form.without("options", "double"))
    if not (making and outcome and outcome.rolls) or making.stat in NO_ROLL:
        return None
    twice = modifiers(making.hero, "twice", making.occasion)
    total = max(roll.total for roll in outcome.rolls[: 2 if twice else 1])
    total = min([total, *(found.number for found in modifiers(making.hero, "cap", making.occasion))])
    band, move = band_of(total), making.move
    casting = isinstance(move, BookSpell) and book_words.move_words(cast_as(making.hero, move), CASTING)
    words = casting or words_of(move)
    said = words and words.result(GREAT if total >= 12 else band)
    chosen = making.occasion._replace(band=band, total=total)
    # A list that the rules do not ask about is someone else's to choose from, or is offered after Apply.
    listed = said and said.endswith(":") and not (casting or making.allows(band)) and book_list(words)
    return (
        said and h("div.dw-result", said, listed and h("ul.dw-lines", [h("li", one) for one in listed])),
        not making.chooses_first and option_rows(form, making, band),
        not helps_an_ally(making.hero, chosen._replace(band="any", options=()))
        and helps_an_ally(making.hero, chosen)
        and ally_chips(form, making.hero),
    )
