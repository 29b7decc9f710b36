"""The forms of a move roll and of Last Breath."""

from pyrules import RulesError
from pyrules.games.dungeon_world.basic_moves import BASIC_MOVES, HACK_AND_SLASH, VOLLEY, basic_move
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.entries import find
from pyrules.games.dungeon_world.move_lookup import NO_ROLL
from pyrules.games.dungeon_world.move_roll import must_drop
from pyrules.games.dungeon_world.moves import MakeMove

from ...widgets.basic import chip, hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import alone, signed

UNARMED = " "  # A form reads empty text as "the default", which is the weapon in hand.


def _move(form: Form) -> Node:
    hero, name = alone(form, Creature), form.value("name") or ""
    if hero is None:
        return None
    own = find((*hero.moves, *hero.spells), name)
    stat = _stat(form.record, hero)
    form.tells(*(["name"] if form.draft.form.title else []))
    held = form.value("weapon") is None and form.record.weapon_for(hero)
    rolled = stat not in NO_ROLL
    return (
        not form.draft.form.title and _fitting_moves(form, stat),
        own and own.text and h("p.prose.hint", own.text),
        basic_move(name) in (HACK_AND_SLASH, VOLLEY)
        and weapons(form, hero, held.name if held else UNARMED, UNARMED),
        rolled and must_drop(hero) and form.field("fail"),
        rolled and (_stats(form, hero, stat), _bonus(form, name)),
    )


def _stat(action: MakeMove, hero: Creature) -> str:
    try:
        return action.stat_for({hero.id: hero})
    except RulesError:  # The sheet's footer says why.
        return ""


def _fitting_moves(form: Form, stat: str) -> Html:
    fitting = [
        move.name for move in BASIC_MOVES if move.roll in (stat, "") or move.name == form.value("name")
    ]
    return form.chips(
        "name", "Move, if it is one of these", {name: name for name in fitting}, clears=("weapon",)
    )


def weapons(form: Form, hero: Creature, usual: str, unarmed: str) -> Node:
    """The hero's weapons to pick from, and none, which the action spells as `unarmed`."""
    owned = {item.name: item.name for item in hero.gear if item in hero.weapons}
    return bool(owned) and form.chips("weapon", "Weapon", owned | {unarmed: "None"}, default=usual)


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


def _bonus(form: Form, name: str) -> Html:
    label = "Bonds with them" if name == "Aid or Interfere" else "Bonus to this roll"
    return form.stepper("bonus", label, low=-99, high=99, default=0)


def _last_breath(form: Form) -> Node:
    return hint(
        "Roll 2d6 and add nothing. On 10+ you live, on 7-9 Death names a price, and on 6- you are doomed."
    )


FORMS = {"move": _move, "last_breath": _last_breath}
