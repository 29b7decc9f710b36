"""Making an adventurer by tapping, making a monster, and editing either."""

from collections.abc import Mapping

from pyrules.games.dungeon_world.book import equipment, starting_gear
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import CLASSES, STARTING_SCORES, STATS
from pyrules.games.dungeon_world.entries import LISTS
from pyrules.games.dungeon_world.tags import read_tags

from ...ui import controls
from ...ui.form import Form
from ...ui.html import Html, Node, h
from ...ui.widgets import chip, hint, tile
from .shared import signed

USUAL_GEAR = (
    "Dagger",
    "Short Sword",
    "Long Sword",
    "Spear",
    "Ragged Bow",
    "Bundle of Arrows",
    "Leather",
    "Chainmail",
    "Shield",
)
SUPPLIES = ("Dungeon Rations", "Adventuring Gear", "Bandages", "Poultices and Herbs", "Healing Potion")


def adventurer(form: Form) -> Node:
    hero: Creature = form.record
    return (
        form.field("name"),
        _classes(form),
        hero.class_ == "custom" and form.fields("class_name", "base_hp", "base_load", "damage"),
        _scores(form),
        _kit(form, hero),
        form.more(form.fields(*STATS), label="Type other scores"),
        form.more(
            form.fields("level", "xp", "coins", "armored", "race", "alignment"),
            label="Level, race, alignment…",
        ),
        hint(f"{hero.summary()}: {hero.max_hp} HP, armor {hero.armor}, {hero.damage} damage."),
    )


def _classes(form: Form) -> Html:
    own = dict.fromkeys(("class_name", "base_hp", "base_load", "damage"))
    picks = [
        chip(
            name.capitalize(),
            form.updates(
                {"class": name, "armored": class_.armored or None} | ({} if name == "custom" else own)
            ),
            pressed=name == form.value("class"),
        )
        for name, class_ in CLASSES.items()
    ]
    return controls.group("Class", picks)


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
    book = {name: tags for shelf in equipment().values() for name, tags in shelf.items()}
    usual = starting_gear(hero.class_) or {name: book[name] for name in USUAL_GEAR}
    supplies = {name: book[name] for name in SUPPLIES}
    # What was picked for another class stays in sight, so that it can be unpicked.
    offered = {**usual, **{item.name: item.tags for item in hero.gear if item.name not in supplies}}
    armor = {
        name: tags for name, tags in offered.items() if read_tags(tags).armor or read_tags(tags).added_armor
    }
    weapons = {name: tags for name, tags in offered.items() if name not in armor}
    return _shelf(form, "Weapons", weapons), _shelf(form, "Armor", armor), _shelf(form, "Supplies", supplies)


def _shelf(form: Form, label: str, items: Mapping[str, str]) -> Node:
    picked = form.listed("gear")
    entries = [{"name": name, "tags": tags} for name, tags in items.items()]
    picks = [chip(one["name"], form.toggles("gear", one), pressed=one in picked) for one in entries]
    return picks and controls.group(label, picks)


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
    return form.fields("name", *hp), form.rest("name", *hp, *LISTS, "injuries", "bonds")
