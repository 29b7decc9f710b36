"""What is in effect on a character just now: hold, situations, bonuses and their companion."""

from pyrules.engine import Table
from pyrules.games.dungeon_world.basic_moves import DEFEND
from pyrules.games.dungeon_world.character import Creature
from pyrules.games.dungeon_world.entries import Move
from pyrules.games.dungeon_world.evaluator import Occasion, modifiers
from pyrules.games.dungeon_world.hold import holding

from ...widgets.basic import button, chip, icon_button
from ...widgets.events import begins, does
from ...widgets.html import Html, Node, h
from ...widgets.icons import icon
from ..shared import signed
from . import entries


def in_effect(creature: Creature) -> Node:
    """Each part is there only while it has something to show."""
    bonuses = [
        chip(
            (bonus.name, bonus.fleeting and h("small", entries.describe(bonus))),
            entries.switches(creature, "bonuses", bonus, "on"),
            pressed=bonus.on,
        )
        for bonus in creature.bonuses
    ]
    situations = [_situation(creature, *pair) for pair in creature.possible_situations.items()]
    spent = [
        chip(
            (f"{name} is used up", icon("close")),
            does("edit", who=creature.id, set={"spent": [one for one in creature.spent if one != name]}),
            aria_label=f"Make {name} ready again",
        )
        for name in creature.spent
    ]
    forward = creature.forward and h("span.badge", f"{signed(creature.forward)} forward")
    return (
        [_hold(creature, move, hold) for move, hold in holding(creature)],
        (situations or spent) and h("div.chips", situations, spent, role="group", aria_label="Situations"),
        (bonuses or forward or None)
        and h("div.chips", forward or None, bonuses, role="group", aria_label="Bonuses"),
    )


def _situation(creature: Creature, key: str, label: str) -> Html:
    on = key in creature.situations
    after = [one for one in creature.situations if one != key] if on else [*creature.situations, key]
    return chip(label, does("edit", who=creature.id, set={"situations": after}), pressed=on)


def _hold(hero: Creature, move: Move, hold: int) -> Html:
    label = "Preparation" if move.name == "Bolster" else f"{move.name} hold"

    def step(name: str, to: int) -> Html:
        changes = {"hold": to} if move is DEFEND else {"holds": {**hero.holds, move.name: to}}
        spends = does("spend_hold", who=hero.id, name=move.name)
        action = spends if to < hold and not _buys_something(move) else does("edit", who=hero.id, set=changes)
        return icon_button(name, f"{label} {name} 1", action, disabled=to > Creature.hold.high)

    spend = begins("spend_hold", label, who=hero.id, name=move.name)
    steps = h("span.stepper", step("minus", hold - 1), h("b", hold), step("plus", hold + 1))
    return h("div.counter.dw-hold", button(f"Spend {label}", spend, "quiet"), steps)


def _buys_something(move: Move) -> bool:
    return any(gain.after for gain in move.gains if gain.gives not in ("hold", "end"))


def from_others(table: Table, hero: Creature) -> Node:
    """Others' spells that change this character's rolls, such as Bless."""
    others = [one for one in table.characters.values() if isinstance(one, Creature) and one.spell_targets]
    found = modifiers(hero, "roll", Occasion(others=others)) if others else ()
    said = [f"{one.name}: {one.by} ongoing" for one in found if one.owner.id != hero.id]
    return said and h("div.chips", [h("span.badge", text) for text in said])
