"""The forms of a move before its roll, and of Last Breath."""

from pyrules.games.dungeon_world.aiming import aim_of, helps_an_ally, takes_a_weapon
from pyrules.games.dungeon_world.basic_moves import AID, BASIC_MOVES, CAROUSE, SUPPLY, BasicMove
from pyrules.games.dungeon_world.bookkeeping import bonuses_for, stakes
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.classes import STATS
from pyrules.games.dungeon_world.effects import STRONG
from pyrules.games.dungeon_world.entries import Move, Spell
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.follow_ups import quivers
from pyrules.games.dungeon_world.hirelings import ORDER_HIRELINGS
from pyrules.games.dungeon_world.move_lookup import NO_ROLL, bonds_with
from pyrules.games.dungeon_world.move_roll import must_drop
from pyrules.games.dungeon_world.moves import PARTY_COINS

from ...widgets.basic import button, chip, group, hint
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import living, signed
from .hirelings import whom_to_order
from .move_choices import Making, ally_chips, move_text, option_rows, read_move
from .offered import choices, weapons
from .picks import picks_button

SURPRISE_ATTACKS = ("Backstab", "Called Shot")  # The player may deal their damage in place of the roll.
UNARMED = " "  # A form reads empty text as "the default", which is the weapon in hand.


def move_form(form: Form) -> Node:
    """What is said before the roll."""
    form.tells(*(["name"] if form.draft.form.title else []))
    if (making := read_move(form)) is None:
        return None
    _, hero, move, occasion, stat = making
    rolled, held = stat not in NO_ROLL, form.value("weapon") is None and occasion.weapon
    numbers = rolled and (_stats(form, hero, stat), _bonus(form, making))
    return (
        not form.draft.form.title and _fitting_moves(form, stat),
        move_text(form, move, at_once=not rolled or isinstance(move, Spell)),
        takes_a_weapon(move) and weapons(form, hero, held.name if held else UNARMED, UNARMED),
        _aiding(form, hero) if move is AID else _targets(form, hero, occasion),
        helps_an_ally(hero, occasion._replace(band="any", options=())) and ally_chips(form, hero),
        making.chooses_first and option_rows(form, making, STRONG),
        move.name == ORDER_HIRELINGS and whom_to_order(form, hero),
        move is CAROUSE and _carousing(form, hero),
        move is SUPPLY and not form.draft.faces and button("Buy without rolling", form.becomes("buy")),
        move.name in SURPRISE_ATTACKS and not form.draft.faces and _just_damage(form, making),
        modifiers(hero, "more_targets", occasion) and _extra_ammo(form, hero),
        any(gain.gives == "forget" for gain in move.gains) and _stake(form, hero),
        choices(form),
        rolled and _bonuses(form, making),
        _picks(hero, move),
        rolled and must_drop(hero) and form.field("fail"),
        numbers if isinstance(move, BasicMove) else numbers and form.more(numbers, label="Stat and bonus"),
    )


def _targets(form: Form, hero: Creature, occasion: Occasion) -> Node:
    aim, here = aim_of(hero, occasion), living(form.table, Creature)
    friends = [one for one in here if one.foe == hero.foe]
    foes = [one for one in here if one.foe != hero.foe]
    among = {"foe": foes, "friend": friends, "anyone": [*foes, *friends], "nobody": []}[aim]
    lasts_on_them = occasion.move and any(one.whom == "target" for one in occasion.move.modifiers)
    return (
        (len(here) > 1 or occasion.targets or lasts_on_them)
        and among
        and form.people("target", "On whom, if on this table", among)
    )


def _just_damage(form: Form, making: Making) -> Html:
    weapon, targets = making.occasion.weapon, list(making.occasion.targets)
    attack = {"move": making.move.name, "weapon": weapon.name if weapon else "", "target": targets}
    return button("Deal damage without rolling", form.becomes("attack", **attack))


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
    short = f"It costs {PARTY_COINS} coins, and {hero.name} has {hero.coins}. This roll takes none of them."
    picks = form.chips("coins", label, amounts) if amounts else hint(short)
    return picks, hero.coins >= PARTY_COINS * (most + 1) and form.field("coins", "Or more")


def _extra_ammo(form: Form, hero: Creature) -> Html:
    ammo, due = sum(item.left for item in quivers(hero)), max(len(form.listed("target")) - 1, 0)
    if due >= max(form.value("extra_ammo") or 0, 1):
        form.tells("extra_ammo")
        return hint(f"Each target after the first takes 1 ammo: {due} of your {ammo}.")
    return form.stepper("extra_ammo", "Ammo for more targets", low=0, high=min(ammo, 99), default=0)


def _stake(form: Form, hero: Creature) -> Node:
    ready = {name: name for name in stakes(hero)}
    return bool(ready) and form.chips("stake", "The spell at stake", ready)


def _bonuses(form: Form, making: Making) -> Node:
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


def _bonus(form: Form, making: Making) -> Html:
    labels = {
        AID.name: "" if making.action.target else "Bonds with them",
        ORDER_HIRELINGS: "" if making.action.hireling else "Loyalty",
    }
    label = labels.get(making.move.name) or "Bonus to this roll"
    return form.stepper("bonus", label, low=-99, high=99, default=0)


def count_form(form: Form) -> Node:
    """What is counted. The spell that offers it has filled in the rest."""
    if not form.value("move"):
        return form.fields("amount", "of")
    form.tells("move", "amount", "of")
    return hint(f"{form.value('move')} gives {form.value('amount')} {form.value('of', '')}".strip() + ".")


def last_breath_form(form: Form) -> Node:
    """What is at stake, and any move that helps."""
    text = "Roll 2d6, with no stat. On 10+ you live, on 7-9 Death names a price, and on 6- you are doomed."
    return hint(text), choices(form)
