"""Dungeon World: what a fight needs on top, and the rest of the character a tap away."""

from pyrules.games.dungeon_world.attack_lines import attack_in_brief
from pyrules.games.dungeon_world.character import Creature, is_monster
from pyrules.games.dungeon_world.classes import STATS

from ...widgets.basic import menu_item
from ...widgets.events import begins, tap
from ...widgets.html import Node
from ..shared import main_actions_if_alive, signed
from ..view import View, printed_number
from . import book_words, care, creation, entries, hits, links, monster_lore
from .sheet import row_health, sheet

_EMBLEMS = {
    "barbarian": "axe",
    "bard": "music",
    "cleric": "sun",
    "druid": "leaf",
    "fighter": "swords",
    "immolator": "flame",
    "paladin": "hammer",
    "ranger": "bow",
    "thief": "key",
    "wizard": "wand",
}


def _printed(creature: Creature, key: str) -> str:
    number = printed_number(creature, key)
    return f"{number} ({signed(creature.modifier(key))})" if key in STATS else number


def _menu(shown: Creature | None) -> Node:
    opens = tap(links.open_book, shown.id if shown else "")
    monster = {"who": shown.id} if shown and is_monster(shown) else {}
    treasure = (monster or not shown) and menu_item("Roll treasure", begins("treasure", **monster))
    return menu_item("The book", opens, "Read and search every move and spell"), treasure


VIEW = View(
    sheet=sheet,
    health=row_health,
    attack=attack_in_brief,
    bar=main_actions_if_alive,
    printed=_printed,
    printed_sections=lambda creature: links.printed_sections(creature),
    emblem=lambda creature: "skull" if is_monster(creature) else _EMBLEMS.get(creature.class_, ""),
    new_character="create_character",
    create=creation.adventurer,
    guided_foe="make_monster",
    create_foe=creation.monster,
    edit=creation.edit,
    forms=hits.FORMS | care.FORMS | entries.FORMS | links.FORMS,
    results=hits.RESULTS | links.RESULTS,
    party_actions=("end_of_session",),
    objection=care.objection,
    brief=monster_lore.in_brief,
    foe_line=monster_lore.foe_line,
    menu=_menu,
    fetch=book_words.load,
)
