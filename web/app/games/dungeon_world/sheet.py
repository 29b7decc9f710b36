"""The top of the sheet: health, the weapon in hand, stats and the moves of a fight."""

from pyrules import RulesError
from pyrules.engine import Table
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import DEBILITY_OF, STATS
from pyrules.games.dungeon_world.fighting import usual_attack

from ...state.app import App
from ...state.dialogs import dialog
from ...widgets.basic import button, card, gauge, hint, tile
from ...widgets.described import notes
from ...widgets.events import Dialog, begins, edits, shows
from ...widgets.html import Html, Node, h, island, join, memo, unaffected_by
from ...widgets.icons import icon
from ..shared import signed
from . import entries, folds, move_list
from .in_effect import from_others, in_effect
from .monster_lore import lore_card, treasure_button
from .picks import adoption_offer
from .spells import ongoing_spells, spells_section


def row_health(creature: Creature) -> Node:
    """HP and armor, for a row of the table."""
    if creature.no_statistics:
        return h("span.hint", "No statistics")
    armor = h(
        "span.dw-armor",
        icon("shield"),
        h("b", creature.armor),
        role="img",
        aria_label=f"Armor {creature.armor}",
    )
    return h("span.dw-vitals.dw-small", h("span.dw-hp", gauge("HP", creature.hp, creature.max_hp)), armor)


def sheet(table: Table, creature: Creature) -> Html:
    """The sheet of an adventurer or a monster."""
    lasting = creature.lasting_spells and ongoing_spells(table, creature)
    return _sheet(creature, join(lasting, from_others(table, creature)), table.ruling("piercing_adds"))


@memo
def _sheet(creature: Creature, spells_at_work: Html, piercing: str) -> Html:
    health = _health(creature, spells_at_work, piercing)
    if not is_adventurer(creature):
        lists = (entries.section(creature, key) for key in ("moves", "bonuses", "gear") if creature.get(key))
        return join(
            health,
            treasure_button(creature),
            lore_card(creature),
            lists,
            notes(creature),
            folds.conditions(creature),
        )
    return join(health, _below_health(creature))


@unaffected_by("hp")
def _below_health(creature: Creature) -> Html:
    spells = spells_section(creature)
    return join(
        move_list.at_hand(creature),
        island("dw-stats", "div.dw-stats", [_stat(creature, stat) for stat in STATS]),
        folds.modifiers(creature),
        move_list.class_moves(creature),
        spells,
        [entries.section(creature, key) for key in ("gear", "moves", "bonuses", "hirelings")],
        folds.conditions(creature),
        folds.downtime(creature),
        folds.story(creature),
        notes(creature),
        entries.first_entries(creature, casts=bool(spells)),
        adoption_offer(creature),
    )


def _health(creature: Creature, spells_at_work: Html, piercing: str) -> Html:
    who = creature.id
    if creature.no_statistics:
        figures = button(
            "Give it figures", edits(who, "max_hp", "base_armor", "attack", "damage", title="Figures")
        )
        return card("health", "", hint("The book gives it no HP, armor or damage."), figures)
    hp = h("div.dw-hp", gauge("HP", creature.hp, creature.max_hp, big=True))
    armor = h(
        "button.dw-armor",
        icon("shield"),
        h("small", "Armor"),
        " ",
        h("b", creature.armor),
        shows(_armor_dialog, who),
    )
    return card(
        "health",
        "",
        h("div.dw-vitals", hp, armor),
        is_adventurer(creature) and _weapon(creature, piercing),
        spells_at_work,
        in_effect(creature),
    )


def _weapon(hero: Creature, piercing: str) -> Html:
    weapon = hero.in_hand()
    try:
        damage = str(usual_attack(hero, weapon, piercing))
    except RulesError:  # Deal damage says what is wrong.
        damage = hero.damage
    return h("p.dw-weapon", icon("deal"), h("span", weapon.name if weapon else "Damage"), " ", h("b", damage))


@dialog(needs=App.has_character)
def _armor_dialog(app: App, who: str) -> Dialog:
    (creature,) = app.table.named([who], Creature)
    parts = [
        *(
            (name, f"{amount}, not added" if index else str(amount))
            for index, (name, amount) in enumerate(creature.suits())
        ),
        *((name, signed(amount)) for name, amount in creature.added_armor()),
    ]
    body = (
        parts and h("dl.facts", [h("div", h("dt", name), h("dd", amount)) for name, amount in parts]),
        hint("Only the highest “n armor” counts, and every “+n armor” adds to it."),
    )
    change = button("Change base armor", edits(who, "base_armor", title="Base armor"))
    return Dialog(f"Armor {creature.armor}", body, h("div.buttons", change), creature.name)


def _stat(hero: Creature, stat: str) -> Html:
    debility = DEBILITY_OF[stat] if DEBILITY_OF[stat] in hero.debilities else ""
    modifier, score = signed(hero.modifier(stat)), hero.get(stat)
    return tile(
        stat.upper(),
        modifier,
        (score, debility and (h("span", "↓", aria_hidden=True), h("span.unseen", f" {debility}"))),
        begins("move", who=hero.id, stat=stat),
        class_="dw-lowered" if debility else "",
    )
