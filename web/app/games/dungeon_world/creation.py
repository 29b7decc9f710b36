"""Making an adventurer by tapping, making a monster, and editing either."""

import re
from collections.abc import Mapping

from pyrules.games.dungeon_world.book import equipment, starting_gear
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import CLASSES, STARTING_SCORES, STATS
from pyrules.games.dungeon_world.entries import LISTS

from ...ui import controls
from ...ui.form import Form
from ...ui.html import Html, Node, h
from ...ui.widgets import chip, hint, tile
from .. import signed

USUAL_WEAPONS = ("Long Sword", "Axe", "Warhammer", "Spear", "Dagger")
USUAL_ARMOR = ("Leather", "Chainmail", "Shield")
SUPPLIES = ("Dungeon Rations", "Adventuring Gear", "Bandages", "Poultices and Herbs", "Healing Potion")


def adventurer(form: Form) -> Node:
    hero: Creature = form.record
    return (
        form.field("name"),
        _classes(form),
        hero.class_ == "custom" and form.fields("class_name", "base_hp", "base_load", "damage"),
        _scores(form),
        hint(f"{hero.summary()}: {hero.max_hp} HP, armor {hero.armor}, {hero.damage} damage."),
        _kit(form, hero),
        form.more(form.fields(*STATS), label="Type other scores"),
        form.more(
            form.fields("level", "xp", "coins", "armored", "race", "alignment"),
            label="Level, race, alignment…",
        ),
    )


def _classes(form: Form) -> Html:
    own = dict.fromkeys(("class_name", "base_hp", "base_load", "damage"))
    chosen = form.record.class_ if form.draft.do == "edit" else form.value("class")

    def pick(name: str) -> Html:
        changes = {"class": name, "armored": CLASSES[name].armored or None} | (
            {} if name == "custom" else own
        )
        return chip(
            name.capitalize(), form.updates({} if name == chosen else changes), pressed=name == chosen
        )

    return controls.group("Class", map(pick, CLASSES))


def _scores(form: Form) -> Html:
    """Each tap places the highest score that is left, or takes a placed one back."""
    hero: Creature = form.record
    placed = {stat: hero.get(stat) for stat in STATS if stat in hero.given}
    left = [score for score in STARTING_SCORES if score not in placed.values()]
    open_stats = [stat for stat in STATS if stat not in placed]

    def place(stat: str) -> Html:
        if stat in placed:
            return tile(
                stat.upper(),
                placed[stat],
                signed(hero.modifier(stat)),
                form.sets(stat, None),
                class_="dw-placed",
            )
        others = [other for other in open_stats if other != stat]
        last = {others[0]: left[1]} if len(others) == 1 else {}
        return tile(
            stat.upper(),
            "·",
            "\u00a0",
            form.updates({stat: left[0], **last}),
            aria_label=f"{stat.upper()}: put {left[0]} here",
        )

    later = f", then {', '.join(map(str, left[1 : len(open_stats)]))}" if len(open_stats) > 1 else ""
    legend = f"Tap where the {left[0]} goes{later}" if open_stats else "Scores: tap one to take it back"
    return h("fieldset.field", h("legend", legend), h("div.dw-stats", map(place, STATS)))


def _kit(form: Form, hero: Creature) -> Node:
    """The class's own choices where the book's data has them, and all the others folded away."""
    shelves, own = equipment(), starting_gear(hero.class_)
    armor = {name: tags for name, tags in own.items() if "armor" in tags}
    weapons = {name: tags for name, tags in own.items() if name not in armor}
    shown = {
        "Weapons": weapons or {name: shelves["Weapons"][name] for name in USUAL_WEAPONS},
        "Armor": armor or {name: shelves["Armor"][name] for name in USUAL_ARMOR},
        "Supplies": {name: shelves["Dungeon gear"][name] for name in SUPPLIES},
    }
    listed = {name for items in shown.values() for name in items}
    picked = {item.name: item.tags for item in hero.gear}  # What another class offered can still be unpicked.
    rest = {**shelves["Weapons"], **shelves["Armor"], **picked}
    others = _shelf(form, "From the book", {name: tags for name, tags in rest.items() if name not in listed})
    return [_shelf(form, *shelf) for shelf in shown.items()], form.more(
        others, label="Other weapons and armor"
    )


def _shelf(form: Form, label: str, items: Mapping[str, str]) -> Node:
    gear = form.listed("gear")

    def pick(name: str) -> Html:
        new = _item(name, items[name])
        without = [item for item in gear if item["name"] != new["name"]]
        held = len(without) < len(gear)
        return chip(name, form.sets("gear", without if held else [*gear, new]), pressed=held)

    return controls.group(label, map(pick, items))


def _item(name: str, tags: str) -> dict[str, object]:
    """The book lists several of a thing as "3 Throwing Daggers"."""
    several = re.fullmatch(r"([0-9]+) (.+)s", name)
    return {"name": name, "tags": tags} | (
        {"name": several[2], "quantity": int(several[1])} if several else {}
    )


def monster(form: Form) -> Node:
    if is_adventurer(form.record):
        return edit(form)
    blank = form.record.no_statistics
    return (
        form.field("name"),
        blank and hint("The book gives it no figures, on purpose. Add it as it is, or give it your own."),
        controls.stepper(
            form,
            "max_hp",
            "HP",
            low=1,
            high=Creature.max_hp.high,
            default=None if blank else form.record.max_hp,
        ),
        form.field("base_armor", "Armor"),
        form.fields("damage", "attack"),
        form.more(form.fields("attack_tags", "tags", "notes"), label="Tags and notes"),
    )


def edit(form: Form) -> Node:
    """The lists have their own places on the sheet."""
    hp = ("hp", "max_hp") if form.draft.do == "edit" and not form.record.no_statistics else ()
    classes = is_adventurer(form.record) and _classes(form)
    return form.fields("name", *hp), classes, form.rest("name", *hp, "class", *LISTS, "injuries", "bonds")
