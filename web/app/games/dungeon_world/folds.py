"""The parts of the sheet that are a tap away."""

from pyrules.engine import counted
from pyrules.games.dungeon_world.character import Creature, is_adventurer
from pyrules.games.dungeon_world.classes import DEBILITIES
from pyrules.games.dungeon_world.healing import STUN
from pyrules.games.dungeon_world.move_roll import sheet_modifiers as roll_modifiers
from pyrules.games.dungeon_world.owed import owed_in_words

from ...widgets.basic import button, chip, counter, fold, gauge, group, hint
from ...widgets.events import begins, does, edits
from ...widgets.html import Html, h
from ..shared import signed


def modifiers(hero: Creature) -> Html:
    """Forward, ongoing and the penalty to cast."""
    counting = [*roll_modifiers(hero, "plain"), *([("to cast", hero.casting)] if hero.casting else [])]
    note = ", ".join(f"{signed(amount)} {name}" for name, amount in counting)
    return fold(
        "dw-modifiers",
        "Modifiers",
        hint("Forward counts on your next move roll, and ongoing on every one."),
        counter(hero, "forward"),
        counter(hero, "ongoing"),
        bool(hero.spells or hero.casting) and counter(hero, "casting"),
        not hero.hold and button("Add Defend hold", does("edit", who=hero.id, set={"hold": 1}), "quiet"),
        note=note or "Forward, ongoing",
    )


def _condition(creature: Creature, name: str, label: str, held: bool) -> Html:
    return chip(label, does("condition", who=creature.id, name=name, clear=held), pressed=held)


def conditions(creature: Creature) -> Html:
    """Debilities, stun and lasting injuries."""
    who = creature.id
    debilities = [
        _condition(creature, name, label, name in creature.debilities) for name, label in DEBILITIES.items()
    ]
    held = len(creature.debilities) + len(creature.injuries) + creature.stunned
    injuries = (
        creature.injuries and h("ul.dw-lines", [h("li", injury) for injury in creature.injuries]),
        button("Lasting injuries", edits(who, "injuries", title="Lasting injuries")),
    )
    return fold(
        "dw-conditions",
        "Conditions",
        is_adventurer(creature) and group("Debilities", debilities),
        h("div.chips", _condition(creature, STUN, "Stunned by damage", creature.stunned)),
        injuries,
        note=str(held) if held else "Debilities, injuries" if is_adventurer(creature) else "",
    )


def downtime(hero: Creature) -> Html:
    """XP, rest and levelling up."""
    who, cost = hero.id, hero.next_level_xp
    buttons = (
        button("Make Camp", begins("make_camp", who=who)),
        button("Recover", begins("recover", who=who)),
        button("End of Session", begins("end_of_session", who=[who])),
        button("Level up", begins("level_up", who=who), disabled=hero.xp < cost),
    )
    return fold(
        "dw-downtime",
        "XP and rest",
        gauge(f"XP for level {hero.level + 1}", min(hero.xp, cost), cost, kind="dw-xp"),
        counter(hero, "xp"),
        h("div.buttons", buttons),
        (owed := owed_in_words(hero))
        and button(f"Choose {owed} from the book", begins("take_owed", who=who), "quiet"),
        note=f"{hero.xp} of {cost} XP",
    )


def story(hero: Creature) -> Html:
    """Bonds, race, alignment and look."""
    told = {hero.fields[key].label: hero.get(key) for key in ("race", "alignment", "look") if hero.get(key)}
    buttons = (
        button("Edit bonds", edits(hero.id, title="Bonds", variant="bonds")),
        button("Race, alignment, look", edits(hero.id, "race", "alignment", "look", title="Story")),
    )
    return fold(
        "dw-story",
        "Bonds and story",
        hero.bonds and h("ul.dw-lines", [h("li", bond) for bond in hero.bonds], aria_label="Bonds"),
        bool(told)
        and h("dl.facts", [h("div", h("dt", label), h("dd", text)) for label, text in told.items()]),
        h("div.buttons", buttons),
        note=counted(len(hero.bonds), "bond") if hero.bonds else "",
    )
