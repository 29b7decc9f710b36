"""Copying an adventurer from paper, making a monster, and editing either."""

from collections.abc import Mapping

from pyrules.games.dungeon_world.book import equipment
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import CLASSES, STATS, modifier_of
from pyrules.games.dungeon_world.creation import (
    CUSTOM_FIELDS,
    book_item,
    class_fields,
    gear_after,
    gear_choices,
    scores_left,
)
from pyrules.games.dungeon_world.entries import LISTS

from ...widgets.basic import chip, group, hint, tile
from ...widgets.form import Form
from ...widgets.html import Html, Node, h
from ..shared import signed
from . import links


def adventurer(form: Form) -> Node:
    """The quick form of a new adventurer, which holds them to no playbook."""
    hero: Creature = form.record
    return (
        form.field("name"),
        _classes(form),
        hero.class_ == "custom" and form.fields(*CUSTOM_FIELDS),
        score_tiles(form),
        hint(f"{hero.summary()}: {hero.max_hp} HP, armor {hero.armor}, {hero.damage} damage."),
        _kit(form, hero),
        form.more(form.fields(*STATS), label="Type other scores"),
        form.more(
            form.fields("level", "xp", "coins", "armored", "race", "alignment"),
            label="Level, race, alignment…",
        ),
    )


def _classes(form: Form) -> Html:
    chosen = form.record.class_
    gear = form.listed("gear") if form.do == "add" else ()

    def pick(name: str) -> Html:
        changes = class_fields(name) | ({"gear": gear_after(gear, chosen, name)} if gear else {})
        action = form.sets("class", name, {} if name == chosen else changes)
        return chip(name.capitalize(), action, pressed=name == chosen)

    return group("Class", map(pick, CLASSES))


def score_tiles(form: Form) -> Html:
    """Each tap places the highest score that is left, or takes a placed one back."""
    placed = {stat: form.record.get(stat) for stat in STATS if stat in form.record.given}
    left = scores_left(form.record)
    open_stats = [stat for stat in STATS if stat not in placed]

    def place(stat: str) -> Html:
        if stat in placed:
            return tile(
                stat.upper(),
                placed[stat],
                signed(modifier_of(placed[stat])),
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
    book, shown = equipment(), gear_choices(hero.class_)
    listed = {name for items in shown.values() for name in items}
    rest = {**book["Weapons"], **book["Armor"]}
    others = _gear_chips(
        form, "From the book", {name: tags for name, tags in rest.items() if name not in listed}
    )
    return [_gear_chips(form, *heading) for heading in shown.items()], form.more(
        others, label="Other weapons and armor"
    )


def _gear_chips(form: Form, label: str, items: Mapping[str, str]) -> Node:
    held = {item["name"]: item for item in form.listed("gear")}

    def pick(name: str) -> Html:
        new = book_item(name, items[name])
        return chip(name, form.toggles("gear", held.get(new["name"], new)), pressed=new["name"] in held)

    return group(label, map(pick, items))


def monster(form: Form) -> Node:
    """The form of a new monster."""
    if is_adventurer(form.record):
        return edit(form)
    blank = form.record.no_statistics
    form.tells("no_statistics", "book_monster")
    return (
        form.field("name"),
        blank and hint("The book gives it no figures, on purpose. Add it as it is, or give it your own."),
        form.stepper(
            "max_hp",
            "HP",
            low=1,
            high=Creature.max_hp.high,
            default=None if blank else form.record.max_hp,
        ),
        form.field("base_armor", "Armor"),
        form.fields("damage", "attack"),
        form.more(
            form.fields("instinct", "monster_moves", "qualities"), label="Instinct, moves and qualities"
        ),
        form.more(form.fields("attack_tags", "tags", "notes"), label="Tags and notes"),
    )


def edit(form: Form) -> Node:
    """The lists have their own places on the sheet."""
    if form.draft.form.variant == "bonds":
        return links.bonds_form(form)
    hp = ("hp", "max_hp") if form.do == "edit" and not form.record.no_statistics else ()
    classes = is_adventurer(form.record) and _classes(form)
    return (
        form.fields("name", *hp),
        classes,
        form.rest(
            "name",
            *hp,
            "class",
            *LISTS,
            "class_moves",
            "spellbook",
            "prepared",
            "sustained",
            "injuries",
            "bonds",
        ),
    )
