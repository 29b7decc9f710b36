"""The forms of a move, of spending its hold, and of Last Breath."""

from contextlib import suppress
from typing import NamedTuple

from pyrules import RulesError
from pyrules.games.dungeon_world.aiming import aim_of, helps_an_ally, takes_a_weapon
from pyrules.games.dungeon_world.basic_moves import AID, BASIC_MOVES, CAROUSE, SUPPLY, BasicMove
from pyrules.games.dungeon_world.bookkeeping import bonuses_for, hold_of
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.effects import CASTING, GREAT, SPENDING, STRONG
from pyrules.games.dungeon_world.entries import Move, Spell
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.follow_ups import quivers
from pyrules.games.dungeon_world.hold import SpendHold, spending_options
from pyrules.games.dungeon_world.move_lookup import NO_ROLL, bonds_with, move_named
from pyrules.games.dungeon_world.move_roll import band_of, must_drop
from pyrules.games.dungeon_world.moves import PARTY_COINS, MakeMove
from pyrules.games.dungeon_world.playbooks import BookSpell, ClassMove
from pyrules.games.dungeon_world.spellcasting import cast_as

from ...widgets.basic import button, chip, group, hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import alone, living, signed
from . import book_words
from .book_words import Words
from .move_list import words_of
from .offered import action_of, choices, everyone, weapons
from .picking import option, options
from .picks import picks_button

UNARMED = " "  # A form reads empty text as "the default", which is the weapon in hand.


class _Making(NamedTuple):
    """A move's form, read."""

    action: MakeMove
    hero: Creature
    move: Move
    occasion: Occasion
    stat: str

    def allows(self, band: str) -> int:
        return self.action.allowance(self.hero, self.occasion, band)

    @property
    def chooses_first(self) -> bool:
        """Whether the options do not depend on the roll, and so are chosen before it."""
        same = self.stat in NO_ROLL or self.move.choose_strong == self.move.choose_weak
        return bool(self.move.options and self.move.choose_strong) and same


def _making(form: Form) -> _Making | None:
    action, hero = action_of(form, MakeMove), alone(form, Creature)
    if action is None or hero is None:
        return None
    with suppress(RulesError):  # The footer says why.
        move, stat = move_named(hero, action.name), ""
        with suppress(RulesError):
            stat = action.stat_for(everyone(form))
        lost = action.weapon and not any(item.name == action.weapon for item in hero.gear)
        action = action.but(weapon=None) if lost else action
        return _Making(action, hero, move, action.occasion_for(everyone(form)), stat)
    return None


def move_form(form: Form) -> Node:
    """What is said before the roll."""
    form.tells(*(["name"] if form.draft.form.title else []))
    if (making := _making(form)) is None:
        return None
    _, hero, move, occasion, stat = making
    rolled, held = stat not in NO_ROLL, form.value("weapon") is None and occasion.weapon
    numbers = rolled and (_stats(form, hero, stat), _bonus(form, making))
    return (
        not form.draft.form.title and _fitting_moves(form, stat),
        _text(form, move, at_once=not rolled or isinstance(move, Spell)),
        takes_a_weapon(move) and weapons(form, hero, held.name if held else UNARMED, UNARMED),
        _aiding(form, hero) if move is AID else _targets(form, hero, occasion),
        helps_an_ally(hero, occasion._replace(band="any", options=())) and _ally(form, hero),
        making.chooses_first and _options(form, making, STRONG),
        move is CAROUSE and _carousing(form, hero),
        move is SUPPLY and not form.draft.faces and button("Buy without rolling", form.becomes("buy")),
        modifiers(hero, "more_targets", occasion) and _extra_ammo(form, hero),
        any(gain.gives == "forget" for gain in move.gains) and _stake(form, hero),
        choices(form),
        rolled and _bonuses(form, making),
        _picks(hero, move),
        rolled and must_drop(hero) and form.field("fail"),
        numbers if isinstance(move, BasicMove) else numbers and form.more(numbers, label="Stat and bonus"),
    )


def move_result(form: Form) -> Node:
    """The result in the move's own words, and the choices that it brings."""
    making = _making(form)
    outcome = making and (form.outcome or form.without("options", "double"))
    if not (making and outcome and outcome.rolls) or making.stat in NO_ROLL:
        return None
    twice = modifiers(making.hero, "twice", making.occasion)
    total = max(roll.total for roll in outcome.rolls[: 2 if twice else 1])
    band, move = band_of(total), making.move
    casting = isinstance(move, BookSpell) and book_words.move_words(cast_as(making.hero, move), CASTING)
    words = casting or words_of(move)
    said = words and words.result(GREAT if total >= 12 else band)
    chosen = making.occasion._replace(band=band, total=total)
    # A list that the rules do not ask about is someone else's to choose from, or is offered after Apply.
    listed = said and said.endswith(":") and not (casting or making.allows(band)) and _book_list(words)
    return (
        said and h("div.dw-result", said, listed and h("ul.dw-lines", [h("li", one) for one in listed])),
        not making.chooses_first and _options(form, making, band),
        not helps_an_ally(making.hero, chosen._replace(band="any", options=()))
        and helps_an_ally(making.hero, chosen)
        and _ally(form, making.hero),
    )


def _text(form: Form, move: Move, *, at_once: bool) -> Node:
    if not isinstance(move, BasicMove | ClassMove | BookSpell):
        return move.text and h("p.prose.hint", move.text)
    words = book_words.shown(words_of(move))
    return move.name and (words if at_once else form.more(words, label="Read the move"))


def _options(form: Form, making: _Making, band: str) -> Node:
    """Where the list is full, a new pick takes the place of the oldest."""
    most, chosen = making.allows(band), list(form.listed("options"))
    names = making.move.options or _book_list(words_of(making.move))
    if not (most and names):
        return None

    def row(name: str) -> Html:
        full = name not in chosen and len(chosen) >= most
        replaced = form.sets("options", [*chosen, name][-most:], {"double": None}, shown=False)
        return option(name, replaced if full else form.toggles("options", name), pressed=name in chosen)

    label = "Choose any" if most >= len(names) else f"Choose {most}"
    doubles = chosen and modifiers(making.hero, "double_option", making.occasion)
    return (
        h("div", options(label, map(row, names)), class_="dw-ticks" * (most > 1)),
        doubles and form.chips("double", "Double one", {name: name for name in chosen}),
    )


def _book_list(words: Words | None) -> list[str]:
    return words.options if words else []


def _targets(form: Form, hero: Creature, occasion: Occasion) -> Node:
    aim, here = aim_of(hero, occasion), living(form.table, Creature)
    friends = [one for one in here if one.foe == hero.foe]
    foes = [one for one in here if one.foe != hero.foe]
    among = {"foe": foes, "friend": friends, "anyone": [*foes, *friends], "nobody": []}[aim]
    return (
        (len(here) > 1 or occasion.targets)
        and among
        and form.people("target", "On whom, if on this table", among)
    )


def _ally(form: Form, hero: Creature) -> Node:
    friends = {one.id: one.name for one in living(form.table, Creature, hero.id) if one.foe == hero.foe}
    return bool(friends) and form.chips("ally", "The ally who profits", friends)


def _aiding(form: Form, hero: Creature) -> Node:
    chosen = form.listed("target")
    friends = [
        chip(
            (one.name, " ", h("b", signed(bonds_with(hero, one)))),
            form.sets("target", None if one.id in chosen else [one.id], shown=one.id in chosen),
            pressed=one.id in chosen,
        )
        for one in living(form.table, Creature, hero.id)
        if one.foe == hero.foe
    ]
    return (
        form.chips("interfere", "You", {False: "Aid", True: "Interfere"}, default=False),
        friends and group("Whom, with your bonds", friends),
        not chosen and hero.bonds and h("ul.dw-lines.hint", [h("li", bond) for bond in hero.bonds]),
    )


def _carousing(form: Form, hero: Creature) -> Node:
    most = min(hero.coins // PARTY_COINS, 6)
    amounts = {PARTY_COINS * n: f"{PARTY_COINS * n} ({signed(n - 1)})" for n in range(1, most + 1)}
    label = f"Coins to spend, of {hero.coins}"
    picks = form.chips("coins", label, amounts) if amounts else hint(f"It costs {PARTY_COINS} coins.")
    return picks, hero.coins >= PARTY_COINS * (most + 1) and form.field("coins", "Or more")


def _extra_ammo(form: Form, hero: Creature) -> Html:
    ammo = sum(item.left for item in quivers(hero))
    return form.stepper("extra_ammo", "Ammo for more targets", low=0, high=min(ammo, 99), default=0)


def _stake(form: Form, hero: Creature) -> Node:
    ready = (*hero.book_spells(hero.prepared), *(spell for spell in hero.spells if spell.prepared))
    return ready and form.chips("stake", "The spell at stake", {spell.name: spell.name for spell in ready})


def _bonuses(form: Form, making: _Making) -> Node:
    fitting = bonuses_for(making.hero, "roll", making.occasion)
    on = form.value("bonuses", [bonus.name for bonus in fitting if bonus.on])
    chips = [
        chip(
            f"{bonus.name} {signed(bonus.roll)}",
            form.sets("bonuses", sorted({*on} ^ {bonus.name})),
            pressed=bonus.name in on,
        )
        for bonus in fitting
    ]
    return chips and group("Bonuses", chips)


def _picks(hero: Creature, move: Move) -> Node:
    """What is chosen anew with this move, such as a quest's boons or the stats of a shape."""
    begun = {gain.by for gain in move.gains if gain.gives == "situation"}
    asking = [one for one in hero.held_moves if any(m.picked and m.situation in begun for m in one.modifiers)]
    return [
        h(
            "div.counter",
            h("span", one.name, h("small", " ", ", ".join(hero.picks_for(one)))),
            picks_button(hero, one),
        )
        for one in asking
    ]


def _fitting_moves(form: Form, stat: str) -> Html:
    fitting = [
        move.name for move in BASIC_MOVES if move.roll in (stat, "") or move.name == form.value("name")
    ]
    stale = ("weapon", "target", "ally", "options", "using", "without", "bonuses")
    return form.chips("name", "Move, if it is one of these", {name: name for name in fitting}, clears=stale)


def _stats(form: Form, hero: Creature, chosen: str) -> Html:
    picks = [
        chip(
            (stat.upper(), " ", h("b", signed(hero.modifier(stat)))),
            form.sets("stat", stat),
            pressed=stat == chosen,
        )
        for stat in STATS
    ]
    return h("fieldset.field", h("legend", "Stat"), h("div.dw-stats", picks))


def _bonus(form: Form, making: _Making) -> Html:
    labels = {AID.name: "" if making.action.target else "Bonds with them", "Order Hirelings": "Loyalty"}
    label = labels.get(making.move.name) or "Bonus to this roll"
    return form.stepper("bonus", label, low=-99, high=99, default=0)


def hold_form(form: Form) -> Node:
    """What the hold is spent on."""
    action, hero = action_of(form, SpendHold), alone(form, Creature)
    form.tells("name")
    with suppress(RulesError):  # The footer says why.
        if action and hero and (move := action.move_for(hero)):
            names, chosen = spending_options(move) or _book_list(words_of(move)), action.option
            rows = [
                option(one, form.sets("option", None if one == chosen else one), pressed=one == chosen)
                for one in names
            ]
            occasion = Occasion([SPENDING], move, options=[chosen])
            hold = hold_of(hero, move.name)
            return (
                options("On what?", rows) if rows else _text(form, move, at_once=True),
                hold > 1 and form.stepper("amount", f"Hold to spend, of {hold}", low=1, high=hold, default=1),
                helps_an_ally(hero, occasion) and _ally(form, hero),
            )
    return None


def last_breath_form(form: Form) -> Node:
    """What is at stake, and any move that helps."""
    text = "Roll 2d6 and add nothing. On 10+ you live, on 7-9 Death names a price, and on 6- you are doomed."
    return hint(text), choices(form)
