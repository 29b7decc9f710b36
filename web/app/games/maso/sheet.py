"""Health first, then what it costs, then stats and gear."""

from pyrules.engine import Table
from pyrules.frontend import named_apart
from pyrules.games.maso.care import SETTABLE, STRAINS
from pyrules.games.maso.character import FIRST_AID_KIT, STATS, Combatant, Weapon, hit_in_words

from ...widgets.basic import button, card, chip, counter, fold, gauge, hint, menu_item, tile
from ...widgets.described import notes
from ...widgets.events import begins, does, edits
from ...widgets.html import Html, Node, h
from ...widgets.icons import icon
from ..shared import edited_card, signed
from .body import body
from .slots import slots


def sheet(table: Table, one: Combatant) -> Node:
    """A combatant's sheet."""
    if one.is_out():
        return _health(one), hint("To overrule this, edit the Wounds or the status."), notes(one)
    stats = [
        tile(stat.capitalize(), one.get(stat), "check", begins("check", who=one.id, stat=stat))
        for stat in STATS
    ]
    return (
        _health(one),
        _troubles(table, one),
        h("div.tiles", stats),
        _weapons(one),
        _conditions(one),
        _kit(one),
        fold("gm", "At the GM’s word", h("div.buttons", _inflictions(one.id))),
        notes(one),
    )


def hp(one: Combatant, *, big: bool = False) -> Html:
    """HP resets even on going Down, when a full green bar would mislead."""
    return gauge("HP", one.hp, one.max_hp, big=big, kind="maso-down" * (one.status != "ok"))


def _health(one: Combatant) -> Html:
    armour = button(
        [icon("shield"), f"Armour {one.armour}"], edits(one.id, "armour", title="Armour"), "quiet"
    )
    top = h("div.maso-health", body(one.injuries), h("div", hp(one, big=True), armour))
    return card("health", "", top, slots(one))


def _troubles(table: Table, one: Combatant) -> Node:
    penalties = [
        h("div", h("dt", label), h("dd", h("b", signed(amount))))
        for label, amount in (("To hit", one.to_hit), ("Other rolls", one.other_rolls))
        if amount
    ]
    cannot = one.cannot and h("p", h("b", "Cannot "), " or ".join(one.cannot.rsplit(", ", 1)), ".")
    end_round = button(f"End round {table.setup.round}", does("end_round", round=table.setup.round))
    bleeding = one.has("bleeding") and h(
        "div.maso-bleeding",
        h("p", h("b", "Bleeding"), " 1d3 a round"),
        end_round,
    )
    suppressed = one.suppressed > 0 and h(
        "div.maso-bleeding", h("p", h("b", "Suppressed"), " 1 worse a round"), not bleeding and end_round
    )
    starving = one.has("starving") and h("p", h("b", "Starving: "), "hunger and thirst have set in.")
    parts = bleeding, suppressed, penalties and h("dl.maso-penalties", penalties), cannot, starving
    return any(parts) and card("troubles", "", parts)


def _weapons(one: Combatant) -> Html:
    items = [_weapon(one.id, weapon) for weapon in named_apart(one.weapons)]
    listed = h("div.menu", items) if items else hint("No weapons yet.")
    return edited_card(one.id, "Weapons", "weapons", body=listed)


def _weapon(who: str, weapon: Weapon) -> Html:
    using, detail = {"who": who, "weapon": weapon.name}, hit_in_words(weapon.damage, weapon.penetration)
    attack = menu_item(weapon.name, begins("attack", **using), detail)
    if not weapon.magazine:
        return attack
    rounds = f"{weapon.ammo} / {weapon.magazine}"
    reload = button(
        (h("b", rounds), " ", h("small", "Reload"), h("span.unseen", f" {weapon.name}")),
        does("reload", **using),
        disabled=weapon.ammo >= weapon.magazine,
    )
    return h("div.maso-weapon", attack, reload)


def _conditions(one: Combatant) -> Html:
    has = (*one.conditions, "suppressed" if one.suppressed else "")
    held = [
        chip(label, does("set_condition", who=one.id, condition=key, clear=key in has), pressed=key in has)
        for key, label in SETTABLE.items()
    ]
    strains = [button(label, does("strain", who=one.id, by=by)) for by, label in STRAINS.items()]
    return card(
        "conditions",
        "Conditions",
        h("div.chips", held),
        hint("Strain can turn an Injury into Pain:"),
        h("div.buttons", strains),
    )


def _kit(one: Combatant) -> Html:
    buttons = (
        button("Use the kit", begins("use_kit", who=one.id, target=one.id), disabled=not one.kit),
        button("New first aid kit", does("edit", who=one.id, set={"kit": one.kit + FIRST_AID_KIT})),
        button("Edit points and costs", edits(one.id, "kit", "kit_costs", title="Medical kit"), "quiet"),
    )
    note = f"{one.kit} points" if one.kit else "None"
    return fold("kit", "Medical kit", counter(one, "kit", "Points"), h("div.buttons", buttons), note=note)


def _inflictions(who: str) -> Node:
    return (
        button("Add an Injury", begins("add_injury", who=who)),
        button("Wound", begins("inflict", who=who)),
        button("Curse", begins("inflict", who=who, kind="curse")),
        button("Vehicle-scale round", begins("vehicle_round", who=who)),
    )
