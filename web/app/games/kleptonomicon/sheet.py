"""A character's sheet."""

from pyrules.engine import Table, counted
from pyrules.frontend import may_end_turn
from pyrules.games.kleptonomicon.abilities import SAVES, STATS
from pyrules.games.kleptonomicon.attacks import melee_of
from pyrules.games.kleptonomicon.character import Adventurer

from ...widgets.basic import button, card, counter, fold, hint, icon_button, menu_item, pips, tile
from ...widgets.described import notes
from ...widgets.events import begins, does, edits
from ...widgets.html import Html, Node, h, island
from ..shared import signed
from .layers import layers
from .perils import fall_card, in_danger, trap_card


def sheet(table: Table, character: Adventurer) -> Node:
    """An adventurer's sheet."""
    if character.is_out():
        revive = button("Edit Vitality", edits(character.id, "vitality", title="Vitality"))
        dead = card("dead", "", hint("No Vitality is left. The GM can overrule that."), revive)
        return layers(character), dead, notes(character)
    return (
        character.falling > 0 and fall_card(table, character),
        character.trap and trap_card(table, character, character.trap),
        layers(character),
        in_danger(table, character),
        _moment(table, character.id),
        _conditions(character),
        _reserves(character),
        _tests(character),
        _attacks(table, character),
        _defenses(character),
        not character.foe and _level(character),
        _rarely(character.id),
        notes(character),
    )


def _moment(table: Table, who: str) -> Html:
    buttons = (
        button("Fall", begins("fall", who=who)),
        button("Trap", begins("trap", who=who, phase="freeplay")),
        button("Condition", begins("add_condition", who=who)),
        button("End Turn", begins("end_turn", who=who), disabled=not may_end_turn(table, who)),
    )
    return island("moment", "div.kl-moment", buttons)


def _conditions(character: Adventurer) -> Node:
    rows = [_condition(character, name) for name in character.conditions]
    return rows and card("conditions", "Conditions", rows)


def _condition(character: Adventurer, name: str) -> Html:
    label, one = name.capitalize(), {"who": character.id, "name": name, "stacks": 1}
    ends = [
        f"{timer.stacks} for {counted(timer.turns, 'more Turn') if timer.turns else 'this Round'}"
        for timer in character.timers
        if timer.name == name
    ]
    stepper = h(
        "span.stepper",
        icon_button("minus", f"{label} minus 1", does("remove_condition", **one)),
        h("b", character.stacks(name)),
        icon_button("plus", f"{label} plus 1", does("add_condition", **one)),
    )
    return h("div.counter", h("span", label, " ", ends and h("small.kl-note", ", ".join(ends))), stepper)


def _reserves(character: Adventurer) -> Html:
    pools = [
        pips(label, left, most)
        for label, left, most in (
            ("Dodge Points", character.dodge_points, character.max_dodge_points),
            ("Recoveries", character.recoveries, character.max_recoveries),
        )
        if most
    ]
    rest = button("Rest", begins("rest", who=character.id))
    return card("reserves", "", h("div.kl-reserves", h("div", pools), rest))


def _tests(character: Adventurer) -> Html:
    def tiles(stats: tuple[str, ...], suffix: str = "") -> list[Html]:
        return [
            tile(
                stat.capitalize() + suffix,
                signed(character.get(stat)),
                action=begins("test", who=character.id, stat=stat),
            )
            for stat in stats
        ]

    return island(
        "tests",
        "div.kl-tests",
        h("div.tiles", tiles(SAVES, " Save")),
        h("div.tiles", tiles(STATS[len(SAVES) :])),
        role="group",
        aria_label="Roll a Test",
    )


def _attacks(table: Table, character: Adventurer) -> Html:
    rows = [
        menu_item(
            one.name,
            begins("deal_damage", who=character.id, amount=one.amount, major=one.major, minor=one.minor),
            f"{one.amount} {one.kind}",
        )
        for one in character.attacks
    ]
    abilities = [
        menu_item(one.name, begins("attack", who=character.id, ability=one.name), one.in_brief())
        for one in character.abilities
    ]
    melee = melee_of(character, table.ruling)
    basic = menu_item(melee.name, begins("attack", who=character.id, ability=""), melee.in_brief())
    edit = icon_button("edit", "Edit attacks", edits(character.id, title="Attacks", variant="attacks"))
    return card("attacks", "Attacks", h("div.menu", abilities, rows, basic), tools=edit)


def _level(character: Adventurer) -> Html:
    gain = button("Type the XP", edits(character.id, "xp", title="XP"), "quiet")
    note = f"Level {character.level} · {character.xp} XP"
    return fold(
        "level", "Level and XP", counter(character, "level"), counter(character, "xp"), gain, note=note
    )


def _defenses(character: Adventurer) -> Html:
    opens = edits(character.id, title="Defenses", variant="defenses")
    edit = icon_button("edit", "Edit Defenses", opens)
    lines = [h("p", line) for line in character.defenses()]
    return card("defenses", "Defenses", lines or hint("No Immunity, Resistance or Weakness."), tools=edit)


def _rarely(who: str) -> Html:
    items = (
        menu_item("Catch someone", begins("catch", who=who)),
        menu_item("Rescue from a trap", begins("rescue", who=who)),
        menu_item("Heal someone", begins("heal_other", who=who)),
        menu_item("End the Episode", begins("end_episode")),
    )
    return fold("rarely", "More", h("div.menu", items), note="Help others, end the Episode")
