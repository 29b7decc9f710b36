"""The sheet of a player or an opponent."""

from collections.abc import Mapping

from pyrules.engine import Table, counted
from pyrules.games.roll_1.character import TRAITS, Participant, is_player
from pyrules.games.roll_1.pool import can_roll

from ...widgets.basic import button, card, counter, fold, gauge, hint, tile
from ...widgets.described import notes
from ...widgets.events import begins, does, edits
from ...widgets.html import Html, Node, h
from ..shared import edited_card

MOST_DRAWN = 5


def dice(count: int) -> Html:
    """A count, drawn as dice."""
    drawn = [h("i") for _ in range(count)] if count <= MOST_DRAWN else (h("i"), f"×{count}")
    return h("span.pool-dice", drawn, role="img", aria_label=counted(count, "die", "dice"))


def sheet(table: Table, character: Participant) -> Node:
    """A participant's sheet."""
    hp = gauge("HP", character.hp, character.max_hp, big=True)
    if not is_player(character):
        return card(
            "health", "", hp, hint("Opponents never roll: players attack it, and defend against it.")
        ), notes(character)
    who = character.id
    traits = [
        tile(
            trait.capitalize(),
            character.get(trait),
            dice(character.get(trait)),
            begins("attack", who=who, trait=trait) if can_roll(character, table.ruling) else None,
        )
        for trait in TRAITS
    ]
    death = button("Edit", edits(who, "death", title="Death"), "quiet", aria_label="Edit the death note")
    return (
        card("health", "", hp, counter(character, "boost")),
        h("div.tiles", traits),
        _owned(who, "skills", character.skills),
        _owned(who, "items", character.items),
        _scene(table, character),
        fold(
            "death",
            "Death",
            h("p.prose", character.death)
            if character.death
            else hint("For tables that use the optional death rule."),
            death,
            note=character.death[:60],
        ),
        notes(character),
    )


def _owned(who: str, key: str, owned: Mapping[str, int]) -> Html:
    title = key.capitalize()
    rows = [h("div", h("dt", name), h("dd", dice(count))) for name, count in owned.items()]
    return edited_card(who, title, key, body=h("dl.facts", rows) if rows else hint(f"No {title} yet."))


def _scene(table: Table, character: Participant) -> Html:
    treated = [one.name for one in table.characters.values() if one.get("treated_by")]
    buttons = (
        button("Be healed", begins("be_healed", who=character.id)),
        button("Harm, no roll", begins("harm", who=character.id)),
        button("New scene", does("new_scene")),
        button("Long rest", begins("long_rest")),
    )
    status = f"Treated so far: {', '.join(treated)}" if treated else "Nobody has been treated yet."
    return card("scene", "This scene", hint(status), h("div.buttons", buttons))
